"""Mixtures of Gaussians, and EM."""
