"""Finished problems as documents, pages, figures and terminal text."""
