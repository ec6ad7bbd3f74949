"""The plane that people click in, and its tools."""
