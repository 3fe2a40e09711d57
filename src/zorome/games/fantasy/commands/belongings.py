"""Using, equipping, giving, buying and selling."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from zorome.core.model import Id
from zorome.core.packs import look_up
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, COMMA, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands import wounds
from zorome.games.fantasy.commands.base import Action, ByFighter, if_absent, if_dead
from zorome.games.fantasy.commands.magic import if_no_relief
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.holders import Holder
from zorome.games.fantasy.model.outfits import worth_equipping
from zorome.games.fantasy.model.pack import MOST_EQUIPPED, MOST_OF_AN_ITEM, Gold, Goods
from zorome.games.fantasy.model.state import State
from zorome.kit.commands import about, announce, confide, if_fighting
from zorome.kit.foes import step_out

Quantity = Annotated[int, Field(ge=1, le=MOST_OF_AN_ITEM)]


def if_lacking(state: State, fighter: Fighter, key: str, count: int = 1) -> Iterator[Objection]:
    name = names.counted(look_up(state.pack.goods, key).name, count)
    if fighter.items.get(key, 0) < count:
        reason = Text("{who} is not carrying that: {item}.", "{who}の持ち物に{item}がありません。")
        yield Objection(f"not_carried/{fighter.id}", reason.format(who=fighter.label, item=name), "F9")


def if_too_poor(fighter: Fighter, copper: int) -> Iterator[Objection]:
    if fighter.copper < copper:
        reason = Text("{short} short.", "{short}足りません。")
        yield Objection(f"too_poor/{fighter.id}", reason.format(short=names.money(copper - fighter.copper)), "F10")


def _if_too_far(state: State, fighter: Fighter, other: Fighter) -> Iterator[Objection]:
    if state.running and not rules.within_arms_reach(fighter.row, other.row):
        reason = Text(
            "{who} is too far away: only the same row or the next is in reach.",
            "{who}には届きません。渡せるのは、同じか隣のポジションまでです。",
        )
        yield about("too_far", other, reason, "F42")


class UseItem(Action):
    """F40, F42: drink a potion, or give one to `target`. An item with no effect is simply used up."""

    type: Literal["use_item"] = "use_item"
    item: Id
    target: Id = ""

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        item, target = look_up(state.pack.items, self.item), state.actor(self.target or self.who, viewer)
        yield from if_lacking(state, fighter, self.item)
        yield from if_no_relief(state, fighter, [target], item.effect)
        yield from _if_too_far(state, fighter, target)

    def do(self, play: Play[State], fighter: Fighter) -> None:
        item, target = play.state.pack.items[self.item], play.state.actor(self.target or self.who)
        step_out(play, [target])
        fighter.carry(self.item, -1)
        wounds.relieve(play.state, target, item.effect)
        used = Text("{who} uses one {item}.", "{who}は{item}を使いました。")
        if target is not fighter:
            used = Text("{who} treats {whom} with one {item}.", "{who}は{whom}に{item}を使いました。")
        upshot = {
            "heal": Text(" {whom} is now {state}.", "{whom}は{state}まで回復しました。"),
            "cure_poison": Text(" The poison is gone.", "毒が消えました。"),
        }
        headline = BLANK.join([used, upshot.get(item.effect, "")])
        state = names.WOUND_PHRASES[target.wound]
        announce(play, fighter, headline, "F40", "F42", item=item.name, whom=target.label, state=state)


def _leave_packed(state: State, fighter: Fighter, key: str) -> None:
    """So that it is not offered again as a find."""
    if state.pack.goods[key].bonuses and key not in fighter.put_away:
        fighter.put_away.append(key)


def _equip(state: State, fighter: Fighter, key: str) -> list[str]:
    """Returns what had to be put away to make room."""
    stowed = [other for other in fighter.equipped if state.pack.clash(key, other)]
    for other in stowed:
        fighter.carry(other)
        _leave_packed(state, fighter, other)
    fighter.carry(key, -1)
    fighter.equipped = [*(other for other in fighter.equipped if other not in stowed), key]
    return stowed


class Equip(Action):
    """F32: take something in hand or put it on, putting away whatever is in its way."""

    type: Literal["equip"] = "equip"
    item: Id

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        pack, name = state.pack, look_up(state.pack.goods, self.item).name
        if not pack.slot(self.item):
            raise Refused(Text("{name} cannot be equipped.", "{name}は装備できません。").format(name=name))
        if len(fighter.with_equipped(pack, self.item).equipped) > MOST_EQUIPPED:
            full = Text("Nobody can equip more than {n} things.", "装備できるのは{n}個までです。")
            raise Refused(full.format(n=MOST_EQUIPPED))
        yield from if_lacking(state, fighter, self.item)
        if self.item in pack.shields and fighter.weapon(pack).two_hands:
            reason = Text(
                "A bow or two-handed weapon leaves no hand for a shield.", "弓や両手用の武器と盾は併用できません。"
            )
            yield Objection(f"no_hand_for_shield/{fighter.id}", reason, "F31", "F32")
        if self.item in pack.armour and state.running:
            yield from if_fighting(state, "F27")

    def do(self, play: Play[State], fighter: Fighter) -> None:
        goods = play.state.pack.goods
        stowed = COMMA.join(goods[key].name for key in _equip(play.state, fighter, self.item))
        headline = Text("{who} equips: {item}.", "{who}は{item}を装備しました。")
        if stowed:
            headline = Text("{who} swaps {stowed} for {item}.", "{who}は{stowed}をしまい、{item}を装備しました。")
        why = "F50" if goods[self.item].bonuses else "F32"
        confide(play, fighter, headline, why, item=goods[self.item].name, stowed=stowed)


class Stow(Action):
    """Take something off, or leave in the backpack a find that was offered."""

    type: Literal["stow"] = "stow"
    by_the_dead: ClassVar[bool] = True
    item: Id

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        is_a_find = state.fight is None and self.item in worth_equipping(state.pack, fighter)
        if self.item not in fighter.equipped and not is_a_find:
            raise Refused(Text("That is not equipped.", "それは装備していません。"))
        if self.item in state.pack.armour and state.running:
            yield from if_fighting(state, "F27")

    def do(self, play: Play[State], fighter: Fighter) -> None:
        headline = Text("{who} leaves in the backpack: {item}.", "{who}は{item}をしまっておきました。")
        if self.item in fighter.equipped:
            fighter.equipped.remove(self.item)
            fighter.carry(self.item)
            headline = Text("{who} puts away: {item}.", "{who}は{item}を外しました。")
        _leave_packed(play.state, fighter, self.item)
        confide(play, fighter, headline, "F32", item=play.state.pack.goods[self.item].name)


def lot_of(item: str, count: int, gold: float) -> Holder:
    return Holder(items={item: count} if item else {}, copper=names.in_copper(gold))


class Give(Action):
    """Hand a companion some of an item, some gold, or both."""

    type: Literal["give"] = "give"
    by_the_dead: ClassVar[bool] = True
    to: Id
    item: Id = ""
    count: Quantity = 1
    gold: Gold = 0

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        other = state.actor(self.to, viewer)
        if other is fighter or not (self.item or names.in_copper(self.gold)):
            raise Refused(
                Text("Choose something to give, and someone else to get it.", "渡すものと相手を選んでください。")
            )
        if self.item:
            yield from if_lacking(state, fighter, self.item, self.count)
        yield from if_too_poor(fighter, names.in_copper(self.gold))
        yield from if_absent(state, other)
        yield from _if_too_far(state, fighter, other)

    def do(self, play: Play[State], fighter: Fighter) -> None:
        other, lot = play.state.actor(self.to), lot_of(self.item, self.count, self.gold)
        step_out(play, [other])
        fighter.hand(other, lot)
        headline = Text("{who} gives {whom}: {gifts}.", "{who}は{whom}に{gifts}を渡しました。")
        announce(play, fighter, headline, "F42", whom=other.label, gifts=COMMA.join(lot.listed(play.state.pack)))
        play.alert(other.id)


def resale(goods: Goods) -> int:
    """A shop buys at half its price, in copper."""
    return goods.copper // 2


def _not_sold() -> Objection:
    return Objection("not_sold", Text("No shop deals in that.", "店では扱っていません。"), "F10")


class _Trade(ByFighter):
    item: Id
    count: Quantity = 1

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        goods = look_up(state.pack.goods, self.item)
        yield from if_dead(fighter)
        yield from if_fighting(state, "F27")
        if not goods.copper:
            yield _not_sold()

    def settle(self, play: Play[State], fighter: Fighter, headline: Text, copper: int) -> None:
        fighter.earn(copper)
        item = names.counted(play.state.pack.goods[self.item].name, self.count)
        sums = {"price": names.money(abs(copper)), "left": names.money(fighter.copper)}
        confide(play, fighter, headline, "F10", item=item, **sums)


class Buy(_Trade):
    """Armour or a shield is put on at once, if nothing is in its way."""

    type: Literal["buy"] = "buy"

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        yield from super().stands_in_the_way(state, viewer, fighter)
        if state.pack.goods[self.item].unlisted:
            yield _not_sold()
        yield from if_too_poor(fighter, state.pack.goods[self.item].copper * self.count)

    def do(self, play: Play[State], fighter: Fighter) -> None:
        pack = play.state.pack
        fighter.carry(self.item, self.count)
        headline = Text(
            "{who} buys {item} for {price}, and has {left} left.", "{who}は{item}を{price}で購入。残りは{left}です。"
        )
        self.settle(play, fighter, headline, -pack.goods[self.item].copper * self.count)
        protects = self.item in pack.armour or self.item in pack.shields
        if (
            protects
            and len(fighter.equipped) < MOST_EQUIPPED
            and not any(pack.clash(self.item, other) for other in fighter.equipped)
        ):
            Equip(who=self.who, item=self.item).do(play, fighter)


class Sell(_Trade):
    type: Literal["sell"] = "sell"

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        yield from super().stands_in_the_way(state, viewer, fighter)
        yield from if_lacking(state, fighter, self.item, self.count)

    def do(self, play: Play[State], fighter: Fighter) -> None:
        fighter.carry(self.item, -self.count)
        headline = Text(
            "{who} sells {item} for {price}, and now has {left}.", "{who}は{item}を{price}で売却。所持金は{left}です。"
        )
        self.settle(play, fighter, headline, resale(play.state.pack.goods[self.item]) * self.count)
