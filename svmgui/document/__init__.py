"""The frozen Document, pure edits of it, ready-made data, and its solution."""
