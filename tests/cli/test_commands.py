import subprocess
import sys

import httpx
import pytest

from tests.support.command import ROOT, as_json, refusal, spawn, zorome

SHARED = ROOT.parent / "shared" / "examples"


def test_help_and_version_in_both_languages():
    assert "simulate" in spawn("--help").stdout and "卓" in spawn("--help", LC_ALL="ja_JP.UTF-8").stdout
    assert spawn("--version").stdout.startswith("zorome 0.")


def test_roll_and_odds():
    assert spawn("roll", "2D6+3>=10", "--dice", "5,3").stdout == "(2D6+3>=10) ＞ 8[5,3]+3 ＞ 11 ＞ 成功\n"
    assert as_json("roll", "FA10>=13[2,1,7]", "--dice", "2,4")["outcome"] == "serious"
    assert as_json("odds", "2D6+8>=15")["odds"] == {"failure": "5/12", "success": "7/12"}
    assert "Too few" in refusal("roll", "2D6", "--dice", "5")
    assert "200" in refusal("odds", "201D6", run=spawn)


def test_a_console_that_knows_only_ascii_gets_no_traceback():
    for args in (("roll", "2D6>=7"), ("odds", "2D6"), ("sheet", "examples/sheet.toml"), ("adventure", "list")):
        done = spawn(*args, PYTHONIOENCODING="ascii", LC_ALL="ja_JP.UTF-8")
        assert done.returncode == 0 and done.stdout, done.stderr


def test_rolling_loads_neither_the_web_stack_nor_numba():
    program = "import sys, zorome.cli; sys.argv = ['zorome', 'roll', 'KC12']; zorome.cli.main(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", program], capture_output=True, encoding="utf-8", check=True
    ).stdout.split()
    assert "zorome.games.kult.rules" in loaded
    assert not {"fastapi", "starlette", "uvicorn", "jinja2", "numba", "numpy"} & set(loaded)


def test_an_illegal_sheet_has_every_problem_named_and_its_text_cannot_steer_the_terminal(tmp_path):
    legal = (ROOT / "examples" / "sheet.toml").read_text("utf-8")
    (path := tmp_path / "sheet.toml").write_text(
        legal.replace("PER = 10", "PER = 12").replace('"stealth"', '"stelth"'), "utf-8"
    )
    problems = refusal("sheet", path)
    assert "Did you mean “stealth”" in problems and "45" in problems and "12" in problems
    path.write_text(legal.replace("トキ", r"\u001b[2J<b>x</b>"), "utf-8")
    assert zorome("sheet", path).stdout.startswith("[2J<b>x</b>")
    assert "cannot be read" in refusal("sheet", tmp_path / "missing.toml")


@pytest.mark.skipif(not SHARED.exists(), reason="The design's examples are not in ../shared/examples")
def test_the_designs_examples_read_as_they_are():
    fantasy, kult = (as_json("sheet", SHARED / f"{game}-sheet.toml") for game in ("fantasy", "kult"))
    assert [fantasy[key] for key in ("name", "evasion", "magic_defence", "armour")] == ["リナ", 15, 11, 1]
    assert [kult[key] for key in ("mental_balance", "skill_points", "initiative_bonus", "actions", "carry")] == [
        -10,
        160,
        4,
        3,
        [4, 3, 3],
    ]
    assert all(0 < as_json("simulate", SHARED / name)["win_rate"] < 1 for name in ("duel.toml", "four-on-four.toml"))


def test_a_busy_port_a_served_folder_and_an_unwritable_one_get_plain_messages(server, tmp_path):
    serve = ("serve", "--host", "127.0.0.1", "--no-browser")
    (tmp_path / "file").touch()
    assert "already in use" in refusal(*serve, "--port", server.port, "--data", tmp_path / "other", run=spawn)
    assert "already serving" in refusal(*serve, "--port", 0, "--data", server.data, run=spawn)
    assert "cannot be written" in refusal(*serve, "--port", 0, "--data", tmp_path / "file" / "inside", run=spawn)


def test_tables_lets_the_machines_owner_back_in_during_play_and_no_token_is_logged(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        seat = (
            client.post("/tables", data={"game": "kult", "title": "Night Ward"}).headers["location"].partition("#")[0]
        )
        (server.data / "broken.zorome").write_text("not a table", "utf-8")
        listing = spawn("tables", "--data", server.data).stdout
        (link,) = [word for word in listing.split() if word.startswith("http")]
        assert client.get(link).headers["location"] == seat
    assert "Night Ward" in listing and "broken.zorome" in listing
    assert link.rpartition("/")[2] not in server.output
