"""What the games do alike."""
