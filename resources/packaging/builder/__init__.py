"""What makes the downloads. It runs on any Python from 3.9, with the standard library alone."""
