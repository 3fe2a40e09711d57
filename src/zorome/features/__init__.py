"""What a table does in every game, a folder each. Like the games, they do no I/O."""
