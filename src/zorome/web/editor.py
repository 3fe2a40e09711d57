"""The editor's page, and all that it asks for beside commands."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from zorome import games
from zorome.core.commands import Sender
from zorome.core.model import Id
from zorome.core.text import Text
from zorome.features.adventure.held import Present, held
from zorome.features.adventure.length import length_of
from zorome.features.editor.history import Direction
from zorome.features.editor.overview import overview
from zorome.features.editor.shapes import UNNAMED
from zorome.features.editor.structure import NewAdventure
from zorome.features.editor.views import picker
from zorome.storage.record import Order
from zorome.table.catalogue import collections
from zorome.table.table import Request as CommandRequest
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction
from zorome.web.access import SEAT, give_seat
from zorome.web.addresses import seat_path
from zorome.web.files.seats import Gm
from zorome.web.files.workers import in_worker
from zorome.web.opening import open_table
from zorome.web.render import render
from zorome.web.responses import lang_of, page
from zorome.web.rooms import Room
from zorome.web.view_context import SharedPanel, TableContext

TIMED_RUNS = 6

router = APIRouter(include_in_schema=False)
_reading = ThreadPoolExecutor(1, "overview")
_timing = ThreadPoolExecutor(1, "length")


@dataclass(slots=True)
class Bar:
    title: Text
    game: Text
    level: int
    running: bool
    can_undo: bool
    can_redo: bool
    edition: int


def bar(context: TableContext) -> Bar:
    adventure, history = held(context.state, context.editing), context.table.edits
    undo, redo = (history.to_restore(adventure.id, way) is not None for way in ("undo", "redo"))
    running = context.state.parts[Present].adventure == adventure.id
    return Bar(
        adventure.cover.title, context.table.game.title, adventure.cover.level, running, undo, redo, history.edition
    )


PANELS = {"editor_bar": SharedPanel(bar, "gm", ("writing", "play.present.adventure", "record.seats"), folder="editor")}


@router.get(SEAT + "/editor")
async def editor_page(request: Request, at: Gm, adventure: Id = "") -> Response:
    table, opened = at.table, held(at.table.state, adventure)
    if not adventure:
        return RedirectResponse(f"editor?adventure={opened.id}", 303)
    first = f"scenes/{opened.first}" if opened.scenes and opened.cover.title != UNNAMED else ""
    values: dict[str, Any] = {"adventure": opened.id, "title": opened.cover.title, "first": first}
    return give_seat(request, page(request, "editor/page.html", game=table.game, **values), table, at.seat)


async def _begin(request: Request, room: Room, seat: str, like: str) -> Response:
    table, viewer = room.table, room.viewer(seat)
    order = CommandRequest(id=table.sources.token(), command=NewAdventure(like=like).model_dump())
    await room.act(lambda: room.table.prepare(viewer, order))
    place = f"{seat_path(table.id, seat)}editor?{urlencode({'adventure': table.receipt(viewer, order)})}"
    return give_seat(request, RedirectResponse(place, 303), table, seat)


@router.post(SEAT + "/editor-new")
async def new_adventure(request: Request, at: Gm, like: Annotated[Id, Form()] = "") -> Response:
    return await _begin(request, at.room, at.seat, like)


# Under /tables, so that whatever guards the opening of tables guards this too.
@router.post("/tables/editor")
async def new_table(request: Request, game: Annotated[str, Form()]) -> Response:
    chosen = games.load(game)
    room = await open_table(request, chosen, chosen.title)
    return await _begin(request, room, room.table.record.leader(), "")


@router.get(SEAT + "/editor-overview")
async def overview_parts(request: Request, at: Gm, adventure: Id) -> Response:
    state, lang = at.table.state, lang_of(request)
    html = await in_worker(lambda: render(lang, "editor/overview.html", v=overview(state, adventure)), _reading)
    return HTMLResponse(html)


@router.get(SEAT + "/editor-length")
async def length(request: Request, at: Gm, adventure: Id) -> Response:
    state, game = at.table.state, at.table.game
    key = held(state, adventure).id
    timed = await in_worker(lambda: length_of(game, state.pack, state.writing, key, TIMED_RUNS), _timing)
    return page(request, "editor/length.html", minutes=timed.minutes)


@router.get(SEAT + "/editor-picker")
async def picker_parts(
    request: Request, at: Gm, adventure: Id, path: Annotated[list[Id], Query(min_length=1, max_length=16)]
) -> Response:
    return page(request, "editor/picker.html", v=picker(at.table.state, adventure, tuple(path)))


class _Restore(TableCommand):
    type: Literal["restore"] = "restore"
    sender: ClassVar[Sender] = "gm"
    items: dict[tuple[str, str], Any]

    def run(self, tx: Transaction) -> None:
        state, known = tx.position.state_for_writing(), collections(tx.position.game)
        state.writing.editable = True
        for (name, key), data in self.items.items():
            if data is None:
                state.writing.drop(known[name], key)
            else:
                state.writing.put(known[name], key, known[name].item.model_validate(data))
        tx.add("table", after=tx.position.after_writing(state))


@router.post(SEAT + "/editor-history")
async def retrace(at: Gm, adventure: Id, direction: Direction) -> dict[str, list[str]]:
    """Answers with the scenes that it changed."""
    changed: list[str] = []

    def prepare() -> Transaction | None:
        if (items := at.table.edits.to_restore(adventure, direction)) is None:
            return None
        changed.extend(key.partition("/")[2] for (name, key), data in items.items() if name == "scenes" and data)
        return at.table.prepare_command(at.viewer, _Restore(items=items), Order(command={"retrace": direction}))

    await at.room.act(prepare)
    return {"scenes": changed}
