"""The server: routes, templates and static files."""
