"""Languages, dictionaries and the cached pattern index."""
