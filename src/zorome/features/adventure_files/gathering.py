"""A table's adventure, made whole again so that it can leave the table."""

from collections.abc import Collection
from typing import Any

from zorome import games
from zorome.core.letters import first_letters
from zorome.core.model import NAME_LIMIT, one_line
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.features.adventure import library
from zorome.features.adventure.held import NOWHERE, OPENING, Held, HeldScene, held
from zorome.features.adventure.own_pack import own_pack
from zorome.features.adventure.script import Adventure, Choice, Scene
from zorome.features.adventure.script.maps import Map
from zorome.features.sound.state import FIGHT_SOUNDS

UNTITLED = Text("Untitled", "無題のシーン")


def _as_name(words: str) -> str:
    fitting = (first_letters(one_line(words), count) for count in range(NAME_LIMIT, 0, -1))
    return next((title for title in fitting if len(title) <= NAME_LIMIT), "")


def _scene(state: GameState[Any], place: str, kept: HeldScene) -> Scene:
    """On the stage a scene may go without a title, and the GM can give its fights a sound."""
    title = Text(_as_name(kept.title.en) or UNTITLED.en, _as_name(kept.title.ja) or UNTITLED.ja)
    sound = state.writing[FIGHT_SOUNDS].get(place)

    def with_sound(choice: Choice) -> Choice:
        if not (sound and choice.fight):
            return choice
        heard = choice.fight.sound.model_copy(update=sound.model_dump(exclude_defaults=True))
        return choice.model_copy(update={"fight": choice.fight.model_copy(update={"sound": heard})})

    fields: dict[str, Any] = {name: getattr(kept, name) for name in Scene.model_fields}
    fields.update(title=title, choices={key: with_sound(choice) for key, choice in kept.choices.items()})
    return Scene.model_construct(**fields)


def _among(chart: Map, scenes: Collection[str]) -> Map:
    """A table's map remembers a deleted scene, in case it is put back. A file's has no use for it."""
    ways = {n: way for n, way in chart.ways.items() if all(end in scenes for end in way.between)}
    places = chart.places if len(ways) == len(chart.ways) else chart.every_place()
    return chart.model_copy(update={"ways": ways, "places": {key: places[key] for key in places if key in scenes}})


def _assembled(state: GameState[Any], kept: Held) -> Adventure:
    written = {key: one for key, one in kept.in_order().items() if not (key == OPENING and one.is_blank)}
    scenes = {key: _scene(state, kept.place(key), one) for key, one in (written or {OPENING: NOWHERE}).items()}
    maps = {key: _among(chart, scenes) for key, chart in kept.cover.maps.items()}
    return Adventure.model_construct(
        **dict(kept.cover.model_copy(update={"maps": maps})), scenes=scenes, cast=dict(kept.cast)
    )


def gathered(state: GameState[Any], adventure_id: str) -> Adventure:
    """Bundled or held. Whatever it uses that was made at this table goes along, in its own pack."""
    if adventure_id in library.IDS:
        bundled = library.bundled(adventure_id)
        adventure_id = bundled.held_as
        if not Held(state.writing, adventure_id).scenes and bundled.game.id == state.game_id:
            return bundled.adventure
    adventure = _assembled(state, held(state, adventure_id))
    own = own_pack(games.load(state.game_id), state.pack, adventure.pack)
    borrowed = own.borrowed_by(adventure)
    pack = {
        section: adventure.pack.get(section, {}) | borrowed.get(section, {}) for section in adventure.pack | borrowed
    }
    return adventure.model_copy(update={"pack": pack})
