"""The automatic layout, on seeded random maps."""

import random
from itertools import combinations
from math import dist

import pytest

from zorome.core.text import Text
from zorome.features.adventure.script.maps import DIRECTIONS, MOST_PLACES
from zorome.features.map.drawing import draw
from zorome.features.map.layout import ROOM, lay_out
from zorome.features.map.plan import Link, Plan, Room


def explored(ways, number):
    """The plan once the first places have been seen, each reached by the first way that names it."""
    rooms = tuple(Room(str(n), Text.same(n), "cave", "", "been", entered=True) for n in range(number))
    links = (Link(str(a), str(b) * (b < number), "door", way) for a, b, way in ways if a < number)
    return lay_out(Plan(rooms, tuple(links)))


@pytest.mark.parametrize(("seed", "size"), [(1, 7), (2, 12), (3, 12), (4, MOST_PLACES)])
def test_no_two_places_overlap_and_none_moves_when_another_is_seen(seed, size):
    chance = random.Random(seed)
    pairs = [(chance.randrange(max(0, n - 4), n), n) for n in range(1, size)]
    pairs += [sorted(chance.sample(range(size), 2)) for _ in range(size // 4)]
    ways = [(a, b, chance.choice(["", "", "", chance.choice(list(DIRECTIONS))])) for a, b in pairs]
    whole = explored(ways, size)
    assert all(dist(one.at, other.at) >= ROOM for one, other in combinations(whole.rooms, 2))
    assert len(draw(whole).lines) == len(ways)
    for number in range(1, size, 1 + size // 10):
        assert explored(ways, number).rooms == whole.rooms[:number]


def test_a_place_lies_the_way_that_its_exit_pointed():
    ways = [(0, 1, "west"), (0, 2, ""), (1, 3, "south_west")]
    assert [link.direction for link in explored(ways, 1).links] == ["west", "north"]
    assert [room.at for room in explored(ways, 4).rooms] == [(0, 0), (-1, 0), (0, -1), (-2, 1)]


@pytest.mark.parametrize(
    ("title", "rows"),
    [
        ("カラス谷の広場", ["カラス谷の広場"]),
        ("宿屋「止まり木」", ["宿屋", "「止まり木」"]),
        ("地下牢の見張り部屋", ["地下牢の", "見張り部屋"]),
        ("あ" * 20, ["あ" * 7, "あ" * 6 + "…"]),
        ("The miners’ quarters", ["The miners’", "quarters"]),
    ],
)
def test_a_name_breaks_where_it_reads_well(title, rows):
    (shape,) = draw(Plan((Room("a", Text.same(title), "room", "", "been", (0, 0)),))).shapes
    assert [row.ja for row in shape.lines] == rows
