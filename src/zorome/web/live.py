"""The WebSocket, over which a screen is kept up to date. Commands never come this way."""

import asyncio
import time
from typing import Annotated

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, WebSocketException
from pydantic import Field, NonNegativeInt, TypeAdapter, ValidationError
from starlette.status import WS_1008_POLICY_VIOLATION

from zorome.core.model import Id, Model
from zorome.core.refusal import Refused
from zorome.features.talk.meaning import CHAT_LIMIT, Manner
from zorome.features.talk.preview import preview
from zorome.table import log
from zorome.table.table_store import NoSuchTable
from zorome.web.access import SEAT, Seated, bases_of, seated
from zorome.web.drawings import Drawings
from zorome.web.panels import named
from zorome.web.responses import lang_of
from zorome.web.rooms import RELOAD, TRY_AGAIN
from zorome.web.screen import Screen
from zorome.web.static_files import static_files

# A browser says something every 10 seconds; a background tab, at least once a minute.
SILENCE_SECONDS = 75
MOST_SCREENS_A_SEAT = 8

Tabs = Annotated[dict[Annotated[str, Field(max_length=400)], NonNegativeInt], Field(max_length=8)]
_TABS = TypeAdapter(Tabs)

router = APIRouter(prefix=SEAT)


class Ask(Model):
    """What a screen can ask for. With nothing set, it is asking whether the server is still there."""

    drawer: Annotated[str, Field(max_length=400)] | None = None
    tabs: Tabs | None = None
    before: Id | None = None
    preview: Annotated[str, Field(max_length=CHAT_LIMIT)] | None = None


def _preview(at: Seated, screen: Screen, line: str) -> dict[str, object]:
    seen = preview(at.table.state, at.viewer, line, Manner())
    return {"line": line, "words": seen.words(screen.lang), "rolls": seen.rolls}


def _answer(at: Seated, screen: Screen, ask: Ask) -> None:
    if ask.drawer is not None:
        screen.open(ask.drawer)
        screen.update(at.context(), Drawings(), named())
    elif ask.tabs is not None:
        screen.tabs = ask.tabs
        screen.update(at.context(), Drawings(), named("dock"))
    elif ask.before is not None:
        cards = log.page(at.table, at.viewer, ask.before)
        screen.post({"earlier": "".join(screen.draw_cards(cards, Drawings())), "more": len(cards) == log.PAGE})
    elif ask.preview is not None:
        screen.post({"preview": _preview(at, screen, ask.preview)})
    else:
        screen.post({"alive": True})


async def _listen(socket: WebSocket, at: Seated, screen: Screen) -> None:
    try:
        while not screen.stalled:
            async with asyncio.timeout(SILENCE_SECONDS):
                ask = Ask.model_validate_json(await socket.receive_text())
            socket.app.state.commands.spend((at.table.id, at.seat))
            async with at.room.lock:
                if screen not in at.room.screens:
                    return
                _answer(at, screen, ask)
    except (WebSocketDisconnect, TimeoutError, ValidationError, Refused, KeyError):
        return


async def _speak(socket: WebSocket, screen: Screen) -> None:
    try:
        while isinstance(message := await screen.outbox.get(), str):
            await socket.send_text(message)
        await socket.close(message)
    except (WebSocketDisconnect, RuntimeError):
        return


def _is_outdated(socket: WebSocket) -> bool:
    """Whether it is a page that was loaded before an upgrade. The first release's page names no version."""
    asked = socket.query_params
    if "version" in asked:
        return asked["version"] != static_files().version
    return "drawer" in asked and socket.headers.get("user-agent", "").startswith("Mozilla/")


@router.websocket("/live")
async def live(socket: WebSocket, table: str, seat: str, drawer: str = "", tabs: str = "{}") -> None:
    try:
        tapped = _TABS.validate_json(tabs)
    except ValidationError:
        raise WebSocketException(WS_1008_POLICY_VIOLATION, "`tabs` is malformed.") from None
    try:
        at = await seated(socket, table, seat)
        socket.app.state.commands.spend((table, seat))
    except Refused as refusal:
        # Accepted first, because a browser is not told why a handshake failed.
        await socket.accept()
        await socket.close(RELOAD if isinstance(refusal, NoSuchTable) else TRY_AGAIN)
        return
    await socket.accept()
    if _is_outdated(socket):
        await socket.close(RELOAD)
        return
    room, screen = at.room, Screen(seat, at.token, lang_of(socket), bases_of(socket), drawer[:400], tapped)
    async with room.lock:
        if room.closed:
            await socket.close(TRY_AGAIN)
            return
        for old in [other for other in room.screens if other.seat == seat][: -MOST_SCREENS_A_SEAT + 1]:
            room.dismiss(old, TRY_AGAIN)
        room.screens.append(screen)
        room.broadcast()
    tasks = [asyncio.create_task(_listen(socket, at, screen)), asyncio.create_task(_speak(socket, screen))]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        room.used = time.monotonic()
        if screen in room.screens:
            room.screens.remove(screen)
            room.refresh()
