"""Initiative and the order of a turn: what the table does by itself, and the GM's hand on it."""

from collections.abc import Iterator
from typing import Literal

from zorome.core.commands import Command
from zorome.core.dice import Purpose
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.base import OnFighter, running_fight, spend_action
from zorome.games.fantasy.model.events import Initiative, InitiativeRolled
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.roll_lines import Someone
from zorome.games.fantasy.model.roll_terms import Addend
from zorome.games.fantasy.model.state import Fight, State
from zorome.kit.actors import listed
from zorome.kit.commands import about, announce, fight_of
from zorome.kit.foes import step_out


def _key(fight: Fight, fighter: Fighter) -> int:
    rolled, joined = fight.initiative[fighter.id], fight.joined.index(fighter.id)
    return rules.turn_order(rolled, not fighter.is_foe, fighter.abilities["DEX"], joined)


def _roll(play: Play[State], fighters: list[Fighter], newcomers: bool) -> list[Fighter]:
    """Roll their initiative in the order given, and return them highest first."""
    fight, rolls = fight_of(play.state), {}
    for fighter in fighters:
        dexterity, total = fighter.abilities["DEX"], fighter.typed_initiative
        dice: tuple[int, ...] = ()
        modifier = None
        if total is None:
            purpose = Purpose("initiative", Text("Initiative", "イニシアティブ"), by_hand=not fighter.is_foe)
            dice = play.roll(2, 6, fighter.id, purpose)
            modifier = play.amendment()
            total = rules.initiative(dice[0], dice[1], dexterity) + (modifier.value if modifier else 0)
        fight.initiative[fighter.id] = total
        rolls[fighter.id] = Initiative(
            Someone.of(fighter), dice, dexterity, total, Addend.of(modifier) if modifier else None
        )
    ranked = sorted(fighters, key=lambda fighter: -_key(fight, fighter))
    play.tell(InitiativeRolled(turn=fight.turn, rolls=[rolls[one.id] for one in ranked], newcomers=newcomers))
    return ranked


def take_place(state: State, fighter: Fighter) -> None:
    """Put someone into the order by their initiative."""
    fight = fight_of(state)
    others = [one for key in fight.order if key != fighter.id and (one := state.actors.get(key))]
    slower = (place for place, one in enumerate(others) if _key(fight, one) < _key(fight, fighter))
    others.insert(next(slower, len(others)), fighter)
    fight.order = [one.id for one in others]


def newcomers(state: State) -> list[Fighter]:
    order = running_fight(state).order
    return [one for one in state.engaged() if one.id not in order and state.stands(one)]


def advancing(state: State) -> list[Fighter]:
    """F23, F24: whoever must now become the front, on either side."""
    movers = []
    for foes in (False, True):
        row = rules.advancing_row(len(state.in_row(foes, rules.FRONT)), len(state.in_row(foes, rules.MIDDLE)))
        if row != rules.FRONT:
            movers += state.in_row(foes, row)
    return movers


class CloseRanks(Command[State]):
    type: Literal["close_ranks"] = "close_ranks"

    def run(self, play: Play[State]) -> None:
        movers = advancing(play.state)
        for side in (False, True):
            if fighters := [fighter for fighter in movers if fighter.is_foe == side]:
                headline = Text(
                    "With nobody ahead, the front row is now {who}.", "前に誰もいないため、{who}が前衛になりました。"
                )
                play.note(headline, "F23", "F24", who=listed(fighters))
        for fighter in movers:
            fighter.row = rules.FRONT


class NextTurn(Command[State]):
    """Begin the first turn, or the next."""

    type: Literal["next_turn"] = "next_turn"

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        fight_of(state)
        if not state.standing(False):
            yield Objection(
                "nobody_to_fight", Text("No adventurer is here to fight.", "戦える冒険者がいません。"), "F1"
            )
        if actor := state.acting():
            yield about("yet_to_act", actor, Text("{who} has yet to act.", "{who}がまだ行動していません。"), "F27")

    def run(self, play: Play[State]) -> None:
        state, fight = play.state, fight_of(play.state)
        fight.turn += 1
        fight.acted, fight.late, fight.given = [], [], ""
        CloseRanks().run(play)
        if rules.rolls_initiative(fight.turn, state.options.initiative_each_turn):
            fight.initiative = {}
            fight.order = [one.id for one in _roll(play, state.standing(False) + state.standing(True), False)]
        else:
            play.note(Text("Turn {n}, in the same order.", "{n}ターン目。行動順は同じです。"), "F48", n=fight.turn)


