"""Kult, second edition, as the table sees it."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

from zorome.core.commands import Command
from zorome.core.files import Data, parse
from zorome.core.game import Game
from zorome.core.offers import Link, Offer, Prompt
from zorome.core.panels import ViewContext
from zorome.core.reference import Reference
from zorome.core.refusal import Problems
from zorome.core.seats import Viewer
from zorome.core.sheets import Summary
from zorome.core.text import BLANK, Text
from zorome.core.waits import Wait
from zorome.games.kult.commands.catalogue import COMMANDS
from zorome.games.kult.commands.checks import Answer
from zorome.games.kult.commands.fights import AddFoes
from zorome.games.kult.commands.follow_ups import follow_up
from zorome.games.kult.commands.roster import Enlist
from zorome.games.kult.guide import GUIDE
from zorome.games.kult.model import drafts, sheets, written_checks
from zorome.games.kult.model.encounters import describe_foe
from zorome.games.kult.model.events import EVENTS
from zorome.games.kult.model.names import PHASE_NAMES
from zorome.games.kult.model.pack import KultPack
from zorome.games.kult.model.state import State
from zorome.games.kult.model.upgrades import UPGRADES
from zorome.games.kult.screens import growth, palette, summary
from zorome.games.kult.screens.charts import rule_values
from zorome.games.kult.screens.panels import PANELS, tools
from zorome.games.kult.screens.prompts import prompts
from zorome.games.kult.simulator import tactics
from zorome.games.kult.simulator.simulator import KultSimulator
from zorome.kit.pages import PAGES, pages_of
from zorome.kit.waits import party_waits


class Kult(Game[State, KultPack]):
    id = "kult"
    title = sheets.TITLE
    blurb = Text(
        "Modern horror. Everyone has a dark secret, one D20 decides, and violence is a poor choice.",
        "現代ホラー。誰もが暗い過去を抱え、1個のD20が運命を決めます。暴力は割に合いません。",
    )
    usual_roll = "1D20<=12"
    notice = Text(
        "Kult is a horror game for adults. Anyone can pause the scene at any time, without being named. "
        "This is an unofficial aid, and carries no text of the published game.",
        "Kult は成人向けのホラーゲームです。誰でも、いつでも、名前を知られずにシーンを止められます。"
        "これは非公式の支援ツールで、製品版の文章は含みません。",
    )
    folder = Path(__file__).parent

    state = State
    new_table = MappingProxyType({"shock": True})
    pack = KultPack
    draft = drafts.Draft
    commands = COMMANDS
    events = EVENTS
    writing = (PAGES,)
    upgrades = UPGRADES
    panels = PANELS

    palette = palette
    tactic = tactics
    simulator = KultSimulator()
    guide = GUIDE

    def reference_for(self, pack: KultPack) -> Reference:
        return self.reference.filled(rule_values(pack))

    def prompts(self, context: ViewContext[State]) -> Sequence[Prompt]:
        return prompts(context)

    def tools(self, state: State, viewer: Viewer) -> Sequence[Link]:
        return tools(state, viewer)

    def unpaid(self, state: State, viewer: Viewer) -> Sequence[Offer]:
        return growth.unpaid(state, viewer)

    def suggest(self, pack: KultPack, draft: Data, part: str, chance: random.Random) -> drafts.Draft:
        return drafts.suggest(pack, parse(drafts.Draft, draft), part, chance)

    def status(self, state: State) -> Text:
        turn = state.fight and state.fight.turn()
        if not (state.fight and turn):
            return BLANK
        return Text("Round {n} · phase {phase}", "第{n}ラウンド・フェイズ{phase}").format(
            n=state.fight.round, phase=PHASE_NAMES[turn.phase]
        )

    def follow_up(self, state: State) -> Command[State] | None:
        return follow_up(state)

    def waits(self, state: State) -> Iterable[Wait]:
        return party_waits(state, Answer, tactics.stand_in)

    def read_sheet(self, pack: KultPack, data: Data, strict: bool = True) -> Summary:
        sheet = sheets.read(pack, data)
        if strict and (faults := sheets.sheet_faults(pack, sheet, sheet.waive_lists)):
            raise Problems([fault.words for fault in faults])
        return summary.summarise(pack, sheets.character_of(pack, sheet), sheet.pages())

    def enlist(self, pack: KultPack, data: Data) -> Command[State]:
        return Enlist(sheet=sheets.read(pack, data))

    def write_sheet(self, state: State, figure_id: str) -> dict[str, Any]:
        return sheets.write(state.actor(figure_id), pages_of(state, figure_id)) | state.face_in_file(figure_id)

    def summarise(self, state: State, figure_id: str) -> Summary:
        return summary.summarise(state.pack, state.actor(figure_id), pages_of(state, figure_id))

    def muster(self, pack: KultPack, foes: Sequence[Data]) -> Command[State]:
        return parse(AddFoes, {"foes": list(foes), "start": True}, pack.lists)

    def read_check(self, pack: KultPack, words: str) -> dict[str, Any] | None:
        return written_checks.read_check(pack.lists["skills"], words)

    def lineup(self, state: State) -> list[dict[str, Any]]:
        return [describe_foe(state.pack, foe) | state.face_in_file(foe.id) for foe in state.foes]


GAME = Kult()
