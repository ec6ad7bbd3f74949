"""The solvers of the dual problem, and the certificate that judges them."""
