"""Saving a draft, having it filled in, and using it up."""

import random
from typing import Any, ClassVar, Literal

from pydantic_core import to_json

from zorome import games
from zorome.core.commands import Command, Sender, WritingCommand
from zorome.core.files import parse
from zorome.core.model import Id, Model
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.features.drafts.state import SEAT_DRAFTS, Draft, UsedDrafts, draft_key, draft_of

DRAFT_LIMIT = 60_000


def _keep(play: Play[GameState[Any]], draft: Model) -> None:
    values = draft.model_dump(mode="json", by_alias=True)
    if len(to_json(values)) > DRAFT_LIMIT:
        raise Refused(Text("The draft is over the limit of 60 kB.", "下書きが上限の 60 kB を超えています。"))
    play.state.writing.put(SEAT_DRAFTS, draft_key(play.state, play.viewer.seat), Draft(values=values))


class SaveDraft(WritingCommand[Any]):
    """Each key replaces that key of the sender's draft. With no keys, the draft is cleared."""

    type: Literal["save_draft"] = "save_draft"
    sender: ClassVar[Sender] = "player"
    draft: dict[str, Any]

    def run(self, play: Play[GameState[Any]]) -> None:
        values = {**draft_of(play.state, play.viewer.seat), **self.draft} if self.draft else {}
        _keep(play, parse(games.load(play.state.game_id).draft, values))


class SuggestDraft(WritingCommand[Any]):
    type: Literal["suggest_draft"] = "suggest_draft"
    sender: ClassVar[Sender] = "player"
    part: Id = ""

    def run(self, play: Play[GameState[Any]]) -> None:
        state, chance = play.state, random.Random(play.id)
        _keep(play, games.load(state.game_id).suggest(state.pack, draft_of(state, play.viewer.seat), self.part, chance))


def use_up(play: Play[GameState[Any]], command: Command[Any]) -> None:
    if command.uses_draft and play.viewer.seat:
        used = play.state.parts[UsedDrafts].used
        used[play.viewer.seat] = used.get(play.viewer.seat, 0) + 1
