"""Exact odds, against every way that the dice can fall and against icepool."""

import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from icepool import d

import zorome
from tests.notation import commands
from zorome.notation import weights
from zorome.notation.reading import read
from zorome.notation.rolling import Cup, throw


class NextDie(Exception):
    pass


class Prefix:
    """Gives the faces so far, then says how many sides the next die has."""

    def __init__(self, faces):
        self.left = list(faces)

    def roll(self, count, sides, by="", purpose=None):
        if count > len(self.left):
            raise NextDie(sides)
        faces, self.left = self.left[:count], self.left[count:]
        return tuple(faces)


def brute_force(command, most=50_000):
    """Rolls the command in every possible way; None if that takes more than `most` tries."""
    tree, found, waiting = read(command).command, Counter(), [((), 1)]
    for _ in range(most):
        faces, one_in = waiting.pop()
        try:
            found[throw(tree, Cup(Prefix(faces))).outcome] += Fraction(1, one_in)
        except NextDie as die:
            sides = die.args[0]
            waiting += [((*faces, face), one_in * sides) for face in range(1, sides + 1)]
        if not waiting:
            return dict(found)
    return None


@pytest.mark.parametrize(
    "command",
    """
    1D1 3D1+1D2 2D6 2D6+8>=15 2D6>=2 2D6<>7 -2D4 2D4-2D3+1D5 1D6*1D6 (1D4-2)*1D4 1D4*100*1D3 (1D3*2)+(1D3*5)
    3D6/2 3D6/2U 3D6/4R (1D9-5)/1D3 (1D9-5)/1D3U (1D9-5)/-1D3R 20/1D6 (1D4*3)/1D2 1D3/1D9 4D6KH3 4D4KL2
    4D4DH1 4D4DL3 3D4KH0 3D4DL9 3D4KH9 2D20MAX 2D20MIN 3D4KH2+2D3KL1-1D2+4 7-3D4KH1 1D66 2D66 2D66KH1
    2D66KL1 1D66>=41 D66 D66A D66D 3B6>=4 2B6+2B4<>2 3B4>9 2R6[7]>=5 2U4[5]+1>=4 C(7/2U) choice[a,b,a]
    S2D6>=7 FC9>=13 FC0>=30 FC30 FA10>=13[2] FA10>=13[2,1] FA10>=13[2,1,7] FA5>=13[0,9,7] FM9>=12[5,0,8]@9
    FM9@11 KC12 KC0 KC25 KA13[11] KA2[1] KA13[11,10] KA13[11,10]@12 KA22[3,25]@1
    """.split(),
)
def test_odds_are_those_of_rolling_in_every_way(command):
    assert dict(zorome.odds(command)) == brute_force(command)


def test_so_are_those_of_generated_sums():
    chance, checked = random.Random(1), 0

    def leaf():
        return commands.dice(chance, 3, (1, 2, 3, 4)) if chance.random() < 0.6 else str(chance.randint(0, 9))

    while checked < 150:
        command = commands.expression(chance, 1, leaf) + commands.compared(chance)
        try:
            expected = brute_force(command, 600)
        except zorome.Refused:
            with pytest.raises(zorome.Refused):
                zorome.odds(command)
            continue
        if expected:
            assert dict(zorome.odds(command)) == expected, command
            checked += 1


D66 = d(6) * 10 + d(6)
OPEN_ENDED = d(6).explode([5, 6], depth=6)


@pytest.mark.parametrize(
    ("command", "die"),
    {
        "40D6": lambda: 40 @ d(6),
        "20D8-10D6": lambda: 20 @ d(8) - 10 @ d(6),
        "5D2+4D3+3D20-2D100+7": lambda: 5 @ d(2) + 4 @ d(3) + 3 @ d(20) - 2 @ d(100) + 7,
        "50D10KH10": lambda: d(10).highest(50, 10),
        "12D20KL5": lambda: d(20).lowest(12, 5),
        "15D8DH4": lambda: d(8).lowest(15, 11),
        "20D10KH10-20D6": lambda: d(10).highest(20, 10) - 20 @ d(6),
        "10D10*5D6": lambda: (10 @ d(10)) * (5 @ d(6)),
        "30D10/5D6": lambda: (30 @ d(10)) // (5 @ d(6)),
        "5D66": lambda: 5 @ D66,
        "4D66KH2": lambda: D66.highest(4, 2),
        "30B10+8B12>=7": lambda: 30 @ (d(10) >= 7) + 8 @ (d(12) >= 7),
        "4U6[5]+2>=19": lambda: 4 @ (OPEN_ENDED + 2 >= 19),
        "4U6[5]=13": lambda: 4 @ (OPEN_ENDED == 13),
    }.items(),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_large_pools_agree_with_icepool(command, die):
    expected: icepool.Die = die()
    assert dict(zorome.odds(command)) == dict(zip(expected.outcomes(), expected.probabilities(), strict=True))


def test_200d100_is_exact():
    chances = zorome.odds("200D100")
    assert list(chances) == list(range(200, 20_001))
    assert chances[200] == chances[20_000] == Fraction(1, 100**200)
    assert chances[202] == Fraction(200 * 201 // 2, 100**200)


def test_an_outcome_that_cannot_happen_is_not_listed():
    assert dict(zorome.odds("2D6>=2")) == {"success": 1}
    assert 13 not in zorome.odds("2D6")
    assert list(zorome.odds("1D2*5")) == [5, 10]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("2R6>=5", "no end"),
        ("2U6[6]", "no end"),
        ("3B6", "no single outcome"),
        ("3TY6", "no single outcome"),
        ("choice2[a,b,c]", "no single outcome"),
        ("x3 2D6", "without the repeat"),
        ("6/(1D3-2)", "divide by zero"),
        ("C(1/0)", "divides by zero"),
        ("hello", "not a dice command"),
    ],
)
def test_what_has_no_answer_is_refused_with_the_reason(command, reason):
    with pytest.raises(zorome.Refused, match=reason):
        zorome.odds(command)


@pytest.mark.parametrize(
    "command",
    ["200D10000", "200D10000KH100", "100D100*100D100", "1D10000*1D10000", "200U6[2]>=999999999", "200D66KH99"],
)
def test_what_would_take_too_long_is_refused_before_any_work(command, monkeypatch):
    for work in ("dice", "highest", "highest_of", "successes"):
        monkeypatch.setattr(weights, work, lambda *_: pytest.fail("the work began"))
    with pytest.raises(zorome.Refused, match="couple of seconds"):
        zorome.odds(command)
