"""A local page on which a person settles scripts, or types them in."""
