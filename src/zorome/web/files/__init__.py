"""The routes for what a table takes in and gives out."""

from fastapi import APIRouter

from zorome.web.files import adventures, downloads, logs, music, sheets, uploads, whole_tables

# Like the pages, these serve the screens and are no part of the described interface.
router = APIRouter(include_in_schema=False)
router.include_router(downloads.router)
router.include_router(music.router)  # before the features' uploads, whose route takes any name
router.include_router(adventures.router)
router.include_router(sheets.router)
router.include_router(uploads.router)
router.include_router(logs.router)
router.include_router(whole_tables.router)
