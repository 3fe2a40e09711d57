"""Kult, second edition. Imports nothing, so that `rules` loads quickly."""
