"""Answer sheets, which `byhand scan` reads."""
