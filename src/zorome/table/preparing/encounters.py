"""Encounters that are saved ahead. Each is a list of an encounter file's `foes`, which the game's `muster` starts."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field
from pydantic_core import to_json

from zorome.core.commands import Sender
from zorome.core.engine import restore
from zorome.core.game import Data, Game
from zorome.core.model import NAME_LIMIT, Id, Name
from zorome.core.packs import Pack
from zorome.core.refusal import Refused
from zorome.core.seats import REFEREE
from zorome.core.text import Text
from zorome.table.table_command import TableCommand
from zorome.table.work import Work

MOST_ENCOUNTERS = 100
ENCOUNTER_LIMIT = 40_000
BESTIARY = "foes"  # the pack's section that an entry's `foe` names

Foes = list[dict[str, Any]]


def no_encounter() -> Refused:
    return Refused(Text("There is no such encounter.", "その遭遇はありません。"))


def checked(game: Game[Any], pack: Pack, foes: Sequence[Data]) -> Foes:
    """The entries with every key and id spelled the one way, once the game finds that it could start them."""
    command = game.muster(pack, foes)
    # At an empty table, whatever is refused outright is a fault of the foes themselves.
    list(command.examine(restore(game, {}, pack), REFEREE))
    tidy: Foes = command.model_dump(mode="json", exclude_unset=True, exclude_none=True)["foes"]
    if len(to_json(tidy)) > ENCOUNTER_LIMIT:
        large = Text("The foes take more than the limit of {n} kB.", "敵のデータが上限の {n} kB を超えています。")
        raise Refused(large.format(n=ENCOUNTER_LIMIT // 1000))
    return tidy


def name_of(pack: Pack, entry: Data) -> Text:
    if "name" in entry:
        return Text(**entry["name"])
    return pack.lists.get(BESTIARY, {}).get(entry["foe"], Text.same(entry["foe"]))


def roll_call(pack: Pack, foes: Sequence[Data]) -> Text:
    counted = ((name_of(pack, entry), entry.get("count", 1)) for entry in foes)
    several = Text("{name} ×{n}", "{name}×{n}")
    return Text(", ", "、").join(name if n == 1 else several.format(name=name, n=n) for name, n in counted)


def free_name(encounters: Mapping[str, Foes], wanted: str) -> str:
    numbered = (f"{wanted[: NAME_LIMIT - 6]} ({number})" for number in count(2))
    return wanted if wanted not in encounters else next(name for name in numbered if name not in encounters)


class _OnEncounter(TableCommand):
    sender: ClassVar[Sender] = "gm"
    name: Name

    def saved(self, work: Work) -> Foes:
        if self.name not in work.record.encounters:
            raise no_encounter()
        return work.edit().encounters[self.name]

    def save(self, work: Work, name: str, foes: Sequence[Data]) -> None:
        position = work.position
        work.edit().encounters[name] = checked(position.game, position.state.pack, foes) if foes else []


class SaveEncounter(_OnEncounter):
    """A name that is taken gets a number. With `from_play`, the foes are those now on the board, unhurt."""

    type: Literal["save_encounter"] = "save_encounter"
    foes: Annotated[Foes, Field(max_length=100)] = Field(default_factory=list)
    from_play: bool = False

    def run(self, work: Work) -> None:
        if len(work.record.encounters) >= MOST_ENCOUNTERS:
            full = Text("A table keeps at most {n} encounters.", "保存できる遭遇は{n}件までです。")
            raise Refused(full.format(n=MOST_ENCOUNTERS))
        foes = work.position.game.lineup(work.position.state) if self.from_play else self.foes
        if self.from_play and not foes:
            raise Refused(Text("There are no foes on the board.", "盤上に敵がいません。"))
        self.save(work, free_name(work.record.encounters, self.name), foes)


class AddToEncounter(_OnEncounter):
    """One more of a foe from the pack."""

    type: Literal["add_to_encounter"] = "add_to_encounter"
    foe: Id

    def run(self, work: Work) -> None:
        foes = self.saved(work)
        for entry in foes:
            if entry.get("foe") == self.foe and entry.keys() <= {"foe", "count", "hidden"} and not entry.get("hidden"):
                entry["count"] = entry.get("count", 1) + 1
                break
        else:
            foes.append({"foe": self.foe})
        self.save(work, self.name, foes)


class ChangeEncounter(_OnEncounter):
    """Change the entry at `place`, counted from 0. A count of 0 takes it out."""

    type: Literal["change_encounter"] = "change_encounter"
    place: Annotated[int, Field(ge=0)]
    count: Annotated[int, Field(ge=0)]
    hidden: bool = False

    def run(self, work: Work) -> None:
        foes = self.saved(work)
        if self.place >= len(foes):
            raise Refused(Text("That foe has been taken out already.", "その敵は、すでに外されています。"))
        foes[self.place] |= {"count": self.count, "hidden": self.hidden}
        self.save(work, self.name, [entry for entry in foes if entry.get("count") != 0])


class DropEncounter(_OnEncounter):
    type: Literal["drop_encounter"] = "drop_encounter"

    def run(self, work: Work) -> None:
        self.saved(work)
        del work.edit().encounters[self.name]


COMMANDS = (SaveEncounter, AddToEncounter, ChangeEncounter, DropEncounter)
