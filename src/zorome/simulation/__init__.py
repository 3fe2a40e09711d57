"""Playing a fight many times, to see how it is likely to end."""
