"""Numbers and results as people read them."""
