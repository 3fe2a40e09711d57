"""A third game, as small as one can be: callers flip a coin, and each hides a lucky side."""
