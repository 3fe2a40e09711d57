"""Talk, whispers, and dice typed into the chat."""
