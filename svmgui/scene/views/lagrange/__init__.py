"""Lagrange's method as a picture."""
