"""An adventure, as its file has it. It is data, and runs no code. docs/adventures.md describes the format."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from zorome.core.faces import EXPRESSIONS, Expression, Face
from zorome.core.files import DISTINCT_KEYS, FileModel, Number, OneOf, fold
from zorome.core.model import Id, NameText, ProseText, one_line
from zorome.core.refusal import Refused
from zorome.core.speakers import Colour
from zorome.core.text import BLANK, Text

MOST_SCENES = 300
MOST_CHOICES = 12
MOST_LINES = 100
MOST_CAST = 100
MOST_PRESENT = 6
PARTY_SIZES = 5
COLOUR_NAMES = {
    "teal": Text("Teal", "青緑"),
    "violet": Text("Violet", "紫"),
    "blue": Text("Blue", "青"),
    "plum": Text("Plum", "赤紫"),
    "green": Text("Green", "緑"),
    "rust": Text("Rust", "橙"),
    "slate": Text("Slate", "灰青"),
    "red": Text("Red", "赤"),
}
AMBIENCES = {
    "rain": Text("Rain", "雨"),
    "wind": Text("Wind", "風"),
    "fire": Text("Fire", "火"),
    "water": Text("Water", "水"),
    "drone": Text("A low drone", "低いうなり"),
}

Key = Annotated[str, Field(max_length=80), AfterValidator(lambda key: fold(one_line(key)))]
Keys = Annotated[
    list[Key], BeforeValidator(lambda value: [value] if isinstance(value, str) else value), Field(max_length=30)
]


def _numbered(value: Any) -> Any:
    return dict(enumerate(value)) if isinstance(value, list) else value


# A file has a list. Each item is given an id, so that play can go on pointing at it while the list is edited.
NUMBERED = BeforeValidator(_numbered)


def _for_each_size(value: Any) -> Any:
    return value if isinstance(value, list) else [value] * PARTY_SIZES


def _sized(numbers: list[int]) -> list[int]:
    if len(numbers) != PARTY_SIZES:
        raise Refused(
            Text(
                "Give one number, or five: for a party of one, two, three, four and five.",
                "数値を1つ、または5つ（1人用から5人用まで）指定してください。",
            )
        )
    return numbers


_BY_SIZE = BeforeValidator(_for_each_size), AfterValidator(_sized)
Counts = Annotated[list[Annotated[Number, Field(ge=0, le=20)]], *_BY_SIZE]
Edges = Annotated[list[Annotated[Number, Field(ge=-20, le=20)]], *_BY_SIZE]


class Condition(FileModel):
    needs: Keys = []
    unless: Keys = []

    def holds(self, flags: list[str]) -> bool:
        return all(flag in flags for flag in self.needs) and not any(flag in flags for flag in self.unless)


class Passage(Condition):
    words: ProseText


class ScriptLine(Passage):
    """A line to say."""

    speaker: Key = ""  # one of the cast; left out, the narration
    expression: Annotated[Expression, OneOf(EXPRESSIONS)] = "calm"


class Sound(FileModel):
    ambience: Annotated[str, OneOf(AMBIENCES)] = ""
    music: Id = ""  # an asset


class CastMember(FileModel):
    """A colour or a face that is left out follows from the name."""

    name: NameText
    role: ProseText = BLANK
    colour: Annotated[Colour | None, OneOf(COLOUR_NAMES)] = None
    face: Face | None = None


class Whisper(FileModel):
    """`to` is "anyone", "attempter", or one of the game's tags. A character hears the first that fits."""

    to: Key = "anyone"
    words: ProseText


class Happening(FileModel):
    """What a scene and an outcome can both bring about. The game's guide reads `reward`, `harm` and `rest`."""

    words: ProseText = BLANK
    also: Annotated[list[Passage], Field(max_length=20)] = []
    lines: Annotated[dict[int, ScriptLine], Field(max_length=MOST_LINES), NUMBERED] = {}
    private: Annotated[list[Whisper], Field(max_length=40)] = []
    recap: ProseText = BLANK
    set: Keys = []
    clear: Keys = []
    handout: Key = ""
    reward: dict[str, Any] = {}
    harm: Key = ""
    mend: bool = False
    rest: Key = ""


class Outcome(Happening):
    to: Key = ""  # left out, the scene stays


Way = Annotated[Outcome, BeforeValidator(lambda value: {"to": value} if isinstance(value, str) else value)]


class Band(FileModel):
    """`entry` is all its other keys: an entry of an encounter's `foes`."""

    count: Counts = [1] * PARTY_SIZES
    entry: dict[str, Any]


def _as_band(data: Any) -> Any:
    if not isinstance(data, dict) or "entry" in data:
        return data
    own = {key: value for key, value in data.items() if fold(key) == "count"}
    return {**own, "entry": {key: value for key, value in data.items() if key not in own}}


