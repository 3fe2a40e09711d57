"""What a seat can take away from its table."""

from base64 import b64encode
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from zorome.core.state import Figure, nobody
from zorome.exchange import encounter_file, log_file, pack_file, table_file, toml_files
from zorome.table.preparing import encounters, packs, pictures
from zorome.web.access import SEAT, Seated
from zorome.web.files.seats import Anyone, Gm, own_figure
from zorome.web.files.workers import in_worker
from zorome.web.render import render
from zorome.web.responses import lang_of, named, page

router = APIRouter(prefix=SEAT)

TOML = "application/toml; charset=utf-8"
# The saved page must stand alone, so its style is inside it, and allowed by its hash.
LOG_STYLE = Path(__file__).with_name("log.css").read_text("utf-8")
LOG_POLICY = (
    f"default-src 'none'; style-src 'sha256-{b64encode(sha256(LOG_STYLE.encode()).digest()).decode()}'; "
    "base-uri 'none'; form-action 'none'"
)


def _character(at: Seated, figure_id: str) -> Figure:
    if (figure := own_figure(at, figure_id)).is_foe:
        raise nobody()
    return figure


@router.get("/pictures/{picture}")
async def picture(at: Anyone, picture: str) -> Response:
    async with at.room.lock:
        shown = picture in pictures.shown_to(at.viewer, at.table.state, at.table.record)
        data = at.table.journal.picture(picture) if shown else None
    if data is None:
        raise HTTPException(404)
    return Response(data, media_type="image/webp", headers={"cache-control": "private, max-age=86400, immutable"})


@router.get("/sheets/{who}.toml")
async def sheet(request: Request, at: Anyone, who: str) -> Response:
    name = _character(at, who).name
    data = at.table.game.write_sheet(at.table.state, who)
    text = await in_worker(lambda: toml_files.write_sheet(data))
    return Response(text, media_type=TOML, headers=named(request, name, ".toml"))


@router.get("/print/{who}")
async def printed_sheet(request: Request, at: Anyone, who: str) -> Response:
    _character(at, who)
    game, state = at.table.game, at.table.state
    sheet, portrait = game.summarise(state, who), state.portraits.get(who, "")
    return page(request, "print_sheet.html", played=game.title, sheet=sheet, portrait=portrait)


@router.get("/pack.toml")
async def pack(request: Request, at: Gm, whole: bool = False) -> Response:
    """What this table has added or changed, or with `whole` all that it plays with."""
    game, now = at.table.game, at.table.state.pack

    def written() -> str:
        everything = {section: packs.entries_of(now, section) for section in now.lists}
        return pack_file.write(game, everything if whole else packs.differences(game.default_pack, now))

    return Response(
        await in_worker(written), media_type=TOML, headers=named(request, at.table.record.title, "-pack.toml")
    )


@router.get("/encounters/{key}.toml")
async def encounter(request: Request, at: Gm, key: str) -> Response:
    saved = encounters.find(at.table.record, key)
    name, text = encounters.title_of(at.table.state.pack, saved), encounter_file.write(at.table.game, saved)
    return Response(text, media_type=TOML, headers=named(request, name, ".toml"))


@router.get("/log.html")
async def log_page(request: Request, at: Anyone) -> Response:
    table, viewer, lang = at.table, at.viewer, lang_of(request)
    values = {"style": Markup(LOG_STYLE), "policy": LOG_POLICY, "secret": log_file.SECRET}
    html = await in_worker(lambda: render(lang, "log_export.html", log=log_file.transcript(table, viewer), **values))
    headers = named(request, table.record.title, "-log.html", "inline")
    return HTMLResponse(html, headers={**headers, "content-security-policy": f"{LOG_POLICY}; frame-ancestors 'none'"})


@router.get("/log.txt")
async def log_text(request: Request, at: Anyone) -> Response:
    table, viewer, lang = at.table, at.viewer, lang_of(request)
    text = await in_worker(lambda: log_file.as_text(log_file.transcript(table, viewer), lang))
    return Response(text, media_type="text/plain", headers=named(request, table.record.title, "-log.txt"))


@router.get("/export")
async def whole_table(request: Request, at: Gm) -> Response:
    table = at.table
    ending = f"-{datetime.fromtimestamp(table.sources.clock()):%Y-%m-%d}{table_file.SUFFIX}"
    data = await in_worker(lambda: table_file.export(table))
    return Response(data, media_type="application/octet-stream", headers=named(request, table.record.title, ending))
