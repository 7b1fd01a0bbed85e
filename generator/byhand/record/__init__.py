"""The stored format: finished problems, and the run that holds them."""
