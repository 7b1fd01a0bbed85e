"""Exact algorithms that only this subject uses: no text, no chance and no files."""
