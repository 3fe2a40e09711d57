"""Zorome: a table for two tabletop role-playing games."""