class Fight(FileModel):
    foes: Annotated[list[Annotated[Band, BeforeValidator(_as_band)]], Field(min_length=1, max_length=10)]
    edge: Edges = [0] * PARTY_SIZES
    sound: Sound = Sound()

    def against(self, heroes: int) -> tuple[list[dict[str, Any]], int]:
        """The foes for a party of that size, and their edge."""
        size = min(max(heroes, 1), PARTY_SIZES) - 1
        return [band.entry | {"count": band.count[size]} for band in self.foes if band.count[size]], self.edge[size]


ENDS_OR_GOES_ON = Text(
    "A scene has either “choices” or “ending = true”.",
    "シーンには、「choices」か「ending = true」のどちらか一方が必要です。",
)
_WAYS = {"check": ("success", "failure"), "fight": ("victory", "flight", "defeat")}


class Choice(Outcome, Condition):
    label: NameText
    once: bool | None = None
    check: dict[str, Any] | None = None
    everyone: bool = False  # all roll the check, and half must pass
    success: Way | None = None
    failure: Way | None = None
    fight: Fight | None = None
    victory: Way | None = None
    flight: Way | None = None
    defeat: Way | None = None

    @model_validator(mode="after")
    def _goes_on_from_every_result(self) -> Self:
        if sum((self.check is not None, self.fight is not None, bool(self.to))) > 1:
            raise Refused(
                Text(
                    "Give just one of “to”, “check” and “fight”.",
                    "「to」「check」「fight」は、どれか1つだけ指定できます。",
                )
            )
        for trial, results in _WAYS.items():
            for result in results:
                if (getattr(self, trial) is None) != (getattr(self, result) is None):
                    pair = Text("“{a}” and “{b}” go together.", "「{a}」と「{b}」は、いっしょに指定してください。")
                    raise Refused(pair.format(a=trial, b=result))
        return self

    def ways(self) -> Iterator[tuple[str, Outcome]]:
        """Each result, by its key."""
        for results in _WAYS.values():
            yield from ((result, way) for result in results if (way := getattr(self, result)))

    @property
    def is_once(self) -> bool:
        """Unless the file says, only a plain way to another scene can be taken again."""
        return not self.to if self.once is None else self.once


class Scene(Happening):
    title: NameText
    subtitle: ProseText = BLANK
    backdrop: Key = ""
    sound: Sound = Sound()
    present: Annotated[Keys, Field(max_length=MOST_PRESENT)] = []
    again: ProseText = BLANK  # read on a return, in place of `words` and `lines`
    gm_note: ProseText = BLANK
    ending: bool = False
    choices: Annotated[dict[int, Choice], Field(max_length=MOST_CHOICES), NUMBERED] = {}

    @model_validator(mode="after")
    def _ends_or_goes_on(self) -> Self:
        if self.ending and self.choices:
            raise Refused(ENDS_OR_GOES_ON)
        return self

    @property
    def leads_on(self) -> bool:
        """Whether the script says what comes next. If not, the GM does."""
        return self.ending or bool(self.choices)

    @property
    def leads_to(self) -> list[str]:
        outcomes = (outcome for one in self.choices.values() for outcome in (one, *dict(one.ways()).values()))
        return [outcome.to for outcome in outcomes if outcome.to]

    @property
    def is_scripted(self) -> bool:
        """Whether there is more to it than what is seen and said."""
        effects = Happening.model_fields.keys() - {"words", "lines"}
        return self.leads_on or bool(self.again) or any(getattr(self, effect) for effect in effects)


class Page(FileModel):
    title: NameText
    words: ProseText


class Cover(FileModel):
    """All of an adventure but its scenes and its cast."""

    title: NameText
    blurb: ProseText = BLANK
    note: ProseText = BLANK  # what it contains, said before it begins
    backdrop: Key = ""
    minutes: Annotated[Number, Field(ge=0, le=9999)] = 0
    start: Key = ""  # left out, the first scene
    handouts: Annotated[dict[Key, Page], Field(max_length=100), DISTINCT_KEYS] = {}
    lessons: Annotated[dict[Key, Page], Field(max_length=100), DISTINCT_KEYS] = {}  # by the rule that brings each up


class Adventure(Cover):
    scenes: Annotated[dict[Key, Scene], Field(min_length=1, max_length=MOST_SCENES), DISTINCT_KEYS]
    cast: Annotated[dict[Key, CastMember], Field(max_length=MOST_CAST), DISTINCT_KEYS] = {}

    @property
    def first(self) -> str:
        return self.start or next(iter(self.scenes))

    def choices(self) -> Iterator[tuple[str, str, Choice]]:
        """Each with its scene, and its place in the file."""
        for key, scene in self.scenes.items():
            for n, choice in enumerate(scene.choices.values(), 1):
                yield key, f"scenes.{key}.choices[{n}]", choice

    def happenings(self) -> Iterator[tuple[str, str, Happening]]:
        """Each with its scene, and its place in the file."""
        yield from ((key, f"scenes.{key}", scene) for key, scene in self.scenes.items())
        for key, place, choice in self.choices():
            yield key, place, choice
            yield from ((key, f"{place}.{result}", way) for result, way in choice.ways())
