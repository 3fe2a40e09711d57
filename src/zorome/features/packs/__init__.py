"""A table's own foes, gear and lists."""
