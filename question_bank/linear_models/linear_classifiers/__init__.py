"""Separability, the perceptron and logistic regression."""
