"""TeX formulas: the one parser, and what it writes for each format."""
