"""What each seat sees of Kult."""
