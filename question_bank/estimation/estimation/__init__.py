"""Maximum likelihood and Bayesian estimates."""
