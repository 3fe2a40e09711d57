"""What a seat can ask of the fantasy game, by topic."""
