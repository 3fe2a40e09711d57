"""Making an adventure of a scenario's plain text."""
