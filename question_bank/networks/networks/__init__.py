"""Kinds on loss functions and neural networks."""
