"""Exact algorithms and their step records: no text, no randomness, no I/O."""
