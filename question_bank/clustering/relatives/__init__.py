"""Mixtures, hierarchies and density clustering."""
