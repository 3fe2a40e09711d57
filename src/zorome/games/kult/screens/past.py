"""What lies between a player and the GM. Build it only for a viewer who `knows` the character."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text
from zorome.games.kult.model import sheets
from zorome.games.kult.model.fighters import Fighter, secret_page
from zorome.games.kult.model.state import State
from zorome.games.kult.screens import summary
from zorome.kit.pages import page


@dataclass(slots=True)
class Piece:
    """A dark secret with its particulars, or a trait with its points."""

    key: str
    name: Text
    about: Text
    particulars: Text = BLANK
    points: int = 0


@dataclass(slots=True)
class PastView:
    secrets: Sequence[Piece]
    advantages: Sequence[Piece]
    disadvantages: Sequence[Piece]
    balance: str
    hint: Text  # K30: the GM's alone
    revealed: bool


def past_view(state: State, viewer: Viewer, character: Fighter) -> PastView:
    pack, past = state.pack, sheets.past_of(character)

    def secret(key: str) -> Piece:
        return Piece(key, pack.secrets[key].name, pack.secrets[key].about, page(state, character.id, secret_page(key)))

    def traits(side: str) -> list[Piece]:
        section = getattr(pack, side)
        return [Piece(key, section[key].name, section[key].about, points=n) for key, n in getattr(past, side).items()]

    return PastView(
        [secret(key) for key in past.secrets],
        traits("advantages"),
        traits("disadvantages"),
        summary.balance_words(past.balance),
        summary.balance_hint(pack, past.balance) if viewer.is_gm else BLANK,
        character.id in state.revealed,
    )
