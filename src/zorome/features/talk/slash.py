"""The slash commands that people bring from other tables. A slash and a word is never talk."""

import re
from typing import Any, Literal, NamedTuple

from zorome.core.letters import searchable
from zorome.core.model import NAME_LIMIT
from zorome.core.refusal import Refused
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import COMMA, Text
from zorome.notation.limits import shown
from zorome.notation.reading import fold

Verb = Literal["whisper", "to_gm", "roll", "gm_roll", "self_roll", "blind_roll", "table", "aside", "emote", "narrate"]
_SPELLINGS: dict[Verb, str] = {
    "whisper": "w whisper msg pm dm tell t ささやき 秘話",
    "to_gm": "gm",
    "roll": "r roll pr publicroll",
    "gm_roll": "gmroll gmr gr secret",
    "self_roll": "selfroll sr",
    "blind_roll": "blindroll broll br",
    "table": "roll-table",
    "aside": "ooc 雑談",
    "emote": "me em emote",
    "narrate": "desc narrate",
}
_VERBS = {fold(word): verb for verb, words in _SPELLINGS.items() for word in words.split()}
_SECRET: tuple[Verb, ...] = ("whisper", "to_gm", "gm_roll", "self_roll", "blind_roll")
# The slash's key gives ・ through a Japanese IME, and its neighbour \ or ¥.
MARKS = "/・･\\¥￥"
_COMMAND = re.compile(rf"([{re.escape(MARKS)}]+ ?)([^\W_][\w-]*)")
_QUOTED = re.compile(r"[\"“「『\[]([^\n]+?)[\"”」』\]]")


class Slash(NamedTuple):
    verb: Verb
    rest: str

    @property
    def is_secret(self) -> bool:
        return self.verb in _SECRET


def known_slash(line: str) -> Slash | None:
    found = _COMMAND.match(fold(line))
    if not found or found[2] not in _VERBS:
        return None
    slash = Slash(_VERBS[found[2]], line[found.end() :].strip())
    return slash if found[1].startswith("/") or slash.is_secret else None


def read_slash(line: str) -> Slash | None:
    slash = known_slash(line)
    if slash is None and re.match(r"/+\w", fold(line)):
        unknown = Text(
            "“{typed}” is no command here, so nothing was sent. These are: /w NAME, /gm, /r, /gmroll, /br, /ooc, /me.",
            "「{typed}」というコマンドはないため、送信していません。"
            "使えるのは /w 名前、/gm、/r、/gmroll、/br、/ooc、/me です。",
        )
        raise Refused(unknown.format(typed=shown(line.split()[0])))
    return slash


def gm_of(state: GameState[Any]) -> str:
    for seat, member in state.seats.items():
        if member.role == "gm":
            return seat
    raise Refused(Text("This table has no GM, so nothing was sent.", "この卓にはGMがいないため、送信していません。"))


def _seats_by_name(state: GameState[Any], viewer: Viewer) -> dict[str, set[str]]:
    """Those who can be whispered to, by their own names and their characters'."""
    found: dict[str, set[str]] = {}
    for seat, member in state.seats.items():
        if member.role != "spectator" and seat != viewer.seat:
            played = [one.name for one in state.characters_of(seat) if not one.hidden and not one.is_foe]
            names = [member.name, *["GM"] * (member.role == "gm"), *(n for name in played for n in (name.en, name.ja))]
            for name in names:
                found.setdefault(_key(name), set()).add(seat)
    return found


def _key(name: str) -> str:
    return "".join(searchable(name).split()).removeprefix("@")


def listeners(state: GameState[Any], viewer: Viewer, rest: str) -> tuple[list[str], str]:
    """Whom a whisper's first words name, and its message. If they could name two people, it goes to neither."""
    known = _seats_by_name(state, viewer)
    if quoted := _QUOTED.match(rest):
        whole = _key(quoted[1]) in known
        names = [quoted[1]] if whole else re.split("[,，、]", quoted[1])
        each, end = [known.get(_key(name), set()) for name in names], quoted.end()
    else:
        breaks = [found.start() for found in re.finditer(r"[\s:：]|$", rest[: 3 * NAME_LIMIT])]
        fitting = {end: known[key] for end in breaks[::-1] if (key := _key(rest[:end])) in known}
        each, end = [set[str]().union(*fitting.values())], max(fitting, default=0)
    if any(len(seats) != 1 for seats in each):
        unclear = Text(
            "Nothing was sent: it is not clear whom that is for. Write /w NAME and your words, or /w [NAME] for a name "
            "with spaces. Here are: {names}.",
            "相手がはっきりしないため、送信していません。「/w 名前 本文」の形で書き、"
            "空白のある名前は [ ] で囲んでください。"
            "ささやける相手：{names}",
        )
        others = {seat for seats in known.values() for seat in seats}
        raise Refused(unclear.format(names=COMMA.join(one.name for key, one in state.seats.items() if key in others)))
    return list(dict.fromkeys(seat for seats in each for seat in seats)), rest[end:].lstrip(":：").strip()
