"""Pages that this subject adds to the practice site."""
