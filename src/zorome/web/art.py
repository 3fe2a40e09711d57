"""Serving backdrops, emblems and drawn faces, which are the same for every table, and uploads' medallions."""

import gzip
from functools import lru_cache

from fastapi import APIRouter, HTTPException, Request
from starlette.responses import Response

from zorome.art import addresses
from zorome.core.faces import Crop
from zorome.core.files import parse
from zorome.storage import medallions
from zorome.web.access import SEAT
from zorome.web.files import downloads
from zorome.web.files.seats import Anyone
from zorome.web.files.workers import in_worker
from zorome.web.static_files import for_good

router = APIRouter(include_in_schema=False)


@lru_cache(maxsize=512)
def _found(name: str) -> tuple[bytes, bytes]:
    if (svg := addresses.svg(name)) is None:
        raise HTTPException(404)
    return svg, gzip.compress(svg, mtime=0)


@router.get(addresses.PREFIX + "/{version}/{name:path}.svg")
def artwork(request: Request, version: str, name: str) -> Response:
    if version != addresses.version():
        raise HTTPException(404)
    return for_good(request, *_found(name), "image/svg+xml")


@router.get(SEAT + "/pictures/{picture}/{x:int}-{y:int}-{size:int}")
async def medallion(at: Anyone, picture: str, x: int, y: int, size: int) -> Response:
    crop = parse(Crop, {"x": x, "y": y, "size": size})
    whole = await downloads.picture(at, picture)
    data = await in_worker(lambda: medallions.cut(bytes(whole.body), crop))
    return Response(data, media_type="image/webp", headers={"cache-control": whole.headers["cache-control"]})
