"""Opening a table that a release saved, and comparing it with what that release read from it."""

import json
import lzma
import re
import tomllib
from functools import cache
from itertools import count
from urllib.parse import urlsplit

from tests.support.client import Seat
from tests.support.parties import READY
from zorome.features.registry import FEATURES
from zorome.table.catalogue import upgrader_of


def lost(old, new, place=""):
    """The places where something of `old` is not in `new`. A later release may only add."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [one for key in old for one in lost(old[key], new.get(key), f"{place}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [one for n, part in enumerate(old) for one in lost(part, new[n], f"{place}[{n}]")]
    return [] if old == new else [place]


def lost_from(table, document):
    """The places where the open table lacks a value of a frozen document: its record, state and pack.

    Every comparison of stored data goes through here, and so through the upgrades.
    """
    state = table.state
    held = {
        "record": table.record.model_dump(mode="json"),
        "state": state.model_dump(mode="json"),
        "pack": state.pack.model_dump(mode="json", by_alias=True),
        "play": {part.key: state.parts[part].model_dump(mode="json") for one in FEATURES for part in one.parts},
        "writing": state.writing.stored,
    }
    upgraded = upgrader_of(table.game.id).document(document)
    return lost({part: upgraded[part] for part in held}, held)


def figures(table):
    return sorted([one.id, one.name.en, one.is_foe, one.hidden, one.dead] for one in table.state.figures())


@cache
def read_json(path):
    raw = path.read_bytes()
    return json.loads(lzma.decompress(raw) if path.suffix == ".xz" else raw)


def _seat(site, link):
    seat = Seat(site, site.request("GET", link), "en")
    # The table has seen the ids that a new device would begin with, and would take them for repeats.
    seat.ids = (f"later{number}" for number in count())
    return seat


def from_the_folder(site, file, frozen_seats):
    """Each seat by its id, through the link that it had."""
    table_id = next(iter(frozen_seats.values()))["link"].split("/")[2]
    (site.folder / f"{table_id}.zorome").write_bytes(lzma.decompress(file.read_bytes()))
    return {key: _seat(site, seat["link"]) for key, seat in frozen_seats.items()}


def from_an_export(site, file, frozen_seats):
    """Each seat by its id, through a new link."""
    answer = site.request("POST", "/uploads/table", content=file.read_bytes())
    assert answer.is_success, answer.text
    path, cookie = urlsplit(answer.json()["go"]).path, answer.headers["set-cookie"].partition(";")[0]
    views = {
        key: site.request("GET", f"{path}views/seat", params={"arg": key}, headers={"cookie": cookie})
        for key in frozen_seats
    }
    return {key: _seat(site, view.json()["link_here"]) for key, view in views.items()}


def leader_of(seats, frozen_seats):
    return next(seats[key] for key, seat in frozen_seats.items() if seat["leads"])


def whole_log(seat):
    """Oldest first."""
    cards = []
    while page := seat.get("log", before=cards[0]["id"] if cards else "").json():
        cards = page + cards
    return cards


def _parts(data):
    if isinstance(data, dict):
        yield data
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from _parts(part)


def marks(data):
    """What people typed, which in these tables begins with MARK-."""
    return set(re.findall(r"MARK-[\w-]+", json.dumps(data, ensure_ascii=False)))


def dice(card):
    return [(part["face"], part["sides"]) for part in _parts(card["lines"]) if "face" in part]


def facts(card):
    """All of a card but our own wording, which may be improved."""
    lines = card["lines"]
    texts = [part[lang] for part in _parts(lines) if part.keys() == {"en", "ja"} for lang in part]
    return {
        **{key: card[key] for key in ("id", "time", "secret", "entered", "undone")},
        "dice": dice(card),
        "terms": [part["value"] for part in _parts(lines) if "value" in part],
        "numbers": set(re.findall(r"\d+", " ".join(texts))),
        "typed": marks(lines),
        "said": [part["text"] for part in _parts(lines) if "text" in part] if card["speech"] else [],
    }


def lost_from_sheets(seat, sheets):
    now = {who: tomllib.loads(seat.get(f"sheets/{who}.toml").raise_for_status().text) for who in sheets}
    return lost(sheets, now)


def repeat(seat, kind):
    """Undo or redo until there is no more, with a pause after each."""
    while (answer := seat.post({"type": kind})).is_success:
        yield
    assert answer.status_code == 422, answer.text


def play_on(seats, leader):
    """Take a few first offers or, where the story has ended and there is none, bring in a character."""
    cards = len(whole_log(leader))
    for seat in seats:
        seat.post({"type": "use_own_dice", "own": False})
    for turn in range(5):
        in_turn = seats[turn:] + seats[:turn]  # or the first would vote five times
        offers = ((seat, offer) for seat in in_turn for offer in seat.offers() if not offer["refusal"]["en"])
        if (found := next(offers, None)) is None:
            takes = ({"type": "take_ready", "ready": ready} for ready in READY[leader.table.game.id])
            any(leader.post(take, overrule=True).is_success for take in takes)
            break
        found[0].send(found[1])
    assert len(whole_log(leader)) > cards
