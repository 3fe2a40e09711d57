"""Opening a table with an adventure on it."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import Response

from zorome.core.seats import GM_NAME, HOST_NAME
from zorome.features.adventure import library
from zorome.features.adventure.commands import OpenAdventure
from zorome.table.table import Request as CommandRequest
from zorome.web.access import sit_down
from zorome.web.opening import open_table
from zorome.web.responses import lang_of

router = APIRouter(include_in_schema=False)


# Under /tables, so that whatever guards the opening of tables guards this too.
@router.post("/tables/adventure")
async def new_table(
    request: Request, adventure: Annotated[str, Form()], gm: Annotated[bool, Form()] = False
) -> Response:
    chosen = library.bundled(adventure)
    name = GM_NAME if gm else HOST_NAME(lang_of(request))
    room = await open_table(request, chosen.game, chosen.adventure.title, name, "gm" if gm else "host")
    leader = room.table.record.leader()
    order = CommandRequest(id="adventure", command=OpenAdventure(adventure=adventure).model_dump())
    await room.act(lambda: room.table.prepare(room.viewer(leader), order, sets_up=True))
    return sit_down(request, room.table, leader, "invite" if gm else "")
