"""Decision trees: their splits, their regions and their size."""
