"""The steps of a route, in words."""
