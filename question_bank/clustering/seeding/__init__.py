"""Choosing the starting centres."""
