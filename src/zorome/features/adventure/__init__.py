"""Adventures: their format, and the narrator that runs them."""
