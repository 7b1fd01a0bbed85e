"""Page layouts and shared wording."""
