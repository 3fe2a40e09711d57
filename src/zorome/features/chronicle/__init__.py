"""What the table remembers: happenings, clues, people and tasks, its evenings, and who missed them."""
