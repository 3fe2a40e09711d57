"""The table's engine and the compiled fight, on the same dice."""

import pytest

from tests.simulation.generated import encounter
from tests.support.parties import GAMES
from zorome.core.battles import DICE, MOST_ROUNDS, NOBODY, dice_for, die
from zorome.core.play import Play
from zorome.core.seats import REFEREE
from zorome.core.state import Modifier
from zorome.games.fantasy.simulator import battle_board as fantasy
from zorome.games.kult.simulator import battle_board as kult
from zorome.kit.deaths import ConfirmDeath
from zorome.simulation.runs import Runner
from zorome.table.catalogue import next_step


class BoardDice:
    def __init__(self, seed):
        self.board = {DICE: dice_for(seed, 0)}

    def roll(self, count, sides, by="", purpose=None):
        return tuple(die(self.board, sides) for _ in range(count))


def play_at_the_table(game, state, dice, most_steps=6_000):
    """Up to the command that would end the fight, and clear the board. Returns the rounds begun, and that command."""
    rounds = 0
    state.automatic = [figure.id for figure in state.figures()]
    for step in range(most_steps):
        command = ConfirmDeath(who=state.deaths[0].id) if state.deaths else next_step(game, state)
        if command.type == "end_fight":
            return rounds, command
        if rounds > MOST_ROUNDS:
            break
        rounds += command.type == "next_turn" or (command.type == "roll_initiative" and not command.joining)
        command.perform(Play(state, REFEREE, dice, str(step)))
    return rounds, None


def fantasy_records(state):
    return fantasy.starts(fantasy.on_the_board(state))


def fantasy_fighter(board, start):
    """A fighter's cells, but for those that the simulator leaves stale since nothing reads them again."""
    record = dict(enumerate(board[start : start + fantasy.RECORD]))
    stale = () if record[fantasy.STANDS] else (fantasy.PLACE, fantasy.KEY, *range(fantasy.SPARE, fantasy.RECORD))
    return {cell: value for cell, value in record.items() if cell not in stale}


def kult_fighter(board, start):
    record = dict(enumerate(board[start : start + kult.RECORD]))
    # Weapons lie elsewhere on a board that is laid out afresh, so they are compared by what they are.
    for cell in (kult.WEAPON, kult.SPARE):
        if (at := record[cell]) != NOBODY:
            record[cell] = list(board[at : at + kult.WOUND_BY_EFFECT + board[at + kult.TOP_EFFECT] + 1])
    stale = () if record[kult.STANDS] else (kult.RANK, kult.OWES_FAINT)
    stale += (kult.SPENT,) if record[kult.DEED] == kult.NOTHING else ()
    return {cell: value for cell, value in record.items() if cell not in stale}


BOARDS = {"fantasy": (fantasy_records, fantasy_fighter), "kult": (kult.starts, kult_fighter)}


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize("steps_first", [0, 7, 16], ids=["from the start", "early on", "later"])
def test_the_compiled_fight_leaves_the_board_as_the_table_does(game_id, steps_first):
    (records, fighter), endings = BOARDS[game_id], set()
    for seed in range(steps_first * 100, steps_first * 100 + 50):
        game, state = encounter(game_id, seed)
        begun, over = play_at_the_table(game, state, BoardDice(seed + 1), steps_first)
        state.modifiers[state.characters[0].id] = Modifier(value=seed % 7 - 3)
        start, starts = game.simulator.lay_out(state), records(state)
        if over or not (start.party and start.foes):
            continue
        runner, dice = Runner(game.simulator, start), BoardDice(seed)
        outlook, simulated = runner.run(1, seed), runner.final_board(seed)
        rounds, end = play_at_the_table(game, state, dice)
        if outlook.undecided_rate:
            assert end is None or end.result == "flight", seed
            continue
        result, played = end.result or end.judge(state), game.simulator.lay_out(state).board
        assert (outlook.win_rate, outlook.mean_rounds) == (result == "victory", min(begun, 1) + rounds), seed
        assert simulated[DICE] == dice.board[DICE], seed
        assert starts.keys() == records(state).keys()
        for who, at in records(state).items():
            assert fighter(simulated, starts[who]) == fighter(played, at), (seed, who)
        endings.add(result)
    assert {"victory", "defeat"} <= endings


@pytest.mark.parametrize("game_id", GAMES)
def test_a_seed_gives_one_result_interpreted_compiled_and_on_any_number_of_threads(game_id):
    for seed in range(5):
        game, state = encounter(game_id, seed)
        simulator = game.simulator
        plain, compiled = (Runner(simulator, simulator.lay_out(state), compiled=on) for on in (False, True))
        assert plain.run(40, 9) == compiled.run(40, 9, threads=1) == compiled.run(40, 9, threads=7)
    assert compiled.run(2_000, 1) != compiled.run(2_000, 2)
