"""k-means and its near relatives."""
