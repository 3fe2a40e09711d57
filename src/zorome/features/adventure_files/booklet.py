"""An adventure as the GM reads it on paper. Scenes are numbered, so that a choice can say where to turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from zorome import games
from zorome.core.faces import Face
from zorome.core.packs import Entry, Pack
from zorome.core.refusal import Refused
from zorome.core.state import GameState
from zorome.core.text import BLANK, COMMA, DOT, SPACE, Text
from zorome.features.adventure.cast import face_of
from zorome.features.adventure.helm import RESULT_NAMES
from zorome.features.adventure.own_pack import own_pack
from zorome.features.adventure.proofreading import HEARERS, guide_of
from zorome.features.adventure.prop_form import blanks
from zorome.features.adventure.script import Adventure, Choice, Condition, Goods, Happening, Outcome, Scene
from zorome.features.adventure.script.maps import KINDS, Map
from zorome.features.adventure.story import with_who
from zorome.features.encounters.state import name_of
from zorome.features.map.charting import Size
from zorome.features.map.printing import Printed, printed
from zorome.features.packs import shapes

_PAIR = Text("{label}: {words}", "{label}：{words}")
_ASIDE = Text("({words})", "（{words}）")
_NAME = Text("(name)", "（名前）")


@dataclass(slots=True)
class Step:
    """A scene's own part, a choice, or a result."""

    label: Text
    terms: Text  # what it takes
    told: Sequence[tuple[Text, Text]]  # each with who says it, or when
    effects: Sequence[Text]
    to: Text = BLANK
    results: Sequence["Step"] = ()


@dataclass(slots=True)
class Leaf:
    number: int
    scene: Scene
    arriving: Step
    choices: Sequence[Step]


@dataclass(slots=True)
class Booklet:
    adventure: Adventure
    game: Text
    cast: Sequence[tuple[Face, Text, Text]]
    scenes: Sequence[Leaf]
    counters: Sequence[Step]
    maps: Sequence[tuple[Text, Printed, Sequence[Text]]]
    entries: Sequence[tuple[Text, Text, Text]]  # of its own pack: the name, what it is, and its numbers


def _pair(label: Text, words: Text) -> Text:
    return _PAIR.format(label=label, words=words) if words else BLANK


def _value(pack: Pack, shape: shapes.Shape, value: Any) -> Text:
    names = (shape.item if shape.item and shape.kind == "list" else shape).names(pack)
    if isinstance(value, dict):
        return COMMA.join(Text.same(" ").join([names.get(key, key), str(each)]) for key, each in value.items())
    return COMMA.join(names.get(each, str(each)) for each in (value if isinstance(value, list) else [value]))


def _numbers(pack: Pack, section: str, entry: Entry) -> Text:
    fields, given = shapes.sections(type(pack))[section].fields, entry.model_dump(exclude_defaults=True)
    return DOT.join(
        fields[key].label if value is True else _pair(fields[key].label, _value(pack, fields[key], value))
        for key, value in given.items()
        if key not in Entry.model_fields
    )


