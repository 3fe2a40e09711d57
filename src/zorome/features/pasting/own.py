"""The foes and things that a text names and the game lacks, which become the adventure's own."""

import re
from typing import Any

from zorome.core.files import fold
from zorome.core.letters import file_stem, searchable
from zorome.core.packs import Pack, on_offer
from zorome.core.text import Text

BOSS_STRENGTH = 1.9  # in characters, shared among those who fight together
MOST_OWN = 30  # of each kind
# Short, and with no number or sentence in it.
_A_NAME = re.compile(r"[^\W\d][^\d.,:;!?。、「」()/]{0,23}(?<![るたすいう])")
_NOTHING = re.compile(r"(?:特に)?(?:なし|無し)|none|nothing", re.IGNORECASE)


def key_for(name: str, taken: dict[str, Any]) -> str:
    stem = fold(file_stem(name, most_bytes=60))[:60] or "_"
    return next(key for n in range(1, len(taken) + 2) if (key := stem + f"_{n}" * (n > 1)) not in taken)


class Own:
    """`written` is the adventure's `pack`."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self.written: dict[str, dict[str, dict[str, Any]]] = {}

    def _add(self, section: str, name: str, entry: dict[str, Any]) -> str:
        """Its id, or "" if that is no name."""
        entries = self.written.get(section, {})
        if same := [key for key, one in entries.items() if searchable(one["name"]) == searchable(name)]:
            return same[0]
        if not _A_NAME.fullmatch(name) or _NOTHING.fullmatch(name) or name.count(" ") > 3 or len(entries) >= MOST_OWN:
            return ""
        key = key_for(name, {key: None for names in (*self._pack.lists.values(), entries) for key in names})
        self.written[section] = entries | {key: entry | {"name": name}}
        return key

    def thing(self, name: str) -> str:
        return self._add("items", name, {})

    def foe(self, name: str, count: int) -> tuple[str, Text]:
        """Also the name of the foe whose numbers it borrows: those in a text are seldom this game's."""
        foes = on_offer(dict(self._pack)["foes"])
        model = min(foes.values(), key=lambda foe: abs(foe.strength - BOSS_STRENGTH / count))
        numbers = model.model_dump(mode="json", exclude={"about", "unlisted"}, exclude_defaults=True)
        return self._add("foes", name, numbers), model.name
