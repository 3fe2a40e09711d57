"""K35: giving experience, and spending it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from zorome.core.commands import Command, Sender
from zorome.core.model import Id
from zorome.core.packs import look_up, on_offer
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.kult import rules
from zorome.games.kult.commands.base import ByKeeper
from zorome.games.kult.commands.traits import change_trait, next_level
from zorome.games.kult.model import names, sheets
from zorome.games.kult.model.events import Confided
from zorome.games.kult.model.fighters import MOST_EXPERIENCE, Fighter
from zorome.games.kult.model.pack import MOST_LEVEL, KultPack
from zorome.games.kult.model.state import State, Wish
from zorome.kit.actors import listed
from zorome.kit.commands import Ids, about, if_fighting, sharers_or

Points = Annotated[int, Field(ge=1, le=99)]


def earners(state: State) -> list[Fighter]:
    """Those with a share. Whoever is down has still lived through the evening."""
    left_out = {seat for seat, absence in state.absent.items() if not absence.shares}
    down = [one for one in state.characters if one.down and not one.dead and state.owners.get(one.id) not in left_out]
    return [*(one for one in state.sharers() if not one.dead), *down]


def give_experience(play: Play[State], characters: Sequence[Fighter], points: int) -> None:
    if not (characters and points):
        return
    evening = play.state.evening
    for one in characters:
        one.experience = min(one.experience + points, MOST_EXPERIENCE)
        one.earned = evening, one.earned_in(evening) + points
    play.note(
        Text("{n} experience for {who}.", "{who}は経験点を{n}点得ました。"), "K35", who=listed(characters), n=points
    )
    play.alert(*(one.id for one in characters))


class GiveExperience(Command[State]):
    """To each of those named, or with nobody named to all who have a share."""

    type: Literal["give_experience"] = "give_experience"
    who: Ids = Field(default_factory=list)
    points: Points

    def _characters(self, state: State) -> list[Fighter]:
        return (not self.who and earners(state)) or sharers_or(state, self.who)

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if any(one.is_foe for one in self._characters(state)):
            raise Refused(Text("A foe gains no experience.", "敵は経験点を得ません。"), "K35")
        return ()

    def run(self, play: Play[State]) -> None:
        give_experience(play, self._characters(play.state), self.points)


class RewardEvening(Command[State]):
    """Bring what each has had this evening up to `points`, so that sending it twice pays once."""

    type: Literal["reward_evening"] = "reward_evening"
    sender: ClassVar[Sender] = "host"
    points: Points

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if all(one.earned_in(state.evening) >= self.points for one in earners(state)):
            had = Text("Nobody has had less than {n} this evening.", "今回の経験点が{n}点に満たない人はいません。")
            raise Refused(had.format(n=self.points), "K35")
        if self.points > (most := state.pack.tables.evening_most):
            too_much = Text("An evening is worth {n} at most.", "1セッションの経験点は{n}点までです。")
            yield Objection("too_much_experience", too_much.format(n=most), "K35")

    def run(self, play: Play[State]) -> None:
        owed: dict[int, list[Fighter]] = {}
        for one in earners(play.state):
            owed.setdefault(max(self.points - one.earned_in(play.state.evening), 0), []).append(one)
        for points, characters in owed.items():
            give_experience(play, characters, points)


def _cannot_pay(state: State, character: Fighter, cost: int) -> Iterator[Objection]:
    if character.dead:
        yield about("dead", character, Text("{who} is dead.", "{who}は死亡しています。"), "K35")
    yield from if_fighting(state, "K35")
    if character.experience < cost:
        short = Text("That takes {n} more experience.", "経験点が{n}点足りません。")
        yield Objection(f"too_little_experience/{character.id}", short.format(n=cost - character.experience), "K35")


def _confide(play: Play[State], character: Fighter, headline: Text, what: Text, is_news: bool = False) -> None:
    told = {"who": character.label, "what": what, "left": Text.same(character.experience)}
    play.tell(Confided(who=character.id, headline=headline, names=told, rules=("K35",), is_news=is_news))


def cost_of_raising(pack: KultPack, of: str) -> int:
    return pack.tables.ability_experience if of in names.ABILITIES else pack.tables.skill_experience


class Improve(ByKeeper):
    """Raise a skill or an ability by 1."""

    type: Literal["improve"] = "improve"
    of: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        character, pack = self.character(state, viewer), state.pack
        if (level := character.level(pack, self.of)) >= MOST_LEVEL:
            raise Refused(Text("It goes no higher.", "これ以上は上がりません。"), "K35")
        if self.of in pack.skills and level >= sheets.ceiling(pack, character, self.of):
            capped = Text("At its ceiling: raise {ability} first.", "上限です。先に{ability}を上げてください。")
            ability = names.ABILITIES[pack.ability_of(self.of)]
            yield Objection(f"at_ceiling/{character.id}", capped.format(ability=ability), "K35", "K12")
        yield from _cannot_pay(state, character, cost_of_raising(pack, self.of))

    def run(self, play: Play[State]) -> None:
        character, pack = play.state.actor(self.who), play.state.pack
        section, level = "abilities" if self.of in names.ABILITIES else "skills", character.level(pack, self.of)
        getattr(character, section)[self.of] = level + 1
        character.note_growth(section, self.of, 1)
        character.experience = max(character.experience - cost_of_raising(pack, self.of), 0)
        what = Text.same("{name} {a} → {b}").format(name=pack.name_of(self.of), a=level, b=level + 1)
        _confide(
            play,
            character,
            Text("{who} grows: {what} ({left} experience left)", "{who}の成長：{what}（残り経験点{left}）"),
            what,
        )


class Step(NamedTuple):
    """What experience would do to a trait."""

    before: int
    after: int
    cost: int


def step_of(pack: KultPack, character: Fighter, side: names.Side, key: str) -> Step:
    trait, before = look_up(pack.traits(side), key), sheets.past_of(character).traits(side).get(key, 0)
    after = next_level(pack, character, side, key) if side == "advantages" else rules.level_below(before, trait.points)
    return Step(before, after, rules.trait_cost(before, after, pack.tables.trait_experience))


def wished(pack: KultPack, character: Fighter, wish: Wish) -> Text:
    step, trait = step_of(pack, character, wish.side, wish.key), pack.traits(wish.side)[wish.key]
    words = Text("{trait} {a} → {b}, for {n} experience", "{trait} {a} → {b}（経験点{n}）")
    return words.format(trait=trait.name, a=step.before, b=step.after, n=step.cost)


class BuyTrait(ByKeeper):
    """Buy an advantage's next level, or lower a disadvantage by one. From a player it asks the GM, if there is one."""

    type: Literal["buy_trait"] = "buy_trait"
    side: names.Side
    key: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        character = self.character(state, viewer)
        step = step_of(state.pack, character, self.side, self.key)
        if step.before == step.after:
            raise Refused(Text("There is nothing more to change there.", "これ以上は変えられません。"), "K35")
        if self.side == "advantages" and not viewer.is_gm and self.key not in within_reach(state, character):
            off_list = Text("Neither the archetype nor a dark secret lists it.", "職業や暗い過去のリストにありません。")
            yield Objection(f"off_list/{character.id}", off_list, "K35", "K7")
        yield from _cannot_pay(state, character, step.cost)

    def run(self, play: Play[State]) -> None:
        state, character = play.state, play.state.actor(self.who)
        wish = Wish(side=self.side, key=self.key)
        if state.has_gm and not play.viewer.is_gm:
            state.wishes[self.who] = wish
            asks = Text("{who} asks the GM’s leave: {what}", "{who}がGMに許可を求めています：{what}")
            _confide(play, character, asks, wished(state.pack, character, wish))
            return
        if state.wishes.get(self.who) == wish:
            del state.wishes[self.who]
        step = step_of(state.pack, character, self.side, self.key)
        character.experience = max(character.experience - step.cost, 0)
        cause = Text("{n} experience", "経験点{n}").format(n=step.cost)
        change_trait(play, character, self.side, self.key, step.after, cause)


def within_reach(state: State, character: Fighter) -> list[str]:
    """The advantages that a player can ask for. With no GM to judge, the lists do."""
    if state.has_gm or state.waive_lists or character.waive_lists:
        return list(on_offer(state.pack.advantages))
    return [*sheets.past_of(character).advantages, *sheets.listed_traits(state.pack, character, "advantages")]


class DropWish(ByKeeper):
    """The GM says no, or the player thinks again."""

    type: Literal["drop_wish"] = "drop_wish"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if self.character(state, viewer).id not in state.wishes:
            raise Refused(Text("Nothing is being asked.", "許可を待っているものはありません。"), "K35")
        return ()

    def run(self, play: Play[State]) -> None:
        character, wish = play.state.actor(self.who), play.state.wishes.pop(self.who)
        name = play.state.pack.traits(wish.side)[wish.key].name
        not_now = Text(
            "Not this time, {who}: {what}. No experience was spent.",
            "{who}の「{what}」は、今回は見送りです。経験点は減っていません。",
        )
        _confide(play, character, not_now, name, is_news=play.viewer.is_gm)
