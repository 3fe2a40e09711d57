"""What people type on a sheet, page by page. It is writing, so Undo passes it by."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any

from zorome.core.commands import WritingCommand
from zorome.core.model import Model
from zorome.core.play import Play
from zorome.core.refusal import Forbidden, Objection
from zorome.core.seats import THE_GM, Viewer
from zorome.core.state import GameState
from zorome.core.text import BLANK, Text
from zorome.core.writing import Collection
from zorome.kit.actors import Actor
from zorome.kit.commands import ByActor
from zorome.kit.state import S, State

NOTES = "notes"
Pages = Mapping[str, Text]  # of one sheet, by name; a blank one may be left out


class Page(Model):
    words: Text | str = ""  # in two languages only as it came from a file

    @classmethod
    def of(cls, words: Text) -> "Page":
        return cls(words=words.en if words.en == words.ja else words)


def _actor(state: State, key: str) -> Actor | None:
    who = key.partition("/")[0]
    actor: Actor | None = state.actors.get(who) or state.removed.get(who)
    return actor


def _keeper(state: State, key: str) -> str:
    return state.owners.get(actor.id, THE_GM) if (actor := _actor(state, key)) else ""


def _home(state: State, key: str, seat: str) -> str:
    """The page of a character that was undone goes to the one that its player has made since."""
    if _actor(state, key):
        return key
    return next((f"{one.id}/{key.partition('/')[2]}" for one in reversed(state.characters_of(seat))), "")


# Each under "ACTOR/NAME".
PAGES = Collection(
    "sheet_pages",
    Page,
    label=Text("Written on a sheet", "シートの記入欄"),
    title=lambda state, key: actor.label if (actor := _actor(state, key)) else BLANK,
    owner=_keeper,
    home=_home,
)


def page(state: GameState[Any], who: str, name: str) -> Text:
    return Text.same(state.writing[PAGES].get(f"{who}/{name}", Page()).words)


def pages_of(state: GameState[Any], who: str) -> Pages:
    names = (key.removeprefix(f"{who}/") for key in state.writing[PAGES] if key.startswith(f"{who}/"))
    return {name: page(state, who, name) for name in names}


def add_pages(state: GameState[Any], who: str, pages: Pages) -> None:
    """What was on a sheet when it came to the table."""
    for name, words in pages.items():
        if words:
            state.writing.add(PAGES, f"{who}/{name}", Page.of(words))


def keeps_sheet(state: GameState[Any], viewer: Viewer, who: str) -> bool:
    """Only these two write on a sheet and read its notes: neither a reveal nor standing in lets anyone else."""
    return viewer.is_gm or state.owns(viewer, who)


class WriteOnSheet(ByActor[S], WritingCommand[S]):
    @abstractmethod
    def written(self, state: S) -> tuple[str, str]:
        """The page's name, and its new words. Refuse a page that the sheet does not have."""

    def objections(self, state: S, viewer: Viewer) -> Iterable[Objection]:
        state.actor(self.who, viewer)
        if not keeps_sheet(state, viewer, self.who):
            only = Text("Only its player or the GM writes on a sheet.", "シートに書き込めるのは本人とGMだけです。")
            raise Forbidden(only)
        self.written(state)
        return ()

    def run(self, play: Play[S]) -> None:
        actor, (name, words) = play.state.actor(self.who), self.written(play.state)
        play.state.writing.put(PAGES, f"{actor.id}/{name}", Page.of(page(play.state, actor.id, name).retyped(words)))
        saved = Text("{who}’s sheet was saved.", "{who}のシートを保存しました。")
        play.note(saved, secret_of=actor.id, gm_only=actor.is_foe, who=actor.label)
