"""A cryptarithm to constraints on polynomials, which every back end shares."""
