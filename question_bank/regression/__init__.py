"""Linear and kernel regression, regularisation and validation."""
