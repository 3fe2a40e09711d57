"""A character's sheet coming to a table and leaving it, as a file or on paper."""

from io import BytesIO
from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import Response

from zorome.core.commands import require
from zorome.core.files import FILE_LIMIT
from zorome.core.model import Model
from zorome.core.refusal import Objection
from zorome.core.state import Figure, nobody
from zorome.core.text import SPACE, Text
from zorome.features.sheets import sheet_file
from zorome.features.sheets.asking import leader_called, standing
from zorome.features.sheets.commands import BringSheet, OfferSheet
from zorome.features.sheets.profiles import profile_of, with_profile
from zorome.features.sheets.state import is_here_already, open_arrivals
from zorome.storage.archives import SIGNATURE
from zorome.table.shown_pictures import keep
from zorome.table.table import Request as CommandRequest
from zorome.table.transaction import Transaction
from zorome.web.access import SEAT, Seated
from zorome.web.files.downloads import TOML
from zorome.web.files.seats import Anyone, own_figure
from zorome.web.files.uploads import Uploading
from zorome.web.files.workers import in_worker
from zorome.web.limits import TooLarge, chunks_of
from zorome.web.responses import named, page, refusal_response

router = APIRouter(prefix=SEAT)

_READ = Text("The sheet was read.", "シートを読み込みました。")
_SECOND = Text(
    "The sheet was read as a second character of that name. The GM can remove the first.",
    "同じ名前の2人目のキャラクターとして読み込みました。前のキャラクターは、GMが卓から外せます。",
)
_HERE_ALREADY = Text(
    "That sheet is at this table already. To start from it again, retire the character first.",
    "そのシートは、すでにこの卓にあります。読み込み直すには、先にキャラクターを引退させてください。",
)
_ASKED = Text(
    "This table’s rules object to the sheet, so {leader} has been asked.",
    "この卓のルールに合わない点があるため、{leader}に確認しています。",
)
_WAITS = Text("The sheet was read, and waits to join.", "シートを読み込みました。参加はもう少しお待ちください。")


async def _receive(request: Request) -> BytesIO:
    """Only a ZIP may be larger than a text file."""
    body = bytearray()
    async for chunk in chunks_of(request, sheet_file.PACKAGING.limit):
        body += chunk
        if len(body) > FILE_LIMIT and not body.startswith(SIGNATURE):
            raise TooLarge(FILE_LIMIT)
    return BytesIO(body)


def _outcome(at: Seated, tx: Transaction, before: list[Figure]) -> tuple[Text, str]:
    """What to say, and which panel to open."""
    state: Any = tx.position.state
    if arrival := open_arrivals(state).get(tx.receipt):
        is_asked = standing(state, tx.receipt, arrival).against and not at.viewer.leads
        return (_ASKED.format(leader=leader_called(state)) if is_asked else _WAITS), f"arrival/{tx.receipt}"
    known = {one.id for one in before}
    # There is none yet if the character waits for real dice.
    if new := next((one for one in state.characters_of(at.seat) if one.id not in known), None):
        is_second = any(state.plain_name(new) == state.plain_name(one) for one in before if not one.is_foe)
        return _SECOND if is_second else _READ, f"sheet/{new.id}"
    return _READ, ""


@router.post("/uploads/sheet")
async def bring(upload: Uploading) -> Response:
    """A GM is told of an objection, and can overrule it. Anyone else's sheet is then left waiting."""
    at, table = upload.at, upload.at.table
    require(at.viewer, "player")
    file = await _receive(upload.request)
    read = await in_worker(lambda: sheet_file.read_sheet_file(file, table.game, table.state.pack))
    visitor, pictures = read.for_table(table.links[at.seat])
    said, opens = _HERE_ALREADY, "sheet"

    def attempt(command: Model) -> Transaction:
        data = command.model_dump(mode="json")
        tx = table.prepare(at.viewer, CommandRequest(id=table.sources.token(), command=data, overrule=upload.overrule))
        assert tx is not None  # only a repeated request gives none
        return tx

    def prepare() -> Transaction | None:
        nonlocal said, opens
        if not at.viewer.is_gm and is_here_already(table.state, at.seat, visitor):
            return None
        try:
            tx = attempt(BringSheet(visitor=visitor))
        except Objection:
            if at.viewer.is_gm:
                raise
            tx = attempt(OfferSheet(visitor=visitor))
        for picture_id, data in pictures.items():
            keep(tx, picture_id, data)
        said, opens = _outcome(at, tx, list(table.state.figures()))
        return tx

    try:
        await at.room.act(prepare)
    except Objection as objection:
        return refusal_response(upload.request, objection, overrulable=True)
    return upload.answer(SPACE.join(filter(None, [said, read.remark])), opens)


def _character(at: Seated, figure_id: str) -> Figure:
    if (figure := own_figure(at, figure_id)).is_foe:
        raise nobody()
    return figure


@router.get("/sheets/{who}.toml")
async def as_text(request: Request, at: Anyone, who: str) -> Response:
    name, state = _character(at, who).name, at.table.state
    text = await in_worker(lambda: sheet_file.as_toml(state, who))
    return Response(text, media_type=TOML, headers=named(request, name, ".toml"))


@router.get(f"/sheets/{{who}}{sheet_file.SUFFIX}")
async def with_faces(request: Request, at: Anyone, who: str) -> Response:
    """The table waits meanwhile, so that no picture is dropped from under it."""
    async with at.room.lock:
        name, state, journal, file = _character(at, who).name, at.table.state, at.table.journal, BytesIO()
        await in_worker(lambda: sheet_file.write_sheet_file(state, who, journal.picture_sizes(), journal.asset, file))
    headers = named(request, name, sheet_file.SUFFIX)
    return Response(file.getvalue(), media_type="application/octet-stream", headers=headers)


@router.get("/print/{who}")
async def printed(request: Request, at: Anyone, who: str) -> Response:
    figure = _character(at, who)
    game, state = at.table.game, at.table.state
    sheet = with_profile(game.summarise(state, who), profile_of(state, who))
    return page(request, "print_sheet.html", played=game.title, sheet=sheet, face=state.face_of(figure))
