"""Naive Bayes, with binary or Gaussian features."""
