"""Rolls a second, with text, beside `d20` and the npm package `bcdice`; and how long `zorome roll` takes to start.

uv run python -m benchmarks.rolling
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks.peers import FOLDER, python_with, with_bcdice, with_python

ROUNDS = 5
# Each command, and the form in which a number makes every string a different one.
COMMANDS = {"2d6+7>=15": "2d6+{}>=15", "4d6kh3": "4d6kh3+{}", "10d6+3": "10d6+{}"}

TIMER = """
import json, sys, time
rates = []
for lines in json.load(sys.stdin):
    roll("1d4")
    start = time.process_time()
    for line in lines:
        roll(line)
    rates.append(len(lines) / (time.process_time() - start))
print(json.dumps(rates))
"""
OURS = "import zorome\ndef roll(line): return zorome.roll(line).text" + TIMER
UNCACHED = (
    """
import zorome
from zorome.notation import parser, reading
def roll(line):
    reading.recall.cache_clear()
    parser._outline.cache_clear()
    return zorome.roll(line).text"""
    + TIMER
)
D20 = "import d20\ndef roll(line): return d20.roll(line).result" + TIMER
BCDICE = """
const { DynamicLoader } = require("bcdice");
new DynamicLoader().dynamicLoad("DiceBot").then((bot) => {
  const rates = JSON.parse(require("fs").readFileSync(0, "utf8")).map((lines) => {
    lines.forEach((line) => bot.eval(line));  // lets the compiler warm up
    const start = process.cpuUsage();
    lines.forEach((line) => bot.eval(line).text);
    const used = process.cpuUsage(start);
    return (lines.length * 1e6) / (used.user + used.system);
  });
  console.log(JSON.stringify(rates));
});
"""


def jobs(count: int) -> str:
    return json.dumps([
        lines
        for same, form in COMMANDS.items()
        for lines in ([same] * count, [form.format(number) for number in range(count)])
    ])  # fmt: skip


def rolling() -> None:
    d20 = python_with("d20==1.1.2")
    rollers = {
        "zorome": lambda: with_python(sys.executable, OURS, jobs(10_000)),
        "zorome, caches emptied": lambda: with_python(sys.executable, UNCACHED, jobs(2_000)),
        "d20": lambda: with_python(d20, D20, jobs(2_000)),
        "bcdice": lambda: with_bcdice(BCDICE, jobs(400)),
    }
    rounds = defaultdict(list)
    for _ in range(ROUNDS):
        for name, roller in rollers.items():
            rounds[name].append(json.loads(roller()))
    rates = {name: [median(column) / 1000 for column in zip(*runs, strict=True)] for name, runs in rounds.items()}
    rates["zorome ÷ d20"] = [ours / theirs for ours, theirs in zip(rates["zorome"], rates["d20"], strict=True)]
    print("Thousands of rolls a second of CPU time: the same string / all different")
    print(f"{'':24}" + "".join(f"{command:>16}" for command in COMMANDS))
    for name, row in rates.items():
        pairs = (f"{same:.1f} / {different:.1f}" for same, different in zip(row[::2], row[1::2], strict=True))
        print(f"{name:24}" + "".join(f"{pair:>16}" for pair in pairs))


def starting() -> None:
    # An installed package has its bytecode, so both sides are given theirs.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(FOLDER / "bytecode")}
    commands = {
        "zorome roll 2D6": [shutil.which("zorome", path=Path(sys.executable).parent), "roll", "2D6"],
        "import typer, lark": [sys.executable, "-c", "import typer, lark"],
    }
    times = defaultdict(list)
    for _ in range(21):
        for name, command in commands.items():
            start = time.perf_counter()
            subprocess.run(command, env=env, stdout=subprocess.DEVNULL, check=True)
            times[name].append(time.perf_counter() - start)
    ours, floor = (min(runs) for runs in times.values())
    print(f"\nzorome roll 2D6: {ours * 1000:.0f} ms; Python importing Typer and Lark: {floor * 1000:.0f} ms", end="")
    print(f"; {ours / floor:.2f} times as long")


def main() -> None:
    rolling()
    starting()


if __name__ == "__main__":
    main()
