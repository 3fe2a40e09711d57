"""What lies between a player and the GM. Build it only for a viewer who `knows` the character."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text
from zorome.games.kult.model import names, sheets
from zorome.games.kult.model.fighters import Fighter, secret_page, trait_page
from zorome.games.kult.model.pack import Trait
from zorome.games.kult.model.state import State
from zorome.games.kult.screens import summary
from zorome.kit.pages import keeps_sheet, page


@dataclass(slots=True)
class Piece:
    """A dark secret with its particulars, or a trait with its points."""

    key: str
    name: Text
    about: Text
    particulars: Text = BLANK
    points: int = 0
    asks: Text = BLANK
    cue: Text = BLANK


@dataclass(slots=True)
class PastView:
    secrets: Sequence[Piece]
    advantages: Sequence[Piece]
    disadvantages: Sequence[Piece]
    balance: str
    hint: Text  # K30: the GM's alone
    revealed: bool
    history_of: str  # whose history of balance the reader can open, once there is one


def past_view(state: State, viewer: Viewer, character: Fighter) -> PastView:
    pack, past = state.pack, sheets.past_of(character)
    keeps = keeps_sheet(state, viewer, character.id)

    def secret(key: str) -> Piece:
        return Piece(key, pack.secrets[key].name, pack.secrets[key].about, page(state, character.id, secret_page(key)))

    def trait(key: str, entry: Trait, points: int) -> Piece:
        # Cues are for whoever brings them into the story.
        shows = entry.cue != "none" and keeps and (viewer.is_gm or not state.has_gm)
        particulars = page(state, character.id, trait_page(key))
        return Piece(
            key, entry.name, entry.about, particulars, points, entry.asks, names.CUES[entry.cue] if shows else BLANK
        )

    def traits(side: names.Side) -> list[Piece]:
        return [trait(key, pack.traits(side)[key], points) for key, points in past.traits(side).items()]

    return PastView(
        [secret(key) for key in past.secrets],
        traits("advantages"),
        traits("disadvantages"),
        names.balance_words(past.balance),
        summary.balance_hint(pack, past.balance) if viewer.is_gm else BLANK,
        character.id in state.revealed,
        character.id if keeps and past.history else "",
    )
