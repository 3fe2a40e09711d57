"""The whole log at once: as a replay, as text, and searched."""

from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Annotated

from fastapi import APIRouter, Query, Request
from markupsafe import Markup
from starlette.responses import HTMLResponse, JSONResponse, Response

from zorome.art import addresses
from zorome.core.faces import Crop
from zorome.core.model import Id
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Lang, Text
from zorome.storage import medallions
from zorome.table import log, log_search
from zorome.table.files import log_file
from zorome.table.files.frozen_read import frozen
from zorome.table.table import Table
from zorome.web.access import SEAT
from zorome.web.files.seats import Anyone
from zorome.web.files.workers import in_worker
from zorome.web.render import render
from zorome.web.responses import lang_of, named
from zorome.web.static_files import PACKAGE

router = APIRouter(prefix=SEAT)

STYLE = "".join(
    path.read_text("utf-8") for path in (Path(__file__).with_name("log.css"), PACKAGE / "features/talk/colours.css")
)
Evening = Annotated[int, Query(ge=0, description="Only that evening, counted from 1.")]


def _ending(evening: int, suffix: str) -> str:
    return f"-log-{evening}.{suffix}" if evening else f"-log.{suffix}"


def _pictures(record: log_file.Transcript, upload: Callable[[str], bytes | None]) -> dict[str, str]:
    """The `data:` address of each face and backdrop, by the address that a screen would fetch it from."""

    def cut(picture: str, crop: Crop) -> bytes | None:
        return (whole := upload(picture)) and medallions.cut(whole, crop)

    found: dict[str, str] = {}
    for passage in record.passages:
        for voice in filter(None, passage.voices):
            face = voice.speaker.face
            if face and (address := addresses.of_face(face, voice.expression)) not in found:
                found[address] = addresses.embedded_medallion(face, voice.expression, cut)
        for address in (line.backdrop for line in passage.lines if line.backdrop and line.backdrop not in found):
            name = PurePosixPath(address).stem
            if address.startswith(addresses.PREFIX):
                found[address] = addresses.embedded_backdrop(name)
            elif whole := upload(name):
                found[address] = f"data:image/webp;base64,{b64encode(whole).decode()}"
    return found


def _replay(table: Table, viewer: Viewer, lang: Lang, asides: bool, sums: bool, evening: int) -> tuple[str, str]:
    """The page and its policy. Each picture is in its style once, and the style is allowed by its hash."""
    with frozen(table) as (held, journal):
        record = log_file.transcript(held, viewer, asides, sums, evening)
        # A line names no picture that its readers were not shown.
        pictures = _pictures(record, journal.picture)
    classes = {address: f"p{number}" for number, address in enumerate(pictures)}
    style = STYLE + "".join(f".{classes[key]} {{ background-image: url({data}); }}\n" for key, data in pictures.items())
    digest = b64encode(sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    values = {"style": Markup(style), "policy": policy, "pictures": classes, "secret": log_file.SECRET}
    return render(lang, "log_export.html", log=record, **values), policy


@router.get("/log.html")
async def replay(
    request: Request, at: Anyone, asides: bool = True, sums: bool = True, evening: Evening = 0
) -> Response:
    table, viewer, lang = at.table, at.viewer, lang_of(request)
    html, policy = await in_worker(lambda: _replay(table, viewer, lang, asides, sums, evening))
    headers = named(request, table.title, _ending(evening, "html"), "inline")
    return HTMLResponse(html, headers={**headers, "content-security-policy": f"{policy}; frame-ancestors 'none'"})


@router.get("/log.txt")
async def log_text(
    request: Request, at: Anyone, asides: bool = True, sums: bool = True, evening: Evening = 0
) -> Response:
    table, viewer, lang = at.table, at.viewer, lang_of(request)

    def write() -> str:
        with frozen(table) as (held, _):
            return log_file.as_text(log_file.transcript(held, viewer, asides, sums, evening), lang)

    headers = named(request, table.title, _ending(evening, "txt"))
    return Response(await in_worker(write), media_type="text/plain", headers=headers)


@router.get("/log/search")
async def search(
    request: Request, at: Anyone, words: Annotated[str, Query(max_length=200)] = "", before: Id = ""
) -> Response:
    table, viewer, lang = at.table, at.viewer, lang_of(request)
    cards = await in_worker(lambda: log_search.search(table, viewer, words, before))
    if cards or before:
        said = Text("Found, newest first:", "見つかりました（新しい順）")
    else:
        said = Text("Nothing found.", "見つかりませんでした。") if words.strip() else BLANK
    html = "".join(render(lang, "card.html", v=card) for card in cards)
    return JSONResponse({"cards": html, "more": len(cards) == log.PAGE, "said": said(lang)})
