"""F27: the actions of a turn besides attacks, spells and belongings."""

from collections.abc import Iterator
from typing import Literal

from zorome.core.model import Remark
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands import rolls, wounds
from zorome.games.fantasy.commands.base import Action, ByFighter, if_absent, running_fight
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import State
from zorome.kit.commands import about, announce, fight_of
from zorome.kit.free_actions import propose


class DeclareRow(ByFighter):
    """F20. It can be changed until the first turn begins. A latecomer joins the fight by it."""

    type: Literal["declare_row"] = "declare_row"
    row: names.Row

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        is_late = fighter in state.latecomers()
        if fight_of(state).turn and not is_late:
            raise Refused(
                Text(
                    "The fight has begun, so changing row now takes an action.",
                    "戦闘ターンが始まったので、ポジション変更には行動を使います。",
                ),
                "F28",
            )
        if not is_late:
            yield from if_absent(state, fighter)
        # Anyone who has yet to choose may still take the front, so the order of answers decides nothing.
        front = [*state.in_row(fighter.is_foe, rules.FRONT), *state.undeclared()]
        if not rules.may_declare(names.ROW_IDS.index(self.row), sum(one is not fighter for one in front)):
            reason = Text("The middle row needs someone else in front.", "中衛を選ぶには、前衛がひとり以上必要です。")
            yield Objection("nobody_in_front", reason, "F20")

    def do(self, play: Play[State], fighter: Fighter) -> None:
        fight = fight_of(play.state)
        fighter.row = names.ROW_IDS.index(self.row)
        if fighter.id not in fight.declared:
            fight.declared.append(fighter.id)
        if fighter.id in fight.arriving:
            play.state.join_fight(fighter)
        headline = Text("{who} takes {row}.", "{who}は{row}につきました。")
        announce(play, fighter, headline, "F20", row=names.ROW_PHRASES[fighter.row])


class _InAFight(Action):
    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        running_fight(state)
        return super().objections(state, viewer)


class ChangeRow(_InAFight):
    """F28."""

    type: Literal["change_row"] = "change_row"
    row: names.Row

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        if rules.holds_the_front(fighter.row, len(state.in_row(fighter.is_foe, rules.FRONT))):
            reason = Text(
                "{who} is alone in front, and cannot leave it.",
                "前衛が{who}ひとりだけなので、ポジションは変えられません。",
            )
            yield about("alone_in_front", fighter, reason, "F28")
        if not rules.is_one_step(fighter.row, names.ROW_IDS.index(self.row)):
            yield Objection(
                "too_many_rows",
                Text("A move is one row at a time.", "一度に動けるのは、隣のポジションまでです。"),
                "F28",
            )

    def do(self, play: Play[State], fighter: Fighter) -> None:
        fighter.row = names.ROW_IDS.index(self.row)
        headline = Text("{who} moves to {row}.", "{who}は{row}に移動しました。")
        announce(play, fighter, headline, "F28", row=names.ROW_PHRASES[fighter.row])


class Wait(_InAFight):
    type: Literal["wait"] = "wait"

    def do(self, play: Play[State], fighter: Fighter) -> None:
        announce(play, fighter, Text("{who} does nothing this turn.", "{who}は何もしませんでした。"), "F27")


class ActFreely(_InAFight):
    """A search, hiding, a shout: whatever the player describes. The GM allows it, or calls for a check."""

    type: Literal["act_freely"] = "act_freely"
    what: Remark = ""

    def do(self, play: Play[State], fighter: Fighter) -> None:
        headline = Text("{who} tries something else.", "{who}はその他の行動をとりました。")
        if self.what:
            headline = Text("{who} tries something else: {what}", "{who}のその他の行動：{what}")
        announce(play, fighter, headline, "F27", what=self.what)
        propose(play, fighter, self.what)


class Flee(_InAFight):
    """F43."""

    type: Literal["flee"] = "flee"

    def do(self, play: Play[State], fighter: Fighter) -> None:
        reason = Text("breaking away", "逃走")
        if (
            not rules.must_check_to_flee(fighter.row)
            or rolls.check(play, fighter, "DEX", reason=reason, rule="F43").success
        ):
            wounds.leave(play, fighter, "fled")


class Surrender(_InAFight):
    """F43."""

    type: Literal["surrender"] = "surrender"

    def do(self, play: Play[State], fighter: Fighter) -> None:
        wounds.leave(play, fighter, "surrendered")
