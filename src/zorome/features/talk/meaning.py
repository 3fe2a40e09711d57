"""What a typed line comes to. Sending it, its preview and the typing mark all go by this one reading."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from zorome import games
from zorome.core.faces import Expression
from zorome.core.model import Id, Model
from zorome.core.refusal import Forbidden, Refused
from zorome.core.seats import ONLOOKER, Viewer
from zorome.core.speakers import NARRATION, Channel, Speaker
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.features.random_tables.state import sources
from zorome.features.talk.slash import Slash, gm_of, known_slash, listeners, read_slash
from zorome.features.talk.speaking import speaker_for
from zorome.notation.chat import ChatRoll, interpret, looks_secret, may_name_a_value
from zorome.notation.tables import CCFOLIA, read_table

State = GameState[Any]
CHAT_LIMIT = 2_000
_UNSEEN_START = re.compile(r"^[\s\u200b-\u200f\u2060\ufeff]+")  # as a paste may bring


class Manner(Model):
    """What stands beside the talk field."""

    speaker: Id = ""
    expression: Expression = "calm"
    channel: Channel = "story"
    to: Annotated[list[Id], Field(max_length=50)] = Field(default_factory=list)
    blind: bool = False


@dataclass(frozen=True)
class Meaning:
    words: str
    speaker: Speaker | None
    channel: Channel
    to: Sequence[str]  # seats
    blind: bool
    roll: ChatRoll | None = None
    emote: bool = False  # the words tell what the speaker does


def trimmed(line: str) -> str:
    return _UNSEEN_START.sub("", line).rstrip()


def tables_of(state: State, viewer: Viewer) -> Mapping[str, str]:
    """A table's very name can spoil the story."""
    return sources(state) if viewer.leads else {}


def _sheet_values(state: State, seat: str, speaker: Speaker | None) -> Mapping[str, int]:
    """The speaker's. Whoever speaks as themself or as the narration reads their own character's."""
    if speaker is None or speaker.kind == "narration":
        sheets = [figure.id for figure in state.characters_of(seat) if not figure.dead]
    else:
        sheets = [speaker.id] if speaker.kind in ("character", "foe") else []
    palette = games.load(state.game_id).palette
    return palette.values(state, sheets[0]) if sheets and palette else {}


def _with_roll(state: State, viewer: Viewer, meant: Meaning) -> Meaning:
    values = _sheet_values(state, viewer.seat, meant.speaker) if may_name_a_value(meant.words) else {}
    return replace(meant, roll=interpret(meant.words, state.game_id, state.pack, values, tables_of(state, viewer)))


def _slashed(state: State, viewer: Viewer, meant: Meaning, slash: Slash) -> Meaning:
    verb, meant = slash.verb, replace(meant, words=slash.rest)
    if verb == "table":
        return replace(meant, roll=ChatRoll(read_table(f"{CCFOLIA}\n{slash.rest}"), False, 0, ""))
    if verb == "whisper":
        to, words = listeners(state, viewer, slash.rest)
        meant = replace(meant, to=to, words=words)
    elif verb in ("to_gm", "self_roll"):
        meant = replace(meant, to=[gm_of(state) if verb == "to_gm" else viewer.seat])
    elif verb == "aside":
        meant = replace(meant, channel="aside", speaker=None)
    elif verb == "narrate":
        meant = replace(meant, speaker=speaker_for(state, viewer, NARRATION.id))
    if read_slash(meant.words):
        raise Refused(Text("Send one command at a time.", "コマンドは1つずつ送ってください。"))
    meant = _with_roll(state, viewer, replace(meant, emote=verb == "emote"))
    if not verb.endswith("roll"):
        return meant
    if meant.roll is None:
        raise Refused(
            Text("A dice command must follow, as in /r 2D6+3.", "/r 2D6+3 のように、ダイスコマンドを続けてください。")
        )
    roll = replace(meant.roll, secret=meant.roll.secret or verb == "gm_roll")
    return replace(meant, roll=roll, blind=meant.blind or verb == "blind_roll")


def _refuse_later_secrets(state: State, viewer: Viewer, words: str) -> None:
    """Two lines that were pasted together would carry the second out in the open."""
    later = set(map(trimmed, words.splitlines()[1:]))
    tables = tables_of(state, viewer) if later else {}
    for line in later:
        if ((slash := known_slash(line)) and slash.is_secret) or looks_secret(line, tables):
            raise Refused(
                Text(
                    "A whisper or a secret roll must begin the message. Nothing was sent: send it by itself.",
                    "ささやきやシークレットダイスが2行目以降にあるため、送信していません。分けて送ってください。",
                )
            )


def _require_a_voice(state: State, viewer: Viewer, meant: Meaning | None = None) -> None:
    if viewer.role != "spectator":
        return
    if not state.member(viewer.seat).talks:
        raise Forbidden(Text("A spectator can only watch.", "観戦席からは操作できません。"))
    if meant and (meant.channel != "aside" or meant.roll or meant.to):
        raise Forbidden(
            Text("A spectator can only talk in the asides.", "観戦席からできるのは、雑談での発言だけです。")
        )


def meaning_of(state: State, viewer: Viewer, line: str, manner: Manner) -> Meaning:
    _require_a_voice(state, viewer)
    line = trimmed(line)
    meant = Meaning(line, speaker_for(state, viewer, manner.speaker), manner.channel, manner.to, manner.blind)
    slash = read_slash(line)
    meant = _slashed(state, viewer, meant, slash) if slash else _with_roll(state, viewer, meant)
    _require_a_voice(state, viewer, meant)
    if not meant.words:
        raise Refused(Text("There is nothing to send.", "送る内容がありません。"))
    if meant.blind and not meant.roll:
        raise Refused(
            Text("Only a dice command can be rolled blind.", "ブラインドにできるのはダイスコマンドだけです。")
        )
    if meant.blind or (meant.roll and meant.roll.secret):
        # A listener may be left over from a whisper.
        return replace(meant, to=())
    for seat in meant.to:
        state.member(seat)
    _refuse_later_secrets(state, viewer, meant.words)
    return meant


def words_of(meant: Meaning, name: str) -> Text | str:
    """What is said. `name` is the seat's."""
    if not meant.emote:
        return meant.words
    who = meant.speaker.known_to(ONLOOKER).name if meant.speaker else name
    return Text("{who} {does}", "{who}は{does}").format(who=who, does=meant.words)
