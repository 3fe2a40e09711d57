"""K33: being shaken, being calmed, and what a bad failure of nerve leaves."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal

from zorome.core.commands import Command
from zorome.core.model import LINE_LIMIT, Id
from zorome.core.packs import look_up, on_offer
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text, signed
from zorome.games.kult import rules
from zorome.games.kult.commands.base import out_of_turn, roll_to_help, unable
from zorome.games.kult.commands.traits import change_trait, next_level
from zorome.games.kult.model import sheets
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.questions import LevelQuestion
from zorome.games.kult.model.state import Shock, State
from zorome.kit.commands import ByActor, about, announce

CALMING_ABILITY = "CHA"
Effect = Literal["deepen", "gain", "freeze", "run", "shaken", "nothing"]


def _shake(play: Play[State], character: Fighter) -> None:
    """A fresh shock gives every friend a fresh try."""
    character.shaken, character.calm_failed = True, []
    shaken = Text("{who} is shaken: {n} on checks.", "{who}は動揺しています（判定に{n}）。")
    announce(play, character, shaken, "K33", n=signed(character.shock(play.state.pack)))


def lose_nerve(play: Play[State], fighter: Fighter, question: LevelQuestion, bad: bool) -> None:
    """After a failed terror check. Anyone can see who is shaken, so a secret one leaves even that to the GM."""
    if not play.state.shock or fighter.is_foe:
        return
    if question.secrecy == "open":
        _shake(play, fighter)
    if bad or question.secrecy != "open":
        play.state.shocks[play.new_id()] = Shock(who=fighter.id, question=question, bad=bad)


def calm(play: Play[State], fighter: Fighter) -> None:
    if fighter.shaken:
        announce(play, fighter, Text("{who} is no longer shaken.", "{who}は落ち着きを取り戻しました。"), "K33")
    fighter.calm_down()


def pay_frozen_actions(state: State, fighter: Fighter) -> None:
    """Those that this round cannot pay are lost from the next."""
    place = state.fight.place(fighter.id) if state.fight else None
    while place and fighter.frozen and (phase := rules.next_unspent(place.left)) >= 0:
        place.left[phase] -= 1
        fighter.frozen -= 1


class BreakDown(Command[State]):
    """Settle a shock that waits. `trait` is the disadvantage that deepens or is gained."""

    type: Literal["break_down"] = "break_down"
    called: ClassVar[Text] = Text("Letting a shock pass", "ショックを見送る")
    shock: Id
    effect: Effect
    trait: Id = ""

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if self.shock not in state.shocks:
            raise Refused(Text("That shock has been settled.", "そのショックは、もう処理されています。"), "K33")
        character = state.actor(state.shocks[self.shock].who)
        if self.effect in ("deepen", "gain"):
            trait = look_up(state.pack.disadvantages, self.trait)
            points = sheets.past_of(character).disadvantages.get(self.trait, 0)
            if points == next_level(state.pack, character, "disadvantages", self.trait):
                worst = Text("{trait} can get no worse.", "「{trait}」は、これ以上重くなりません。")
                raise Refused(worst.format(trait=trait.name), "K33")
        return unable(character) if self.effect in ("freeze", "run") else ()

    def run(self, play: Play[State]) -> None:
        state, shock = play.state, play.state.shocks.pop(self.shock)
        character, question = state.actor(shock.who), shock.question
        if question.secrecy != "open" and self.effect != "nothing":
            _shake(play, character)
        if self.effect in ("deepen", "gain"):
            why = Text(question.reason.en[:LINE_LIMIT], question.reason.ja[:LINE_LIMIT])
            cause = Text("Shock ({why})", "ショック（{why}）").format(why=why) if why else Text("Shock", "ショック")
            points = next_level(state.pack, character, "disadvantages", self.trait)
            particulars = question.particulars if self.trait == question.leaves else BLANK
            change_trait(play, character, "disadvantages", self.trait, points, cause, particulars)
        elif self.effect == "freeze":
            character.frozen += 1
            pay_frozen_actions(state, character)
            frozen = Text("{who} freezes, and loses their next action.", "{who}は立ちすくみ、次の行動を失います。")
            announce(play, character, frozen, "K33")
        elif self.effect == "run":
            if state.fight and not state.has_fled(character):
                state.fight.fled.append(character.id)
            state.drop_out(character.id)
            announce(play, character, Text("{who} runs in terror.", "{who}は恐怖に駆られて逃げ出しました。"), "K33")
        if state.fight and self.effect in ("freeze", "run"):
            state.fight.step += 1


def breakdowns(state: State, key: str) -> Iterator[BreakDown]:
    """All that fit a shock, in the rule's order. Of disadvantages, the one that this terror names comes first."""
    shock, pack = state.shocks[key], state.pack
    character = state.actor(shock.who)
    if shock.bad:
        held, listed = sheets.past_of(character).disadvantages, sheets.listed_traits(pack, character, "disadvantages")
        traits = on_offer(pack.disadvantages)
        fitting = [one for one, trait in traits.items() if trait.from_shock]
        fitting.sort(key=lambda one: (one not in listed, min(traits[one].points)))
        fitting = [shock.question.leaves] * (shock.question.leaves in pack.disadvantages) + fitting
        for trait in dict.fromkeys([*fitting, *held]):
            if trait in held and next_level(pack, character, "disadvantages", trait) > held[trait]:
                yield BreakDown(shock=key, effect="deepen", trait=trait)
        yield from (BreakDown(shock=key, effect="gain", trait=one) for one in dict.fromkeys(fitting) if one not in held)
        if not character.down:
            # Out of a fight there is no action to lose yet, so running fits better.
            order: tuple[Effect, ...] = ("freeze", "run") if state.fight else ("run", "freeze")
            yield from (BreakDown(shock=key, effect=effect) for effect in order)
    if shock.question.secrecy != "open":
        yield BreakDown(shock=key, effect="shaken")
    yield BreakDown(shock=key, effect="nothing")


