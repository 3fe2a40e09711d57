"""Exact odds beside icepool and dyce, each case in a new process so that nothing is remembered.

uv run python -m benchmarks.odds
"""

import json
import subprocess
import sys
from collections import defaultdict
from statistics import median

from benchmarks.peers import python_with, with_python

ROUNDS = 5
PATIENCE = 20  # seconds, after which a peer is not asked that case again
# A command, then the same for icepool and for dyce.
CASES = {
    "2D6+8>=15": ("2 @ d(6) + 8 >= 15", "(2 @ H(6) + 8).ge(15)"),
    "4D6KH3": ("d(6).highest(4, 3)", "(4 @ P(6)).at(slice(-3, None))"),
    "10D10KH3": ("d(10).highest(10, 3)", "(10 @ P(10)).at(slice(-3, None))"),
    "20D6": ("20 @ d(6)", "20 @ H(6)"),
    "30B10>=7": ("30 @ (d(10) >= 7)", "30 @ H(10).ge(7)"),
    "20D8-10D6": ("20 @ d(8) - 10 @ d(6)", "20 @ H(8) - 10 @ H(6)"),
    "10D4+10D6+10D8+10D10": (
        "10 @ d(4) + 10 @ d(6) + 10 @ d(8) + 10 @ d(10)",
        "10 @ H(4) + 10 @ H(6) + 10 @ H(8) + 10 @ H(10)",
    ),
    "20D10KH10+20D6": (
        "d(10).highest(20, 10) + 20 @ d(6)",
        "(20 @ P(10)).at(slice(-10, None)) + 20 @ H(6)",
    ),
    "10D10*10D10": ("(10 @ d(10)) * (10 @ d(10))", "(10 @ H(10)) * (10 @ H(10))"),
    "30D10/5D6": ("(30 @ d(10)) // (5 @ d(6))", "(30 @ H(10)) // (5 @ H(6))"),
    "50D10KH10": ("d(10).highest(50, 10)", "(50 @ P(10)).at(slice(-10, None))"),
    "100D6": ("100 @ d(6)", "100 @ H(6)"),
    "200D100": ("200 @ d(100)", "200 @ H(100)"),
}
# Each library first answers for one small die, which loads what it loads on first use.
OURS = "from zorome import odds\nodds('D3')"
ICEPOOL = "from icepool import d\n2 @ d(3)"
DYCE = "from dyce import H, P\n2 @ H(3)"
TIMER = """
import sys, time
case = compile(sys.stdin.read(), "case", "eval")
start = time.process_time()
answer = eval(case)
print([time.process_time() - start, len(answer)])
"""


def measure() -> dict[tuple[str, str], list[float]]:
    icepool, dyce = python_with("icepool==2.1.3"), python_with("dyce==0.7.0")
    times = defaultdict(list)
    for _ in range(ROUNDS):
        for command, (for_icepool, for_dyce) in CASES.items():
            sizes = set()
            for name, python, opening, case in (
                ("zorome", sys.executable, OURS, f"odds({command!r})"),
                ("fractions", sys.executable, OURS, f"dict(odds({command!r}))"),
                ("icepool", icepool, ICEPOOL, for_icepool),
                ("dyce", dyce, DYCE, for_dyce),
            ):
                runs = times[command, name]
                if runs == [float("inf")]:
                    continue
                try:
                    seconds, size = json.loads(with_python(python, opening + TIMER, case, PATIENCE))
                except subprocess.TimeoutExpired:
                    runs[:] = [float("inf")]
                else:
                    runs.append(seconds * 1000)
                    sizes.add(size)
            assert len(sizes) == 1, f"{command} is not the same question for all"
    return times


def main() -> None:
    times = measure()
    print(f"Milliseconds of CPU time; inf: no answer in {PATIENCE} s. “fractions” is zorome with every Fraction made.")
    names = ("zorome", "fractions", "icepool", "dyce")
    print(f"{'':22}" + "".join(f"{name:>11}" for name in names) + "  icepool ÷ zorome")
    for command in CASES:
        row = [median(times[command, name]) for name in names]
        print(f"{command:22}" + "".join(f"{ms:11.2f}" for ms in row) + f"{row[2] / row[0]:18.1f}")


if __name__ == "__main__":
    main()
