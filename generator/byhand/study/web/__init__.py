"""The local site of `byhand serve`."""
