"""Kernels, and PCA from dot products alone."""
