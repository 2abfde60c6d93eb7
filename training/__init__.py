"""Makes the two networks that read pictures. It is not installed with the package."""
