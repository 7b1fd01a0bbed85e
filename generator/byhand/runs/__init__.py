"""Writing a record and its documents into a folder."""
