"""Rolls generated commands in the npm package `bcdice`, then here on the same faces, and compares the answers.

uv run python -m benchmarks.agreement [COUNT [SEED]]
"""

import json
import re
import sys
from collections import Counter

import zorome
from benchmarks.peers import with_bcdice
from tests.notation.commands import commands as generate

ROLLER = """
const { DynamicLoader } = require("bcdice");
new DynamicLoader().dynamicLoad("DiceBot").then((bot) => {
  const roll = (command) => { try { return bot.eval(command) ?? null; } catch { return null; } };
  console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(roll)));
});
"""
# The refusals that docs/dice.md lists under “Where we differ”.
ON_PURPOSE = ("divides by zero", "dice in one term", "sides")
GARBLED = re.compile(r"[<>=!]{3}|><|<<|>>|(?i:choice).*(\(]|\[\))")
ERROR = re.compile("ください|できません|まちがって")
FLAGS = ("secret", "success", "failure", "critical", "fumble")


def compare(command: str, theirs: dict | None) -> str:
    rolled = theirs is not None and not ERROR.search(theirs["text"])
    try:
        ours = zorome.roll(command, dice=[face for face, _ in theirs["rands"]] if rolled else None)
        refusal = ours.details.get("refusal")
    except zorome.Refused as refused:
        refusal = str(refused)
    if refusal and not rolled:
        return "both refuse"
    if refusal:
        meant = any(why in refusal for why in ON_PURPOSE) or GARBLED.search(command)
        return "we refuse on purpose" if meant else f"DIFFERS: {refusal}"
    # JavaScript has a negative zero, which BCDice itself has not.
    same = rolled and ours.text == theirs["text"].replace("-0.0", "0")
    same = same and all(getattr(ours, flag) == theirs[flag] for flag in FLAGS)
    return "same" if same else f"DIFFERS: {ours.text}"


def main(count: int = 10_000, seed: int = 0) -> None:
    commands = generate(count, seed)
    verdicts: Counter[str] = Counter()
    for command, theirs in zip(commands, json.loads(with_bcdice(ROLLER, json.dumps(commands))), strict=True):
        verdict = compare(command, theirs)
        verdicts[verdict.split(":")[0]] += 1
        if verdict.startswith("DIFFERS"):
            print(f"{command!r}\n  BCDice: {theirs and theirs['text']!r}\n  here:   {verdict[9:]!r}")
    for verdict, times in verdicts.most_common():
        print(f"{times:7,}  {verdict}")
    if "DIFFERS" in verdicts:
        sys.exit(1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
