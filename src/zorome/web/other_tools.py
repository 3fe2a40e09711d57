"""A character for CCFOLIA or Udonarium. Only its owner and the GM can take one."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from zorome.art.addresses import drawing
from zorome.core.model import Id
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.exchange import ccfolia, udonarium
from zorome.exchange.pieces import Piece, piece
from zorome.web.access import SEAT, Seated
from zorome.web.files.seats import Anyone, own_figure
from zorome.web.files.workers import in_worker
from zorome.web.responses import lang_of, named

router = APIRouter(prefix=SEAT, include_in_schema=False)


async def _piece(request: Request, at: Seated, figure_id: str, secrets: bool) -> Piece:
    async with at.room.lock:
        palette, state = at.table.game.palette, at.table.state
        own_figure(at, figure_id)
        if palette is None:
            raise Refused(Text("This game has no such export.", "このゲームは、この書き出しに対応していません。"))
        return piece(palette, state, figure_id, lang_of(request), secrets)


async def _standing_picture(at: Seated, figure_id: str) -> tuple[bytes, str]:
    async with at.room.lock:
        face = at.table.state.face_of(own_figure(at, figure_id))
        uploaded = at.table.journal.picture(face.picture())
    return (uploaded, ".webp") if uploaded else (await in_worker(lambda: drawing(face, "calm", "bust")), ".svg")


@router.get("/ccfolia/{figure}")
async def for_ccfolia(request: Request, at: Anyone, figure: Id, secrets: bool = False) -> Response:
    return Response(ccfolia.clipboard_text(await _piece(request, at, figure, secrets)), media_type="application/json")


@router.get("/udonarium/{figure}")
async def for_udonarium(request: Request, at: Anyone, figure: Id, secrets: bool = False) -> Response:
    made = await _piece(request, at, figure, secrets)
    headers = named(request, made.name, ".zip")
    archive = udonarium.archive(made, lang_of(request), *await _standing_picture(at, figure))
    return Response(archive, media_type="application/zip", headers=headers)
