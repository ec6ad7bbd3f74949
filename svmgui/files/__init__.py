"""Reading and writing: the saved format, tables of every kind, and exports."""
