"""Each seat's private notes."""
