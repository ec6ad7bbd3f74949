"""The tasks: what is to be learned. A method is one way to learn it."""
