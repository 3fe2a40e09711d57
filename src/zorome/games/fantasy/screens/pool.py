"""The party's purse and pack, and what to do with a find."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from zorome.core.offers import Group, Offer, Prompt, offer
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, COMMA, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.belongings import Equip, Stow
from zorome.games.fantasy.commands.pool import PutInPool, ShareOut, TakeFromPool, equal_share
from zorome.games.fantasy.model import describe, names
from zorome.games.fantasy.model.holders import Holder
from zorome.games.fantasy.model.outfits import worth_equipping
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.parts import Menu
from zorome.games.fantasy.screens.sheet import Thing
from zorome.kit.prompts import FIND


@dataclass(slots=True)
class Hand:
    """The character who puts in and takes out."""

    id: str
    name: Text
    purse: Text
    carried: Sequence[Thing]


@dataclass(slots=True)
class Pool:
    coins: tuple[int, int, int]
    things: Sequence[Thing]
    share_out: Offer | None
    closed: bool
    can_add: bool
    hand: Hand | None = None
    hands: Menu = field(default_factory=list)


def share_out(state: State, viewer: Viewer) -> Offer | None:
    each = Text("Each gets {what}", "ひとりあたり{what}").format(what=COMMA.join(equal_share(state).listed(state.pack)))
    made = offer(state, viewer, ShareOut(), Text("Share it out", "山分けする"), each)
    return None if made.refusal else made


def pool(context: ViewContext[State]) -> Pool:
    state, viewer = context.state, context.viewer
    mine = [one for one in state.characters if state.controls(viewer, one.id)]
    chosen = max(
        mine, key=lambda one: (one.id == context.arg, not one.is_dead, state.owns(viewer, one.id)), default=None
    )

    def things(holder: Holder, move: type[PutInPool | TakeFromPool], label: Text) -> Iterator[Thing]:
        for key, count in sorted(holder.items.items(), key=lambda pair: not state.pack.goods[pair[0]].unlisted):
            goods = state.pack.goods[key]
            use = offer(state, viewer, move(who=chosen.id, item=key), label) if chosen else None
            yield Thing(key, names.counted(goods.name, count), describe.goods(goods), use=use)

    held = list(things(state.pool, TakeFromPool, Text("Take", "受け取る")))
    view = Pool(rules.coins(state.pool.copper), held, share_out(state, viewer), state.fight is not None, viewer.is_gm)
    if chosen:
        carried = list(things(chosen, PutInPool, Text("Put in", "預ける")))
        view.hand = Hand(chosen.id, chosen.label, names.money(chosen.copper), carried)
        view.hands = [(one.id, one.label) for one in mine]
    return view


def finds(state: State, viewer: Viewer) -> Iterator[Prompt]:
    """F50: a treasure does nothing in the backpack, which a beginner need not know."""
    for one in state.able() if state.fight is None and not viewer.is_gm else ():
        has_leisure = state.owns(viewer, one.id) and one.wound < rules.FATAL
        for key in worth_equipping(state.pack, one) if has_leisure else ():
            goods = state.pack.goods[key]
            equip = offer(state, viewer, Equip(who=one.id, item=key), Text("Equip it", "装備する"))
            if not equip.refusal:
                pooled = offer(state, viewer, PutInPool(who=one.id, item=key), Text("To the party", "預ける"))
                kept = offer(state, viewer, Stow(who=one.id, item=key), Text("Not now", "あとで"))
                title = Text("A find: {item}", "お宝：{item}").format(item=goods.name)
                yield Prompt(
                    f"{FIND}{one.id}/{key}",
                    title,
                    [Group(BLANK, [equip, pooled, kept], suggested=True)],
                    describe.goods(goods),
                )
                break
