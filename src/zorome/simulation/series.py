"""A run of fights, counted into a tally. Like a game's `battle`, it is interpreted or compiled as it stands."""

from collections.abc import Callable

from zorome.core.battles import DEAD, DICE, DYING, LOST, MOST_ROUNDS, ROUNDS, STANDING, WON, Battle, Board, dice_for

# A tally starts with a cell for each ending.
UNSCATHED, DEATHS, DISASTERS, LENGTHS = range(3, 7)
HEROES = LENGTHS + MOST_ROUNDS + 1
MOST_FATES = MOST_MARKS = 8
HERO_RECORD = MOST_FATES + MOST_MARKS

# The board to play on and the one to start from; the heroes, ended by 0; the tally; then how many cells change, the
# seed, and the numbers of the first fight and of the one past the last.
Series = Callable[[Board, Board, Board, Board, int, int, int, int], None]


def series_of(battle: Battle) -> Series:
    fight, fate = battle.fight, battle.fate

    def series(
        b: Board, start: Board, heroes: Board, tally: Board, cells: int, seed: int, first: int, end: int
    ) -> None:
        for number in range(first, end):
            for cell in range(cells):
                b[cell] = start[cell]
            b[DICE] = dice_for(seed, number)
            ending = fight(b)
            worst, hero = STANDING, 0
            while heroes[hero]:
                wound, marks, plight = fate(b, heroes[hero])
                record = HEROES + hero * HERO_RECORD
                tally[record + wound] += 1
                mark = record + MOST_FATES
                while marks:
                    tally[mark] += marks & 1
                    marks, mark = marks >> 1, mark + 1
                worst, hero = max(worst, plight), hero + 1
            death = worst == DEAD or (worst == DYING and ending == LOST)
            tally[ending] += 1
            tally[UNSCATHED] += ending == WON and worst == STANDING
            tally[DEATHS] += death
            tally[DISASTERS] += death or ending != WON
            tally[LENGTHS + b[ROUNDS]] += 1

    return series
