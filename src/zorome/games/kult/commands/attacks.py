"""Attacks, and the defender's answer."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Command
from zorome.core.model import Id
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import COMMA, Text
from zorome.games.kult import rules
from zorome.games.kult.commands.base import Action, out_of_turn, roll_check, spend_action, subject, unable
from zorome.games.kult.commands.wounds import roll_save, suffer
from zorome.games.kult.model.events import Amount, Attacked, Defended, Harmed, Subject
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.names import Defence
from zorome.games.kult.model.pack import DODGE
from zorome.games.kult.model.state import Blow, State
from zorome.kit.commands import ByActor, OnActor, announce, fight_of, targets_named
from zorome.kit.foes import step_out

MOST_TARGETS = 20
Several = Annotated[list[Id], Field(max_length=MOST_TARGETS)]


def attack_deed(fighter: Fighter) -> str:
    return f"attack:{fighter.weapon}"


def _bad_target(state: State, fighter: Fighter, target: Fighter) -> Iterable[Objection]:
    if target.is_foe == fighter.is_foe:
        yield Objection(
            f"same_side/{target.id}",
            Text("{who} is on the same side.", "{who}は味方です。").format(who=target.label),
            "K19",
        )
    elif target.dead or target.hidden or state.has_fled(target):
        yield Objection(
            f"out_of_fight/{target.id}",
            Text("{who} is not in the fight.", "{who}は戦闘に加わっていません。").format(who=target.label),
            "K28",
        )


def _strike(play: Play[State], fighter: Fighter, targets: Sequence[Fighter]) -> None:
    fight, weapon = fight_of(play.state), play.state.pack.weapons[fighter.weapon]
    turn = fight.turn()
    step_out(play, targets)
    if not spend_action(play, fighter, attack_deed(fighter), weapon.actions):
        announce(
            play,
            fighter,
            Text("{who} readies an attack: {weapon}", "{who}は{weapon}の狙いを定めています。"),
            "K18",
            weapon=weapon.name,
        )
        return
    roll = roll_check(play, fighter, "attack", weapon.skill)
    names = COMMA.join(target.label for target in targets)
    play.tell(Attacked(who=subject(play.state, fighter), targets=names, weapon=weapon.name, roll=roll))
    for target in targets:
        if weapon.melee and (pair := sorted((fighter.id, target.id))) not in fight.melees:
            fight.melees.append(pair)
        if roll.success:
            blow = Blow(
                attacker=fighter.id,
                attacker_name=fighter.label,
                secret=fighter.is_foe,
                target=target.id,
                weapon=fighter.weapon,
                effect=roll.effect,
                phase=turn.phase if turn else 0,
            )
            fight.blows.append(blow)


class Attack(Action):
    """K19, with the held weapon. One roll serves for every target, but only the GM may name several."""

    type: Literal["attack"] = "attack"
    targets: Several

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        fighter = state.actor(self.who, viewer)
        targets = targets_named(state, self.targets, viewer)
        yield from out_of_turn(state, fighter)
        if len(targets) > 1 and not viewer.is_gm:
            yield Objection(
                "too_many_targets", Text("An attack has one target.", "1回の攻撃で狙えるのは1体です。"), "K19"
            )
        for target in targets:
            yield from _bad_target(state, fighter, target)

    def run(self, play: Play[State]) -> None:
        _strike(play, play.state.actor(self.who), [play.state.actor(target) for target in dict.fromkeys(self.targets)])

    def retargets(self, state: State) -> Iterable[tuple[Command[State], Text]]:
        for enemy in state.enemies(state.actor(self.who)):
            if [enemy.id] != self.targets:
                yield Attack(who=self.who, targets=[enemy.id]), enemy.label


def group_of(state: State, leader: Fighter) -> list[Fighter]:
    """The foes like this one that still have an action in this phase."""
    fight = fight_of(state)
    turn = fight.turn()
    ready = [state.actor(place.who) for place in fight.order if turn and place.left[turn.phase]]
    return [leader, *(foe for foe in ready if foe.is_foe and foe.name == leader.name and foe is not leader)]


class GroupAttack(OnActor[State]):
    """The foe whose turn it is and all those like it attack one target, each with its own roll and action."""

    type: Literal["group_attack"] = "group_attack"
    on_turn: ClassVar[bool] = True
    target: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        return Attack(who=self.who, targets=[self.target]).objections(state, viewer)

    def run(self, play: Play[State]) -> None:
        for fighter in group_of(play.state, play.state.actor(self.who)):
            _strike(play, fighter, [play.state.actor(self.target)])

    def retargets(self, state: State) -> Iterable[tuple[Command[State], Text]]:
        for enemy in state.enemies(state.actor(self.who)):
            if enemy.id != self.target:
                yield GroupAttack(who=self.who, target=enemy.id), enemy.label


def defence_target(state: State, fighter: Fighter, defence: Defence) -> int:
    pack = state.pack
    return rules.defence_target(
        rules.DEFENCES.index(defence),
        fighter.target(pack, DODGE),
        fighter.target(pack, pack.weapons[fighter.weapon].skill),
        pack.tables.free_parry_penalty,
    )


def strike_of(state: State, blow: Blow, stopped: bool = False, armour_held: bool = False) -> rules.Strike:
    weapon, bands = state.pack.weapons[blow.weapon], state.pack.tables.damage_bands
    return rules.strike(rules.hit(blow.effect), weapon.damage, bands, stopped, armour_held)


def _barred(state: State, blow: Blow, defence: Defence) -> Iterable[Objection]:
    if defence == "take":
        return
    fighter, kind = state.actor(blow.target), rules.DEFENCES.index(defence)
    yield from unable(fighter)
    if not rules.fits_attack(kind, state.pack.weapons[blow.weapon].melee):
        yield Objection(
            f"cannot_parry_shot/{fighter.id}",
            Text("A shot can be dodged, but not parried.", "射撃は回避できますが、受けはできません。"),
            "K25",
        )
    place = fight_of(state).place(fighter.id)
    if rules.costs_action(kind) and (place is None or rules.next_unspent(place.left) < 0):
        yield Objection(
            f"no_action_left/{fighter.id}",
            Text("No action is left this round.", "このラウンドの行動が残っていません。"),
            "K25",
        )


def own_defence(state: State, blow: Blow) -> Defence:
    """What a fighter that defends by itself does. A reckless one never defends."""
    fighter, tables = state.actor(blow.target), state.pack.tables
    if fighter.tactic == "reckless":
        return "take"

    def faces(defence: Defence) -> int:
        if any(True for _ in _barred(state, blow, defence)):
            return 0
        return rules.defending_faces(defence_target(state, fighter, defence), blow.effect, tables.one_bonus)

    threat = strike_of(state, blow).ending
    choices: tuple[Defence, ...] = ("take", "dodge", "parry", "free_parry")
    return choices[rules.sensible_defence(threat, faces("dodge"), faces("parry"), faces("free_parry"))]


class Defend(ByActor[State]):
    """K23 to K27: the answer to the first blow that waits, then the save and the wound."""

    type: Literal["defend"] = "defend"
    on_turn: ClassVar[bool] = True
    defence: Defence

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        fighter = state.actor(self.who, viewer)
        if state.fight is None or not state.fight.blows or state.fight.blows[0].target != self.who:
            late = Text("No attack is waiting for {who}’s answer.", "{who}の防御を待っている攻撃はありません。")
            raise Refused(late.format(who=fighter.label), "K25")
        return _barred(state, state.fight.blows[0], self.defence)

    def run(self, play: Play[State]) -> None:
        state, fight = play.state, fight_of(play.state)
        blow, fighter = fight.blows.pop(0), state.actor(self.who)
        fight.step += 1
        pack, weapon = state.pack, state.pack.weapons[blow.weapon]
        stopped = self.defence != "take" and self._stops(play, fighter, blow)
        state.drop_lapsed_modifiers()  # one for a defence that was not rolled is not for the armour either
        save = None if stopped else roll_save(play, fighter, weapon.save)
        strike = strike_of(state, blow, stopped, armour_held=bool(save and save.success))
        if strike.ending == rules.STOPPED:
            return
        modifier = rules.damage_modifier(blow.effect, pack.tables.modifier_starts, pack.tables.modifiers)
        for_effect = Text("for effect {n}", "達成値{n}の修正").format(n=blow.effect)
        harmed = Harmed(
            who=subject(state, fighter),
            source=Subject(id=blow.attacker, name=blow.attacker_name, secret=blow.secret),
            against=weapon.save,
            save=save,
            damage=[
                Amount(value=weapon.damage, label=weapon.name, origin=weapon.origin),
                Amount(value=modifier, label=for_effect, origin=pack.scales["damage_modifier"].origin),
            ],
            points=strike.damage,
        )
        suffer(play, fighter, harmed, strike.ending)

    def _stops(self, play: Play[State], fighter: Fighter, blow: Blow) -> bool:
        pack, place = play.state.pack, fight_of(play.state).place(fighter.id)
        costs = rules.costs_action(rules.DEFENCES.index(self.defence))
        if costs and place and (phase := rules.next_unspent(place.left)) >= 0:
            place.left[phase] -= 1
        skill = DODGE if self.defence == "dodge" else pack.weapons[fighter.weapon].skill
        penalty = Amount(
            value=defence_target(play.state, fighter, self.defence) - fighter.target(pack, skill),
            label=Text("free parry", "とっさ"),
            origin=pack.origin_of("free_parry_penalty"),
        )
        roll = roll_check(play, fighter, "defence", skill, [penalty])
        stopped = rules.defended(rules.Check(roll.success, roll.effect, False, False), blow.effect)
        who = subject(play.state, fighter)
        play.tell(Defended(who=who, defence=self.defence, against=blow.effect, stopped=stopped, roll=roll))
        return stopped


class DefendAlone(ByActor[State]):
    """Let a fighter choose its own defences from now on, or go back to being asked."""

    type: Literal["defend_alone"] = "defend_alone"
    on: bool = True

    def run(self, play: Play[State]) -> None:
        fighter = play.state.actor(self.who)
        fighter.defends_itself = self.on
        alone = Text("{who} now defends without being asked.", "{who}は今後、自動で防御します。")
        asked = Text("{who} is asked how to defend again.", "{who}の防御は、その都度選びます。")
        play.note(alone if self.on else asked, "K25", gm_only=fighter.is_foe, who=fighter.label)
