"""Find anything by name, and go there."""
