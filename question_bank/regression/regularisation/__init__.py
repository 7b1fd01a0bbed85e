"""Ridge, the lasso, priors and validation."""
