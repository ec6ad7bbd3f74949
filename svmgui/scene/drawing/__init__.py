"""Shapes, colours and the mapping to pixels."""
