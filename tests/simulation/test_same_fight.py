"""The table's engine and the compiled fight, on the same dice."""

import pytest

from tests.simulation.generated import encounter
from tests.support.parties import last_result
from zorome.core.battles import DICE, MOST_ROUNDS, dice_for, die
from zorome.core.play import Play
from zorome.core.seats import REFEREE
from zorome.core.serialising import read_one_of
from zorome.core.state import Modifier
from zorome.simulation.encounters import simulator_of
from zorome.simulation.runs import Runner
from zorome.table.catalogue import next_step


class BoardDice:
    def __init__(self, seed):
        self._board = {DICE: dice_for(seed, 0)}

    def roll(self, count, sides, by="", purpose=None):
        return tuple(die(self._board, sides) for _ in range(count))


def play_at_the_table(game, state, seed, most_steps=6_000):
    """Returns how many rounds were begun."""
    dice, rounds = BoardDice(seed), 0
    state.automatic = [figure.id for figure in state.figures()]
    for step in range(most_steps):
        if state.fight is None or rounds > MOST_ROUNDS:
            break
        dying = getattr(state, "dying", None)
        command = (
            read_one_of(game.commands, {"type": "confirm_death", "who": dying[0]}) if dying else next_step(game, state)
        )
        rounds += command.type == "next_turn" or (command.type == "roll_initiative" and not command.joining)
        Play(state, REFEREE, dice, str(step)).perform(command)
    return rounds


def wound_of(game, hero):
    if game.id == "fantasy":
        return list(simulator_of(game).fates)[hero.wound]
    worst = [grade for grade, count in hero.wounds._asdict().items() if count]
    return "dead" if hero.wounds.fatal > 1 else worst[-1] if worst else "none"


@pytest.mark.parametrize("game_id", ["fantasy", "kult"])
@pytest.mark.parametrize("steps_first", [0, 7, 16], ids=["from the start", "early on", "later"])
def test_the_compiled_fight_ends_as_the_table_does(game_id, steps_first):
    endings = set()
    for seed in range(steps_first * 100, steps_first * 100 + 50):
        game, state = encounter(game_id, seed)
        begun = play_at_the_table(game, state, seed + 1, steps_first)
        if state.fight is None:
            continue
        heroes = [one.id for one in state.figures() if not (one.is_foe or one.dead)]
        heroes = [key for key in heroes if key not in (*getattr(state, "dying", ()), *getattr(state, "deaths", ()))]
        if not heroes or not simulator_of(game).lay_out(state).foes:
            continue
        state.modifiers[heroes[0]] = Modifier(value=seed % 7 - 3)
        simulated = Runner(simulator_of(game), simulator_of(game).lay_out(state)).run(1, seed)
        rounds = min(begun, 1) + play_at_the_table(game, state, seed)
        if simulated.undecided_rate:
            assert state.fight is not None or last_result(state) == "flight", seed
            continue
        find = state.fighter if game_id == "fantasy" else state.get
        assert (simulated.win_rate, simulated.mean_rounds) == (last_result(state) == "victory", rounds), seed
        assert [max(hero.fates, key=hero.fates.get) for hero in simulated.heroes] == [
            wound_of(game, find(key)) for key in heroes
        ], seed
        endings.add(last_result(state))
    assert {"victory", "defeat"} <= endings


@pytest.mark.parametrize("game_id", ["fantasy", "kult"])
def test_a_seed_gives_one_result_interpreted_compiled_and_on_any_number_of_threads(game_id):
    for seed in range(5):
        game, state = encounter(game_id, seed)
        simulator = simulator_of(game)
        plain, compiled = (Runner(simulator, simulator.lay_out(state), compiled=on) for on in (False, True))
        assert plain.run(40, 9) == compiled.run(40, 9, threads=1) == compiled.run(40, 9, threads=7)
    assert compiled.run(2_000, 1) != compiled.run(2_000, 2)
