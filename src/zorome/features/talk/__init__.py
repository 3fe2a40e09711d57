"""Talk, whispers and asides, whom they are said as, and dice typed into the chat."""
