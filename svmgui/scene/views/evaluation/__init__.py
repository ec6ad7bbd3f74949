"""Judging and choosing a model."""
