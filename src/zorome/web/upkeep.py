"""What the server does for its tables by itself: it keeps their files whole, backs them up and puts them away."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress

from zorome.core.refusal import Refused
from zorome.table.files.backups import back_up
from zorome.web.rooms import Room, Rooms

CATCH_UP_SECONDS = 2
FIRST_BACKUP_SECONDS, BACKUP_SECONDS = 60, 600
LAST_BACKUPS_SECONDS = 5  # how long a stopping server goes on beginning them

_log = logging.getLogger("zorome")


class Upkeep:
    """One table at a time, and on another thread, so that play waits for none of it."""

    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._stopping = asyncio.Event()

    async def catch_up(self) -> None:
        for room in self._rooms.in_memory():
            if room.table.journal.file.behind:
                with suppress(Refused):
                    async with room.lock:
                        await room.make_sure_of_file()
                        await asyncio.to_thread(room.table.journal.file.catch_up)

    async def _back_up(self, room: Room) -> None:
        length, room.backup_tried = room.table.journal.length, time.monotonic()
        room.backup_wanted = False
        try:
            async with room.backing_up:
                async with room.lock:
                    await room.make_sure_of_file()
                await asyncio.to_thread(back_up, self._rooms.store, room.table)
            room.backed_up = length
        except Exception as error:  # no table's trouble may stop another's backup
            if not room.closed:
                _log.warning("Table %s could not be backed up: %s", room.table.id, error)

    def _changed(self) -> list[Room]:
        return [room for room in self._rooms.in_memory() if room.table.journal.length != room.backed_up]

    async def back_up(self) -> None:
        for room in self._changed():
            due = room.backup_tried + BACKUP_SECONDS if room.backup_tried else room.opened + FIRST_BACKUP_SECONDS
            if (time.monotonic() >= due or room.backup_wanted or room.is_idle()) and not self._stopping.is_set():
                await self._back_up(room)
        # One that has fallen idle meanwhile has its turn first.
        self._rooms.close_idle(unless=lambda room: room.backup_tried < room.used and room in self._changed())

    async def _every(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        while not self._stopping.is_set():
            try:
                await asyncio.wait_for(self._stopping.wait(), seconds)
            except TimeoutError:
                try:
                    await work()
                except Exception:
                    _log.exception("Upkeep failed, and will be tried again.")

    def _put_away(self, table_id: str) -> None:
        with suppress(Refused, OSError), closing(self._rooms.store.open(table_id)) as table:
            back_up(self._rooms.store, table)

    async def _put_away_what_a_kill_left(self) -> None:
        for table_id in self._rooms.store.left_open():
            if not self._stopping.is_set():
                await self._rooms.while_closed(table_id, self._put_away)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Its tasks are asked to stop and never cancelled, since a thread would go on with the file."""
        self._rooms.store.sweep_drafts()
        tasks = asyncio.gather(
            self._put_away_what_a_kill_left(),
            self._every(CATCH_UP_SECONDS, self.catch_up),
            self._every(10, self.back_up),
        )
        try:
            yield
        finally:
            self._stopping.set()
            await tasks
            await self.catch_up()
            deadline = time.monotonic() + LAST_BACKUPS_SECONDS
            for room in self._changed():
                if time.monotonic() < deadline:
                    await self._back_up(room)
            self._rooms.close()
