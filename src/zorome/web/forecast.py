"""The routes and panels for forecast."""

from fastapi import APIRouter

from zorome.web.sight import SharedPanel

router = APIRouter()
PANELS = {"forecast": SharedPanel(lambda sight: None)}
