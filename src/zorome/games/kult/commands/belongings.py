"""What a fighter holds, wears and carries."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from zorome.core.model import Id
from zorome.core.packs import look_up
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.kult.commands.base import out_of_turn, spend_action, unable
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.pack import MOST_GEAR, UNARMED
from zorome.games.kult.model.state import State
from zorome.kit.commands import ByActor, announce


def _lacks(fighter: Fighter, state: State, gear: str) -> Iterable[Objection]:
    if gear not in (*fighter.carried, fighter.weapon, fighter.armour, UNARMED, ""):
        missing = Text("{who} is not carrying that: {gear}.", "{who}は{gear}を持っていません。")
        yield Objection(f"not_carried/{fighter.id}", missing.format(who=fighter.label, gear=state.pack.gear(gear).name))


def _if_down(fighter: Fighter, viewer: Viewer) -> Iterable[Objection]:
    return () if viewer.is_gm else unable(fighter)


def _swap(fighter: Fighter, old: str, new: str) -> None:
    if old not in (UNARMED, ""):
        fighter.carried.append(old)
    if new in fighter.carried:
        fighter.carried.remove(new)


class Draw(ByActor[State]):
    """K18: draw or change a weapon, which in a fight takes an action."""

    type: Literal["draw"] = "draw"
    on_turn: ClassVar[bool] = True
    weapon: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        fighter = state.actor(self.who, viewer)
        look_up(state.pack.weapons, self.weapon)
        yield from _lacks(fighter, state, self.weapon)
        yield from out_of_turn(state, fighter) if state.fight else _if_down(fighter, viewer)

    def run(self, play: Play[State]) -> None:
        state, fighter = play.state, play.state.actor(self.who)
        headline = Text("{who} reaches for a weapon: {weapon}", "{who}は{weapon}に手を伸ばしました。")
        if state.fight is None or spend_action(play, fighter, f"draw:{self.weapon}", state.pack.tables.draw_actions):
            _swap(fighter, fighter.weapon, self.weapon)
            fighter.weapon = self.weapon
            headline = Text("{who} takes up a weapon: {weapon}", "{who}は{weapon}を構えました。")
            if self.weapon == UNARMED:
                headline = Text("{who} is now empty-handed.", "{who}は武器をしまいました。")
        announce(play, fighter, headline, "K18", weapon=state.pack.weapons[self.weapon].name)


def _in_a_fight(state: State, viewer: Viewer) -> Iterable[Objection]:
    if state.fight and not viewer.is_gm:
        yield Objection(
            "fighting", Text("There is no time for that in a fight.", "戦闘中にそんな余裕はありません。"), "K18"
        )


def _note_gear(play: Play[State], fighter: Fighter, headline: Text, gear: str) -> None:
    name, secret_of = play.state.pack.gear(gear).name, fighter.id if fighter.is_foe else ""
    play.note(headline, secret_of=secret_of, gm_only=play.state.unseen(fighter), who=fighter.label, gear=name)


class Wear(ByActor[State]):
    """K27: one armour, or with "" none."""

    type: Literal["wear"] = "wear"
    armour: Id = ""

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        fighter = state.actor(self.who, viewer)
        if self.armour:
            look_up(state.pack.armour, self.armour)
        elif not fighter.armour:
            raise Refused(Text("There is no armour to take off.", "脱ぐ防具がありません。"))
        yield from _lacks(fighter, state, self.armour)
        yield from _if_down(fighter, viewer)
        yield from _in_a_fight(state, viewer)

    def run(self, play: Play[State]) -> None:
        fighter = play.state.actor(self.who)
        on, off = (
            Text("{who} puts on: {gear}", "{who}は{gear}を身につけました。"),
            Text("{who} takes off: {gear}", "{who}は{gear}を脱ぎました。"),
        )
        _note_gear(play, fighter, on if self.armour else off, self.armour or fighter.armour)
        _swap(fighter, fighter.armour, self.armour)
        fighter.armour = self.armour


class Gain(ByActor[State]):
    type: Literal["gain"] = "gain"
    gear: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        fighter, gear = state.actor(self.who, viewer), state.pack.gear(self.gear)
        if self.gear == UNARMED or ((gear.unlisted or getattr(gear, "natural", False)) and not viewer.is_gm):
            raise Refused(Text("That is not something to carry.", "それは持ち運べるものではありません。"))
        # Two places are kept for putting away the weapon and the armour.
        if len(fighter.carried) >= MOST_GEAR - 2:
            raise Refused(Text("Nobody can carry any more than that.", "これ以上は持てません。"))
        return _in_a_fight(state, viewer)

    def run(self, play: Play[State]) -> None:
        fighter = play.state.actor(self.who)
        fighter.carried.append(self.gear)
        _note_gear(play, fighter, Text("{who} now has: {gear}", "{who}は{gear}を手に入れました。"), self.gear)
        play.alert(fighter.id)
        if not play.state.owns(play.viewer, self.who):
            play.remember("treasure")


class Discard(ByActor[State]):
    type: Literal["discard"] = "discard"
    gear: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if self.gear not in state.actor(self.who, viewer).carried:
            raise Refused(Text("That is not among what is carried.", "それは所持品にありません。"))
        return ()

    def run(self, play: Play[State]) -> None:
        fighter = play.state.actor(self.who)
        fighter.carried.remove(self.gear)
        _note_gear(play, fighter, Text("{who} no longer has: {gear}", "{who}は{gear}を手放しました。"), self.gear)
