"""Who is at the table: characters joining, and anyone leaving, coming back or taking another name."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from operator import eq
from typing import Any, ClassVar, Literal

from zorome.core.commands import Command, Sender
from zorome.core.faces import Face
from zorome.core.figure_faces import FACES, UNKNOWN
from zorome.core.files import fold
from zorome.core.guide import if_must_wait
from zorome.core.model import Id, Name
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused, not_yours
from zorome.core.seats import Viewer
from zorome.core.state import nobody
from zorome.core.text import Text
from zorome.kit.actors import Actor, free_letter
from zorome.kit.commands import ByActor, OnActor, announce, if_fighting
from zorome.kit.foes import give_letters, require_room_for_foes, show
from zorome.kit.pages import Pages, add_pages
from zorome.kit.state import MOST_CHARACTERS, MOST_REMOVED, A, PartyState, S, State

SECOND_CHARACTER = "second_character"  # the id of an objection


def require_room_for_characters(state: State) -> None:
    if len(state.characters) >= MOST_CHARACTERS:
        full = Text("A table holds at most {n} characters.", "キャラクターは{n}人までです。")
        raise Refused(full.format(n=MOST_CHARACTERS))


def letter_namesakes(state: State) -> None:
    """Characters whose names read alike, in either language, have letters for as long as they do."""
    names = {one.id: (fold(one.name.en), fold(one.name.ja)) for one in state.characters}
    for one in state.characters:
        alike = [
            other for other in state.characters if other is not one and any(map(eq, names[one.id], names[other.id]))
        ]
        one.letter = (one.letter or free_letter([other.letter for other in alike])) if alike else ""


def enlist(state: State, character: Actor, pages: Pages, seat: str, face: Face | None = None) -> None:
    state.actors[character.id] = character
    state.owners[character.id] = seat
    add_pages(state, character.id, pages)
    if face:
        state.writing.add(FACES, character.id, face)
    letter_namesakes(state)
    if not character.is_dead:
        state.join_fight(character)


def if_second_character(state: State, viewer: Viewer) -> Iterator[Objection]:
    if any(state.owns(viewer, one.id) and not one.is_dead for one in (*state.characters, *state.stayed_behind())):
        reason = Text(
            "You have a character already. Retire that one on its sheet, or ask the GM for a second.",
            "すでにキャラクターがいます。シートから引退させるか、2人目をGMに頼んでください。",
        )
        yield Objection(SECOND_CHARACTER, reason, *state.wording.character_rules)


class Enlisting(Command[S]):
    """A new character for the sender."""

    sender: ClassVar[Sender] = "player"

    def objections(self, state: S, viewer: Viewer) -> Iterator[Objection]:
        require_room_for_characters(state)
        yield from if_must_wait(state)
        if not viewer.leads:
            yield from if_second_character(state, viewer)


class TakingReady(Enlisting[S]):
    """One of the game's ready characters. The sender's draft stays, since they may only be looking."""

    type: Literal["take_ready"] = "take_ready"
    ready: Id

    @abstractmethod
    def ready_name(self, state: S) -> Text:
        """Refuse one that the game does not have."""

    def objections(self, state: S, viewer: Viewer) -> Iterator[Objection]:
        name = self.ready_name(state)
        if any(one.name == name and not one.is_dead for one in (*state.characters, *state.stayed_behind())):
            taken = Text("{who} is taken.", "{who}はもう選ばれています。")
            if any(one.name == name for one in state.companions()):
                taken = Text("{who} is a companion, whom you can take over.", "{who}は同行中です。引き継いで遊べます。")
            yield Objection("ready_taken", taken.format(who=name), *state.wording.character_rules)
        yield from super().objections(state, viewer)


_LEAVES = Text("{who} leaves the table.", "{who}が退場しました。")


def remove(play: Play[S], actor: Actor, headline: Text = _LEAVES) -> None:
    state = play.state
    announce(play, actor, headline)
    state.set_aside(actor)
    letter_namesakes(state)
    expected = {who for absence in state.absent.values() for who in absence.behind}
    for oldest in [who for who in state.removed if who not in expected][:-MOST_REMOVED]:
        state.forget(oldest)


def may_remove(state: State, viewer: Viewer, who: str) -> bool:
    return state.controls(viewer, who) or (viewer.leads and any(one.id == who for one in state.characters))


class Remove(OnActor[Any]):
    """Take someone off the table. A character can always be brought back, and a foe until the fight ends."""

    type: Literal["remove"] = "remove"
    sender: ClassVar[Sender] = "player"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if not may_remove(state, viewer, self.who):
            raise not_yours()
        state.actor(self.who, viewer)
        return () if viewer.leads else if_fighting(state)

    def run(self, play: Play[State]) -> None:
        remove(play, play.state.actor(self.who))


def can_bring_back(state: PartyState[Any, A, Any, Any], viewer: Viewer) -> list[A]:
    """The latest first. A host is told of no foe, and whoever stayed behind returns with their player."""
    gone = [one for one in reversed(state.removed.values()) if one not in state.stayed_behind()]
    return [one for one in gone if viewer.is_gm or (viewer.leads and not one.is_foe)]


class BringBack(Command[Any]):
    type: Literal["bring_back"] = "bring_back"
    sender: ClassVar[Sender] = "host"
    who: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if all(one.id != self.who for one in can_bring_back(state, viewer)):
            raise nobody()
        if state.removed[self.who].is_foe:
            require_room_for_foes(state, 1)
        else:
            require_room_for_characters(state)
        return ()

    def run(self, play: Play[State]) -> None:
        state = play.state
        actor = state.actors[self.who] = state.removed.pop(self.who)
        if actor.is_foe and not state.unseen(actor):
            show(play, [actor])
            return
        if not actor.is_foe:
            actor.letter = ""
            letter_namesakes(state)
            state.join_fight(actor)
        announce(play, actor, Text("{who} is back.", "{who}が戻ってきました。"))


def rename(state: State, actor: Actor, name: Text) -> None:
    """A form sends back the name that it showed, in one language and perhaps with a letter. That is no new name."""
    if name.en == name.ja and name.en in (actor.name.en, actor.name.ja, actor.label.en, actor.label.ja):
        return
    if not state.unseen(actor) and (face := state.usual_face(actor.name, actor.is_foe)) != UNKNOWN:
        state.writing.add(FACES, actor.id, face)  # it keeps the face that everyone knows
    actor.name, actor.letter = name, ""
    give_letters(state)
    letter_namesakes(state)


class Rename(ByActor[Any]):
    type: Literal["name_fighter"] = "name_fighter"
    name: Name

    def run(self, play: Play[State]) -> None:
        actor = play.state.actor(self.who)
        before = actor.label
        rename(play.state, actor, Text.same(self.name))
        announce(play, actor, Text("{before} is now called {who}.", "{before}の名前を{who}にしました。"), before=before)
