"""The ways into Qt, and the application around the windows."""
