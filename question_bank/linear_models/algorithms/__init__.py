"""Exact solvers for the perceptron and for support vector machines."""
