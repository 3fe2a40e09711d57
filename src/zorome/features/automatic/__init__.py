"""Figures that play by their tactic."""
