"""What a line that is being typed would do, and whether others may see that it is being typed."""

from typing import Any, NamedTuple

from zorome.core.refusal import Refused
from zorome.core.seats import Viewer
from zorome.core.speakers import Channel
from zorome.core.state import GameState
from zorome.core.text import BLANK, COMMA, Text
from zorome.features.talk.meaning import Manner, Meaning, meaning_of, tables_of, trimmed
from zorome.features.talk.slash import MARKS
from zorome.notation.chat import advice_on_talk
from zorome.notation.reading import fold
from zorome.notation.table_calls import may_become_secret


class Preview(NamedTuple):
    words: Text = BLANK
    rolls: bool = False
    warns: bool = False
    typing_in: Channel | None = None


def _foretold(state: GameState[Any], meant: Meaning, manner: Manner) -> Text:
    to = COMMA.join(state.member(seat).name for seat in meant.to)
    if meant.roll is None:
        # The field itself names a listener who is chosen beside it.
        return Text("Whispers to {to}", "{to}にだけささやきます").format(to=to) if meant.to != manner.to else BLANK
    if meant.blind:
        told = Text(
            "Rolls {command} blind: only the GM sees it", "{command} をブラインドで振ります（GMだけに見えます）"
        )
    elif meant.roll.secret:
        told = Text(
            "Rolls {command} in secret: no other player sees it",
            "{command} をシークレットダイスで振ります（ほかのプレイヤーには見えません）",
        )
    elif meant.speaker and meant.speaker.hides_numbers(state.revealed):
        told = Text(
            "Rolls {command} as an unrevealed foe: players see no dice or numbers",
            "{command} を振ります（データ未公開の敵なので、プレイヤーには出目も数値も見えません）",
        )
    elif to:
        told = Text("Rolls {command}, for {to} alone to see", "{command} を振り、{to}にだけ見せます")
    else:
        told = Text("Rolls {command}", "{command} を振ります")
    return told.format(command=meant.roll.command, to=to)


def preview(state: GameState[Any], viewer: Viewer, line: str, manner: Manner) -> Preview:
    if not (line := trimmed(line)):
        return Preview()
    try:
        meant = meaning_of(state, viewer, line, manner)
        advice = BLANK if meant.roll else advice_on_talk(meant.words, state.game_id)
    except Refused as refusal:
        return Preview(refusal.reason, warns=True)
    may_be_secret = (
        meant.to or meant.blind or fold(line[0]) in MARKS or may_become_secret(line, tables_of(state, viewer))
    )
    is_open = not (may_be_secret or (meant.roll and meant.roll.secret))
    return Preview(
        advice or _foretold(state, meant, manner), bool(meant.roll), bool(advice), meant.channel if is_open else None
    )
