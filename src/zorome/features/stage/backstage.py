"""What the GM alone sees: the list of scenes, the lines to say, and the forms that change them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import urlencode

from zorome.core.art import BACKDROPS, suited_first
from zorome.core.faces import EXPRESSIONS, Expression
from zorome.core.panels import ViewContext
from zorome.core.speakers import Speaker, Voice
from zorome.core.text import DOT, Text
from zorome.features.adventure.cast import face_of, speaker_of
from zorome.features.adventure.commands import Decide
from zorome.features.adventure.held import NOWHERE, OPENING, HeldScene, Present, held, present_scene
from zorome.features.adventure.script import COLOUR_NAMES, MOST_PRESENT
from zorome.features.adventure.story import State, Story, Told, survey
from zorome.features.faces.maker import Maker, maker
from zorome.features.stage.cast_writing import member_of
from zorome.features.stage.going import GoToScene, lines_to_say
from zorome.features.stage.views import Stage, backdrop_of, pages_of, staged

UNTITLED = Text("Untitled", "無題のシーン")


@dataclass(slots=True)
class Thumbnail:
    id: str
    title: Text
    picture: str
    backdrop: str
    bare: bool


def thumbnail(state: State, key: str, scene: HeldScene) -> Thumbnail:
    return Thumbnail(key, scene.title or UNTITLED, scene.picture, *backdrop_of(state, scene))


@dataclass(slots=True)
class Row:
    scene: Thumbnail
    standing: Literal["ahead", "now", "seen"]
    holds: Text


@dataclass(slots=True)
class SceneList:
    rows: Sequence[Row]


def holds(scene: HeldScene) -> Text:
    choices = scene.choices.values()
    lines = Text("{n} lines" if len(scene.lines) > 1 else "1 line", "セリフ{n}").format(n=len(scene.lines))
    kinds = (
        (lines, scene.lines),
        (Text("check", "判定"), any(one.check is not None for one in choices)),
        (Text("fight", "戦闘"), any(one.fight for one in choices)),
        (Text("trap", "罠"), any(one.trap is not None for one in (scene, *choices))),
        (Text("treasure", "宝物"), any(any(one.reward.values()) for one in (scene, *choices))),
        (Text("ending", "結末"), scene.ending),
    )
    return DOT.join(words for words, has in kinds if has)


def _listed(state: State) -> dict[str, HeldScene]:
    return {key: one for key, one in held(state).in_order().items() if not (key == OPENING and one.is_blank)}


def scenes(context: ViewContext[Any]) -> SceneList | None:
    if not context.viewer.is_gm:
        return None
    state, present = context.state, context.state.parts[Present]
    rows = [
        Row(
            thumbnail(state, key, one),
            "now" if key == present.scene else "seen" if key in present.said else "ahead",
            holds(one),
        )
        for key, one in _listed(state).items()
    ]
    return SceneList(rows)


@dataclass(slots=True)
class Cue:
    id: int
    voice: Voice
    standing: Literal["said", "next", "later"]


@dataclass(slots=True)
class Exit:
    to: Thumbnail
    label: Text
    command: GoToScene | Decide


def _scripted_exits(state: State, story: Story) -> list[Exit]:
    choices, written = story.scene.choices, story.adventure.scenes
    return [
        Exit(
            thumbnail(state, to, written[to]),
            choices[key].label,
            Decide(step=story.step, scene=story.scene_id, option=str(key)),
        )
        for key in story.open_choices(state)
        if (to := choices[key].to) in written and story.stage == "choosing" and not story.aside
    ]


def _map_exits(state: State) -> list[Exit]:
    """The ways that the party has found. One that a choice stands for is listed as that."""
    maps, locked = survey(state), Text("Locked", "鍵がかかっている")
    return [
        Exit(
            thumbnail(state, one.to, maps.scenes[one.to]),
            DOT.join([one.letter, one.route.name_from(maps.present.scene), *[locked] * (not one.is_open)]),
            GoToScene(scene=one.to),
        )
        for one in maps.exits(maps.present.scene)
        if one.choice < 0
    ]


def _own_exits(state: State, story: Story | None) -> list[Exit]:
    """A scene that has none leads back to the script, or on down the list."""
    present, listed = state.parts[Present].scene, _listed(state)
    ways = [(one.to, one.label) for one in present_scene(state).choices.values()]
    if story and not story.is_on_stage(state):
        ways.append((story.scene_id, Text("Back to the script", "台本に戻る")))
    if not (any(key in listed for key, _ in ways) or _map_exits(state)):
        later = list(listed)[list(listed).index(present) + 1 :] if present in listed else []
        ways = [(key, Text("Next in the list", "次のシーン")) for key in later[:1]]
    return [
        Exit(thumbnail(state, key, listed[key]), label, GoToScene(scene=key))
        for key, label in ways
        if key in listed and key != present
    ]


def exits(context: ViewContext[Any]) -> list[Exit] | None:
    state, story = context.state, Story.running(context.state)
    if not context.viewer.is_gm:
        return None
    scripted = story and story.is_on_stage(state) and (story.scene.ending or story.scene.leads_to)
    return (_scripted_exits(state, story) if story and scripted else _own_exits(state, story)) + _map_exits(state)


@dataclass(slots=True)
class Prompter:
    scene: str
    lines: Sequence[Cue]
    note: Text


def prompter(context: ViewContext[Any]) -> Prompter | None:
    if not context.viewer.is_gm:
        return None
    state, present, scene = context.state, context.state.parts[Present], present_scene(context.state)
    lines, said = lines_to_say(state), present.said.get(present.scene, [])
    coming = next((key for key in lines if key not in said), None)
    cues = [
        Cue(
            key,
            Voice(speaker_of(state, one.speaker), one.expression, one.words),
            "said" if key in said else "next" if key == coming else "later",
        )
        for key, one in lines.items()
    ]
    return Prompter(present.scene, cues, scene.gm_note)


@dataclass(slots=True)
class SceneForm:
    id: str
    scene: HeldScene
    preview: Stage
    is_present: bool
    is_kept: bool
    above: tuple[str | None, str | None]  # what it goes before to move up, and to move down; None at that end
    place: tuple[int, int]  # in the list, and of how many
    backdrops: Sequence[tuple[str, Text]]
    cast: dict[str, Speaker]
    others: dict[str, Text]  # the scenes that an exit can lead to
    ways_in: int
    expressions: Sequence[tuple[Expression, Text]] = tuple(EXPRESSIONS.items())
    most_present: int = MOST_PRESENT


def edit_scene(context: ViewContext[Any]) -> SceneForm:
    state, adventure, present = context.state, held(context.state), context.state.parts[Present].scene
    key, listed = context.arg or present, _listed(state)
    scene = adventure.scenes.get(key, NOWHERE) if key == present else adventure.scene(key)
    told = [
        Told(words=scene.words),
        *(Told(words=one.words, speaker=one.speaker, expression=one.expression) for one in scene.lines.values()),
    ]
    order = [None, *listed, "", None]
    at = order.index(key) if key in listed else 0
    return SceneForm(
        id=key,
        scene=scene,
        preview=staged(state, scene, pages_of(state, told)),
        is_present=key == present,
        is_kept=key in listed,
        above=(order[at - 1], order[at + 2]) if at else (None, None),
        place=(at, len(listed)),
        backdrops=[(name, one.name) for name, one in suited_first(BACKDROPS, state.game_id).items()],
        cast={who: speaker_of(state, who) for who in adventure.cast},
        others={other: one.title or UNTITLED for other, one in listed.items() if other != key},
        ways_in=sum(key in one.leads_to for other, one in listed.items() if other != key),
    )


def cast(context: ViewContext[Any]) -> dict[str, Speaker]:
    return {key: speaker_of(context.state, key) for key in held(context.state).cast}


@dataclass(slots=True)
class PersonForm:
    id: str
    speaker: Speaker
    maker: Maker
    colours: Sequence[tuple[str, Text]] = tuple(COLOUR_NAMES.items())


def cast_member(context: ViewContext[Any]) -> PersonForm:
    state, key = context.state, context.arg
    face, upload = face_of(state, member_of(held(state), key)), "uploads/cast?" + urlencode({"who": key})
    return PersonForm(
        key, speaker_of(state, key), maker(face, {"type": "edit_cast", "who": key}, upload, state.game_id)
    )
