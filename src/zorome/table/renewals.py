"""Whoever renews their own link, and loses the answer, can send the same request again with the old link."""

import secrets
from collections.abc import Mapping
from hashlib import sha256

from zorome.storage.journal import PROOF, Journal
from zorome.table.transaction import Transaction

RETRY_SECONDS = 3600


def _proof(old: str, receipt: str, new: str) -> str:
    """The request's id is part of it, so the old link alone opens nothing."""
    return sha256(f"{old}/{receipt}/{new}".encode(errors="replace")).hexdigest()


def allow_retry(tx: Transaction, links: Mapping[str, str]) -> None:
    seat = tx.viewer.seat
    if new := tx.change.links.get(seat):
        tx.change.links[seat + PROOF] = _proof(links[seat], tx.receipt, new)


def is_retry(journal: Journal, seat: str, old: str, receipt: str, now: float) -> bool:
    entry, new = journal.entry(receipt), journal.links().get(seat)
    if entry is None or new is None or now - entry.body.time > RETRY_SECONDS:
        return False
    return secrets.compare_digest(journal.proof(seat), _proof(old, receipt, new))
