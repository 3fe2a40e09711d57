"""A whole table, or its log, as a file."""
