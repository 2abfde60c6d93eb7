"""A sentence for each finding, in a file of the same name as in `model/findings/`."""
