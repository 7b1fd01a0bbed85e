"""Least squares, its geometry, gradient descent and kernel regression."""
