"""What `byhand check` looks for in a kind's problems."""
