"""What seats can do at a Kult table, by topic."""
