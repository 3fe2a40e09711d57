"""What each seat sees of the fantasy game."""
