"""From a document or its solution to bytes."""
