"""Covariance, components and projections."""
