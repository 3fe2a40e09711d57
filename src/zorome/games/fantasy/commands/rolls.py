"""Rolling the dice of a check, an attack or a spell."""

from zorome.core.dice import Purpose
from zorome.core.play import Play
from zorome.core.text import BLANK, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names, roll_terms
from zorome.games.fantasy.model.events import Checked
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.roll_lines import Result, Roll, Someone
from zorome.games.fantasy.model.roll_terms import RollTerms
from zorome.games.fantasy.model.state import State


def roll(play: Play[State], fighter: Fighter, attempt: RollTerms, purpose: Purpose) -> Roll:
    first, second = play.roll(2, 6, fighter.id, purpose)
    return Roll(Someone.of(fighter), (first, second), attempt.modified(play.modifier(fighter.id)))


def check(
    play: Play[State],
    fighter: Fighter,
    ability: names.Ability,
    specialty: names.Specialty | None = None,
    tn: int = rules.USUAL_TN,
    reason: Text = BLANK,
    rule: str = "F14",
) -> Result:
    """F14 to F18."""
    if fighter.hidden:
        play.secrecy = "blind"
    label = Text("{ability} check", "{ability}判定").format(ability=names.ABILITIES[ability])
    thrown = roll(
        play, fighter, roll_terms.check(play.state.pack, fighter, ability, specialty), Purpose("check", label)
    )
    result = thrown.against(tn)
    play.tell(Checked(throw=thrown, ability=ability, tn=tn, result=result, reason=reason, rules=(rule,)))
    return result
