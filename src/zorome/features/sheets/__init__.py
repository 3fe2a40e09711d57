"""A character's profile, and its sheet going from one table to another."""
