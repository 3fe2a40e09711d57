"""The stage: the present scene as everyone sees it, and the GM's scenes, lines and cast."""
