"""A Kult table's state."""

from pathlib import Path
from typing import ClassVar, NamedTuple

from pydantic import Field

from zorome.core.figure_faces import BundledFaces
from zorome.core.model import Model
from zorome.core.text import Text
from zorome.games.kult import rules
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.names import Side
from zorome.games.kult.model.pack import KultPack
from zorome.games.kult.model.questions import LevelQuestion
from zorome.kit.state import BaseFight, PartyState, Wording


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


class Fight(BaseFight):
    round: int = 0
    step: int = 0
    order: list[Place] = Field(default_factory=list)
    granted: str = ""  # who the GM has given an action to, ahead of everyone and for free
    blows: list[Blow] = Field(default_factory=list)
    begun: dict[str, Undertaking] = Field(default_factory=dict)
    melees: list[list[str]] = Field(default_factory=list)  # pairs that have come to blows
    fled: list[str] = Field(default_factory=list)

    def has_left(self, who: str) -> bool:
        return who in self.fled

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


class Shock(Model):
    """K33: a failed terror check that waits for the GM's word."""

    who: str
    question: LevelQuestion
    bad: bool


class Wish(Model):
    """K35: a change of a trait that waits for the GM's leave."""

    side: Side
    key: str


class State(PartyState[KultPack, Fighter, LevelQuestion, Fight]):
    bundled_faces: ClassVar[BundledFaces] = BundledFaces(Path(__file__).parents[1] / "data" / "faces.toml")
    wording: ClassVar[Wording] = Wording(
        roll=Text("Roll the die", "ダイスを振る"),
        newcomer=Text("Who are you?", "あなたは誰ですか？"),
        spared=Text("Down, but steadied", "倒れたまま容体安定"),
        fight_begins=Text("A fight begins.", "戦闘開始。"),
        character_rules=("K6",),
        foe_rules=(),
        fight_rules=("K15", "K17"),
        ending_rules=("K28",),
        death_rules=("K28",),
    )

    faints: list[str] = Field(default_factory=list)  # who must still roll to stay conscious
    shocks: dict[str, Shock] = Field(default_factory=dict)  # oldest first
    wishes: dict[str, Wish] = Field(default_factory=dict)  # by character

    shock: bool = False
    waive_lists: bool = False
    serious_wound_costs_action: bool = False
    foes_defend_themselves: bool = False

    def is_down(self, actor: Fighter) -> bool:
        return actor.down

    def unseen(self, actor: Fighter) -> bool:
        """Foes that are being prepared are as hidden as those that lie in wait."""
        return actor.is_foe and (actor.hidden or self.fight is None)

    def excuse(self, actor: Fighter) -> None:
        super().excuse(actor)
        self.faints = [other for other in self.faints if other != actor.id]
        if actor.dead:
            self._ask_no_more_about(actor)

    def set_aside(self, actor: Fighter) -> None:
        super().set_aside(actor)
        self._ask_no_more_about(actor)

    def _ask_no_more_about(self, actor: Fighter) -> None:
        self.shocks = {key: shock for key, shock in self.shocks.items() if shock.who != actor.id}
        self.wishes.pop(actor.id, None)

    @property
    def has_gm(self) -> bool:
        return any(member.role == "gm" for member in self.seats.values())

    def new_fight(self, fight_id: str) -> Fight:
        return Fight(id=fight_id)

    def drop_out(self, who: str) -> None:
        """Take away the rest of a fighter's round."""
        if fight := self.fight:
            if place := fight.place(who):
                place.left = [0] * rules.PHASES
            fight.begun.pop(who, None)
            if fight.granted == who:
                fight.granted = ""

    def lay_low(self, fighter: Fighter) -> None:
        """K28: whoever goes down neither acts nor rolls."""
        self.drop_out(fighter.id)
        self.excuse(fighter)
        fighter.aid_failed = []

    def leave_fight(self, actor: Fighter) -> None:
        self.drop_out(actor.id)
        if fight := self.fight:
            fight.order = [place for place in fight.order if place.who != actor.id]
            fight.blows = [blow for blow in fight.blows if actor.id not in (blow.attacker, blow.target)]

    def has_fled(self, fighter: Fighter) -> bool:
        return self.fight is not None and fighter.id in self.fight.fled

    def stands(self, fighter: Fighter) -> bool:
        return not (fighter.down or fighter.hidden or self.has_fled(fighter))

    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.actors.values() if self.stands(fighter)]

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

    def _fight_awaits(self) -> list[str]:
        if self.fight is None:
            return []
        if self.fight.blows:
            return [self.fight.blows[0].target]
        turn = self.fight.turn()
        return [turn.who] if turn else []

    def awaited(self) -> list[str]:
        return list(dict.fromkeys([*self._fight_awaits(), *self.to_roll()]))

    def rolls_asked(self, figure_id: str) -> list[str]:
        fight, checks = self.fight, super().rolls_asked(figure_id)
        defends = fight and fight.blows and fight.blows[0].target == figure_id
        return [f"defence/{fight.step}", *checks] if fight and defends else checks

    def is_interrupted(self) -> bool:
        return bool(self.fight and self.fight.blows) or super().is_interrupted()

    def moment(self) -> str:
        return f"{self.fight.round}.{self.fight.step}.{''.join(self._fight_awaits())}" if self.fight else ""
