"""F29: attacking with whatever is in hand."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from zorome.core.commands import Command, Sender
from zorome.core.dice import Purpose
from zorome.core.model import Id
from zorome.core.play import Play
from zorome.core.refusal import Objection
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands import rolls, wounds
from zorome.games.fantasy.commands.base import Action, if_absent, running_fight, spend_action
from zorome.games.fantasy.model import roll_terms
from zorome.games.fantasy.model.events import Attacked
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import State
from zorome.kit.commands import Ids, about, targets_named
from zorome.kit.foes import step_out


def if_not_an_enemy(state: State, fighter: Fighter, target: Fighter) -> Iterator[Objection]:
    if target.is_foe == fighter.is_foe:
        yield about("same_side", target, Text("{who} is on the same side.", "{who}は味方です。"), "F21")
    if target.hidden:
        yield about("hidden", target, Text("{who} is still hidden.", "{who}はまだ隠れています。"), "F19")
    yield from if_absent(state, target)


def if_cannot_attack(state: State, fighter: Fighter, target: Fighter) -> Iterator[Objection]:
    fight, weapon = running_fight(state), fighter.weapon(state.pack)
    yield from if_not_an_enemy(state, fighter, target)
    if not rules.reaches(weapon.missile, fighter.row, target.row):
        reason = Text("A hand weapon reaches only the enemy’s front row.", "近接武器は、敵の前衛にしか届きません。")
        if fighter.row != rules.FRONT:
            reason = Text("Only the front row can fight with hand weapons.", "近接武器で戦えるのは前衛だけです。")
        yield Objection(f"out_of_reach/{target.id}", reason, "F21")
    if weapon.slow and fight.turn < fight.loaded_on.get(fighter.id, 0):
        reason = Text("It is being reloaded, and shoots again next turn.", "装填中です。次のターンには撃てます。")
        yield Objection(f"reloading/{fighter.id}", reason, "F31", "F32")


def attack(play: Play[State], fighter: Fighter, targets: list[Fighter]) -> None:
    state = play.state
    step_out(play, targets)
    fight, weapon = running_fight(state), fighter.weapon(state.pack)
    thrown = rolls.roll(play, fighter, roll_terms.attack(state, fighter), Purpose("attack", Text("Attack", "攻撃")))
    power = fighter.attack_power(state.pack)
    effects = [
        wounds.strike(state, thrown, target, roll_terms.weapon_mark(state, fighter, target), power, fighter.poisonous)
        for target in targets
    ]
    if weapon.slow:
        fight.loaded_on[fighter.id] = rules.loaded_on(fight.turn, weapon.slow)
    play.tell(Attacked(throw=thrown, weapon=weapon.name, missile=weapon.missile, effects=effects))
    wounds.tell_of_the_fallen(play, targets)


class Attack(Action):
    type: Literal["attack"] = "attack"
    target: Id

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        return if_cannot_attack(state, fighter, state.actor(self.target, viewer))

    def do(self, play: Play[State], fighter: Fighter) -> None:
        attack(play, fighter, [play.state.actor(self.target)])

    def retargets(self, state: State) -> Iterator[tuple[Command[State], Text]]:
        for other in state.standing(not state.actor(self.who).is_foe):
            if other.id != self.target:
                yield Attack(who=self.who, target=other.id), other.label


class Sweep(Action):
    """The GM lets one attack roll be compared with several targets."""

    type: Literal["sweep"] = "sweep"
    sender: ClassVar[Sender] = "gm"
    targets: Ids

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        for target in targets_named(state, self.targets, viewer):
            yield from if_cannot_attack(state, fighter, target)

    def do(self, play: Play[State], fighter: Fighter) -> None:
        attack(play, fighter, [play.state.actor(key) for key in self.targets])


def reachable(state: State, fighter: Fighter) -> list[Fighter]:
    enemies = state.standing(not fighter.is_foe)
    return [enemy for enemy in enemies if not any(if_cannot_attack(state, fighter, enemy))]


def gang_of(state: State, foe: Fighter) -> list[Fighter]:
    """The foe, and those of its name who have yet to act this turn."""
    acted = running_fight(state).acted
    alike = (one for one in state.standing(foe.is_foe) if one.name == foe.name and one.id not in acted)
    return [foe, *(one for one in alike if one is not foe)]


class GangUp(Action):
    """Every foe of one name takes its action now, sharing out the adventurers that it can reach."""

    type: Literal["gang_up"] = "gang_up"
    sender: ClassVar[Sender] = "gm"

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        running_fight(state)
        if not reachable(state, fighter):
            yield about(
                "nobody_in_reach", fighter, Text("{who} can reach nobody.", "{who}の攻撃は誰にも届きません。"), "F21"
            )

    def do(self, play: Play[State], fighter: Fighter) -> None:
        for place, one in enumerate(gang_of(play.state, fighter)):
            if targets := reachable(play.state, one):
                spend_action(play.state, one)
                attack(play, one, [targets[place % len(targets)]])
