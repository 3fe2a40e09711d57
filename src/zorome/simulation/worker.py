"""The server's forecaster: a process that answers one line of JSON with another, until its input ends."""

import os
import sys
from contextlib import suppress
from functools import lru_cache
from typing import Any

from zorome import games
from zorome.core.packs import Pack
from zorome.core.refusal import Refused
from zorome.core.serialising import restore
from zorome.simulation.encounters import state_after
from zorome.simulation.questions import Answer, Question
from zorome.simulation.tuning import forecast, tune

# One core is left to the tables.
THREADS = max(1, (os.cpu_count() or 1) - 1)


@lru_cache(maxsize=8)
def _pack(game_id: str, stored: str) -> Pack:
    model: type[Pack] = games.load(game_id).pack
    return model.model_validate_json(stored)


def answer(question: Question, pack: Pack) -> Answer:
    game = games.load(question.game)
    state: Any = restore(game, question.state, pack)
    try:
        if question.foes:
            state = state_after(game, state, game.muster(state.pack, question.foes))
        if question.wanted is None:
            return Answer(outlook=forecast(game, state, threads=THREADS))
        proposal = tune(game, state, question.wanted, threads=THREADS)
    except Refused as refusal:
        return Answer(words=refusal.reason)
    if proposal is None:
        return Answer()
    return Answer(outlook=proposal.outlook, change=proposal.change.model_dump(), words=proposal.change.words(state))


def main() -> None:
    if sys.platform != "win32":
        os.nice(19)
    if sys.platform == "linux":
        # A core that runs only this then counts as free for the tables. Some containers do not allow it.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    packs: dict[str, Pack] = {}
    for question in map(Question.model_validate_json, sys.stdin.buffer):
        if question.pack is not None:
            packs[question.game] = _pack(question.game, question.pack)
        sys.stdout.buffer.write(answer(question, packs[question.game]).model_dump_json().encode() + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    # The server's terminal sends Ctrl+C here too, and a server that was killed leaves a broken pipe.
    try:
        main()
    except (KeyboardInterrupt, BrokenPipeError):
        os._exit(0)
