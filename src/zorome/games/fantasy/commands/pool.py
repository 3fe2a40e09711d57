"""The party's purse and pack: putting in, taking out and sharing out."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from zorome.core.commands import Command, Sender
from zorome.core.model import Id
from zorome.core.packs import look_up
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import COMMA, Text
from zorome.games.fantasy.commands.base import ByFighter, if_dead
from zorome.games.fantasy.commands.belongings import Quantity, if_lacking, if_too_poor, lot_of
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.holders import MOST_COPPER, Holder
from zorome.games.fantasy.model.pack import Gold
from zorome.games.fantasy.model.state import State
from zorome.kit.actors import listed
from zorome.kit.commands import announce, if_fighting


class _Moving(ByFighter):
    """Some of a thing, some gold, or both."""

    item: Id = ""
    count: Quantity = 1
    gold: Gold = 0

    @property
    def lot(self) -> Holder:
        return lot_of(self.item, self.count, self.gold)

    def require_sense(self, state: State, fighter: Fighter, taker: Holder) -> None:
        if fighter.is_foe:
            raise Refused(Text("That is for the party alone.", "使えるのは、パーティーの仲間だけです。"))
        if self.item:
            look_up(state.pack.goods, self.item)
        elif not self.lot.copper:
            raise Refused(Text("Choose a thing, or enter some gold.", "品物を選ぶか、金額を入力してください。"))
        if self.count > taker.room_for(self.item) or taker.copper + self.lot.copper > MOST_COPPER:
            raise Refused(Text("There is no room for that much.", "そんなには入りません。"))

    def tell(self, play: Play[State], fighter: Fighter, headline: Text) -> None:
        announce(play, fighter, headline, what=COMMA.join(self.lot.listed(play.state.pack)))


class PutInPool(_Moving):
    type: Literal["put_in_pool"] = "put_in_pool"

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        self.require_sense(state, fighter, state.pool)
        yield from if_fighting(state, "F27")
        if self.item:
            yield from if_lacking(state, fighter, self.item, self.count)
        yield from if_too_poor(fighter, self.lot.copper)

    def do(self, play: Play[State], fighter: Fighter) -> None:
        fighter.hand(play.state.pool, self.lot)
        self.tell(play, fighter, Text("{who} gives the party: {what}.", "{who}は{what}をパーティーに預けました。"))


class TakeFromPool(_Moving):
    type: Literal["take_from_pool"] = "take_from_pool"

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        self.require_sense(state, fighter, fighter)
        if self.item and state.pool.items.get(self.item, 0) < self.count:
            raise Refused(Text("That is no longer in the party’s pack.", "それは、もうパーティーの荷物にありません。"))
        if state.pool.copper < self.lot.copper:
            only = Text("The party’s purse holds only {sum}.", "パーティーの財布には、{sum}しかありません。")
            raise Refused(only.format(sum=names.money(state.pool.copper)))
        yield from if_fighting(state, "F27")
        yield from if_dead(fighter)

    def do(self, play: Play[State], fighter: Fighter) -> None:
        play.state.pool.hand(fighter, self.lot)
        self.tell(
            play, fighter, Text("{who} takes from the party: {what}.", "{who}はパーティーから{what}を受け取りました。")
        )


def equal_share(state: State) -> Holder:
    """What each of those with a share would get. What does not divide stays where it is."""
    pool, sharers = state.pool, state.sharers()
    if not sharers:
        return Holder()
    counts = {key: min(n // len(sharers), *(one.room_for(key) for one in sharers)) for key, n in pool.items.items()}
    copper = min(pool.copper // len(sharers), *(MOST_COPPER - one.copper for one in sharers))
    return Holder(items={key: count for key, count in counts.items() if count}, copper=copper)


class ShareOut(Command[State]):
    type: Literal["share_out"] = "share_out"
    sender: ClassVar[Sender] = "player"

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        if equal_share(state) == Holder():
            raise Refused(Text("Nothing is left that divides equally.", "等しく分けられるものは、残っていません。"))
        return if_fighting(state, "F27")

    def run(self, play: Play[State]) -> None:
        state, share, sharers = play.state, equal_share(play.state), play.state.sharers()
        for one in sharers:
            state.pool.hand(one, share)
        headline = Text(
            "Shared out. For each of {who}: {what}.", "山分けです。{who}は、それぞれ{what}を受け取りました。"
        )
        play.note(headline, who=listed(sharers), what=COMMA.join(share.listed(state.pack)))
        play.alert(*(one.id for one in sharers))


def leave_finds(play: Play[State], fighter: Fighter) -> None:
    """Whatever no shop could replace stays with the party."""
    state, finds = play.state, Holder()
    for key in [key for key in fighter.equipped if state.pack.goods[key].unlisted and fighter.room_for(key)]:
        fighter.equipped.remove(key)
        fighter.carry(key)
    for key, count in fighter.items.items():
        if state.pack.goods[key].unlisted:
            finds.carry(key, min(count, state.pool.room_for(key)))
    if finds.items:
        fighter.hand(state.pool, finds)
        left = Text("{who} leaves in the party’s pack: {what}.", "{who}は{what}をパーティーの荷物に残しました。")
        announce(play, fighter, left, what=COMMA.join(finds.listed(state.pack)))
