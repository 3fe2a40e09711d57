"""Coins and things, whether they are one fighter's or the whole party's."""

from pydantic import Field

from zorome.core.model import Model
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.pack import MOST_GOLD, MOST_OF_AN_ITEM, Pack

MOST_COPPER = MOST_GOLD * rules.COPPER_IN_GOLD


class Holder(Model):
    items: dict[str, int] = Field(default_factory=dict)  # carried, besides what is equipped
    copper: int = 0

    def carry(self, key: str, count: int = 1) -> None:
        """Put things in the backpack, or with a negative count take them out."""
        self.items[key] = self.items.get(key, 0) + count
        if self.items[key] > MOST_OF_AN_ITEM:
            full = Text("Nobody can carry more than {n} of one thing.", "同じものは{n}個までしか持てません。")
            raise Refused(full.format(n=MOST_OF_AN_ITEM))
        if self.items[key] <= 0:
            del self.items[key]

    def room_for(self, key: str) -> int:
        return MOST_OF_AN_ITEM - self.items.get(key, 0)

    def earn(self, copper: int) -> None:
        """Or, with a negative sum, pay. The GM may let someone pay more than they have, which empties the purse."""
        self.copper = min(max(self.copper + copper, 0), MOST_COPPER)

    def hand(self, other: "Holder", lot: "Holder") -> None:
        for key, count in lot.items.items():
            self.carry(key, -count)
            other.carry(key, count)
        self.earn(-lot.copper)
        other.earn(lot.copper)

    def listed(self, pack: Pack) -> list[Text]:
        things = [names.counted(pack.goods[key].name, count) for key, count in self.items.items()]
        return [*things, names.money(self.copper)] if self.copper else things
