"""`zorome odds`."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from zorome.cli.chart import Bar, draw
from zorome.cli.roll import DASHES_ALLOWED, AsJson, Game, Words, examples, line_of
from zorome.cli.terminal import plain, refusals, say, say_json, t
from zorome.notation import tree
from zorome.notation.games import chosen
from zorome.notation.odds import Odds, Outcome
from zorome.notation.odds import odds as exact
from zorome.notation.reading import read
from zorome.notation.text import VERDICTS

SETTINGS = {
    "help": t("Chart the exact odds of a dice command, such as 4D6KH3.", "4D6KH3 などの正確な確率をグラフにします。"),
    "epilog": examples("zorome odds '2D6+8>=15'", "zorome odds 20D8-10D6", "zorome odds 'KA13[11,10]@12' --json"),
    "context_settings": DASHES_ALLOWED,
}
MOST_BARS = 40
# Tails this unlikely share one bar, so that the chart of a large pool shows its middle.
TAIL = 1e-5


def odds(words: Words, game: Game = None, as_json: AsJson = False) -> None:
    with refusals():
        request = read(line_of(words), chosen(game))
        chances = exact(request)
    if as_json:
        fractions = {str(outcome): str(chance) for outcome, chance in chances.items()}
        say_json({"command": request.layout.echo, "odds": fractions})
        return
    say(request.layout.echo)
    shares = chances.shares()
    numbers = {outcome: share for outcome, share in shares.items() if isinstance(outcome, int)}
    if len(numbers) > MOST_BARS:
        draw(_pooled(numbers))
    else:
        draw([Bar(_name(request.command, one), share, _fraction(chances, one)) for one, share in shares.items()])
    if len(numbers) > 1 and max(map(abs, numbers)) < 10**15:
        say(t("Mean: {:.2f}", "期待値：{:.2f}").format(sum(value * share for value, share in numbers.items())))


def _name(command: tree.Command, outcome: Outcome) -> str:
    if isinstance(command, tree.Game):
        return plain(command.command.name(str(outcome)))
    return plain(VERDICTS[outcome] if isinstance(command, tree.Total) and isinstance(outcome, str) else str(outcome))


def _fraction(chances: Odds, outcome: Outcome) -> str:
    chance: Fraction = chances[outcome]
    return str(chance) if chance.denominator < 10**9 else ""


def _pooled(shares: Mapping[int, float]) -> list[Bar]:
    """Neighbouring totals share a bar, all of one width but for the two tails."""
    below, likely = 0.0, []
    for value, share in shares.items():
        if below + share > TAIL and below < 1 - TAIL:
            likely.append(value)
        below += share
    width = ceil(Fraction(likely[-1] - likely[0] + 1, MOST_BARS))
    pools: dict[int, list[int]] = {}
    for value in shares:
        pools.setdefault((min(max(value, likely[0]), likely[-1]) - likely[0]) // width, []).append(value)
    return [
        Bar(f"{pool[0]}..{pool[-1]}" if pool[1:] else str(pool[0]), sum(shares[value] for value in pool), "")
        for pool in pools.values()
    ]
