"""What the game stores, and the sums on it."""
