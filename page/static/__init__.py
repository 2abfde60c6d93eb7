"""The page's own files, which need no build step."""
