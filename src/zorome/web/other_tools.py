"""A character for CCFOLIA or Udonarium. Only its owner and the GM can take one."""

import re
from urllib.parse import quote

from fastapi import APIRouter, Request
from starlette.responses import Response

from zorome import games
from zorome.core.model import Id
from zorome.core.refusal import Forbidden, Refused
from zorome.core.text import Text
from zorome.exchange import ccfolia, udonarium
from zorome.exchange.pieces import Piece, piece
from zorome.web.access import SEAT, AtTable, Seated
from zorome.web.answers import lang_of

# What some system or other does not allow in a file's name.
_NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|]|^\.')

router = APIRouter(prefix=SEAT, include_in_schema=False)


async def _piece(request: Request, at: Seated, figure_id: str, secrets: bool) -> Piece:
    request.app.state.commands.spend((at.table.id, at.seat))
    async with at.room.lock:
        game_id, state, viewer = at.table.game.id, at.table.position.state, at.viewer
        state.figure(viewer, figure_id)
        if not (viewer.is_gm or state.owns(viewer, figure_id)):
            raise Forbidden(
                Text(
                    "Only its player and the GM can export a character.", "書き出せるのは、担当プレイヤーとGMだけです。"
                )
            )
        if not games.has_part(game_id, "palette"):
            raise Refused(Text("This game has no such export.", "このゲームは、この書き出しに対応していません。"))
        return piece(game_id, state, figure_id, lang_of(request), secrets)


@router.get("/ccfolia/{figure}")
async def for_ccfolia(request: Request, at: AtTable, figure: Id, secrets: bool = False) -> Response:
    return Response(ccfolia.clipboard_text(await _piece(request, at, figure, secrets)), media_type="application/json")


@router.get("/udonarium/{figure}")
async def for_udonarium(request: Request, at: AtTable, figure: Id, secrets: bool = False) -> Response:
    made = await _piece(request, at, figure, secrets)
    name = quote(_NOT_IN_A_NAME.sub("_", made.name))
    headers = {"content-disposition": f"attachment; filename=\"character.zip\"; filename*=UTF-8''{name}.zip"}
    return Response(udonarium.archive(made, lang_of(request)), media_type="application/zip", headers=headers)
