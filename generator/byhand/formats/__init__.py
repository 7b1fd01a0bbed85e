"""Finished problems in each format, a folder to a format."""
