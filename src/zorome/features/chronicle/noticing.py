"""The chronicle fills itself, from what every seat has just been shown and from nothing else."""

from collections.abc import Iterator
from typing import Any

from zorome.core.art import BACKDROPS
from zorome.core.commands import Command
from zorome.core.letters import shortened
from zorome.core.play import Play, short_id
from zorome.core.seats import ONLOOKER
from zorome.core.text import BLANK, NEWLINE, Text
from zorome.features.adventure.events import Narrated
from zorome.features.adventure.held import present_scene
from zorome.features.adventure.story import Story
from zorome.features.chronicle.state import (
    ENTRIES,
    MARKS,
    MOST_ENTRIES,
    Entry,
    Remembered,
    Sittings,
    State,
    dated,
    enter,
)
from zorome.features.handouts.commands import GiveHandout
from zorome.features.talk.events import Said
from zorome.features.talk.markup import without_ruby
from zorome.features.talk.state import Mark

Found = Iterator[tuple[str, Entry]]  # each with what it is about
CHOSEN = "→ "  # how the narrator heads a choice that has been taken
MOST_RETOLD = 24


def is_open(play: Play[State]) -> bool:
    return play.secrecy == "open" and play.heard_by is None


def backdrop_in_sight(state: State) -> str:
    scene = present_scene(state)
    return scene.backdrop if scene.backdrop in BACKDROPS and not scene.picture else ""


def _opening(words: Text) -> Text:
    """The first paragraph, or the start of it."""
    en, ja = (without_ruby(one).strip().partition("\n")[0] for one in (words.en, words.ja))
    return Text(shortened(en, 240), shortened(ja, 120))


def _met(said: Said) -> Found:
    one = said.speaker
    if one and one.kind in ("cast", "foe") and not one.hidden and said.channel == "story":
        yield f"person/{one.name.en}", Entry(kind="person", title=one.name, words=one.about, face=one.face)


def _deed(state: Any, told: Narrated) -> Found:
    """What came of a choice, under the choice's name: the outcome of its check is headed only "Success."."""
    sittings, story = state.parts[Sittings], Story.running(state)
    if told.title.en.startswith(CHOSEN):
        sittings.choice = Text(told.title.en.removeprefix(CHOSEN), told.title.ja.removeprefix(CHOSEN))
        if story and story.stage in ("casting", "checking", "fighting"):
            return
    title, sittings.choice = sittings.choice or told.title, BLANK
    if told.words:
        entry = Entry(kind="happening", source="deed", title=title, words=_opening(told.words))
        yield f"deed/{state.evening}/{title.en}/{entry.words.en}", entry


def _ending(state: Any, title: Text) -> Found:
    """An adventure's own retelling is shown to nobody before its end."""
    story = Story.running(state)
    if story and story.stage == "ended" and story.is_on_stage(state) and story.recap:
        lines = (Text(shortened(line.en, 300), shortened(line.ja, 300)) for line in story.recap[-MOST_RETOLD:])
        entry = Entry(kind="happening", source="ending", title=story.adventure.cover.title or title)
        entry.words, entry.backdrop = NEWLINE.join(lines), backdrop_in_sight(state)
        yield f"ending/{state.evening}/{entry.words.en}", entry


def _narrated(state: State, told: Narrated) -> Found:
    if told.kind == "scene" and told.title:
        entry = Entry(kind="happening", source="scene", title=told.title, words=_opening(told.words))
        yield f"scene/{state.evening}/{told.title.en}", entry.model_copy(update={"backdrop": told.backdrop})
        yield from _ending(state, told.title)
    elif told.kind == "outcome":
        yield from _deed(state, told)
    elif told.kind in ("clue", "handout"):
        entry = Entry(kind="clue", title=told.title, words=told.words, backdrop=backdrop_in_sight(state))
        yield f"clue/{told.title.en}/{told.words.en}", entry


def _found(play: Play[State], command: Command[Any]) -> Found:
    for event in play.events:
        if isinstance(event, Said):
            yield from _met(event)
        elif isinstance(event, Narrated):
            yield from _narrated(play.state, event)
        for memory in play.memories:
            if memory.event is event and (line := event.tell(play.state, ONLOOKER)):
                title, words = (memory.title, line.words) if memory.title else (line.words, BLANK)
                entry = Entry(kind="happening", source=memory.kind, title=title, words=words)
                yield f"{play.id}/{title.en}", entry
    if isinstance(command, GiveHandout):
        given = command.chosen(play)
        title, words, backdrop = Text.same(given.title), Text.same(given.words), backdrop_in_sight(play.state)
        yield (
            f"handout/{command.handout}",
            Entry(kind="clue", title=title, words=words, backdrop=backdrop, handout=command.handout),
        )


def notice(play: Play[State], command: Command[Any]) -> None:
    """An action in a fight yields nothing, and then nothing of the chronicle is read."""
    state = play.state
    for about, entry in _found(play, command) if is_open(play) else ():
        subject = short_id(about)
        is_known = subject in state.parts[Remembered].entries or subject in state.writing[MARKS]
        if (is_known and not entry.handout) or len(state.writing[ENTRIES]) >= MOST_ENTRIES:
            continue
        # A step that is undone and made again finds its old entry, unless it now has something else to say.
        key = short_id(f"{subject}/{play.id if entry.kind == 'happening' else ''}/{entry.title}/{entry.words}")
        if command.is_step:
            enter(play, subject, key, entry)
        else:
            state.writing.put(MARKS, subject, Mark())
            met = state.writing[ENTRIES].get(key) or dated(state, entry)
            state.writing.put(ENTRIES, key, met.model_copy(update={"kept": True}))
