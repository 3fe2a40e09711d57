"""A fighter at a glance, and its wounds."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.faces import Face
from zorome.core.lines import Badge, Tone
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text
from zorome.games.kult import rules
from zorome.games.kult.model import names
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.state import State


@dataclass(slots=True)
class Token:
    """What anyone who can see a fighter knows of it."""

    id: str
    name: Text
    role: Text
    face: Face
    is_foe: bool
    player: str
    hidden: bool
    out: bool
    badges: Sequence[Badge]


def _badges(state: State, fighter: Fighter) -> list[Badge]:
    if fighter.dead:
        return [Badge(names.CONDITIONS["dead"], "dead")]
    badges = []
    if fighter.wounds.fatal:
        badges.append(Badge(names.DYING if fighter.dying else names.CONDITIONS["steadied"], "fatal"))
    elif fighter.fainted:
        badges.append(Badge(names.CONDITIONS["fainted"], "fatal"))
    if fighter.shaken:
        badges.append(Badge(names.CONDITIONS["shaken"], "magic"))
    if state.has_fled(fighter):
        badges.append(Badge(names.FLED))
    for grade in (rules.SERIOUS, rules.LIGHT, rules.SCRATCH):
        if count := fighter.wounds[grade - 1]:
            name = names.WOUND_SHORT[grade]
            words = Text("{name} ×{n}", "{name}×{n}").format(name=name, n=count) if count > 1 else name
            badges.append(Badge(words, names.WOUND_TONES[grade]))
    return badges


def token(state: State, viewer: Viewer, fighter: Fighter) -> Token:
    return Token(
        fighter.id,
        fighter.label,
        BLANK if fighter.is_foe else fighter.archetype_name(state.pack),
        state.face(fighter),
        fighter.is_foe,
        state.player_of(viewer, fighter.id),
        fighter.hidden,
        fighter.down or state.has_fled(fighter),
        _badges(state, fighter),
    )


@dataclass(slots=True)
class Track:
    """K22: one grade of wounds, and how many of them carry."""

    name: Text
    tone: Tone
    count: int
    carry: int
    warning: Text


def tracks(state: State, fighter: Fighter) -> list[Track]:
    carry, rows = fighter.carry(state.pack), []
    for grade in (rules.SCRATCH, rules.LIGHT, rules.SERIOUS):
        becomes = rules.take_wound(fighter.wounds, grade, carry).grade
        warning = Text("one more makes {wound}", "あと1つで{wound}").format(wound=names.WOUND_PHRASES[becomes])
        name, tone = names.WOUND_SHORT[grade], names.WOUND_TONES[grade]
        rows.append(
            Track(name, tone, fighter.wounds[grade - 1], carry[grade - 1], warning if becomes > grade else BLANK)
        )
    if fatal := fighter.wounds.fatal:
        warning = BLANK if rules.is_killed(fatal) else Text("one more kills", "あと1つで死亡")
        rows.append(Track(names.WOUND_SHORT[rules.FATAL], "fatal", fatal, rules.FATAL_TO_KILL, warning))
    return rows
