"""The beginner fantasy game, as the table sees it."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from zorome.core.commands import Command
from zorome.core.files import Data, parse
from zorome.core.game import Game
from zorome.core.offers import Link, Offer, Prompt
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.sheets import Summary
from zorome.core.text import BLANK, Text
from zorome.core.waits import Wait
from zorome.games.fantasy.commands.catalogue import COMMANDS
from zorome.games.fantasy.commands.checks import Answer
from zorome.games.fantasy.commands.fights import Muster
from zorome.games.fantasy.commands.follow_ups import follow_up
from zorome.games.fantasy.commands.roster import Enlist
from zorome.games.fantasy.guide import GUIDE
from zorome.games.fantasy.model import drafts, encounters, sheets, written_checks
from zorome.games.fantasy.model.events import EVENTS
from zorome.games.fantasy.model.pack import Pack
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.model.upgrades import UPGRADES
from zorome.games.fantasy.screens import palette, prompts, summary
from zorome.games.fantasy.screens.panels import PANELS, tools
from zorome.games.fantasy.screens.prompts import unpaid
from zorome.games.fantasy.simulator import tactics
from zorome.games.fantasy.simulator.simulator import FantasySimulator
from zorome.kit.pages import NOTES, PAGES, page
from zorome.kit.waits import party_waits


class Fantasy(Game[State, Pack]):
    id = "fantasy"
    title = Text("Beginner fantasy", "初心者向けファンタジー")
    blurb = Text(
        "Swords, spells and two dice. A good first game.", "剣と魔法と、サイコロ2個。はじめてのTRPGにぴったりです。"
    )
    folder = Path(__file__).parent

    state = State
    pack = Pack
    draft = drafts.Draft
    commands = COMMANDS
    events = EVENTS
    writing = (PAGES,)
    upgrades = UPGRADES
    panels = PANELS

    palette = palette
    tactic = tactics
    simulator = FantasySimulator()
    guide = GUIDE

    def prompts(self, context: ViewContext[State]) -> Sequence[Prompt]:
        return prompts.prompts(context)

    def status(self, state: State) -> Text:
        if state.running:
            return Text("Fight · turn {n}", "戦闘 {n}ターン目").format(n=state.running.turn)
        return Text("Taking positions", "ポジション宣言") if state.fight else BLANK

    def tools(self, state: State, viewer: Viewer) -> Sequence[Link]:
        return tools(state, viewer)

    def unpaid(self, state: State, viewer: Viewer) -> Sequence[Offer]:
        return list(unpaid(state, viewer))

    def follow_up(self, state: State) -> Command[State] | None:
        return follow_up(state)

    def waits(self, state: State) -> Iterable[Wait]:
        return party_waits(state, Answer, tactics.stand_in)

    def suggest(self, pack: Pack, draft: Data, part: str, chance: random.Random) -> drafts.Draft:
        return drafts.suggest(pack, parse(drafts.Draft, draft), part, chance)

    def read_sheet(self, pack: Pack, data: Data, strict: bool = True) -> Summary:
        sheet = sheets.read_legal(pack, data) if strict else sheets.read(pack, data)
        return summary.summarise(pack, sheet.embody("", sheet.name, is_foe=False), sheet.notes)

    def enlist(self, pack: Pack, data: Data) -> Enlist:
        return Enlist(sheet=sheets.read(pack, data))

    def write_sheet(self, state: State, figure_id: str) -> dict[str, Any]:
        hero = state.actor(figure_id).tidied(state.pack)
        return sheets.write(hero, page(state, figure_id, NOTES).en) | state.face_in_file(figure_id)

    def summarise(self, state: State, figure_id: str) -> Summary:
        return summary.summarise(state.pack, state.actor(figure_id), page(state, figure_id, NOTES).en)

    def muster(self, pack: Pack, foes: Sequence[Data]) -> Muster:
        muster = parse(Muster, {"foes": [dict(foe) for foe in foes]}, pack.lists)
        for entrant in muster.foes:
            encounters.fighter_from(pack, entrant, "", is_foe=True)
        return muster

    def read_check(self, pack: Pack, words: str) -> dict[str, Any] | None:
        return written_checks.read_check(words)

    def lineup(self, state: State) -> list[dict[str, Any]]:
        return encounters.lineup(state, state.foes)


GAME = Fantasy()
