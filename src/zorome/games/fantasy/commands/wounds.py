"""The steps that many commands share: taking a wound, healing one, and leaving a fight."""

from collections.abc import Iterable

from zorome.core.play import Play
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.roll_lines import Effect, Result, Roll, Someone
from zorome.games.fantasy.model.roll_terms import Mark
from zorome.games.fantasy.model.state import Owed, State
from zorome.kit.commands import announce
from zorome.kit.deaths import meet_death

_EXITS = {
    "fled": Text("{who} flees the fight.", "{who}は戦闘から逃げ出しました。"),
    "surrendered": Text("{who} surrenders.", "{who}は降伏しました。"),
    "panicked": Text("{who} panics and runs.", "{who}はパニックを起こして逃げ出しました。"),
}


def set_wound(state: State, fighter: Fighter, wound: int) -> None:
    """An adventurer's death stays open until the GM confirms it."""
    if wound == fighter.wound:
        return
    fighter.wound, fighter.hours_dying, fighter.at_deaths_door = wound, 0, False
    if wound == rules.DEAD:
        meet_death(state, fighter)


def strike(state: State, thrown: Roll, target: Fighter, mark: Mark, power: int, poisonous: bool = False) -> Effect:
    """F29, F30: compare a throw with one target's defence, and wound it."""
    terms, before = thrown.attempt, target.wound
    tn = terms.tn(mark.defence.value)
    check, damage, blow = rules.strike(*thrown.dice, terms.bonus, tn, power, mark.armour.value, mark.life)
    result = Result(*check)
    if not result.success:
        return Effect(Someone.of(target), mark, result, before, before)
    set_wound(state, target, rules.worsened(before, blow, state.options.fatal_wounds_stack))
    if not state.is_down(target):
        if rules.may_poison(poisonous, blow) and not target.poisoned:
            state.owed.append(Owed(who=target.id, against="poison"))
        if rules.may_panic(target.civilian, blow):
            state.owed.append(Owed(who=target.id, against="panic"))
    return Effect(Someone.of(target), mark, result, before, target.wound, damage, blow)


def tell_of_the_fallen(play: Play[State], fighters: Iterable[Fighter]) -> None:
    for fighter in fighters:
        if fighter.is_foe and play.state.is_down(fighter):
            announce(play, fighter, Text("{who} goes down.", "{who}は倒れました。"), "F44")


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
    announce(play, fighter, headline, "F41", state=names.WOUND_PHRASES[fighter.wound])


def leave(play: Play[State], fighter: Fighter, how: names.Exit) -> None:
    if play.state.fight:
        play.state.fight.left[fighter.id] = how
        announce(play, fighter, _EXITS[how], "F36" if how == "panicked" else "F43")
