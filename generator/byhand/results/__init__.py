"""A class's scripts in, marks and reports out."""
