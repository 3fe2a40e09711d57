"""K35: giving experience, spending it, and the GM's leave."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from zorome.core.offers import Group, Offer, Prompt, offer
from zorome.core.packs import on_offer
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text
from zorome.games.kult.commands import experience as xp
from zorome.games.kult.commands.base import kept_character
from zorome.games.kult.model import names, sheets
from zorome.games.kult.model.campaign_keys import as_created
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.pack import MOST_LEVEL
from zorome.games.kult.model.state import State
from zorome.games.kult.screens.tokens import Token, token


def evening_rewards(state: State, viewer: Viewer) -> list[Offer]:
    """The least, the middle and the most that an evening is worth."""
    least, most, offers = state.pack.tables.evening_least, state.pack.tables.evening_most, []
    kinds = {
        least: Text("a quiet evening", "静かな回"),
        (least + most) // 2: Text("a usual evening", "いつもの回"),
        most: Text("a terrible evening", "過酷な回"),
    }
    if any(one.earned_in(state.evening) for one in xp.earners(state)):
        kinds = dict.fromkeys(kinds, Text("with what they have had this evening", "今回すでに渡した分を含めて"))
    for points in filter(None, kinds):
        label = Text("{n} experience each", "全員に経験点{n}").format(n=points)
        offers.append(offer(state, viewer, xp.RewardEvening(points=points), label, kinds[points]))
    return offers


def unpaid(state: State, viewer: Viewer) -> list[Offer]:
    is_owed = any(one.earned_in(state.evening) < state.pack.tables.evening_least for one in xp.earners(state))
    return evening_rewards(state, viewer) if is_owed else []


@dataclass(slots=True)
class Earner:
    who: Token
    unspent: int
    this_evening: int


@dataclass(slots=True)
class ExperienceForm:
    earners: Sequence[Earner]
    evening: Sequence[Offer]
    party: Sequence[tuple[str, Text]]


def experience(context: ViewContext[State]) -> ExperienceForm:
    state, viewer = context.state, context.viewer
    living = [one for one in state.characters if not one.dead]
    earners = [Earner(token(state, viewer, one), one.experience, one.earned_in(state.evening)) for one in living]
    return ExperienceForm(earners, evening_rewards(state, viewer), [(one.id, one.label) for one in living])


@dataclass(slots=True)
class Purchase:
    key: str
    name: Text
    note: Text
    before: int
    after: int
    buy: Offer


@dataclass(slots=True)
class GrowthForm:
    who: str
    name: Text
    experience: int
    needs_leave: bool
    wish: Text
    withdraw: Offer | None
    trained: Sequence[Purchase]
    untrained: Sequence[Purchase]
    abilities: Sequence[Purchase]
    disadvantages: Sequence[Purchase]
    advantages: Sequence[Purchase]


_SPEND = Text("Spend {n}", "{n}点使う")


def _raises(state: State, viewer: Viewer, character: Fighter, keys: Iterable[str]) -> Iterator[Purchase]:
    pack = state.pack
    for key in keys:
        level, note = character.level(pack, key), names.ABILITY_USES.get(key, BLANK)
        most = MOST_LEVEL
        if key in pack.skills:
            ability, most = names.ABILITIES[pack.ability_of(key)], sheets.ceiling(pack, character, key)
            note = Text("up to {n}, by {ability}", "上限{n}（{ability}）").format(n=most, ability=ability)
            if level >= most:
                note = Text("at the ceiling that {ability} sets", "{ability}で決まる上限です").format(ability=ability)
        buy = offer(state, viewer, xp.Improve(who=character.id, of=key), _SPEND.format(n=xp.cost_of_raising(pack, key)))
        yield Purchase(key, pack.name_of(key), note, level, level + (level < most), buy)


def _traits(state: State, viewer: Viewer, character: Fighter, side: names.Side, keys: Iterable[str]) -> list[Purchase]:
    rows = []
    for key in dict.fromkeys(keys):
        step, trait = xp.step_of(state.pack, character, side, key), state.pack.traits(side)[key]
        if step.before != step.after:
            command = xp.BuyTrait(who=character.id, side=side, key=key)
            buy = offer(state, viewer, command, _SPEND.format(n=step.cost))
            rows.append(Purchase(key, trait.name, trait.about, step.before, step.after, buy))
    return sorted(rows, key=lambda row: abs(row.after - row.before))


def grow(context: ViewContext[State]) -> GrowthForm:
    state, viewer, pack = context.state, context.viewer, context.state.pack
    character = kept_character(state, viewer, context.arg)
    wish = state.wishes.get(character.id)
    # In the pack's order, so that a row stays under the finger as its level rises.
    first = as_created(pack, character).skills
    trained = [key for key in pack.skills if first.get(key, 0) > pack.free_level(key)]
    others = [
        key
        for key, skill in pack.skills.items()
        if key not in trained and (key in character.skills or not skill.unlisted)
    ]
    advantages = on_offer(pack.advantages) if viewer.is_gm else xp.within_reach(state, character)
    return GrowthForm(
        character.id,
        character.label,
        character.experience,
        state.has_gm and not viewer.is_gm,
        xp.wished(pack, character, wish) if wish else BLANK,
        offer(state, viewer, xp.DropWish(who=character.id), Text("Withdraw", "取り下げる")) if wish else None,
        list(_raises(state, viewer, character, trained)),
        list(_raises(state, viewer, character, others)),
        list(_raises(state, viewer, character, names.ABILITIES)),
        _traits(state, viewer, character, "disadvantages", sheets.past_of(character).disadvantages),
        _traits(state, viewer, character, "advantages", advantages),
    )


def wishes(state: State, viewer: Viewer) -> Iterator[Prompt]:
    """For the GM, between fights."""
    for who, wish in state.wishes.items() if viewer.is_gm and not state.fight else ():
        character = state.actor(who)
        offers = [
            offer(state, viewer, xp.BuyTrait(who=who, side=wish.side, key=wish.key), Text("Allow it", "許可する")),
            offer(state, viewer, xp.DropWish(who=who), Text("Not this time", "今回は見送る")),
        ]
        title = Text("{who} asks your leave", "{who}が許可を求めています").format(who=character.label)
        yield Prompt(f"wish/{who}/{wish.key}", title, [Group(BLANK, offers)], xp.wished(state.pack, character, wish))
