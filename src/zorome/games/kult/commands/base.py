"""What many commands share: naming a fighter, rolling a check, and spending an action."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from zorome.core.commands import Command, Sender
from zorome.core.dice import Purpose
from zorome.core.model import Id
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.kult import rules
from zorome.games.kult.model.events import Amount, Roll, Subject
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.state import Fight, State, Undertaking

MODIFIER = Text("modifier", "修正")


def subject(state: State, fighter: Fighter) -> Subject:
    return Subject(id=fighter.id, name=fighter.label, secret=fighter.is_foe, unseen=state.unseen(fighter))


def tell_of(play: Play[State], fighter: Fighter, headline: Text, *rule_ids: str, **names: Text | str | int) -> None:
    """Note something that anyone who can see this fighter would see. The headline names it as {who}."""
    play.note(headline, *rule_ids, secret_of="", gm_only=play.state.unseen(fighter), who=fighter.label, **names)


def gm_modifier(play: Play[State], fighter: Fighter) -> list[Amount]:
    modifier = play.modifier(fighter.id)
    if modifier is None:
        return []
    return [Amount(value=modifier.value, label=Text.same(modifier.reason) or MODIFIER)]


def roll_check(play: Play[State], fighter: Fighter, purpose_id: str, of: str, modifiers: Sequence[Amount] = ()) -> Roll:
    """K1 to K5, on an ability or a skill."""
    pack = play.state.pack
    level = Amount(value=fighter.level(pack, of), label=pack.name_of(of))
    terms = [modifier for modifier in (*modifiers, *gm_modifier(play, fighter)) if modifier.value]
    target = level.value + sum(term.value for term in terms)
    (face,) = play.roll(1, rules.SIDES, fighter.id, Purpose(purpose_id, level.label))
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


def the_fight(state: State) -> Fight:
    if state.fight is None:
        raise Refused(Text("No fight is going on.", "いまは戦闘中ではありません。"))
    return state.fight


def unable(state: State, fighter: Fighter) -> Iterable[Objection]:
    if fighter.down:
        yield Objection(
            f"down/{fighter.id}", Text("{who} is down.", "{who}は倒れています。").format(who=fighter.label), "K28"
        )


def out_of_turn(state: State, fighter: Fighter) -> Iterable[Objection]:
    fight = the_fight(state)
    if fight.granted != fighter.id:
        yield from unable(state, fighter)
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


def letter_foes(state: State) -> None:
    """Tell apart the foes of one name that players can see."""
    seen = [foe for foe in state.foes if not state.unseen(foe)]
    for foe in seen:
        alike = [other for other in seen if other.name == foe.name]
        if len(alike) > 1 and not foe.letter:
            taken = {other.letter for other in alike}
            letters = (chr(ord("A") + n) if n < 26 else str(n + 1) for n in range(len(alike)))
            foe.letter = next(letter for letter in letters if letter not in taken)


def show(play: Play[State], foes: Sequence[Fighter]) -> None:
    for foe in foes:
        foe.hidden = False
    letter_foes(play.state)
    for foe in foes:
        tell_of(play, foe, Text("{who} appears.", "{who}が姿を現しました。"))


def drop_out(state: State, who: str) -> None:
    """Take away the rest of a fighter's round."""
    if state.fight is None:
        return
    if place := state.fight.place(who):
        place.left = [0] * rules.PHASES
    state.fight.begun.pop(who, None)
    if state.fight.granted == who:
        state.fight.granted = ""


def spend_action(play: Play[State], fighter: Fighter, deed: str = "", cost: int = 1) -> bool:
    """Spend one action on a deed, and say whether that completes it (K18). Any other deed that was begun is lost."""
    fight = the_fight(play.state)
    if fighter.hidden:
        show(play, [fighter])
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


class OnFighter(Command[State]):
    """Something that the GM does to a fighter."""

    who: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        state.actor(self.who, viewer)
        return ()


class ByFighter(OnFighter):
    """Something that a fighter's owner does."""

    sender: ClassVar[Sender] = "player"

    def acts_for(self) -> str:
        return self.who


class Action(ByFighter):
    """Something that a fighter does on its turn."""

    on_turn: ClassVar[bool] = True

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        return out_of_turn(state, state.actor(self.who, viewer))
