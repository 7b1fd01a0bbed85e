"""Exact numbers, sums and names as a person writes them."""
