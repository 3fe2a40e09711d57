"""The beginner fantasy game, as the table sees it."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from zorome.core.commands import Command
from zorome.core.files import parse
from zorome.core.game import Data, Game
from zorome.core.offers import Link, Prompt
from zorome.core.packs import Pack
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.sheets import Summary
from zorome.core.text import BLANK, Text
from zorome.games.fantasy.commands.catalogue import COMMANDS
from zorome.games.fantasy.commands.fights import Muster
from zorome.games.fantasy.commands.follow_ups import follow_up
from zorome.games.fantasy.commands.roster import Enlist
from zorome.games.fantasy.model import drafts, encounters, pack, sheets
from zorome.games.fantasy.model.events import EVENTS
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens import prompts, summary
from zorome.games.fantasy.screens.panels import PANELS, tools


def _ours(given: Pack) -> pack.Pack:
    assert isinstance(given, pack.Pack)
    return given


class Fantasy(Game[State]):
    id = "fantasy"
    title = Text("Beginner fantasy", "初心者向けファンタジー")
    blurb = Text(
        "Swords, spells and two dice. A good first game.", "剣と魔法と、サイコロ2個。はじめてのTRPGにぴったりです。"
    )
    folder = Path(__file__).parent

    state = State
    pack = pack.Pack
    draft = drafts.Draft
    commands = COMMANDS
    events = EVENTS
    panels = PANELS

    def prompts(self, context: ViewContext[State]) -> Sequence[Prompt]:
        return prompts.prompts(context)

    def status(self, state: State) -> Text:
        if state.running:
            return Text("Fight · turn {n}", "戦闘 {n}ターン目").format(n=state.running.turn)
        return Text("Taking positions", "ポジション宣言") if state.fight else BLANK

    def tools(self, state: State, viewer: Viewer) -> Sequence[Link]:
        return tools(state, viewer)

    def follow_up(self, state: State) -> Command[State] | None:
        return follow_up(state)

    def suggest(self, pack: Pack, draft: Data, part: str, chance: random.Random) -> drafts.Draft:
        return drafts.suggest(_ours(pack), parse(drafts.Draft, draft), part, chance)

    def read_sheet(self, pack: Pack, data: Data) -> Summary:
        sheet = sheets.read_legal(_ours(pack), data)
        return summary.summarise(_ours(pack), sheet.embody("", sheet.name, is_foe=False))

    def enlist(self, pack: Pack, data: Data) -> Enlist:
        return Enlist(sheet=sheets.read(_ours(pack), data))

    def write_sheet(self, state: State, figure_id: str) -> dict[str, Any]:
        return sheets.write(state.actor(figure_id))

    def summarise(self, state: State, figure_id: str) -> Summary:
        return summary.summarise(state.pack, state.actor(figure_id))

    def muster(self, pack: Pack, foes: Sequence[Data]) -> Muster:
        muster = parse(Muster, {"foes": [dict(foe) for foe in foes]}, pack.lists)
        for entrant in muster.foes:
            encounters.fighter_from(_ours(pack), entrant, "", is_foe=True)
        return muster

    def lineup(self, state: State) -> list[dict[str, Any]]:
        return encounters.lineup(state.foes)


GAME = Fantasy()
