"""Opening, saving, exporting and recovering work."""
