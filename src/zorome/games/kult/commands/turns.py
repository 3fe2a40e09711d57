"""The round: initiative, the phases, and the GM's hand on the order."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from zorome.core.commands import Command
from zorome.core.dice import Purpose
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.kult import rules
from zorome.games.kult.commands.base import as_amounts, subject, unable
from zorome.games.kult.commands.shock import pay_frozen_actions
from zorome.games.kult.commands.traits import remind
from zorome.games.kult.model.events import Amount, InitiativeRolled, Start
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.names import ABILITIES, PHASE_NAMES
from zorome.games.kult.model.state import Place, State
from zorome.kit.commands import ByActor, OnActor, announce, fight_of
from zorome.kit.foes import step_out

Phase = Annotated[int, Field(ge=0, lt=rules.PHASES)]


def newcomers(state: State) -> list[Fighter]:
    fight = fight_of(state)
    return [fighter for fighter in state.standing() if fight.place(fighter.id) is None]


class RollInitiative(Command[State]):
    """K15: a new round, or, with `joining`, places in this one for those who have none."""

    type: Literal["roll_initiative"] = "roll_initiative"
    joining: bool = False

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if fight_of(state).turn() and not self.joining:
            yield Objection(
                "round_not_over", Text("This round is not over.", "このラウンドはまだ終わっていません。"), "K17"
            )

    def run(self, play: Play[State]) -> None:
        state, fight = play.state, fight_of(play.state)
        if not self.joining:
            fight.round += 1
            fight.order, fight.granted = [], ""
        starts = {fighter.id: self._join(play, fighter) for fighter in newcomers(state)}
        if starts:
            in_order = [starts[place.who] for place in fight.order if place.who in starts]
            play.tell(InitiativeRolled(round=fight.round, joining=self.joining, starts=in_order))
        for who in starts if self.joining or fight.round == 1 else ():
            remind(play, state.actor(who), "fight")

    def _join(self, play: Play[State], fighter: Fighter) -> Start:
        state, fight = play.state, fight_of(play.state)
        purpose = Purpose("initiative", Text("Initiative", "イニシアティブ"), by_hand=not fighter.is_foe)
        (face,) = play.roll(1, rules.SIDES, fighter.id, purpose)
        bonus = fighter.initiative_bonus(state.pack)
        modifiers = as_amounts(play.amendment())
        initiative = face + bonus + sum(modifier.value for modifier in modifiers)
        rank = rules.initiative_rank(initiative, fighter.abilities["AGL"], not fighter.is_foe)
        plan = list(rules.plan(state.actions(fighter), fighter.human, fighter.plan or [0] * rules.PHASES))
        place = Place(who=fighter.id, initiative=initiative, rank=rank, plan=plan, left=[0] * rules.PHASES)
        fight.order.insert(
            next((n for n, other in enumerate(fight.order) if other.rank < rank), len(fight.order)), place
        )
        # A latecomer gets only the turns that have not yet gone by.
        place.left = [0 if self.joining and fight.has_passed(fighter.id, n) else count for n, count in enumerate(plan)]
        pay_frozen_actions(state, fighter)
        amount = Amount(value=bonus, label=ABILITIES["AGL"], origin=state.pack.origin_of("initiative_high"))
        return Start(who=subject(state, fighter), face=face, bonus=amount, modifiers=modifiers)


class PlaceAction(ByActor[State]):
    """K17: move an action beyond the third from one phase to another. The choice holds for later rounds too."""

    type: Literal["place_action"] = "place_action"
    source: Phase
    phase: Phase

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        fighter, fight = state.actor(self.who, viewer), fight_of(state)
        place = fight.place(self.who)
        if place is None or not place.left[self.source] or self.source == self.phase:
            raise Refused(Text("There is no action there to move.", "そこには動かせる行動がありません。"), "K17")
        if not place.has_extra(self.source):
            held = Text("Only actions beyond the third can be moved.", "動かせるのは、4回目以降の行動だけです。")
            yield Objection(f"action_fixed/{fighter.id}", held, "K17", "K18")
        if fight.has_passed(self.who, self.phase):
            yield Objection(
                f"turn_gone/{fighter.id}", Text("That turn has gone by.", "その手番はもう過ぎています。"), "K17"
            )
        if place.plan[self.phase] >= rules.phase_limit(sum(place.plan), fighter.human):
            yield Objection(
                f"phase_full/{fighter.id}",
                Text("A human acts at most twice in a phase.", "人間は1フェイズに2回までしか行動できません。"),
                "K17",
            )

    def run(self, play: Play[State]) -> None:
        fighter, place = play.state.actor(self.who), fight_of(play.state).place(self.who)
        assert place is not None
        for counts in (place.plan, place.left):
            counts[self.source] -= 1
            counts[self.phase] += 1
        fighter.plan = list(place.plan) if min(place.plan) else []
        moved = Text("{who} moves an action to phase {phase}.", "{who}は行動を1回、フェイズ{phase}に回しました。")
        secret_of = self.who if fighter.is_foe else ""
        play.note(moved, "K17", secret_of=secret_of, who=fighter.label, phase=PHASE_NAMES[self.phase])


class GiveTurn(OnActor[State]):
    """One action now, for free. It also brings back someone who has fled."""

    type: Literal["give_turn"] = "give_turn"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        fight_of(state)
        return unable(state.actor(self.who, viewer))

    def run(self, play: Play[State]) -> None:
        fighter, fight = play.state.actor(self.who), fight_of(play.state)
        step_out(play, [fighter])
        fight.fled = [who for who in fight.fled if who != self.who]
        fight.granted = self.who
        announce(play, fighter, Text("The GM gives {who} an action.", "GMが{who}に行動を1回与えました。"))


class Reorder(OnActor[State]):
    """Move a fighter one place in this round's order."""

    type: Literal["reorder"] = "reorder"
    earlier: bool = True

    def _swap(self, state: State) -> tuple[int, int]:
        order = [place.who for place in fight_of(state).order]
        here = order.index(self.who) if self.who in order else -2
        there = here + (-1 if self.earlier else 1)
        if not 0 <= there < len(order):
            raise Refused(Text("There is no place to move to.", "これ以上は動かせません。"))
        return here, there

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        self._swap(state)
        return ()

    def run(self, play: Play[State]) -> None:
        here, there = self._swap(play.state)
        order = fight_of(play.state).order
        order[here], order[there] = order[there], order[here]
        announce(
            play,
            play.state.actor(self.who),
            Text("The GM moves {who} in the order.", "GMが{who}の行動順を変えました。"),
            "K15",
        )
