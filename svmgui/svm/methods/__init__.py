"""The methods: each states its dual problem and reads the result back."""