class PlaceNewcomers(Command[State]):
    """F26: whoever joins during a turn acts in it only if their place has not passed."""

    type: Literal["place_newcomers"] = "place_newcomers"

    def objections(self, state: State, viewer: Viewer) -> tuple[Objection, ...]:
        if not newcomers(state):
            raise Refused(Text("Everyone has a place in the order.", "全員の行動順が決まっています。"))
        return ()

    def run(self, play: Play[State]) -> None:
        state, fight = play.state, running_fight(play.state)
        # The turn has got as far as whoever is next in the order; with nobody left, as far as the last who acted.
        waiting = [one.id for one in state.in_order() if one.id not in fight.acted]
        reached = (
            waiting[:1] or [key for key in reversed(fight.order) if key in fight.acted and state.actors.get(key)][:1]
        )
        for fighter in _roll(play, newcomers(state), newcomers=True):
            take_place(state, fighter)
            passed = reached and fight.order.index(fighter.id) < fight.order.index(reached[0])
            if passed and fighter.id not in (*fight.acted, fight.given):
                fight.acted.append(fighter.id)
                fight.late.append(fighter.id)
                headline = Text(
                    "{who} is too late for this turn, and acts from the next.",
                    "{who}の順番は過ぎたので、次のターンから行動します。",
                )
                announce(play, fighter, headline, "F26")


class _InTheOrder(OnFighter):
    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> tuple[Objection, ...]:
        if fighter.id not in running_fight(state).order or not state.stands(fighter):
            raise Refused(
                Text("{who} is not in the fight.", "{who}は戦闘に参加していません。").format(who=fighter.label)
            )
        return ()


class SkipTurn(_InTheOrder):
    type: Literal["skip_turn"] = "skip_turn"

    def do(self, play: Play[State], fighter: Fighter) -> None:
        spend_action(play.state, fighter)
        announce(play, fighter, Text("{who}’s action is skipped.", "{who}の行動をとばしました。"), "F27")


class GiveTurn(_InTheOrder):
    """Let someone act now, even for a second time. A hidden foe steps out to do so."""

    type: Literal["give_turn"] = "give_turn"

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> tuple[Objection, ...]:
        running_fight(state)
        return () if fighter.hidden else super().stands_in_the_way(state, viewer, fighter)

    def do(self, play: Play[State], fighter: Fighter) -> None:
        step_out(play, [fighter])
        running_fight(play.state).given = fighter.id
        announce(play, fighter, Text("The GM lets {who} act now.", "GMの判断で、{who}の番になりました。"), "F27")


class Reorder(_InTheOrder):
    """Move someone one place in the order, until initiative is next rolled."""

    type: Literal["reorder"] = "reorder"
    earlier: bool = True

    def _neighbour(self, state: State, fighter: Fighter) -> str:
        shown = [one.id for one in state.in_order()]
        place = shown.index(fighter.id) + (-1 if self.earlier else 1)
        if not 0 <= place < len(shown):
            first = Text("{who} is already first.", "{who}はすでに先頭です。")
            last = Text("{who} is already last.", "{who}はすでに最後です。")
            raise Refused((first if self.earlier else last).format(who=fighter.label))
        return shown[place]

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> tuple[Objection, ...]:
        objections = super().stands_in_the_way(state, viewer, fighter)
        self._neighbour(state, fighter)
        return objections

    def do(self, play: Play[State], fighter: Fighter) -> None:
        fight, neighbour = running_fight(play.state), self._neighbour(play.state, fighter)
        here, there = fight.order.index(fighter.id), fight.order.index(neighbour)
        fight.order[here], fight.order[there] = neighbour, fighter.id
        announce(play, fighter, Text("The GM moves {who} in the order.", "{who}の行動順を入れ替えました。"), "F25")
