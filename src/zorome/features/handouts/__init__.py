"""Words and pictures that the GM gives to everyone, or to some."""
