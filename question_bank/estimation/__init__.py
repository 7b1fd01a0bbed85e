"""Maximum likelihood, Bayesian estimates and mixtures."""
