"""The window, and the parts around the plane."""
