"""A Kult table's state."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic import Field

from zorome.core.model import Model
from zorome.core.play import Secrecy
from zorome.core.seats import Viewer
from zorome.core.state import Figure, GameState, nobody
from zorome.core.text import BLANK, Text
from zorome.games.kult import rules
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.pack import KultPack


class Place(Model):
    """A fighter's row in the round. Each list has a number for each phase."""

    who: str
    initiative: int
    rank: int
    plan: list[int]
    left: list[int]  # always 0 for a turn that has gone by
    acted: list[int] = Field(default_factory=lambda: [0] * rules.PHASES)  # spent on deeds, rather than on defence

    def has_extra(self, phase: int) -> bool:
        """K17: an action beyond the third is still to come in this phase."""
        return self.plan[phase] > 1 and self.left[phase] > 0


class Blow(Model):
    """A hit that waits for the defender's answer."""

    attacker: str
    attacker_name: Text
    secret: bool  # the attacker is a foe, whose numbers players may not know
    target: str
    weapon: str
    effect: int
    phase: int


class Undertaking(Model):
    """A deed of several actions that has been begun."""

    deed: str
    spent: int


class Fight(Model):
    round: int = 0
    step: int = 0
    order: list[Place] = Field(default_factory=list)
    granted: str = ""  # who the GM has given an action to, ahead of everyone and for free
    blows: list[Blow] = Field(default_factory=list)
    begun: dict[str, Undertaking] = Field(default_factory=dict)
    melees: list[list[str]] = Field(default_factory=list)  # pairs that have come to blows
    fled: list[str] = Field(default_factory=list)

    def place(self, who: str) -> Place | None:
        return next((place for place in self.order if place.who == who), None)

    def next_in_order(self) -> "Turn | None":
        for phase in range(rules.PHASES):
            for place in self.order:
                if place.left[phase]:
                    return Turn(place.who, phase)
        return None

    def turn(self) -> "Turn | None":
        """K17: whose action it is. While a blow waits for its answer, it is still the attacker's."""
        if self.blows:
            return Turn(self.blows[0].attacker, self.blows[0].phase)
        turn = self.next_in_order()
        return Turn(self.granted, turn.phase if turn else rules.PHASES - 1) if self.granted else turn

    def has_passed(self, who: str, phase: int) -> bool:
        """Whether this fighter's turn in that phase has gone by."""
        turn = self.next_in_order()
        order = [place.who for place in self.order]
        return turn is None or (phase, order.index(who)) < (turn.phase, order.index(turn.who))


class Turn(NamedTuple):
    who: str
    phase: int


class Request(Model):
    """A check that the GM has asked of one character."""

    id: str
    who: str
    of: str
    modifier: int = 0
    reason: Text = BLANK
    terror: bool = False
    secrecy: Secrecy = "open"


class State(GameState[KultPack]):
    fighters: list[Fighter] = Field(default_factory=list)
    removed: list[Fighter] = Field(default_factory=list)  # characters that can be brought back
    fight: Fight | None = None
    requests: list[Request] = Field(default_factory=list)
    faints: list[str] = Field(default_factory=list)  # who must still roll to stay conscious
    deaths: list[str] = Field(default_factory=list)  # characters whose death waits to be confirmed

    waive_lists: bool = False
    serious_wound_costs_action: bool = False
    foes_defend_themselves: bool = False

    @property
    def characters(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if not fighter.is_foe]

    @property
    def foes(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.is_foe]

    def unseen(self, fighter: Fighter) -> bool:
        """Foes that are being prepared are as hidden as those that lie in wait."""
        return fighter.is_foe and (fighter.hidden or self.fight is None)

    def actor(self, who: str, viewer: Viewer | None = None) -> Fighter:
        for fighter in self.fighters:
            if fighter.id == who and (viewer is None or viewer.is_gm or not self.unseen(fighter)):
                return fighter
        raise nobody()

    def has_fled(self, fighter: Fighter) -> bool:
        return self.fight is not None and fighter.id in self.fight.fled

    def stands(self, fighter: Fighter) -> bool:
        return not (fighter.down or fighter.hidden or self.has_fled(fighter))

    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if self.stands(fighter)]

    def enemies(self, of: Fighter) -> list[Fighter]:
        return [fighter for fighter in self.standing() if fighter.is_foe != of.is_foe]

    def in_melee(self, fighter: Fighter) -> bool:
        """K28: it has come to blows with someone who still stands."""
        pairs = self.fight.melees if self.fight else []
        return any(sorted((fighter.id, other.id)) in pairs for other in self.standing())

    def actions(self, fighter: Fighter) -> int:
        return fighter.actions(self.pack, self.serious_wound_costs_action)

    def defends_itself(self, fighter: Fighter) -> bool:
        by_option = fighter.is_foe and self.foes_defend_themselves
        return fighter.defends_itself or by_option or self.is_automatic(fighter.id)

    def figures(self) -> Iterable[Figure]:
        return [Figure(each.id, each.label, each.is_foe, self.unseen(each), each.dead) for each in self.fighters]

    def _fight_awaits(self) -> list[str]:
        if self.fight is None:
            return []
        if self.fight.blows:
            return [self.fight.blows[0].target]
        turn = self.fight.turn()
        return [turn.who] if turn else []

    def awaited(self) -> list[str]:
        return list(dict.fromkeys([*self._fight_awaits(), *(request.who for request in self.requests)]))

    def moment(self) -> str:
        return f"{self.fight.round}.{self.fight.step}.{''.join(self._fight_awaits())}" if self.fight else ""