class _Typesetter:
    def __init__(self, state: GameState[Any], adventure: Adventure) -> None:
        game = games.load(state.game_id)
        self.adventure, self.guide, self.own = adventure, guide_of(game), own_pack(game, state.pack, adventure.pack)
        self.state, self.numbers = state, {key: n for n, key in enumerate(adventure.scenes, 1)}

    def turn_to(self, key: str) -> Text:
        scene = self.adventure.scenes.get(key)
        return Text("{n} {title}", "{n}　{title}").format(n=self.numbers[key], title=scene.title) if scene else BLANK

    def _flags(self, keys: Sequence[str]) -> Text:
        clues = self.adventure.clues
        return COMMA.join(clues[key].title if key in clues else key for key in keys)

    def _counts(self, counts: dict[str, Any], sign: str) -> Text:
        counters = self.adventure.counters
        return COMMA.join(
            Text.same(" ").join([counters[key].name, f"{sign * (not str(n).startswith('-'))}{n}"])
            for key, n in counts.items()
            if key in counters
        )

    def _prizes(self, reward: Goods | dict[str, Any]) -> Text:
        given = reward.model_dump(exclude_defaults=True) if isinstance(reward, Goods) else reward
        return self.guide.prizes(self.guide.reward.model_validate(given), self.own.thing_names())

    def terms(self, condition: Condition) -> Text:
        counts = self._counts(condition.at_least, "≥ "), self._counts(condition.at_most, "≤ ")
        needs = COMMA.join(filter(None, [self._flags(condition.needs), self._prizes(condition.has), *counts]))
        parts = _pair(Text("Needs", "必要"), needs), _pair(Text("Not with", "不可"), self._flags(condition.unless))
        return DOT.join(filter(None, parts))

    def _told(self, happening: Happening) -> Iterator[tuple[Text, Text]]:
        yield BLANK, happening.words
        yield from ((self.terms(one), one.words) for one in happening.also)
        for line in happening.lines.values():
            speaker, when = self.adventure.cast.get(line.speaker), self.terms(line)
            who = [speaker.name if speaker else BLANK, _ASIDE.format(words=when) if when else BLANK]
            yield SPACE.join(filter(None, who)), line.words
        hearers = {**self.guide.known_tags(self.state.pack), **HEARERS}
        for whisper in happening.private:
            yield (
                Text("In private, to {who}", "個別に：{who}").format(who=hearers.get(whisper.to, whisper.to)),
                whisper.words,
            )

    def _trap(self, data: dict[str, Any]) -> Text:
        trap: Any = self.guide.trap.model_validate(data)
        avoid = self.guide.describe(self.state, trap.check) if trap.check else BLANK
        given, parts = trap.model_dump(exclude_defaults=True), [trap.name]
        for blank in blanks(self.state.pack, "", self.guide.trap):
            if (key := blank.name.lstrip(".")) in given.keys() - {"name", "check"}:
                words = dict(blank.options).get(given[key], Text.same(given[key]))
                parts.append(blank.label if given[key] is True else _pair(blank.label, words))
        return DOT.join(filter(None, [*parts, _pair(Text("To avoid it", "回避"), avoid)]))

    def _effects(self, happening: Happening) -> Iterator[Text]:
        guide, handout = self.guide, self.adventure.handouts.get(happening.handout)
        yield _pair(Text("Handout", "ハンドアウト"), handout.title if handout else BLANK)
        yield _pair(Text("Clue", "手がかり"), self._flags(happening.clue))
        yield _pair(Text("Counter", "カウンター"), self._counts(happening.count, "+"))
        yield _pair(Text("Trap", "罠"), self._trap(happening.trap) if happening.trap else BLANK)
        yield _pair(Text("Wound", "負傷"), guide.wounds.get(happening.harm, BLANK))
        yield Text("The fallen get up", "倒れた者が立ち上がる") if happening.mend else BLANK
        yield _pair(Text("Rest", "休息"), guide.rests.get(happening.rest, BLANK))
        yield _pair(Text("Reward", "報酬"), self._prizes(happening.reward))
        yield _pair(Text("Mark", "フラグを立てる"), self._flags(happening.set))
        yield _pair(Text("Unmark", "フラグを消す"), self._flags(happening.clear))

    def step(self, label: Text, happening: Happening, terms: Text = BLANK) -> Step:
        told = [(who, with_who(words, _NAME)) for who, words in self._told(happening) if words]
        to = self.turn_to(happening.to) if isinstance(happening, Outcome) else BLANK
        return Step(label, terms, told, list(filter(None, self._effects(happening))), to)

    def _foes(self, choice: Choice) -> Iterator[Text]:
        for band in choice.fight.foes if choice.fight else ():
            counts = "/".join(map(str, band.count if len(set(band.count)) > 1 else band.count[:1]))
            try:
                name = name_of(self.own.pack, self.own.tidy([band.entry])[0])
            except Refused as refusal:
                name = refusal.reason
            yield Text("{name} ×{n}", "{name}×{n}").format(name=name, n=counts)

    def choice(self, choice: Choice) -> Step:
        check = BLANK
        if choice.check is not None:
            check = self.guide.describe(self.state, self.guide.check.model_validate(choice.check))
        edges = "/".join(f"{edge:+}" for edge in choice.fight.edge) if choice.fight and any(choice.fight.edge) else ""
        terms = (
            self.terms(choice),
            _pair(Text("Uses", "消費"), self._prizes(choice.spends)),
            _pair(Text("All roll", "全員で判定") if choice.everyone else Text("Check", "判定"), check),
            _pair(Text("Fight", "戦闘"), COMMA.join(self._foes(choice))),
            _pair(Text("Edge", "強さの補正"), Text.same(edges)),
        )
        step = self.step(choice.label, choice, DOT.join(filter(None, terms)))
        step.results = [self.step(RESULT_NAMES[key], way) for key, way in choice.ways()]
        return step

    def plan(self, drawn: Map, size: Size | None) -> Printed:
        return printed(drawn, {key: self.turn_to(key) for key in drawn.every_place()}, size)

    def ways(self, drawn: Map) -> Iterator[Text]:
        for way in drawn.ways.values():
            ends = Text.same(" → " if way.one_way else " – ").join(map(self.turn_to, way.between))
            shut = (Text("locked", "鍵"), way.lock), (Text("secret", "隠し"), way.secret)
            terms = ((word, self.terms(until)) for word, until in shut if until is not None)
            notes = (SPACE.join([word, _ASIDE.format(words=when)]) if when else word for word, when in terms)
            yield DOT.join([ends, way.label or KINDS[way.kind], *filter(None, [way.hint]), *notes])


def booklet(state: GameState[Any], adventure: Adventure, sizes: Mapping[str, Size | None]) -> Booklet:
    """`sizes` are those of the maps' pictures."""
    setter, shown = _Typesetter(state, adventure), Text("players see it", "プレイヤーに見せる")
    own, starts = setter.own, Text("starts at {n}", "最初は{n}")
    return Booklet(
        adventure,
        games.load(state.game_id).title,
        [(face_of(state, one), one.name, one.role) for one in adventure.cast.values()],
        [
            Leaf(n, scene, setter.step(BLANK, scene), list(map(setter.choice, scene.choices.values())))
            for n, scene in enumerate(adventure.scenes.values(), 1)
        ],
        [
            setter.step(
                one.name, one.at_zero or Outcome(), DOT.join([starts.format(n=one.start), *[shown] * one.shown])
            )
            for one in adventure.counters.values()
        ],
        [
            (one.title, setter.plan(one, sizes.get(one.picture)), list(setter.ways(one)))
            for one in adventure.maps.values()
        ],
        [
            (entry.name, entry.about, _numbers(own.pack, section, entry))
            for section, entries in own.entries.items()
            for entry in entries.values()
        ],
    )
