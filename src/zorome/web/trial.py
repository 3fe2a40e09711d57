"""“Play from here”: a table of its own, with a copy of the adventure and four of the ready characters."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Request
from starlette.responses import Response

from zorome.core.commands import Command
from zorome.core.model import Id
from zorome.core.refusal import Refused
from zorome.core.seats import GM_NAME, HOST_NAME
from zorome.core.text import Text
from zorome.core.writing import Stored, Writing
from zorome.features.adventure.commands import AddCompanion, BeginAdventure, OpenAdventure
from zorome.features.adventure.held import COVERS, Held, held
from zorome.features.adventure.proofreading import guide_of
from zorome.features.editor.samples import USUAL_PARTY
from zorome.table.table import Request as CommandRequest
from zorome.table.table import Table
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction
from zorome.web.access import SEAT, cookie_name, held_seats, rooms_of, sit_down
from zorome.web.files.seats import Gm
from zorome.web.files.workers import in_worker
from zorome.web.opening import open_table
from zorome.web.responses import lang_of
from zorome.web.rooms import Room

TRIAL = "trial"  # the cookie that names this browser's last test table
_SHARED = ("tracks", "faces")  # writing that is the table's, which an adventure draws on

router = APIRouter(include_in_schema=False)


class _Furnish(TableCommand):
    type: Literal["furnish"] = "furnish"
    writing: Any
    pack: Any
    assets: dict[str, bytes]

    def run(self, tx: Transaction) -> None:
        state = tx.position.state_for_writing()
        state.writing, state.pack = Writing(self.writing), self.pack
        tx.change.pictures.update(self.assets)
        tx.add("table", after=tx.position.after_writing(state))


def _furniture(table: Table, adventure: Held, scene: str, title: Text) -> _Furnish:
    state = table.state
    own = {
        name: {key: data for key, data in items.items() if name in _SHARED or key.partition("/")[0] == adventure.id}
        for name, items in state.writing.stored.items()
    }
    cover = adventure.cover.model_copy(update={"start": scene, "title": title})
    writing: Stored = own | {COVERS.name: {adventure.id: cover.model_dump(mode="json", exclude_defaults=True)}}
    written = repr({name: items for name, items in writing.items() if name != "tracks"})
    assets = {key: b"".join(table.journal.asset(key)) for key in table.journal.picture_sizes() if key in written}
    return _Furnish(writing=writing, pack=state.pack, assets=assets)


async def _clear_away(request: Request, response: Response) -> None:
    """The test before goes, unless anyone has joined it."""
    rooms = rooms_of(request)
    for table_id, seat, token in held_seats(request):
        with suppress(Refused):
            if table_id == request.cookies.get(TRIAL):
                room = await rooms.get(table_id)
                if room.table.link_named_by(token) == seat and list(room.table.record.seats) == [seat]:
                    await rooms.delete(room)
                    response.delete_cookie(cookie_name(table_id, seat))


def _opening(table: Table, adventure: str, narrated: bool) -> Iterator[Command[Any]]:
    guide = guide_of(table.game)
    ready = list(guide.ready(table.state.pack))[:USUAL_PARTY]
    yield OpenAdventure(adventure=adventure)
    yield from (guide.take_ready(key) for key in ready[:narrated])
    yield from (AddCompanion(ready=key) for key in ready[narrated:])
    yield BeginAdventure()


async def _set_up(room: Room, command: Command[Any]) -> None:
    order = CommandRequest(id=room.table.sources.token(), command=command.model_dump(mode="json"))
    await room.act(lambda: room.table.prepare(room.viewer(room.table.record.leader()), order, sets_up=True))


@router.post(SEAT + "/editor-trial")
async def trial(
    request: Request,
    at: Gm,
    adventure: Annotated[Id, Form()],
    scene: Annotated[Id, Form()] = "",
    gm: Annotated[bool, Form()] = False,
) -> Response:
    source = held(at.table.state, adventure)
    source.scene(scene := scene or source.first)
    named = source.cover.title
    title = Text("Test: {x}", "テスト：{x}").format(x=Text(named.en[:50], named.ja[:50]))
    async with at.room.lock:
        furniture = await in_worker(lambda: _furniture(at.table, source, scene, title))
    name = GM_NAME if gm else HOST_NAME(lang_of(request))
    room = await open_table(request, at.table.game, title, name, "gm" if gm else "host")
    leader = room.table.record.leader()
    try:
        await room.act(lambda: room.table.prepare_command(room.viewer(leader), furniture))
        for command in _opening(room.table, source.id, narrated=not gm):
            await _set_up(room, command)
    except Refused:
        await rooms_of(request).delete(room)
        raise
    response = sit_down(request, room.table, leader)
    await _clear_away(request, response)
    response.set_cookie(TRIAL, room.table.id, httponly=True, samesite="lax")
    return response
