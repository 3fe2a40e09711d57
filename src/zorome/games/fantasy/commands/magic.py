"""F33 to F35: casting a spell."""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import Literal

from zorome.core.commands import Command
from zorome.core.dice import Purpose
from zorome.core.model import Id
from zorome.core.packs import look_up
from zorome.core.play import Play
from zorome.core.refusal import Objection
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands import rolls, wounds
from zorome.games.fantasy.commands.attacks import if_not_an_enemy
from zorome.games.fantasy.commands.base import Action, if_absent, running_fight
from zorome.games.fantasy.model import roll_terms
from zorome.games.fantasy.model.events import SpellCast
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import Spell
from zorome.games.fantasy.model.roll_lines import Effect, Roll, Someone
from zorome.games.fantasy.model.state import State
from zorome.kit.actors import listed
from zorome.kit.commands import Ids, about, targets_named
from zorome.kit.foes import step_out

MOST_AIMS = 30


def friends_of(state: State, fighter: Fighter) -> list[Fighter]:
    if state.fight:
        return state.standing(fighter.is_foe)
    return [fighter] if fighter.is_foe else state.able()


def aims(state: State, caster: Fighter, spell: Spell) -> list[list[Fighter]]:
    """Each set of targets that the spell could be cast on. Out of a fight, the party counts as one row."""
    side = state.standing(not caster.is_foe) if spell.effect == "damage" else friends_of(state, caster)
    if not side:
        return []
    if not spell.whole_row:
        return [list(some) for some in islice(combinations(side, min(spell.targets, len(side))), MOST_AIMS)]
    if state.fight is None:
        return [side]
    rows = ([one for one in side if one.row == row] for row in (rules.FRONT, rules.MIDDLE, rules.BACK))
    return [row for row in rows if row]


def if_no_relief(state: State, fighter: Fighter, targets: list[Fighter], effect: str) -> Iterator[Objection]:
    """For a healing spell or a potion."""
    for target in targets:
        yield from if_absent(state, target)
        if target.is_foe != fighter.is_foe:
            yield about("other_side", target, Text("{who} is on the other side.", "{who}は味方ではありません。"), "F35")
    if effect == "heal" and not any(target.wound for target in targets):
        yield Objection("no_wound", Text("There is no wound to heal.", "治す傷がありません。"), "F35", "F40")
    if effect == "cure_poison" and not any(target.poisoned for target in targets):
        yield Objection("no_poison", Text("There is no poison to cure.", "毒を受けていません。"), "F43")


class Cast(Action):
    """For a spell on a whole row, naming anyone in that row is enough."""

    type: Literal["cast"] = "cast"
    spell: Id
    targets: Ids

    def struck(self, state: State, spell: Spell, viewer: Viewer | None = None) -> list[Fighter]:
        named = targets_named(state, self.targets, viewer)
        if not spell.whole_row:
            return named
        row = [one for one in friends_of(state, named[0]) if state.fight is None or one.row == named[0].row]
        return row + [one for one in named if one not in row]

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        spell = look_up(state.pack.spells, self.spell)
        targets = self.struck(state, spell, viewer)
        if self.spell not in fighter.spells:
            yield about(
                "spell_unknown",
                fighter,
                Text("{who} has not learned that spell.", "{who}はその呪文を覚えていません。"),
                "F7",
            )
        if not rules.can_cast(fighter.magic):
            reason = Text(
                "{who} is depleted, and cannot cast until a night’s sleep.",
                "{who}の魔力は枯渇しています。一晩眠るまで魔法は使えません。",
            )
            yield about("depleted", fighter, reason, "F34")
        if spell.whole_row and state.fight and len({target.row for target in targets}) > 1:
            yield Objection(
                "one_row_only", Text("This spell covers one row.", "この呪文の対象は、1つのポジションだけです。"), "F35"
            )
        if not spell.whole_row and len(targets) > spell.targets:
            reason = Text("This spell has at most {n} target(s).", "この呪文の対象は{n}体までです。")
            yield Objection("too_many_targets", reason.format(n=spell.targets), "F35")
        if spell.effect != "damage":
            yield from if_no_relief(state, fighter, targets, spell.effect)
            return
        running_fight(state)
        for target in targets:
            yield from if_not_an_enemy(state, fighter, target)
            if spell.undead_only and not target.undead:
                yield about("not_undead", target, Text("{who} is not undead.", "{who}は不死者ではありません。"), "F47")

    def do(self, play: Play[State], fighter: Fighter) -> None:
        state, spell = play.state, play.state.pack.spells[self.spell]
        targets = self.struck(state, spell)
        step_out(play, targets)
        thrown = rolls.roll(
            play, fighter, roll_terms.casting(state, fighter, spell), Purpose("spell", Text("Spell", "魔法"))
        )
        effects = [_take_effect(state, thrown, spell, target) for target in targets]
        drained_to = None
        if rules.drains(*thrown.dice, spell.drain):
            drained_to = fighter.magic = rules.more_drained(fighter.magic)
        play.tell(
            SpellCast(throw=thrown, spell=spell.name, effects=effects, drain_number=spell.drain, drained_to=drained_to)
        )
        if spell.effect == "damage":
            wounds.tell_of_the_fallen(play, targets)

    def retargets(self, state: State) -> Iterator[tuple[Command[State], Text]]:
        spell = state.pack.spells[self.spell]
        was = {target.id for target in self.struck(state, spell)}
        for aim in aims(state, state.actor(self.who), spell):
            ids = [target.id for target in aim]
            if set(ids) != was:
                yield Cast(who=self.who, spell=self.spell, targets=ids), listed(aim)


def _take_effect(state: State, thrown: Roll, spell: Spell, target: Fighter) -> Effect:
    mark = roll_terms.spell_mark(state, spell, target)
    if spell.effect == "damage":
        return wounds.strike(state, thrown, target, mark, spell.power)
    result, before = thrown.against(mark.defence.value), target.wound
    cured = result.success and wounds.relieve(state, target, spell.effect)
    return Effect(Someone.of(target), mark, result, before, target.wound, cured=cured)
