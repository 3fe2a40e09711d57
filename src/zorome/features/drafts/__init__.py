"""Half-built characters."""
