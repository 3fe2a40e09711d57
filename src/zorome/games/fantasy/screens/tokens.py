"""A fighter at a glance."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from zorome.core.faces import Face
from zorome.core.lines import Badge, Tone
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.parts import sees_numbers


@dataclass(slots=True)
class Token:
    """What anyone who can see a fighter knows of it."""

    id: str
    name: Text
    is_foe: bool
    face: Face
    wound: int
    tone: Tone
    marks: Sequence[Badge]
    hidden: bool
    player: str
    out: bool


def _marks(state: State, viewer: Viewer, fighter: Fighter) -> Iterable[Badge]:
    if fighter.at_deaths_door:
        yield Badge(Text("At death’s door", "生死の境"), "fatal")
    elif fighter.wound:
        yield Badge(names.WOUND_NAMES[fighter.wound], names.WOUND_TONES[fighter.wound])
    if fighter.poisoned:
        yield Badge(names.POISONED, "bad")
    if fighter.magic and sees_numbers(state, viewer, fighter):
        yield Badge(names.MAGIC_NAMES[fighter.magic], "magic")
    if state.fight and fighter.id in state.fight.left:
        yield Badge(names.EXITS[state.fight.left[fighter.id]])
    elif state.fight and fighter.id in state.fight.late:
        yield Badge(Text("From next turn", "次のターンから"))
    if fighter.hidden:
        yield Badge(Text("Hidden", "潜伏中"))


def token(state: State, viewer: Viewer, fighter: Fighter) -> Token:
    out = not (state.stands(fighter) or fighter.hidden) if state.fight else fighter.wound == rules.DEAD
    return Token(
        fighter.id,
        fighter.label,
        fighter.is_foe,
        state.face(fighter),
        fighter.wound,
        names.WOUND_TONES[fighter.wound],
        list(_marks(state, viewer, fighter)),
        fighter.hidden,
        player=state.player_of(viewer, fighter.id),
        out=out and not fighter.at_deaths_door,
    )
