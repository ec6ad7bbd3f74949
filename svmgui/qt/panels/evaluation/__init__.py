"""The pages that evaluate a model."""
