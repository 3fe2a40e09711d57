"""The shop, and giving to a companion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from zorome.core.lines import Origin
from zorome.core.offers import Offer
from zorome.core.packs import on_offer
from zorome.core.panels import ViewContext
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.belongings import Buy, Sell, resale
from zorome.games.fantasy.commands.magic import friends_of
from zorome.games.fantasy.model import describe, names
from zorome.games.fantasy.model.pack import Goods
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.choices import Choices
from zorome.games.fantasy.screens.parts import Menu, controlled, origin_for


@dataclass(slots=True)
class Ware:
    id: str
    name: Text
    about: Text
    owned: int
    origin: Origin | None
    trade: Offer  # its label is the price


@dataclass(slots=True)
class ShopSection:
    title: Text
    wares: Sequence[Ware]


@dataclass(slots=True)
class Shop:
    name: Text
    coins: tuple[int, int, int]
    sections: Sequence[ShopSection]
    closed: bool


def shop(context: ViewContext[State]) -> Shop:
    fighter, pack = controlled(context), context.state.pack
    choices = Choices(context.state, context.viewer, fighter)

    def ware(key: str, trade: Buy | Sell, copper: int) -> Ware:
        goods, owned = pack.goods[key], fighter.items.get(key, 0) + fighter.equipped.count(key)
        origin = origin_for(context.viewer, goods.origin)
        return Ware(key, goods.name, describe.goods(goods), owned, origin, choices.offer(trade, names.money(copper)))

    def for_sale(section: Mapping[str, Goods]) -> list[Ware]:
        return [
            ware(key, Buy(who=fighter.id, item=key), goods.copper)
            for key, goods in on_offer(section).items()
            if goods.copper
        ]

    sellable = [key for key in fighter.items if pack.goods[key].copper]
    sections = [
        ShopSection(Text("Items", "道具"), for_sale(pack.items)),
        ShopSection(Text("Weapons", "武器"), for_sale(pack.weapons)),
        ShopSection(Text("Armour", "防具"), for_sale({**pack.armour, **pack.shields})),
        ShopSection(
            Text("Sell", "売る"), [ware(k, Sell(who=fighter.id, item=k), resale(pack.goods[k])) for k in sellable]
        ),
    ]
    return Shop(fighter.label, rules.coins(fighter.copper), sections, closed=context.state.fight is not None)


@dataclass(slots=True)
class Gift:
    id: str
    companions: Menu
    carried: Menu
    purse: Text
    takes_an_action: bool


def give(context: ViewContext[State]) -> Gift:
    state, fighter = context.state, controlled(context)
    return Gift(
        fighter.id,
        [(one.id, one.label) for one in friends_of(state, fighter) if one is not fighter],
        [(key, names.counted(state.pack.goods[key].name, count)) for key, count in fighter.items.items()],
        names.money(fighter.copper),
        takes_an_action=state.running is not None,
    )
