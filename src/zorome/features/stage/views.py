"""The stage, as everyone sees it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from zorome.core.art import BACKDROPS, suited_first
from zorome.core.faces import Expression, Face
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.speakers import Speaker, Voice
from zorome.core.state import GameState
from zorome.core.text import BLANK, Text
from zorome.features.adventure.cast import present_in, speaker_of
from zorome.features.adventure.held import OPENING, HeldScene, Present, every_held, held, present_scene
from zorome.features.adventure.story import State, Story, Told
from zorome.features.adventure.telling import PARAGRAPHS
from zorome.features.chronicle.evenings import PREVIOUSLY, previously
from zorome.features.handouts.state import Given, readable

_BREAK = re.compile(r"\n\s*\n")


@dataclass(slots=True)
class Stand:
    """Someone's place on the stage, and the expressions that they will need there."""

    id: str
    name: Text
    faces: dict[Expression, Face]
    guest: bool  # not of the scene, and seen only while they speak


@dataclass(slots=True)
class Stage:
    title: Text
    subtitle: Text
    picture: str
    backdrop: str
    bare: bool  # it has no backdrop of its own, and that one gives it only a colour
    stands: Sequence[Stand] = ()
    pages: Sequence[Voice] = ()  # what the window can show, oldest first
    news: int = 0  # the first of the pages that came with the latest step of the story
    lead_in: int = 0  # how many of the first pages tell of the way here
    left_behind: str = ""  # the backdrop that those are read against
    typed: str = ""  # the card of the last page, if that came after the script's
    paced: bool = False  # there is no GM, so each reader turns the pages


@dataclass(slots=True)
class SceneView:
    title: Text
    words: Text
    picture: str
    gm_note: Text
    editable: bool
    handouts: Sequence[tuple[str, str]]  # the id and title of each that this seat has been given
    scripted: bool
    stage: Stage = field(kw_only=True)


def backdrop_of(state: GameState[Any], scene: HeldScene) -> tuple[str, bool]:
    """Its id, and whether it only stands in."""
    if scene.backdrop in BACKDROPS:
        return scene.backdrop, False
    stand_ins = (held(state).cover.backdrop, *suited_first(BACKDROPS, state.game_id))
    return next(key for key in stand_ins if key in BACKDROPS), True


def _paragraphs(words: Text) -> list[Text]:
    """A page is the same in both languages, so a passage that they divide differently stays whole."""
    en, ja = _BREAK.split(words.en.strip()), _BREAK.split(words.ja.strip())
    return list(map(Text, en, ja)) if len(en) == len(ja) else [words]


def pages_of(state: State, told: Iterable[Told]) -> list[Voice]:
    return [
        Voice(speaker_of(state, one.speaker).showing(one.expression), one.expression, words)
        for one in told
        for words in _paragraphs(one.words)
        if words
    ]


def _stands(present: Sequence[Speaker], pages: Sequence[Voice]) -> list[Stand]:
    stands = {one.id: Stand(one.id, one.name, {"calm": one.face}, guest=False) for one in present if one.face}
    for page in pages:
        if (one := page.speaker).face:
            stand = stands.setdefault(one.id, Stand(one.id, one.name, {}, guest=True))
            stand.faces[page.expression] = one.face
    return list(stands.values())


def staged(state: State, scene: HeldScene, pages: Sequence[Voice]) -> Stage:
    stands = _stands(present_in(state, scene), pages)
    return Stage(scene.title, scene.subtitle, scene.picture, *backdrop_of(state, scene), stands, pages)


def _telling(state: State) -> tuple[HeldScene, list[Told], int]:
    """The scene, what has been told of it, and how much of that is new."""
    scene, story = present_scene(state), Story.running(state)
    if recap := previously(state):
        return HeldScene(title=PREVIOUSLY, subtitle=recap.title, backdrop=recap.backdrop), [Told(words=recap.words)], 1
    if story and story.is_on_stage(state):
        return scene, story.lead_in + story.telling, story.news
    if story and state.parts[Present].scene == OPENING and scene.is_blank:
        cover = story.adventure.cover
        scene = HeldScene(title=cover.title, words=cover.blurb, backdrop=cover.backdrop)
    return scene, [Told(words=scene.words)], 1


def _stage(context: ViewContext[Any]) -> tuple[Stage, Text]:
    state, last, story = context.state, context.last_line(), Story.running(context.state)
    scene, told, news = _telling(state)
    pages = pages_of(state, told)
    old = len(pages) - len(pages_of(state, told[len(told) - news :]))
    is_later = last is not None and not (told and last.voice.words == told[-1].words)
    if last and is_later:
        pages.append(last.voice)
    stage = replace(staged(state, scene, pages), news=old, typed=last.id if last and is_later else "")
    if story and story.lead_in and story.is_on_stage(state) and not previously(state):
        behind = state.parts[Present].left_behind
        stage.lead_in, stage.left_behind = len(pages_of(state, story.lead_in)), behind if behind in BACKDROPS else ""
    stage.paced = story is not None and story.narrated
    return stage, PARAGRAPHS.join(one.words for one in told)


def scene(context: ViewContext[Any]) -> SceneView:
    state, viewer = context.state, context.viewer
    if _stage not in context.built:
        context.built[_stage] = _stage(context)
    stage, words = context.built[_stage]
    given = state.parts[Given].to
    mine = [(key, handout.title) for key, handout in readable(state, viewer).items() if key in given]
    note = present_scene(state).gm_note if viewer.is_gm else BLANK
    return SceneView(stage.title, words, stage.picture, note, viewer.is_gm, mine, state.scripted, stage=stage)


def pictures(state: GameState[Any], viewer: Viewer) -> Iterator[str]:
    """A face that speaks is let through by its line."""
    if viewer.is_gm:
        for adventure in every_held(state).values():
            yield from (one.picture for one in adventure.scenes.values())
            yield from (picture for one in adventure.cast.values() if one.face for picture in one.face.pictures.ids())
    else:
        shown = present_scene(state)
        yield shown.picture
        yield from (one.face.picture() for one in present_in(state, shown) if one.face)
