"""What commands have in common: whom they are about, and who hears of them."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field

from zorome.core.commands import Command, Sender
from zorome.core.events import S as AnyGame
from zorome.core.model import Id
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.kit.actors import Actor
from zorome.kit.state import MOST_CHARACTERS, MOST_FOES, A, F, PartyState, S, State

Ids = Annotated[
    list[Id], Field(max_length=MOST_CHARACTERS + MOST_FOES), AfterValidator(lambda ids: list(dict.fromkeys(ids)))
]


class OnActor(Command[AnyGame]):
    """The GM's ruling on one character or foe."""

    who: Id

    def objections(self, state: AnyGame, viewer: Viewer) -> Iterable[Objection]:
        state.figure(viewer, self.who)
        return ()


class ByActor(OnActor[AnyGame]):
    """Something that a character or a foe does, sent by whoever controls it."""

    sender: ClassVar[Sender] = "player"

    def acts_for(self) -> str:
        return self.who


def about(id: str, actor: Actor, reason: Text, *rule_ids: str) -> Objection:
    """An objection whose reason may name {who}."""
    return Objection(f"{id}/{actor.id}", reason.format(who=actor.label), *rule_ids)


def if_fighting(state: State, *rule_ids: str) -> Iterator[Objection]:
    if state.fight:
        must_wait = Text("That must wait until the fight is over.", "戦闘が終わるまではできません。")
        yield Objection("fighting", must_wait, *rule_ids)


def fight_of(state: PartyState[Any, Any, Any, F]) -> F:
    if state.fight is None:
        raise Refused(Text("No fight is on.", "いまは戦闘中ではありません。"))
    return state.fight


def party_or(state: PartyState[Any, A, Any, Any], ids: Iterable[str]) -> list[A]:
    """Those named, or with nobody named every character who is able."""
    chosen = [state.actor(who) for who in ids] or state.able()
    if not chosen:
        raise Refused(Text("There is no character who could.", "対象になるキャラクターがいません。"))
    return chosen


def sharers_or(state: PartyState[Any, A, Any, Any], ids: Iterable[str]) -> list[A]:
    """Those named, or with nobody named all who share in the party's rewards."""
    sharers = {one.id: one for one in state.sharers()}
    return [sharers.get(who) or state.actor(who) for who in ids] or list(sharers.values()) or party_or(state, ())


def tell_the_time(play: Play[S], passed: Text, *rule_ids: str) -> None:
    play.note(
        Text(f"{passed.en} It is now {{when}}.", f"{passed.ja}いまは{{when}}です。"), *rule_ids, when=play.state.when
    )


def targets_named(state: PartyState[Any, A, Any, Any], ids: list[str], viewer: Viewer | None) -> list[A]:
    if not ids:
        raise Refused(Text("Choose a target first.", "先に相手を選んでください。"))
    return [state.actor(key, viewer) for key in ids]


def announce(play: Play[S], actor: Actor, headline: Text, *rule_ids: str, **names: Text | str | int) -> None:
    """Log something that anyone who can see the actor would see. The headline may name {who}."""
    play.note(headline, *rule_ids, secret_of="", gm_only=play.state.unseen(actor), who=actor.label, **names)


def confide(play: Play[S], actor: Actor, headline: Text, *rule_ids: str, **names: Text | str | int) -> None:
    """Log something about an actor's numbers, which for a foe are secret."""
    secret_of = actor.id if actor.is_foe else ""
    play.note(
        headline,
        *rule_ids,
        secret_of=secret_of,
        gm_only=play.state.unseen(actor),
        who=actor.label,
        **names,
    )
