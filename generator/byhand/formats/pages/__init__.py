"""What all documents share: their sheets, sections and templates."""
