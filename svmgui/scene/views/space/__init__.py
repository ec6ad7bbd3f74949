"""Feature space: the kernel matrix, the lifted points and the features' weights."""
