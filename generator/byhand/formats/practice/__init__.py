"""The offline practice page."""
