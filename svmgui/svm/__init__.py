"""Kernels, solvers and certificates: the mathematics, on plain arrays."""
