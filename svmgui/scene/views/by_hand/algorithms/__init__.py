"""The algorithms that can be watched step by step. Each is a subclass of `AlgorithmView`."""
