"""Music from the GM's files, and ambiences and dice that the browser makes."""
