"""The marking scheme: all that an assistant needs to mark a paper by hand."""
