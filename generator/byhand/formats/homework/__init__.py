"""Papers that students fill in online, and the hand-ins that those make."""
