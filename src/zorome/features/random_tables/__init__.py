"""Tables of results that the GM keeps and rolls on."""
