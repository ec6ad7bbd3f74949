"""Your own line and multipliers, the probe, and two algorithms step by step."""
