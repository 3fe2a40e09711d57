"""The routes, panels and prompts for adventures."""

from zorome.web.adventure import views
from zorome.web.adventure.prompts import prompts
from zorome.web.adventure.routes import router
from zorome.web.sight import SharedPanel

__all__ = ["PANELS", "prompts", "router"]

PANELS = {"script": SharedPanel(views.script), "adventure": SharedPanel(views.library_view, "host")}
