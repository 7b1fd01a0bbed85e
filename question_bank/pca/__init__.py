"""Principal component analysis, and its kernel form."""
