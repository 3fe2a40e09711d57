"""Foes coming on: adding, lettering, hiding and showing them, revealing their numbers, and the fight that they open."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol

from pydantic import AliasChoices, Field

from zorome.core.commands import Command
from zorome.core.faces import Face
from zorome.core.figure_faces import FACES
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.kit.actors import Actor, free_letter, listed
from zorome.kit.commands import Ids, OnActor, announce
from zorome.kit.pages import Pages, add_pages
from zorome.kit.state import MOST_FOES, S, State


class FoeEntry(Protocol):
    """One entry of an encounter's `foes`."""

    @property
    def count(self) -> int: ...

    @property
    def hidden(self) -> bool: ...

    @property
    def face(self) -> Face | None: ...

    def as_foe(self, pack: Any, foe_id: str) -> Actor:
        """One of its `count`. Refuse an entry that the pack cannot make."""

    def pages(self) -> Pages:
        """What is written on its sheet."""


def require_room_for_foes(state: State, more: int) -> None:
    if len(state.foes) + more > MOST_FOES:
        raise Refused(Text("A fight holds at most {n} foes.", "敵は{n}体までです。").format(n=MOST_FOES))


def give_letters(state: State) -> None:
    """Tell apart the foes of one name. Only those that players have seen count, so no letter betrays another."""
    in_sight = [foe for foe in state.foes if not state.unseen(foe)]
    out_of_sight = [*filter(state.unseen, state.foes), *state.removed.values()]
    known = in_sight + [foe for foe in out_of_sight if foe.letter]
    for foe in in_sight:
        taken = [other.letter for other in known if other.name == foe.name and other is not foe]
        if taken and not foe.letter:
            foe.letter = free_letter(taken)


def open_fight(play: Play[S]) -> None:
    """Unless one is on."""
    state = play.state
    if state.fight is None:
        state.fight = state.new_fight(play.new_id())
        for character in state.able():
            state.join_fight(character)
        give_letters(state)
        play.note(state.wording.fight_begins, *state.wording.fight_rules)


def show(play: Play[S], foes: Sequence[Actor]) -> None:
    """Bring foes out of hiding. Once the players can see one, there is a fight."""
    if not foes:
        return
    state = play.state
    for foe in foes:
        foe.hidden = False
    unseen = all(map(state.unseen, foes))
    if not unseen:
        open_fight(play)
        for foe in foes:
            state.join_fight(foe)
        give_letters(state)
    headline = Text("{who} appear." if foes[1:] else "{who} appears.", "{who}が現れました。")
    play.note(headline, *state.wording.foe_rules, gm_only=unseen, who=listed(foes))


def step_out(play: Play[S], actors: Iterable[Actor]) -> None:
    """A hidden foe that acts, or is acted on, is hidden no longer."""
    show(play, [actor for actor in actors if actor.hidden])


def _place(play: Play[S], entrants: Iterable[FoeEntry]) -> list[Actor]:
    foes = []
    for entrant in entrants:
        for _ in range(entrant.count):
            foe = entrant.as_foe(play.state.pack, play.new_id())
            play.state.actors[foe.id] = foe
            add_pages(play.state, foe.id, entrant.pages())
            if entrant.face:
                play.state.writing.add(FACES, foe.id, entrant.face)
            foes.append(foe)
    return foes


def add_foes(play: Play[S], entrants: Sequence[FoeEntry], opens_fight: bool = False) -> None:
    state = play.state
    added = _place(play, (entrant for entrant in entrants if not entrant.hidden))
    show(play, [foe for foe in added if not state.unseen(foe)])
    # The hidden get their ids last, so that no id that players see depends on them.
    added += _place(play, (entrant for entrant in entrants if entrant.hidden))
    if opens_fight:
        open_fight(play)
    if waiting := [foe for foe in added if state.unseen(foe)]:
        headline = Text("Waiting out of sight: {who}", "出番を待つ敵：{who}")
        play.note(headline, *state.wording.foe_rules, gm_only=True, who=listed(waiting))


class AddingFoes(Command[S]):
    @abstractmethod
    def entrants(self, state: S) -> Sequence[FoeEntry]: ...

    def objections(self, state: S, viewer: Viewer) -> Iterable[Objection]:
        entrants = self.entrants(state)
        require_room_for_foes(state, sum(entrant.count for entrant in entrants))
        for entrant in entrants:
            entrant.as_foe(state.pack, "")
        return ()

    def run(self, play: Play[S]) -> None:
        add_foes(play, self.entrants(play.state))


class ShowFoes(Command[Any]):
    """Those named, or with nobody named all that are hidden."""

    type: Literal["show_foes"] = "show_foes"
    who: Ids = Field(default_factory=list, validation_alias=AliasChoices("who", "foes"))

    def _chosen(self, state: State) -> list[Actor]:
        return [foe for foe in [state.actor(who) for who in self.who] or state.foes if foe.hidden]

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if not self._chosen(state):
            raise Refused(Text("Nobody is hidden.", "隠れている敵はいません。"))
        return ()

    def run(self, play: Play[State]) -> None:
        show(play, self._chosen(play.state))


def springing(state: State, reserve: Sequence[Actor]) -> ShowFoes | None:
    """Those that play themselves step out. The rest wait for the GM, who may be keeping them for another fight."""
    ready = [foe.id for foe in reserve if state.is_automatic(foe.id)]
    return ShowFoes(who=ready) if ready else None


class HideFoe(OnActor[Any]):
    """Take a foe out of sight, and out of the fight until it is shown."""

    type: Literal["hide_foe"] = "hide_foe"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        foe = state.actor(self.who)
        if not foe.is_foe:
            raise Refused(Text("Only a foe can be hidden.", "隠せるのは敵だけです。"))
        if foe.hidden:
            raise Refused(Text("{who} is hidden already.", "{who}はすでに隠れています。").format(who=foe.label))
        return ()

    def run(self, play: Play[State]) -> None:
        foe = play.state.actor(self.who)
        announce(play, foe, Text("{who} slips out of sight.", "{who}は姿を隠しました。"))
        foe.hidden = True
        play.state.leave_fight(foe)


class RevealFoes(Command[Any]):
    """Open the numbers of every foe in sight, or between fights of those in the last one."""

    type: Literal["reveal_foes"] = "reveal_foes"

    def _secret(self, state: State) -> list[str]:
        seen = [foe.id for foe in state.foes if not foe.hidden] if state.fight else state.last_foes
        return [who for who in seen if who not in state.revealed]

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if not self._secret(state):
            raise Refused(Text("There is nothing left to reveal.", "公開できるデータはもうありません。"))
        return ()

    def run(self, play: Play[State]) -> None:
        play.state.revealed += self._secret(play.state)
        headline = Text("The foes’ numbers are now open to everyone.", "敵のデータが全員に公開されました。")
        play.note(headline, *play.state.wording.foe_rules)
