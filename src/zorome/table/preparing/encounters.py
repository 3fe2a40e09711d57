"""Encounters that are saved ahead. Each is a list of an encounter file's `foes`, which the game's `muster` starts."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, Field
from pydantic_core import to_json

from zorome.core.commands import Sender
from zorome.core.files import Data
from zorome.core.game import Game
from zorome.core.model import NAME_LIMIT, Id, one_line
from zorome.core.packs import Pack
from zorome.core.refusal import Refused
from zorome.core.seats import REFEREE
from zorome.core.serialising import restore
from zorome.core.text import Text
from zorome.table.record import Encounter, Record
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction

MOST_ENCOUNTERS = 100
MOST_BANDS = 100
ENCOUNTER_LIMIT = 40_000
BESTIARY = "foes"  # the pack's section that an entry's `foe` names

Foes = list[dict[str, Any]]
# An encounter with no name goes by its foes.
Title = Annotated[str, Field(max_length=NAME_LIMIT), AfterValidator(one_line)]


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
    section, key = (BESTIARY, entry["foe"]) if "foe" in entry else ("ready", entry["ready"])
    return pack.lists.get(section, {}).get(key, Text.same(key))


def roll_call(pack: Pack, foes: Sequence[Data]) -> Text:
    counted = ((name_of(pack, entry), entry.get("count", 1)) for entry in foes)
    several = Text("{name} ×{n}", "{name}×{n}")
    return Text(", ", "、").join(name if n == 1 else several.format(name=name, n=n) for name, n in counted)


def title_of(pack: Pack, encounter: Encounter) -> Text:
    return Text.same(encounter.name) or roll_call(pack, encounter.foes) or Text("A new encounter", "新しい遭遇")


def find(record: Record, encounter_id: str) -> Encounter:
    if encounter_id not in record.encounters:
        raise Refused(Text("There is no such encounter.", "その遭遇はありません。"))
    return record.encounters[encounter_id]


def _set_foes(tx: Transaction, encounter: Encounter, foes: Sequence[Data]) -> None:
    encounter.foes = checked(tx.position.game, tx.position.state.pack, foes) if foes else []


class SaveEncounter(TableCommand):
    """Its id is the one in the answer. With `from_play`, the foes are those now on the board, unhurt."""

    type: Literal["save_encounter"] = "save_encounter"
    sender: ClassVar[Sender] = "gm"
    name: Title = ""
    foes: Annotated[Foes, Field(max_length=MOST_BANDS)] = Field(default_factory=list)
    from_play: bool = False

    def run(self, tx: Transaction) -> None:
        if len(tx.record.encounters) >= MOST_ENCOUNTERS:
            full = Text("A table keeps at most {n} encounters.", "保存できる遭遇は{n}件までです。")
            raise Refused(full.format(n=MOST_ENCOUNTERS))
        foes = tx.position.game.lineup(tx.position.state) if self.from_play else self.foes
        if self.from_play and not foes:
            raise Refused(Text("There are no foes on the board.", "盤上に敵がいません。"))
        encounter = tx.edit().encounters[tx.receipt] = Encounter(name=self.name)
        _set_foes(tx, encounter, foes)


class _OnEncounter(TableCommand):
    sender: ClassVar[Sender] = "gm"
    encounter: Id

    def chosen(self, tx: Transaction) -> Encounter:
        return find(tx.edit(), self.encounter)


class NameEncounter(_OnEncounter):
    type: Literal["name_encounter"] = "name_encounter"
    name: Title

    def run(self, tx: Transaction) -> None:
        self.chosen(tx).name = self.name


class AddToEncounter(_OnEncounter):
    """One more of a foe from the pack."""

    type: Literal["add_to_encounter"] = "add_to_encounter"
    foe: Id

    def run(self, tx: Transaction) -> None:
        foes = self.chosen(tx).foes
        for entry in foes:
            if entry.get("foe") == self.foe and entry.keys() <= {"foe", "count", "hidden"} and not entry.get("hidden"):
                entry["count"] = entry.get("count", 1) + 1
                break
        else:
            foes.append({"foe": self.foe})
        _set_foes(tx, self.chosen(tx), foes)


class ChangeEncounter(_OnEncounter):
    """Change the entry at `place`, counted from 0. A count of 0 takes it out."""

    type: Literal["change_encounter"] = "change_encounter"
    place: Annotated[int, Field(ge=0)]
    count: Annotated[int, Field(ge=0)]
    hidden: bool = False

    def run(self, tx: Transaction) -> None:
        foes = self.chosen(tx).foes
        if self.place >= len(foes):
            raise Refused(Text("That foe has been taken out already.", "その敵は、すでに外されています。"))
        foes[self.place] |= {"count": self.count, "hidden": self.hidden}
        _set_foes(tx, self.chosen(tx), [entry for entry in foes if entry.get("count") != 0])


class DropEncounter(_OnEncounter):
    type: Literal["drop_encounter"] = "drop_encounter"

    def run(self, tx: Transaction) -> None:
        self.chosen(tx)
        del tx.edit().encounters[self.encounter]


COMMANDS = (SaveEncounter, NameEncounter, AddToEncounter, ChangeEncounter, DropEncounter)
