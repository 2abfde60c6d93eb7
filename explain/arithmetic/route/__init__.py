"""Solving a cryptarithm as a person does: the simplest deduction that is left, and cases where there is none."""
