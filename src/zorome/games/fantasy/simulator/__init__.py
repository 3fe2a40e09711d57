"""A fight as a board of integers, and the tactics that play it."""
