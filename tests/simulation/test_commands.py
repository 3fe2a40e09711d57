import shutil
import tomllib
from pathlib import Path

import pytest

import zorome as package
from tests.support.command import as_json, refusal, spawn, zorome
from zorome import games
from zorome.simulation.strength import strength

DUEL = """game = "fantasy"
[[party]]
name = "A"
tactic = "reckless"
equipped = ["longsword"]
[[foes]]
name = "X"
tactic = "reckless"
equipped = ["longsword"]
"""


@pytest.fixture
def file(tmp_path):
    def write(text, name="encounter.toml"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def test_a_seed_gives_the_same_report_with_and_without_numba():
    line = ("simulate", "examples/cellar.toml", "--battles", 150, "--seed", 7)
    compiled, plain = as_json(*line), as_json(*line, run=spawn, NUMBA_DISABLE_JIT="1")
    assert (compiled.pop("compiled"), plain.pop("compiled")) == (True, False)
    assert compiled == plain and len(compiled["heroes"]) == 4
    assert all(sum(hero["wounds"].values()) == pytest.approx(1) for hero in compiled["heroes"])


def test_without_numba_there_are_fewer_fights_and_it_says_so(file):
    done = spawn("simulate", file(DUEL), NUMBA_DISABLE_JIT="1")
    assert "2,000 fights" in done.stdout and "interpreted" in done.stderr


def test_a_tables_own_pack_and_options_count(file):
    pack = file('game = "fantasy"\n[weapons.longsword]\npower = 30', "pack.toml")
    usual, sharp = (as_json("simulate", file(DUEL), "--seed", 1, *more) for more in ((), ("--pack", pack)))
    literal = as_json("simulate", file(DUEL + "[options]\nfoes_drop_at_fatal = false"), "--seed", 1)
    assert sharp["mean_rounds"] < 1.2 < usual["mean_rounds"] and literal["win_rate"] < usual["win_rate"]


def test_an_empty_a_huge_and_an_endless_encounter_get_clear_answers(file):
    assert "foes" in refusal("simulate", file(DUEL.partition("[[foes]]")[0]))
    assert "party" in refusal("simulate", file('game = "kult"\n[[foes]]\nfoe = "thug"'))
    assert "50 or less" in refusal("simulate", file(DUEL + "count = 1000000"))
    assert "100,000,000" in refusal("simulate", file(DUEL), "--battles", 10**9)
    endless = file(DUEL.replace('equipped = ["longsword"]', "natural_armour = 99"))
    assert "still undecided after 100 rounds" in zorome("simulate", endless).stdout


@pytest.mark.parametrize(("example", "wanted"), [("gatehouse", "hard"), ("cellar", "easy"), ("cellar", "deadly")])
def test_a_tuned_file_is_as_hard_as_was_asked(file, example, wanted):
    tuned = zorome("tune", f"examples/{example}.toml", "--difficulty", wanted).stdout
    assert tomllib.loads(tuned)["party"]
    assert as_json("simulate", file(tuned), "--seed", 99)["difficulty"] == wanted


def test_the_tuner_says_when_there_is_no_such_change(file):
    untouchable = DUEL.replace('name = "A"', 'name = "A"\nnatural_armour = 99\nabilities = { STR = 60 }')
    assert "No change" in refusal("tune", file(untouchable), "--difficulty", "deadly")


def test_a_changed_rule_is_never_served_from_a_stale_cache(file, tmp_path):
    copy = shutil.copytree(
        Path(package.__file__).parent, tmp_path / "src" / "zorome", ignore=shutil.ignore_patterns("__pycache__")
    )

    def run():
        env = {"PYTHONPATH": str(copy.parent), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return as_json("simulate", file(DUEL), "--seed", 1, "--battles", 500, run=spawn, **env)["undecided_rate"]

    assert run() < 0.5 and list((tmp_path / "cache").rglob("*.nbc"))
    rules = copy / "games" / "fantasy" / "rules.py"
    rules.write_text(rules.read_text("utf-8").replace("return max(degree + power - armour, 0)", "return 0"), "utf-8")
    assert run() == 1


@pytest.mark.parametrize("game_id", ["fantasy", "kult"])
def test_each_foes_stated_strength_is_the_measured_one(game_id):
    game = games.load(game_id)
    stated = {key: foe.strength for key, foe in game.default_pack.foes.items()}
    assert all(stated.values())
    for key in list(stated)[::4]:
        assert strength(game, key) == pytest.approx(stated[key], rel=0.06), key
