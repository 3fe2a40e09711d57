"""The beginner 2D6 fantasy game. Imports nothing, so that `rules` loads quickly."""
