"""The editor: writing an adventure on the screen."""
