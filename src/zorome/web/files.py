"""The routes and panels for files."""

from fastapi import APIRouter

from zorome.web.sight import SharedPanel

router = APIRouter()
PANELS: dict[str, SharedPanel] = {}
