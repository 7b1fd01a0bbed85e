"""What a kind and a problem are; drawing, wording and loading banks."""
