"""The steps that many commands share: throwing dice, taking a wound, entering a fight."""

from collections.abc import Iterable
from itertools import chain, product
from string import ascii_uppercase

from zorome.core.play import Play
from zorome.core.text import COMMA, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.roll_lines import Effect, Result, Roll, Someone
from zorome.games.fantasy.model.roll_terms import Mark
from zorome.games.fantasy.model.state import Fight, Owed, State

_LETTERS = tuple(chain(ascii_uppercase, map("".join, product(ascii_uppercase, repeat=2))))
_EXITS = {
    "fled": Text("{who} flees the fight.", "{who}は戦闘から逃げ出しました。"),
    "surrendered": Text("{who} surrenders.", "{who}は降伏しました。"),
    "panicked": Text("{who} panics and runs.", "{who}はパニックを起こして逃げ出しました。"),
}


def note(play: Play[State], fighter: Fighter, headline: Text, *rule_ids: str, **filled: Text | str | int) -> None:
    """Log something that anyone watching would see. The headline may name {who}."""
    play.note(headline, *rule_ids, secret_of="", gm_only=fighter.hidden, who=fighter.label, **filled)


def confide(play: Play[State], fighter: Fighter, headline: Text, *rule_ids: str, **filled: Text | str | int) -> None:
    """Log something about a fighter's numbers, which for a foe are secret."""
    secret_of = fighter.id if fighter.is_foe else ""
    play.note(headline, *rule_ids, secret_of=secret_of, gm_only=fighter.hidden, who=fighter.label, **filled)


def set_wound(state: State, fighter: Fighter, wound: int) -> None:
    """An adventurer's death stays open until the GM confirms it."""
    if wound == fighter.wound:
        return
    fighter.wound, fighter.hours_dying = wound, 0
    if fighter.id in state.dying:
        state.dying.remove(fighter.id)
    if wound == rules.DEAD:
        excuse(state, fighter)
        if not fighter.is_foe:
            state.dying.append(fighter.id)


def excuse(state: State, fighter: Fighter) -> None:
    """Play no longer waits for anything from this fighter."""
    state.asked = [asked for asked in state.asked if asked.who != fighter.id]
    state.owed = [owed for owed in state.owed if owed.who != fighter.id]
    state.dying = [other for other in state.dying if other != fighter.id]


def strike(state: State, thrown: Roll, target: Fighter, mark: Mark, power: int, poisonous: bool = False) -> Effect:
    """F29, F30: compare a throw with one target's defence, and wound it."""
    terms, before = thrown.attempt, target.wound
    tn = terms.tn(mark.defence.value)
    check, damage, blow = rules.strike(*thrown.dice, terms.bonus, tn, power, mark.armour.value, mark.life)
    result = Result(*check)
    if not result.success:
        return Effect(Someone.of(target), mark, result, before, before)
    set_wound(state, target, rules.worsened(before, blow, state.options.fatal_wounds_stack))
    if not state.is_out(target):
        if rules.may_poison(poisonous, blow) and not target.poisoned:
            state.owed.append(Owed(who=target.id, against="poison"))
        if rules.may_panic(target.civilian, blow):
            state.owed.append(Owed(who=target.id, against="panic"))
    return Effect(Someone.of(target), mark, result, before, target.wound, damage, blow)


def tell_of_the_fallen(play: Play[State], fighters: Iterable[Fighter]) -> None:
    for fighter in fighters:
        if fighter.is_foe and play.state.is_out(fighter):
            note(play, fighter, Text("{who} goes down.", "{who}は倒れました。"), "F44")


def relieve(state: State, target: Fighter, effect: str) -> bool:
    """F35, F40: what a healing spell or a potion does. True when it ended a poisoning."""
    cured = effect == "cure_poison" and target.poisoned
    if cured:
        target.poisoned = False
    if effect == "heal":
        set_wound(state, target, rules.healed(target.wound))
    return cured


def heal_overnight(play: Play[State], fighter: Fighter) -> None:
    """F41."""
    set_wound(play.state, fighter, rules.healed(fighter.wound))
    headline = Text("{who} wakes up {state}.", "{who}の傷は{state}まで回復しました。")
    if not fighter.wound:
        headline = Text("{who} wakes up fully healed.", "{who}の傷はすっかり治りました。")
    note(play, fighter, headline, "F41", state=names.WOUND_PHRASES[fighter.wound])


def leave(play: Play[State], fighter: Fighter, how: names.Exit) -> None:
    if play.state.fight:
        play.state.fight.left[fighter.id] = how
        note(play, fighter, _EXITS[how], "F36" if how == "panicked" else "F43")


def join_fight(state: State, fighter: Fighter) -> None:
    """F26. Whoever has acted this turn stays marked, so that leaving and returning gains nothing."""
    if fight := state.fight:
        fight.left.pop(fighter.id, None)
        if fighter.id not in fight.joined:
            fight.joined.append(fighter.id)
        if not state.owners.get(fighter.id) and fighter.id not in fight.declared:
            fight.declared.append(fighter.id)


def open_fight(play: Play[State]) -> Fight:
    """F19: the fight that is on, or a new one with every living adventurer in it."""
    state = play.state
    if state.fight is None:
        state.fight = Fight(id=play.new_id())
        for adventurer in state.living():
            join_fight(state, adventurer)
        state.fight_result = None
        play.note(Text("A fight breaks out!", "戦闘シーンです！"), "F19", "F20")
    return state.fight


def bring_on(play: Play[State], foes: list[Fighter]) -> None:
    """Put foes on the players' board. They get their letters only now, so that none betrays a hidden one."""
    if not foes:
        return
    state, fight = play.state, open_fight(play)
    for foe in foes:
        foe.hidden = False
        alike = [one for one in state.foes + state.removed if one.id in fight.joined and one.name == foe.name]
        fight.joined.append(foe.id)
        if alike:
            for one in (*alike, foe):
                taken = {other.letter for other in alike}
                one.letter = one.letter or next(letter for letter in _LETTERS if letter not in taken)
    arrivals = COMMA.join(foe.label for foe in foes)
    play.note(Text("Joining the fight: {who}.", "{who}が現れました。"), "F19", who=arrivals)


def step_out(play: Play[State], fighters: Iterable[Fighter]) -> None:
    """A hidden foe that acts, or is acted on, is hidden no longer."""
    bring_on(play, [fighter for fighter in fighters if fighter.hidden])
