"""Drills and progress, in the terminal and the browser."""
