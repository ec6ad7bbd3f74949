"""Molecules and trees as points: their notations, their kernel and their substructures."""
