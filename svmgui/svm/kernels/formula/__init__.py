"""Kernels that the user writes. A formula is data: it is parsed against a whitelist and never run."""
