"""What the exports to other systems share."""
