"""Linear classifiers and support vector machines."""
