"""What people decide about scripts: what a decision is, where it is kept, and which stand."""
