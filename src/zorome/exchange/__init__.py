"""Characters in the forms that files and other tools take."""
