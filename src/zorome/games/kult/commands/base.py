"""What many commands share: naming a fighter, rolling a check, and spending an action."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal

from zorome.core.dice import Purpose
from zorome.core.play import Play
from zorome.core.refusal import Forbidden, Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.state import Modifier
from zorome.core.text import Text
from zorome.games.kult import rules
from zorome.games.kult.model.events import Amount, Checked, Roll, Subject
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.state import State, Undertaking
from zorome.kit.commands import ByActor, fight_of
from zorome.kit.foes import step_out
from zorome.kit.pages import keeps_sheet

MODIFIER = Text("modifier", "修正")


def subject(state: State, fighter: Fighter) -> Subject:
    return Subject(id=fighter.id, name=fighter.label, secret=fighter.is_foe, unseen=state.unseen(fighter))


def as_amounts(modifier: Modifier | None) -> list[Amount]:
    return [Amount(value=modifier.value, label=Text.same(modifier.reason) or MODIFIER)] if modifier else []


def roll_check(play: Play[State], fighter: Fighter, purpose_id: str, of: str, modifiers: Sequence[Amount] = ()) -> Roll:
    """K1 to K5, on an ability or a skill."""
    pack = play.state.pack
    level = Amount(value=fighter.level(pack, of), label=pack.name_of(of))
    (face,) = play.roll(1, rules.SIDES, fighter.id, Purpose(purpose_id, level.label))
    shaken = Amount(value=fighter.shock(pack), label=Text("shaken", "動揺"), origin=pack.origin_of("shaken_penalty"))
    terms = [modifier for modifier in (*modifiers, shaken, *as_amounts(play.modifier(fighter.id))) if modifier.value]
    target = level.value + sum(term.value for term in terms)
    check = rules.check(face, target, pack.tables.one_bonus)
    roll = Roll(face=face, level=level, modifiers=terms, success=check.success, effect=check.effect)
    if check.success:
        roll.grade = pack.grades["success"].rows[rules.grade(check.effect, pack.tables.grade_starts)].name
    else:
        roll.bad = rules.bad_failure(face, target, pack.tables.bad_failure)
    if check.critical:
        roll.bonus = Amount(
            value=pack.tables.one_bonus, label=Text("for a 1", "出目1"), origin=pack.origin_of("one_bonus")
        )
    return roll


def unable(fighter: Fighter) -> Iterable[Objection]:
    if fighter.down:
        yield Objection(
            f"down/{fighter.id}", Text("{who} is down.", "{who}は倒れています。").format(who=fighter.label), "K28"
        )


def out_of_turn(state: State, fighter: Fighter) -> Iterable[Objection]:
    fight = fight_of(state)
    if fight.granted != fighter.id:
        yield from unable(fighter)
    turn = fight.turn()
    if fight.blows:
        waiting = Text("{who} must answer the attack first.", "先に{who}が防御を選びます。")
        yield Objection(
            f"attack_unanswered/{fight.blows[0].target}",
            waiting.format(who=state.actor(fight.blows[0].target).label),
            "K25",
        )
    elif turn is None or turn.who != fighter.id:
        yield Objection(
            f"out_of_turn/{fighter.id}",
            Text("It is not {who}’s turn.", "{who}の手番ではありません。").format(who=fighter.label),
            "K17",
        )


def spend_action(play: Play[State], fighter: Fighter, deed: str = "", cost: int = 1) -> bool:
    """Spend one action on a deed, and say whether that completes it (K18). Any other deed that was begun is lost."""
    fight = fight_of(play.state)
    step_out(play, [fighter])
    fight.step += 1
    place = fight.place(fighter.id)
    if fight.granted == fighter.id:
        fight.granted = ""
    elif place and (phase := rules.next_unspent(place.left)) >= 0:
        place.left[phase] -= 1
        place.acted[phase] += 1
    spent = progress(play.state, fighter, deed) + 1
    fight.begun.pop(fighter.id, None)
    if rules.deed_resolves(spent, cost):
        return True
    fight.begun[fighter.id] = Undertaking(deed=deed, spent=spent)
    return False


def progress(state: State, fighter: Fighter, deed: str) -> int:
    """The actions already spent on this deed."""
    begun = state.fight.begun.get(fighter.id) if state.fight else None
    return begun.spent if begun and begun.deed == deed else 0


class Action(ByActor[State]):
    """Something that a fighter does on its turn."""

    on_turn: ClassVar[bool] = True

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        return out_of_turn(state, state.actor(self.who, viewer))


def character_named(state: State, viewer: Viewer, who: str) -> Fighter:
    if (character := state.actor(who, viewer)).is_foe:
        raise Refused(Text("That is for a character, not a foe.", "敵には使えません。"))
    return character


def kept_character(state: State, viewer: Viewer, who: str) -> Fighter:
    """Even a refusal can tell of a sheet's secrets, so standing in for its player is not enough."""
    if not keeps_sheet(state, viewer, who):
        raise Forbidden(Text("That is between its player and the GM.", "本人とGMだけが扱えます。"))
    return character_named(state, viewer, who)


class ByKeeper(ByActor[State]):
    """Something that only a character's own player or the GM does to its sheet."""

    def character(self, state: State, viewer: Viewer) -> Fighter:
        return kept_character(state, viewer, self.who)


def roll_to_help(
    play: Play[State], fighter: Fighter, patient: Fighter, purpose: Literal["first_aid", "calm"], of: str
) -> Roll:
    """K31, K33. In a fight it takes an action. Players are not told of it if either of the two is unseen."""
    if play.state.fight:
        spend_action(play, fighter)
    roll = roll_check(play, fighter, purpose, of)
    who = subject(play.state, fighter)
    who.unseen |= play.state.unseen(patient)
    play.tell(Checked(who=who, purpose=purpose, roll=roll, patient=patient.label))
    return roll
