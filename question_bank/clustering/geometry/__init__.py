"""The shapes of k-means clusters."""
