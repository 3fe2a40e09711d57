"""Routes for other tools."""

from fastapi import APIRouter

router = APIRouter()
