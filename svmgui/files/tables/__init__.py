"""A table, and how it is read as points."""