class Calm(ByActor[State]):
    """Each friend has one try. In a fight it takes an action."""

    type: Literal["calm"] = "calm"
    on_turn: ClassVar[bool] = True
    friend: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        fighter, friend = state.actor(self.who, viewer), state.actor(self.friend, viewer)
        if not friend.shaken:
            raise Refused(Text("{who} is not shaken.", "{who}は動揺していません。").format(who=friend.label), "K33")
        yield from out_of_turn(state, fighter) if state.fight else unable(fighter)
        if friend not in shaken_friends(state, fighter):
            yield about(
                "cannot_calm",
                friend,
                Text("It takes a friend at {who}’s side.", "{who}のそばにいる仲間にしかできません。"),
                "K33",
            )
        elif self.who in friend.calm_failed:
            tried = Text(
                "{who} has said all they can. Someone else can try.",
                "{who}は言葉を尽くしました。ほかの人なら試せます。",
            )
            yield about("calm_tried", fighter, tried, "K33")

    def run(self, play: Play[State]) -> None:
        fighter, friend = play.state.actor(self.who), play.state.actor(self.friend)
        roll = roll_to_help(play, fighter, friend, "calm", CALMING_ABILITY)
        if roll.success:
            calm(play, friend)
        elif self.who not in friend.calm_failed:
            friend.calm_failed.append(self.who)


def shaken_friends(state: State, fighter: Fighter) -> list[Fighter]:
    return [one for one in state.standing() if one.shaken and one.is_foe == fighter.is_foe and one is not fighter]


def tries_left(state: State, fighter: Fighter) -> list[Calm]:
    friends = () if fighter.down else shaken_friends(state, fighter)
    return [Calm(who=fighter.id, friend=one.id) for one in friends if fighter.id not in one.calm_failed]
