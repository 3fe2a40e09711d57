"""What a seat can take away from its table."""

from fastapi import APIRouter, HTTPException, Request
from starlette.responses import Response

from zorome.core.commands import require
from zorome.core.transfers import Download
from zorome.features.map.pieces import seen_pieces
from zorome.features.registry import FEATURES
from zorome.storage import cuttings
from zorome.table.shown_pictures import shown_to
from zorome.web.access import SEAT
from zorome.web.files.seats import Anyone
from zorome.web.files.workers import in_worker
from zorome.web.responses import named

router = APIRouter(prefix=SEAT)

KEPT = {"cache-control": "private, max-age=86400, immutable"}
TOML = "application/toml; charset=utf-8"


@router.get("/pictures/{picture}")
async def picture(at: Anyone, picture: str) -> Response:
    async with at.room.lock:
        shown = picture in shown_to(at.viewer, at.table.state)
        data = at.table.journal.picture(picture) if shown else None
    if data is None:
        raise HTTPException(404)
    return Response(data, media_type="image/webp", headers=KEPT)


@router.get("/map/{piece}")
async def piece_of_a_map(at: Anyone, piece: str) -> Response:
    async with at.room.lock:
        seen = seen_pieces(at.table.state).get(piece)
        whole = at.table.journal.picture(seen.picture) if seen else None
    if seen is None or whole is None:
        raise HTTPException(404)
    data = await in_worker(lambda: cuttings.cut_out(whole, seen.corners))
    return Response(data, media_type="image/webp", headers=KEPT)


def _serve(path: str, download: Download) -> None:
    @router.get(f"/{path}")
    async def feature_file(request: Request, at: Anyone) -> Response:
        require(at.viewer, download.sender)
        state, params = at.table.state, {**request.query_params, **request.path_params}
        file = await in_worker(lambda: download.write(state, params))
        headers = named(request, file.name or at.table.title, file.ending)
        return Response(file.text, media_type=TOML, headers=headers)


for _feature in FEATURES:
    for _path, _download in _feature.downloads.items():
        _serve(_path, _download)
