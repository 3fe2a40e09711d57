"""BCDice's own cases, which stay outside the repository."""

import tomllib
from pathlib import Path

import pytest

import zorome

FOLDER = Path(__file__).parents[3] / "shared" / "bcdice"
CASES = [case for path in sorted(FOLDER.glob("*.toml")) for case in tomllib.loads(path.read_text("utf-8"))["test"]]
pytestmark = pytest.mark.skipif(not CASES, reason="BCDice's cases are not in ../shared/bcdice")

REFUSED_ON_PURPOSE = {
    "1D6/0": "divides by zero",
    "500d6": "200 dice",
    "201D": "200 dice",
    "1D10001": "10,000 sides",
    "2R6": "rolled again",
    "rep0 1D6": "1 to 100 times",
    "rep101 1D6": "1 to 100 times",
    "x100 rep100 10D100": "cannot be repeated",
    "4U6+2U4+11>=21 条件未指定": "rolled again",
    "4U6==21 比較演算子の確認": "rolled again",
    "4U6<>21 比較演算子の確認": "rolled again",
    "choice3[1-1000]": "100 items",
}


def test_all_but_twelve_of_the_327_cases_are_followed():
    assert len(CASES) == 327
    assert sum(case["input"] in REFUSED_ON_PURPOSE for case in CASES) == 12


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["input"])
def test_a_case_gives_bcdices_answer_to_the_letter_or_is_refused_with_the_reason(case):
    faces = [draw["value"] for draw in case["rands"]]
    if case["input"] in REFUSED_ON_PURPOSE or not case["output"]:
        with pytest.raises(zorome.Refused, match=REFUSED_ON_PURPOSE.get(case["input"])):
            zorome.roll(case["input"], dice=faces)
        return
    result = zorome.roll(case["input"], dice=faces)
    assert result.text == case["output"]
    for flag in ("secret", "success", "failure", "critical", "fumble"):
        assert getattr(result, flag) == case.get(flag, False), flag
