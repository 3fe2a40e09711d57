"""Saves, wounds, fainting, death and first aid."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from zorome.core.dice import Purpose
from zorome.core.model import Id, ProseText
from zorome.core.play import Play
from zorome.core.refusal import Objection
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text
from zorome.games.kult import rules
from zorome.games.kult.commands.base import (
    as_amounts,
    out_of_turn,
    roll_check,
    roll_to_help,
    subject,
    unable,
)
from zorome.games.kult.commands.traits import remind
from zorome.games.kult.model.events import Amount, Carry, Checked, Harmed, Roll
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.names import WOUND_PHRASES, Grade, Save
from zorome.games.kult.model.pack import FIRST_AID, MOST_LEVEL
from zorome.games.kult.model.state import State
from zorome.kit.commands import ByActor, OnActor, about, announce
from zorome.kit.deaths import announce_death, meet_death


def roll_save(play: Play[State], fighter: Fighter, against: Save) -> Roll | None:
    """K26, K27."""
    save = fighter.save(play.state.pack, against)
    if not rules.rolls_save(save):
        return None
    armour = play.state.pack.armour[fighter.armour]
    (face,) = play.roll(1, rules.SIDES, fighter.id, Purpose("armour_save", Text("Armour save", "アーマー・セーブ")))
    modifiers = as_amounts(play.modifier(fighter.id))
    saved = rules.saved(face, save + sum(modifier.value for modifier in modifiers))
    level = Amount(value=save, label=armour.name, origin=armour.origin)
    return Roll(face=face, level=level, modifiers=modifiers, success=saved, effect=0)


def suffer(play: Play[State], fighter: Fighter, harmed: Harmed, ending: int) -> None:
    """`ending` is `rules.SAVED`, or a wound."""
    if ending == rules.SAVED:
        play.tell(harmed)
    else:
        harmed.wound = ending
        inflict(play, fighter, harmed)


def inflict(play: Play[State], fighter: Fighter, harmed: Harmed) -> None:
    carry = fighter.carry(play.state.pack)
    injury = rules.take_wound(fighter.wounds, harmed.wound, carry)
    harmed.carries = [Carry(grade=grade, count=carry[grade - 1]) for grade in range(harmed.wound, injury.grade)]
    play.tell(harmed)
    _bear(play, fighter, injury)
    if harmed.wound and not fighter.down:
        remind(play, fighter, "wound")


def _bear(play: Play[State], fighter: Fighter, injury: rules.Injury) -> None:
    fighter.set_wounds(injury.wounds)
    fighter.wounded_at = list(fighter.carry(play.state.pack))
    if fighter.dead:
        return
    if injury.grade == rules.FATAL:
        fighter.steadied = False
        play.state.lay_low(fighter)
        if rules.is_killed(injury.wounds.fatal):
            kill(play, fighter)
        else:
            announce(play, fighter, Text("{who} is down and dying.", "{who}は倒れ、瀕死です。"), "K28")
    elif rules.may_faint(injury) and not fighter.down:
        play.state.faints.append(fighter.id)


def kill(play: Play[State], fighter: Fighter) -> None:
    if not fighter.at_deaths_door:
        meet_death(play.state, fighter)
        announce_death(play, fighter)


class Harm(OnActor[State]):
    """Damage from a fall, a fire or the like, with the armour save that fits it, if any does."""

    type: Literal["harm"] = "harm"
    damage: Annotated[int, Field(ge=0, le=MOST_LEVEL)]
    save: Save | Literal["none"] = "none"
    cause: ProseText = BLANK

    def run(self, play: Play[State]) -> None:
        fighter = play.state.actor(self.who)
        damage = Amount(value=self.damage, label=self.cause or Text("damage", "ダメージ"))
        against = None if self.save == "none" else self.save
        save = roll_save(play, fighter, against) if against else None
        harmed = Harmed(
            who=subject(play.state, fighter), against=against, save=save, damage=[damage], points=self.damage
        )
        ending = rules.ending(self.damage, bool(save and save.success), play.state.pack.tables.wound_starts)
        suffer(play, fighter, harmed, ending)


class Wound(OnActor[State]):
    """One wound, with its carries and all that follows."""

    type: Literal["wound"] = "wound"
    grade: Grade

    def run(self, play: Play[State]) -> None:
        fighter = play.state.actor(self.who)
        inflict(play, fighter, Harmed(who=subject(play.state, fighter), wound=rules.WOUNDS.index(self.grade)))


class CarryOver(OnActor[State]):
    """K22: a lower Constitution, or a new table, has left a track too short for its wounds."""

    type: Literal["carry_over"] = "carry_over"

    def run(self, play: Play[State]) -> None:
        fighter = play.state.actor(self.who)
        carry = fighter.carry(play.state.pack)
        for grade in fighter.outgrown(play.state.pack):
            wounds = list(fighter.wounds)
            if wounds[grade - 1] >= carry[grade - 1]:
                wounds[grade - 1] -= 1  # the last is taken anew
                injury = rules.take_wound(rules.Wounds(*wounds), grade, carry)
                added_up = Text("{who}’s wounds add up to {wound}.", "{who}の傷が繰り上がり、{wound}になりました。")
                announce(play, fighter, added_up, "K22", wound=WOUND_PHRASES[injury.grade])
                _bear(play, fighter, injury)


class StayConscious(OnActor[State]):
    """K28."""

    type: Literal["stay_conscious"] = "stay_conscious"

    def run(self, play: Play[State]) -> None:
        fighter = play.state.actor(self.who)
        if self.who in play.state.faints:
            play.state.faints.remove(self.who)
        if fighter.down:
            return
        roll = roll_check(play, fighter, "faint", "CON")
        play.tell(Checked(who=subject(play.state, fighter), purpose="faint", roll=roll))
        if not roll.success:
            fighter.fainted = True
            play.state.lay_low(fighter)


class FirstAid(ByActor[State]):
    """K31: steady the dying, or bring round someone who has fainted.

    In a fight each try takes an action; out of one, each helper has one try.
    """

    type: Literal["first_aid"] = "first_aid"
    on_turn: ClassVar[bool] = True
    patient: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        fighter, patient = state.actor(self.who, viewer), state.actor(self.patient, viewer)
        yield from out_of_turn(state, fighter) if state.fight else unable(fighter)
        if not needs_first_aid(state, patient):
            useless = Text(
                "First aid can do nothing for {who} now.", "いまの{who}に、応急手当でできることはありません。"
            )
            yield Objection(f"aid_useless/{patient.id}", useless.format(who=patient.label), "K31")
        elif state.fight is None and self.who in patient.aid_failed:
            tried = Text(
                "{who} has done all they can. Someone else can try.", "{who}は手を尽くしました。ほかの人なら試せます。"
            )
            yield about("aid_tried", fighter, tried, "K31")

    def run(self, play: Play[State]) -> None:
        fighter, patient = play.state.actor(self.who), play.state.actor(self.patient)
        roll = roll_to_help(play, fighter, patient, "first_aid", FIRST_AID)
        if roll.success and patient.dying:
            patient.steadied = True
            announce(play, patient, Text("{who} is steadied, and will live.", "{who}の容体が安定しました。"), "K31")
        elif roll.success and patient.fainted:
            patient.fainted = False
            announce(play, patient, Text("{who} comes round.", "{who}は意識を取り戻しました。"), "K31")
        elif not (roll.success or play.state.fight or self.who in patient.aid_failed):
            patient.aid_failed.append(self.who)


def needs_first_aid(state: State, fighter: Fighter) -> bool:
    if fighter.dead or fighter.at_deaths_door:
        return False
    return fighter.dying or (fighter.fainted and not fighter.wounds.fatal)
