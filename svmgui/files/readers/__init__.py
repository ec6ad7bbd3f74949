"""From bytes to a table, one format in each file."""
