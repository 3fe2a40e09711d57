"""A running table: its seats, its journal, and what is done at it."""
