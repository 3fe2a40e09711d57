"""Adding to the chronicle, and mending it."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Sender, WritingCommand, require
from zorome.core.model import PROSE_LIMIT, Id, Model, Prose, one_line
from zorome.core.play import Play
from zorome.core.refusal import Forbidden, Refused
from zorome.core.seats import THE_GM, Viewer
from zorome.core.text import BLANK, NEWLINE, Text
from zorome.features.chronicle.merging import in_both_languages, merged
from zorome.features.chronicle.noticing import backdrop_in_sight
from zorome.features.chronicle.state import (
    ENTRIES,
    GM_SIDES,
    Entry,
    GmSide,
    Kind,
    State,
    dated,
    find,
    holder_of,
    next_place,
    readable,
)

TITLE_LIMIT = 200


class Was(Model):
    """What the form showed when its writer began. With it, what others have written since is kept."""

    title: Prose | None = None
    words: Prose | None = None
    gm_side: Prose | None = None


def _mended(now: Text, was: str | None, typed: str | None) -> Text:
    if typed is None or typed == was:
        return now
    mine = in_both_languages(typed, now)
    if was is None or was in (now.en, now.ja):
        return mine
    shown = in_both_languages(was, now)
    return Text(merged(shown.en, mine.en, now.en), merged(shown.ja, mine.ja, now.ja))


def _within(words: Text, limit: int) -> Text:
    if max(len(words.en), len(words.ja)) > limit:
        too_long = Text(
            "Use at most {n} characters, counting what others have written there.",
            "ほかの人が書いた分も合わせて、{n}文字以内にしてください。",
        )
        raise Refused(too_long.format(n=limit))
    return words


class WriteEntry(WritingCommand[Any]):
    """Change the parts of `entry` that are given. With none, or one that has gone meanwhile, add one."""

    type: Literal["write_chronicle_entry"] = "write_chronicle_entry"
    sender: ClassVar[Sender] = "player"
    entry: Id = ""
    kind: Kind | None = None
    title: Prose | None = None
    words: Prose | None = None
    gm_side: Prose | None = None
    holder: Id = ""  # of a new one: the seat that has it to itself. Only the GM can name another.
    was: Was = Field(default_factory=Was)

    def run(self, play: Play[State]) -> None:
        if self.gm_side is not None:
            require(play.viewer, "gm")
        old = readable(play.state, play.viewer).get(self.entry)
        key, entry = (self.entry, self._mend(old)) if old else (play.id, self._new(play))
        if not entry.title:
            raise Refused(Text("Give it a title.", "見出しを入力してください。"))
        if old and (entry.title, entry.words) != (old.title, old.words) and play.viewer.seat not in entry.writers:
            entry = entry.model_copy(update={"menders": [*entry.menders, play.viewer.seat]})
        if entry != old:
            play.state.writing.put(ENTRIES, key, entry.model_copy(update={"kept": True}))
        if self.gm_side is not None:
            self._write_gm_side(play.state, key, entry)

    def _title(self) -> Text:
        return _within(Text.same(one_line(self.title or "")), TITLE_LIMIT)

    def _new(self, play: Play[State]) -> Entry:
        state, viewer, holder = play.state, play.viewer, self.holder
        if holder == viewer.seat:
            holder = holder_of(viewer)
        elif holder:
            require(viewer, "gm")
            if state.member(holder).role == "spectator":
                raise Refused(Text("Choose one of the players.", "プレイヤーの中から選んでください。"))
            told = Text("In the chronicle, for {who} alone: {title}", "{who}さんだけの記録：{title}")
            play.note(told, who=state.member(holder).name, title=self._title())
            play.alert(*(figure.id for figure in state.characters_of(holder)))
            play.heard_by = [THE_GM, holder]
        entry = Entry(kind=self.kind or "happening", title=self._title(), words=Text.same(self.words or ""))
        entry.holder, entry.by = holder, viewer.seat
        entry.backdrop = backdrop_in_sight(state) if entry.kind in ("happening", "clue") else ""
        return dated(state, entry)

    def _mend(self, old: Entry) -> Entry:
        title, words = old.title, _mended(old.words, self.was.words, self.words)
        if self.title not in (None, self.was.title, title.en, title.ja):
            title = self._title()
            if self.was.title not in (None, old.title.en, old.title.ja):
                words = NEWLINE.join(filter(None, [old.title, words]))  # someone else's new title
        kind = old.kind if old.kind == "recap" else self.kind or old.kind
        return old.model_copy(update={"kind": kind, "title": title, "words": _within(words, PROSE_LIMIT)})

    def _write_gm_side(self, state: State, key: str, entry: Entry) -> None:
        side = state.writing[GM_SIDES].get(key)
        words = _within(_mended(Text.same(side.words) if side else BLANK, self.was.gm_side, self.gm_side), PROSE_LIMIT)
        if words:
            state.writing.put(GM_SIDES, key, GmSide(title=entry.title, words=words.en))
        elif side:
            state.writing.drop(GM_SIDES, key)


class _OnEntry(WritingCommand[Any]):
    sender: ClassVar[Sender] = "player"
    entry: Id

    def change(self, play: Play[State], **changes: object) -> None:
        entry = find(play.state, play.viewer, self.entry)
        play.state.writing.put(ENTRIES, self.entry, entry.model_copy(update={**changes, "kept": True}))


class TickTask(_OnEntry):
    type: Literal["tick_task"] = "tick_task"
    done: bool = True

    def run(self, play: Play[State]) -> None:
        self.change(play, done=self.done)


class ShareEntry(_OnEntry):
    type: Literal["share_chronicle_entry"] = "share_chronicle_entry"

    def run(self, play: Play[State]) -> None:
        state = play.state
        if (entry := find(state, play.viewer, self.entry)).holder:
            self.change(play, holder="", place=next_place(state), evening=state.evening, time=state.time)
            shared = Text("{who} shared this in the chronicle: {title}", "{who}さんが記録を共有しました：{title}")
            play.note(shared, who=state.member(play.viewer.seat).name, title=entry.title)
            play.alert(*state.owners)


def may_drop(viewer: Viewer, entry: Entry) -> bool:
    """No player deletes what another has written."""
    is_own = entry.kind != "recap" and set(entry.writers) <= {viewer.seat}
    return viewer.leads or viewer.seat == entry.holder or is_own


class DropEntry(_OnEntry):
    """Its private side stays, and is there again if it is put back."""

    type: Literal["drop_chronicle_entry"] = "drop_chronicle_entry"

    def run(self, play: Play[State]) -> None:
        if not may_drop(play.viewer, find(play.state, play.viewer, self.entry)):
            raise Forbidden(
                Text(
                    "Only its writer, or whoever runs the table, can delete that.",
                    "削除できるのは、書いた本人か、GM・ホストだけです。",
                )
            )
        play.state.writing.drop(ENTRIES, self.entry)


COMMANDS = (WriteEntry, TickTask, ShareEntry, DropEntry)
