"""How much, and how often."""

import time
from collections.abc import AsyncIterator, Hashable

from fastapi import Request
from starlette.requests import ClientDisconnect

from zorome.core.refusal import Refused
from zorome.core.text import Text

BODY_LIMIT = 1_200_000
MOST_SENDERS = 10_000


class TooOften(Refused):
    def __init__(self) -> None:
        super().__init__(
            Text("That is too many at once. Wait a moment.", "操作が続きすぎています。少し待ってからお試しください。")
        )


class TooLarge(Refused):
    def __init__(self, limit: int) -> None:
        large = Text("That is over the limit of {size} MB.", "上限の {size} MB を超えています。")
        super().__init__(large.format(size=f"{limit / 1e6:g}"))


class RateLimit:
    """Each sender may do `burst` things at once, and earns `per_second` more."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._credit: dict[Hashable, tuple[float, float]] = {}

    def spend(self, sender: Hashable) -> None:
        now = time.monotonic()
        credit, then = self._credit.pop(sender, (self._burst, now))
        credit = min(self._burst, credit + (now - then) * self._per_second)
        self._credit[sender] = (credit - 1 if credit >= 1 else credit, now)
        if len(self._credit) > MOST_SENDERS:
            del self._credit[next(iter(self._credit))]
        if credit < 1:
            raise TooOften

    def owe(self, sender: Hashable, more: int) -> None:
        """What was just spent turned out to be worth `more`."""
        if sender in self._credit:
            credit, then = self._credit[sender]
            self._credit[sender] = (credit - more, then)


def client_of(request: Request) -> str:
    return request.client.host if request.client else ""


async def chunks_of(request: Request, limit: int) -> AsyncIterator[bytes]:
    """The body of a route under `uploads/`, which sets its own limit."""
    if int(request.headers.get("content-length", 0)) > limit:
        raise TooLarge(limit)
    received = 0
    try:
        async for chunk in request.stream():
            if (received := received + len(chunk)) > limit:
                raise TooLarge(limit)
            yield chunk
    except ClientDisconnect:
        raise Refused(Text("The upload was cut off.", "送信が途中で切れました。")) from None


async def read_body(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for chunk in chunks_of(request, limit):
        body += chunk
    return bytes(body)
