"""Ensembles and networks: boosting, bagging, losses and small neural networks."""
