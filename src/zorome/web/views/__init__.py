"""The views of the panels that every game shares."""
