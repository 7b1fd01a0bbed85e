"""A class's responses in, marks and reports out."""
