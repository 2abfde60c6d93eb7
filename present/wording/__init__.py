"""Findings and steps as sentences."""
