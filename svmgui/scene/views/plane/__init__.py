"""The main picture."""
