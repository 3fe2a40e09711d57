"""Bars in a terminal."""

from typing import NamedTuple

from rich.cells import cell_len

from zorome.cli.terminal import say

BAR_WIDTH = 36


class Bar(NamedTuple):
    label: str
    share: float
    note: str


def draw(bars: list[Bar], tallest: float = 0) -> None:
    width = max(cell_len(bar.label) for bar in bars)
    tallest = tallest or max(bar.share for bar in bars)
    for label, share, note in bars:
        percent = "<0.01%" if 0 < share < 0.0001 else ">99.99%" if 0.9999 < share < 1 else f"{share:.2%}"
        blocks = "■" * round(share / tallest * BAR_WIDTH)
        say(f"{' ' * (width - cell_len(label))}{label} {percent:>8}  {blocks:{BAR_WIDTH}}  {note}".rstrip())
