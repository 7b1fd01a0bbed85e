"""What `byhand serve` and `byhand desk` share: a Flask application, and a server for it."""
