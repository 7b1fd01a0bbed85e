"""Readers for what people type and save: numbers, points and tables."""
