"""The optimization problem, with its live numbers."""
