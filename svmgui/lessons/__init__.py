"""Lessons as data: steps, goals and their TOML files."""
