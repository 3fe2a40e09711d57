"""Opening a table with an adventure on it, and loading one's own."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import Response

from zorome.adventures import library
from zorome.adventures.commands import OpenAdventure
from zorome.adventures.proofreading import playable
from zorome.core.commands import require
from zorome.core.text import Text
from zorome.exchange import toml_files
from zorome.table.table import Request as CommandRequest
from zorome.web.access import sit_down
from zorome.web.files.uploads import AT_SEAT, Uploading
from zorome.web.files.workers import in_worker
from zorome.web.opening import open_table
from zorome.web.responses import lang_of

router = APIRouter(include_in_schema=False)


# Under /tables, so that whatever guards the opening of tables guards this too.
@router.post("/tables/adventure")
async def new_table(
    request: Request, adventure: Annotated[str, Form()], gm: Annotated[bool, Form()] = False
) -> Response:
    chosen = library.bundled(adventure)
    name = "GM" if gm else Text("Host", "ホスト")(lang_of(request))
    room = await open_table(request, chosen.game, chosen.adventure.title, name, "gm" if gm else "host")
    leader = room.table.record.leader()
    order = CommandRequest(id="adventure", command=OpenAdventure(adventure=adventure).model_dump())
    await room.act(lambda: room.table.prepare(room.viewer(leader), order))
    return sit_down(request, room.table, leader, "invite" if gm else "")


@router.post(f"{AT_SEAT}/adventure")
async def upload_adventure(upload: Uploading) -> Response:
    require(upload.at.viewer, "host")
    raw, table = await upload.text_file(), upload.at.table
    game, pack = table.game, table.state.pack
    script = await in_worker(lambda: playable(game, pack, toml_files.read_for(game, raw, "adventure")))
    command = OpenAdventure(script=script.model_dump(mode="json", exclude_defaults=True))
    return await upload.send(
        command, lambda _: upload.answer(Text("The adventure was read.", "シナリオを読み込みました。"))
    )
