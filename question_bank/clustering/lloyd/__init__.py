"""Lloyd's algorithm and its objective."""
