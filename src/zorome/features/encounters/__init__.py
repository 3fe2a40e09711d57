"""Foes that are saved ahead of their fight."""
