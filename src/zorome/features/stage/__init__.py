"""The present scene."""
