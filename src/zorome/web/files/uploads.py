"""What a seat can bring to its table, and bringing a whole table. Each route takes the file as its body."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from starlette.responses import JSONResponse, Response

from zorome.core.commands import require
from zorome.core.files import FILE_LIMIT
from zorome.core.model import Model
from zorome.core.play import short_id
from zorome.core.refusal import Objection
from zorome.core.text import BLANK, SPACE, Text
from zorome.exchange import encounter_file, pack_file, table_import, toml_files
from zorome.table.preparing import encounters, handouts, packs, pictures, scenes
from zorome.table.table import Request as CommandRequest
from zorome.table.transaction import Transaction
from zorome.web.access import SEAT, Seated, give_seat, rooms_of
from zorome.web.addresses import seat_path
from zorome.web.files.seats import Anyone, own_figure
from zorome.web.files.workers import in_worker
from zorome.web.limits import read_body
from zorome.web.opening import count_opening
from zorome.web.responses import lang_of, refusal_response

router = APIRouter()
AT_SEAT = f"{SEAT}/uploads"


@dataclass(slots=True)
class Upload:
    request: Request
    at: Anyone
    overrule: bool = False

    def answer(self, said: Text = BLANK, drawer: str = "") -> Response:
        parts = {"said": said(lang_of(self.request)), "open": drawer}
        return JSONResponse({key: words for key, words in parts.items() if words})

    async def text_file(self) -> bytes:
        return await read_body(self.request, FILE_LIMIT)

    async def send(
        self, command: Model, answer: Callable[[Transaction], Response], picture: tuple[str, bytes] | None = None
    ) -> Response:
        """Carry out the command that the file comes to, and store its picture in the same step."""
        at: Seated = self.at
        data = command.model_dump(mode="json", by_alias=True)
        order = CommandRequest(id=at.table.sources.token(), command=data, overrule=self.overrule)

        def prepare() -> Transaction | None:
            tx = at.table.prepare(at.viewer, order)
            if tx and picture:
                pictures.keep(tx, *picture)
            return tx

        try:
            tx = await at.room.act(prepare)
        except Objection as objection:
            return refusal_response(self.request, objection, overrulable=at.viewer.is_gm)
        assert tx is not None  # only a repeated request gives none
        return answer(tx)

    async def picture(self, portrait: bool = False) -> tuple[str, bytes]:
        raw = await read_body(self.request, pictures.UPLOAD_LIMIT)
        data = await in_worker(lambda: pictures.develop(raw, portrait))
        # Not a hash of the picture, or whoever has a copy could ask whether the GM has it too.
        return short_id(self.at.table.sources.token()), data


Uploading = Annotated[Upload, Depends()]


@router.post(f"{AT_SEAT}/scene")
async def scene_picture(upload: Uploading) -> Response:
    require(upload.at.viewer, "gm")
    picture = await upload.picture()
    return await upload.send(scenes.EditScene(picture=picture[0]), lambda _: upload.answer(), picture)


@router.post(f"{AT_SEAT}/portrait")
async def portrait(upload: Uploading, who: str) -> Response:
    own_figure(upload.at, who)
    picture = await upload.picture(portrait=True)
    return await upload.send(scenes.SetPortrait(who=who, picture=picture[0]), lambda _: upload.answer(), picture)


@router.post(f"{AT_SEAT}/handout")
async def handout_picture(upload: Uploading, handout: str = "") -> Response:
    """With no handout named, the picture starts a new one."""
    require(upload.at.viewer, "gm")
    if handout and handout not in upload.at.table.record.handouts:
        raise handouts.no_handout()
    picture = await upload.picture()
    if handout:
        edit = handouts.EditHandout(handout=handout, picture=picture[0])
        return await upload.send(edit, lambda _: upload.answer(), picture)
    add = handouts.AddHandout(title=Text("A picture", "画像")(lang_of(upload.request)), picture=picture[0])
    return await upload.send(add, lambda tx: upload.answer(drawer=f"handout/{tx.receipt}"), picture)


@router.post(f"{AT_SEAT}/sheet")
async def sheet(upload: Uploading) -> Response:
    require(upload.at.viewer, "player")
    raw, table = await upload.text_file(), upload.at.table
    command = await in_worker(
        lambda: table.game.enlist(table.state.pack, toml_files.read_for(table.game, raw, "sheet"))
    )
    before = set(table.state.owners)

    def joined(tx: Transaction) -> Response:
        # There is none yet if the character waits for real dice.
        new = [figure for figure in tx.position.state.characters_of(upload.at.seat) if figure.id not in before]
        words = Text("The sheet was read.", "シートを読み込みました。")
        if new and any(figure.name == new[-1].name for figure in table.state.figures() if figure.id in before):
            words = Text(
                "The sheet was read as a second character of that name. The GM can remove the first.",
                "同じ名前の2人目のキャラクターとして読み込みました。前のキャラクターは、GMが卓から外せます。",
            )
        return upload.answer(words, f"sheet/{new[-1].id}" if new else "")

    return await upload.send(command, joined)


@router.post(f"{AT_SEAT}/pack")
async def pack(upload: Uploading) -> Response:
    require(upload.at.viewer, "gm")
    raw, table = await upload.text_file(), upload.at.table
    before = table.state.pack
    changes = await in_worker(lambda: pack_file.read(table.game, before, raw))
    if not changes:
        return upload.answer(Text("This table has all of that already.", "すべて、この卓にすでにある内容でした。"))
    known = [key in before.lists[section] for section in changes for key in changes[section]]
    loaded = Text(
        "The pack was loaded: {added} added, {changed} changed.",
        "パックを読み込みました（追加{added}件・変更{changed}件）。",
    ).format(added=known.count(False), changed=known.count(True))
    return await upload.send(packs.PutEntries.of(changes), lambda _: upload.answer(loaded))


@router.post(f"{AT_SEAT}/encounter")
async def encounter(upload: Uploading) -> Response:
    require(upload.at.viewer, "gm")
    raw, table = await upload.text_file(), upload.at.table
    file = await in_worker(lambda: encounter_file.read(table.game, table.state.pack, raw))
    name = (file.name or BLANK)(lang_of(upload.request))
    saved = Text("The encounter was saved.", "遭遇を保存しました。")
    no_party = Text("Its party and options were left out.", "ファイル内の party と options は使いません。")
    said = SPACE.join([saved, no_party]) if file.party or file.options else saved
    return await upload.send(encounters.SaveEncounter(name=name, foes=file.foes), lambda _: upload.answer(said))


@router.post("/uploads/table")
async def whole_table(request: Request) -> Response:
    """Whoever brings the file takes the GM's seat. Everyone else needs a new link."""
    count_opening(request)
    raw, rooms = await read_body(request, table_import.FILE_LIMIT), rooms_of(request)
    table = rooms.adopt(await in_worker(lambda: table_import.import_table(rooms.store, raw))).table
    seat = table.record.leader()
    return give_seat(request, JSONResponse({"go": f"{seat_path(table.id, seat)}#people"}), table, seat)
