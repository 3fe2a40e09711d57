"""The bundled backdrops and emblems, and drawing a face. `core/art.py` is their catalogue."""
