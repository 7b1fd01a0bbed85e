"""Kinds on boosting and bagging."""
