"""Marking a class: finding the hand-ins, their marks, and the table of them."""
