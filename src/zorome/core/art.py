"""The catalogue of bundled pictures. Each is the SVG of the same id in `zorome/art`."""

from collections.abc import Mapping
from typing import NamedTuple

from zorome.core.text import Text

FANTASY, KULT = ("fantasy",), ("kult",)
BOTH = FANTASY + KULT


class Artwork(NamedTuple):
    name: Text
    games: tuple[str, ...]  # those that it suits; any game may use it


def suited_first(artworks: Mapping[str, Artwork], game_id: str) -> dict[str, Artwork]:
    return dict(sorted(artworks.items(), key=lambda item: game_id not in item[1].games))


BACKDROPS = {
    "village": Artwork(Text("Village at dusk", "夕暮れの村"), FANTASY),
    "tavern": Artwork(Text("Tavern", "酒場"), FANTASY),
    "forest": Artwork(Text("Forest road", "森の道"), BOTH),
    "mine": Artwork(Text("Mine tunnel", "坑道"), BOTH),
    "crystal": Artwork(Text("Crystal cave", "水晶の洞窟"), FANTASY),
    "altar": Artwork(Text("Underground altar", "地底の祭壇"), BOTH),
    "city": Artwork(Text("Rainy street", "雨の街"), KULT),
    "ferry": Artwork(Text("Ferry deck", "フェリーの甲板"), KULT),
}

EMBLEMS = {
    "goblin": Artwork(Text("Goblin", "ゴブリン"), FANTASY),
    "ogre": Artwork(Text("Ogre", "オーガ"), FANTASY),
    "wolf": Artwork(Text("Wolf", "狼"), BOTH),
    "spider": Artwork(Text("Spider", "クモ"), BOTH),
    "skeleton": Artwork(Text("Skeleton", "骸骨"), BOTH),
    "cultist": Artwork(Text("Cultist", "狂信者"), BOTH),
}
