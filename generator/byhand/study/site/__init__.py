"""`byhand site`: the pages of `study.web`, packed to run in a browser with no server."""
