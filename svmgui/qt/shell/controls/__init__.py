"""The model's controls. Each shows only while it applies."""
