"""How a fight is likely to end."""

from dataclasses import dataclass
from math import sqrt
from typing import Any, Literal

from zorome.core.battles import LOST, UNDECIDED, WON, Board, StartingBoard
from zorome.core.simulator import Simulator
from zorome.core.text import Text
from zorome.simulation import series

Difficulty = Literal["easy", "fair", "hard", "deadly"]
DIFFICULTIES: dict[str, Text] = {
    "easy": Text("Easy", "楽勝"),
    "fair": Text("Fair", "手ごろ"),
    "hard": Text("Hard", "手ごわい"),
    "deadly": Text("Deadly", "命がけ"),
}
# The risk, from and below, that each word stands for. Risk is the chance that the party does not win, or someone dies.
RISKS: dict[Difficulty, tuple[float, float]] = {
    "easy": (0, 0.02),
    "fair": (0.02, 0.10),
    "hard": (0.10, 0.30),
    "deadly": (0.30, float("inf")),
}
TACTICS = {"sensible": Text("sensible", "堅実"), "reckless": Text("reckless", "猪突")}
Z = 1.96  # margins hold 19 times in 20


@dataclass(frozen=True)
class Hero:
    name: Text
    fates: dict[str, float]
    marks: dict[str, float]


@dataclass(frozen=True)
class Outlook:
    battles: int
    win_rate: float
    loss_rate: float
    undecided_rate: float
    unscathed_rate: float  # a win with every hero on their feet
    death_rate: float
    risk: float
    lengths: list[float]  # the share of fights that took each number of rounds
    rounds_word: Text
    heroes: list[Hero]
    tactics: tuple[list[str], list[str]]

    @classmethod
    def of(cls, simulator: Simulator[Any], start: StartingBoard, tally: Board) -> "Outlook":
        battles = sum(tally[: series.UNSCATHED])
        shares = [count / battles for count in tally]
        heroes = []
        for place, name in enumerate(start.party.values()):
            record = shares[series.HEROES + place * series.HERO_RECORD :]
            marks = dict(zip(simulator.marks, record[series.MOST_FATES :], strict=False))
            heroes.append(Hero(name, dict(zip(simulator.fates, record, strict=False)), marks))
        return cls(
            battles=battles,
            win_rate=shares[WON],
            loss_rate=shares[LOST],
            undecided_rate=shares[UNDECIDED],
            unscathed_rate=shares[series.UNSCATHED],
            death_rate=shares[series.DEATHS],
            risk=shares[series.DISASTERS],
            lengths=shares[series.LENGTHS : series.HEROES],
            rounds_word=simulator.rounds_word,
            heroes=heroes,
            tactics=(sorted(start.tactics[0]), sorted(start.tactics[1])),
        )

    @property
    def difficulty(self) -> Difficulty:
        return next(word for word, (_, below) in RISKS.items() if self.risk < below)

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * share for rounds, share in enumerate(self.lengths))

    @property
    def rounds_margin(self) -> float:
        mean = self.mean_rounds
        return Z * sqrt(sum((rounds - mean) ** 2 * share for rounds, share in enumerate(self.lengths)) / self.battles)

    def margin(self, rate: float) -> float:
        """Agresti and Coull's, which does not fall to nothing when something never happened."""
        count = self.battles + Z**2
        middle = (rate * self.battles + Z**2 / 2) / count
        return Z * sqrt(middle * (1 - middle) / count)

    @property
    def assumes(self) -> Text:
        party, foes = (Text(" and ", "・").join(TACTICS[key] for key in side) for side in self.tactics)
        words = Text(
            "Tactics: the party {party}, the foes {foes}. Nobody flees.",
            "戦い方は味方が{party}、敵が{foes}。逃走はしません。",
        )
        if party == foes:
            words = Text(
                "Tactics: {party} on both sides. Nobody flees.", "戦い方は敵も味方も「{party}」で、逃走はしません。"
            )
        return words.format(party=party, foes=foes)
