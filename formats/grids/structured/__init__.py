"""Codewords in JSON, ipuz and XML."""
