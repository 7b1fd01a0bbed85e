"""Choosing k and judging a clustering."""
