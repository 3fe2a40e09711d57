"""What a seat can bring to its table, and bringing a whole table. Each route takes the file as its body."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from starlette.responses import JSONResponse, Response

from zorome.core.commands import require
from zorome.core.files import FILE_LIMIT
from zorome.core.model import Model
from zorome.core.play import short_id
from zorome.core.refusal import Objection
from zorome.core.text import BLANK, Text
from zorome.core.transfers import Brought
from zorome.features.registry import FEATURES
from zorome.storage import medallions, pictures
from zorome.storage.journal import Incoming
from zorome.table.shown_pictures import keep
from zorome.table.table import Request as CommandRequest
from zorome.table.transaction import Transaction
from zorome.web.access import SEAT, Seated
from zorome.web.files.seats import Anyone
from zorome.web.files.workers import in_worker
from zorome.web.limits import read_body
from zorome.web.responses import lang_of, refusal_response

router = APIRouter()
AT_SEAT = f"{SEAT}/uploads"
OF_FEATURES = {name: upload for feature in FEATURES for name, upload in feature.uploads.items()}


@dataclass(slots=True)
class Delivery:
    request: Request
    at: Anyone
    overrule: bool = False
    remark: Text = field(default=BLANK, init=False)  # on what became of a picture

    def answer(self, said: Text = BLANK, drawer: str = "") -> Response:
        parts = {"said": (self.remark or said)(lang_of(self.request)), "open": drawer}
        return JSONResponse({key: words for key, words in parts.items() if words})

    async def text_file(self) -> bytes:
        return await read_body(self.request, FILE_LIMIT)

    async def send(
        self,
        command: Model,
        answer: Callable[[Transaction], Response],
        picture: tuple[str, bytes | Incoming] | None = None,
    ) -> Response:
        """Carry out the command that the file comes to, and store its picture in the same step."""
        at: Seated = self.at
        data = command.model_dump(mode="json", by_alias=True)
        order = CommandRequest(id=at.table.sources.token(), command=data, overrule=self.overrule)

        def prepare() -> Transaction | None:
            tx = at.table.prepare(at.viewer, order)
            if tx and picture:
                keep(tx, *picture)
            return tx

        try:
            tx = await at.room.act(prepare)
        except Objection as objection:
            return refusal_response(self.request, objection, overrulable=at.viewer.is_gm)
        assert tx is not None  # only a repeated request gives none
        return answer(tx)

    async def picture(self, use: pictures.Use = "picture") -> tuple[str, bytes]:
        raw = await read_body(self.request, pictures.UPLOAD_LIMIT)
        data, self.remark = await in_worker(lambda: pictures.develop(raw, use))
        # Not a hash of the picture, or whoever has a copy could ask whether the GM has it too.
        return short_id(self.at.table.sources.token()), data


Uploading = Annotated[Delivery, Depends()]


@router.post(f"{AT_SEAT}/{{kind}}")
async def feature_file(upload: Uploading, kind: str) -> Response:
    if (taker := OF_FEATURES.get(kind)) is None:
        raise HTTPException(404)
    at, request = upload.at, upload.request
    require(at.viewer, taker.sender)
    picture = None if taker.takes == "text" else await upload.picture(taker.takes)
    text = b"" if picture else await upload.text_file()
    brought = Brought(
        at.table.state, at.viewer, lang_of(request), request.query_params, text, picture[0] if picture else ""
    )
    if picture and taker.takes == "portrait":
        brought = brought._replace(head=await in_worker(lambda: medallions.find_head(picture[1])))
    intake = await in_worker(lambda: taker.read(brought))
    if intake.command is None:
        return upload.answer(intake.said)
    return await upload.send(
        intake.command, lambda tx: upload.answer(intake.said, intake.opens.format(id=tx.receipt)), picture
    )
