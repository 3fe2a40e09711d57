import re
from pathlib import Path

import pytest

from zorome import games


@pytest.mark.parametrize(("game_id", "letter", "count"), [("fantasy", "F", 50), ("kult", "K", 36)])
def test_every_numbered_rule_is_in_the_reference_and_has_a_test_that_names_it(game_id, letter, count):
    numbers = {f"{letter}{n}" for n in range(1, count + 1)}
    assert games.load(game_id).reference.rules().keys() == numbers
    source = "".join(path.read_text("utf-8") for path in (Path(__file__).parents[1] / game_id).glob("test_*.py"))
    named = {word.upper() for name in re.findall(r"def test_(\w+)", source) for word in name.split("_")}
    assert numbers <= named
