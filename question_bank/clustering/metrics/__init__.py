"""Other distances and other centres."""
