"""Codewords in plain text, in stages: `cells`, `lines`, `neighbours`, `splitting`, and the `grid` of each part."""
