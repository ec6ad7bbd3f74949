"""Painting shapes, on the screen and on a page."""
