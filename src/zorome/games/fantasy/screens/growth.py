"""The guided level-up: one question at a time, then the result to confirm.

The answers so far are in the panel's argument, `who/level/answer/answer`, so a level gained starts the next afresh.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from zorome.core.offers import Link, Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, COMMA, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.growth import LevelUp, unlearned
from zorome.games.fantasy.model import describe, names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import HIGHEST, Pack
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.builder import point_buys
from zorome.games.fantasy.screens.parts import controlled

MOST_SPELL_SETS = 100


@dataclass(slots=True)
class _Gain:
    label: Text
    hint: Text
    fields: dict[str, Any]


@dataclass(slots=True)
class Growth:
    id: str
    name: Text
    level: int  # the one to reach
    experience: int
    cost: int
    gains: Sequence[Text]
    answered: bool
    question: Text = BLANK
    answers: Sequence[Link] = ()
    confirm: Offer | None = None


def _trainings(pack: Pack, fighter: Fighter, plan: LevelUp) -> Iterator[_Gain]:
    """F13."""
    for key, name in names.SPECIALTIES.items():
        if key in fighter.enhanced:
            continue
        if key in fighter.specialties:
            hint = Text("Its bonus becomes +{n}, your whole level", "ボーナスがレベルと同じ+{n}になる")
            enhance = Text("Enhance {name}", "{name}を強化").format(name=name)
            yield _Gain(
                enhance, hint.format(n=_grown(pack, fighter, plan, specialty=key).bonus(key)), {"specialty": key}
            )
            continue
        learn, spells = Text("Learn {name}", "{name}を習得"), unlearned(pack, fighter.spells, key)
        for first in spells:
            spell = pack.spells[first]
            both = Text("{school}: {spell}", "{school}（{spell}）").format(school=name, spell=spell.name)
            yield _Gain(learn.format(name=both), describe.spell(spell), {"specialty": key, "first_spell": first})
        if not spells:
            yield _Gain(learn.format(name=name), names.SPECIALTY_USES[key], {"specialty": key})


def _growths(pack: Pack, fighter: Fighter, plan: LevelUp) -> Iterator[_Gain]:
    """F12."""
    for key, score in fighter.abilities.items():
        then = _grown(pack, fighter, plan, ability=key).abilities[key]
        label = Text.same("{name} {now} → {then}").format(name=names.ABILITIES[key], now=score, then=then)
        yield _Gain(label, point_buys(key, score), {"ability": key})
    if learnable := plan.learnable(pack, fighter):
        for keys in islice(product(*learnable), MOST_SPELL_SETS):
            spells = [pack.spells[key] for key in keys]
            label = Text("Learn {name}", "{name}を習得").format(name=Text(" and ", "と").join(s.name for s in spells))
            yield _Gain(label, Text.same(" / ").join(map(describe.spell, spells)), {"spells": list(keys)})


def _grown(pack: Pack, fighter: Fighter, plan: LevelUp, **more: Any) -> Fighter:
    grown = fighter.model_copy(deep=True)
    plan.model_copy(update=more).grow(pack, grown)
    return grown


def _bonuses(fighter: Fighter, grown: Fighter) -> list[Text]:
    bonus = Text.same("{name} +{now} → +{then}")
    better = [
        bonus.format(name=names.SPECIALTIES[key], now=fighter.bonus(key), then=grown.bonus(key))
        for key in grown.specialties
        if grown.bonus(key) > fighter.bonus(key)
    ]
    return [COMMA.join(better)] if better else []


def level(context: ViewContext[State]) -> Growth:
    state, fighter = context.state, controlled(context)
    reached = min(fighter.level + 1, HIGHEST)
    path = f"{fighter.id}/{reached}"
    given = context.arg.split("/")[2:] if context.arg.startswith(f"{path}/") else []
    plan, chosen = LevelUp(who=fighter.id, level=reached), list[Text]()
    page = Growth(fighter.id, fighter.label, reached, fighter.experience, rules.level_cost(reached), (), bool(given))
    questions = [
        (rules.trains_at, _trainings, Text("Learn a specialty, or enhance one", "特技をひとつ習得するか、強化します")),
        (rules.grows_at, _growths, Text("Choose how to grow", "成長のしかたを選びます")),
    ]
    for comes_at, list_gains, question in questions:
        choices = {str(place): gain for place, gain in enumerate(list_gains(state.pack, fighter, plan))}
        if not (comes_at(reached) and choices):
            continue
        answer = given.pop(0) if given else ""
        if answer not in choices:
            page.question = question
            page.answers = [Link(gain.label, "level", f"{path}/{key}", gain.hint) for key, gain in choices.items()]
            break
        plan, path = plan.model_copy(update=choices[answer].fields), f"{path}/{answer}"
        chosen.append(choices[answer].label)
    else:
        page.confirm = offer(state, context.viewer, plan, Text("Become level {n}", "レベル{n}になる").format(n=reached))
    page.gains = [*_bonuses(fighter, _grown(state.pack, fighter, plan)), *chosen]
    return page
