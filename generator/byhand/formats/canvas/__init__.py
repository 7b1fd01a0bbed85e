"""Canvas QTI."""
