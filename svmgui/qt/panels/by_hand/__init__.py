"""The pages of work by hand."""
