"""The views, and the table that names them."""
