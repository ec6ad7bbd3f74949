"""Kernels: values that share one protocol, and the table that names them."""
