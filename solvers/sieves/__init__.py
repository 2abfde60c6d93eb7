"""Complete searches in NumPy, which extend and filter many partial keys at once."""
