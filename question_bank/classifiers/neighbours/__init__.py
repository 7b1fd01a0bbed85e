"""Prediction from the nearest training points."""
