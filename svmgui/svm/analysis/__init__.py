"""What explains or evaluates a model."""
