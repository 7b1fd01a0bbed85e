"""The built-in kinds, one folder a topic."""
