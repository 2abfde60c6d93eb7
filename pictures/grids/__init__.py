"""Parting a table into grids and keys, and finding its blocks and bars."""
