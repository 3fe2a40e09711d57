"""The floor for any table: a FastAPI room that commits a command to SQLite and tells its sockets. No rules, no HTML."""

import asyncio
import sqlite3
import sys
from collections import defaultdict
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, WebSocket, WebSocketDisconnect

app = FastAPI()
sockets: dict[str, list[WebSocket]] = defaultdict(list)
journals: dict[str, sqlite3.Connection] = {}


def commit(room: str, body: bytes) -> None:
    if room not in journals:
        journals[room] = sqlite3.connect(Path(sys.argv[2]) / room, check_same_thread=False)
        journals[room].executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE e (body);")
    with journals[room] as journal:
        journal.execute("INSERT INTO e VALUES (?)", (body,))


@app.post("/{room}/commands")
async def command(room: str, request: Request) -> dict[str, str]:
    await asyncio.to_thread(commit, room, await request.body())
    for socket in sockets[room]:
        await socket.send_text('{"append":"something happened"}')
    return {"id": "1"}


@app.websocket("/{room}/live")
async def live(room: str, socket: WebSocket) -> None:
    await socket.accept()
    sockets[room].append(socket)
    try:
        while True:
            await socket.receive_text()
    except WebSocketDisconnect:
        sockets[room].remove(socket)


if __name__ == "__main__":
    uvicorn.run(app, port=int(sys.argv[1]), log_level="warning", ws="websockets-sansio", ws_per_message_deflate=False)
