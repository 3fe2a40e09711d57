"""What a game gives the table. See docs/architecture.md for how to add one."""

import random
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Generic

from typing_extensions import TypeVar

from zorome.core.commands import Command
from zorome.core.events import Event, S
from zorome.core.files import Data, parse
from zorome.core.guide import Guide
from zorome.core.model import Model
from zorome.core.offers import Link, Offer, Prompt
from zorome.core.packs import Pack
from zorome.core.palette import Palette
from zorome.core.panels import Panel, ViewContext
from zorome.core.reference import Reference
from zorome.core.refusal import Refused
from zorome.core.seats import Viewer
from zorome.core.sheets import Summary
from zorome.core.simulator import Simulator, Tactic
from zorome.core.text import BLANK, Text
from zorome.core.upgrades import Upgrade
from zorome.core.waits import Wait
from zorome.core.writing import Collection

P = TypeVar("P", bound=Pack, default=Any)


class Game(ABC, Generic[S, P]):
    id: str
    title: Text
    blurb: Text
    notice: Text = BLANK  # shown before anyone sits down
    usual_roll = "2D6+3>=10"  # the chat's example
    folder: Path  # holds data/ and screens/

    state: type[S]
    new_table: Mapping[str, Any] = {}  # where its state differs from the defaults, which older tables keep
    pack: type[P]
    draft: type[Model]  # a half-built character: every field has a default, and it may break any rule
    commands: Sequence[type[Command[S]]]
    events: Sequence[type[Event[S]]]
    writing: Sequence[Collection[Any]] = ()
    upgrades: Sequence[Upgrade] = ()
    # Every game has `stage` (the middle of the screen), `side` (its left column), `builder`, and `sheet`, whose
    # argument is a figure's id.
    panels: Mapping[str, Panel[S]]

    palette: Palette[S] | None = None  # without it: no {name} in chat, and no pieces for other tools
    tactic: Tactic[S] | None = None  # without it: nobody is played automatically
    simulator: Simulator[S] | None = None  # without it: no forecasts
    guide: Guide[S] | None = None  # without it: no adventures

    @cached_property
    def default_pack(self) -> P:
        data: dict[str, Any] = {}
        for path in sorted((self.folder / "data" / "pack").glob("*.toml")):
            for section, entries in tomllib.loads(path.read_text("utf-8")).items():
                data.setdefault(section, {}).update(entries)
        return parse(self.pack, data)

    @cached_property
    def reference(self) -> Reference:
        return parse(Reference, tomllib.loads((self.folder / "data" / "reference.toml").read_text("utf-8")))

    def reference_for(self, pack: P) -> Reference:
        """The rules as they are at a table with this pack."""
        return self.reference

    @abstractmethod
    def prompts(self, context: ViewContext[S]) -> Sequence[Prompt]:
        """What this seat can do now, most pressing first. Play must always be able to go on from the GM's prompts."""

    def status(self, state: S) -> Text:
        """A few public words for the top of the screen, such as the round."""
        return BLANK

    def tools(self, state: S, viewer: Viewer) -> Sequence[Link]:
        """The game's own panels that this seat can open from the menu. The first is also on the GM's top bar."""
        return ()

    def unpaid(self, state: S, viewer: Viewer) -> Sequence[Offer]:
        """The rewards that have been earned and not handed out. They are offered when the evening ends."""
        return ()

    def follow_up(self, state: S) -> Command[S] | None:
        """What the table does next by itself, such as rolling initiative. It is undone together with its cause."""
        return None

    def waits(self, state: S) -> Iterable[Wait]:
        """What play is waiting for, most pressing first. It is asked only at a table with no GM."""
        return ()

    def suggest(self, pack: P, draft: Data, part: str, chance: random.Random) -> Model:
        """The draft with one part, or with `part` "" all of it, filled in sensibly."""
        return parse(self.draft, draft)

    # A game that leaves the rest out has no sheet files and no saved encounters.

    def read_sheet(self, pack: P, data: Data, strict: bool = True) -> Summary:
        """Check a sheet file, or raise `Problems` with all that is wrong with it: if `strict`, broken rules too."""
        raise self._no_files()

    def enlist(self, pack: P, data: Data) -> Command[S]:
        """The command that brings a sheet file's character to the table, as the sender's."""
        raise self._no_files()

    def write_sheet(self, state: S, figure_id: str) -> dict[str, Any]:
        """A character as a sheet file's data, from which `enlist` makes the same character."""
        raise self._no_files()

    def summarise(self, state: S, figure_id: str) -> Summary:
        """A character for printing, secrets included."""
        raise self._no_files()

    def muster(self, pack: P, foes: Sequence[Data]) -> Command[S]:
        """The command that opens a fight with, or adds to one, an encounter file's `foes`."""
        raise self._no_files()

    def lineup(self, state: S) -> list[dict[str, Any]]:
        """The foes in play, as `muster` takes them."""
        raise self._no_files()

    def read_check(self, pack: P, words: str) -> dict[str, Any] | None:
        """The `check` of an adventure that a scenario's own words ask for, if they name one."""
        return None

    def _no_files(self) -> Refused:
        return Refused(
            Text("{game} has no such files.", "{game}は、このファイルに対応していません。").format(game=self.title)
        )
