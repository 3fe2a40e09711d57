"""Field case 6: every example in the docs and in the help runs."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import zorome
from tests.support.command import ROOT, spawn
from tests.support.command import zorome as run
from zorome.notation.tables import read_table

PAGES = sorted([*ROOT.glob("README*.md"), *(ROOT / "docs").glob("*.md")])
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def commands(text):
    """The arguments of each line that runs `zorome`. Serving has tests of its own."""
    lines = (
        shlex.split(line, comments=True) for line in re.findall(r"^\s*(?:uv run )?zorome (.*)", text, re.MULTILINE)
    )
    return [arguments for arguments in lines if arguments and arguments[0] != "serve"]


@every_page
def test_python_examples_give_what_they_show(page):
    assert not doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_command_lines_run_on_the_files_that_their_page_shows(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    lines = commands("".join(blocks(page, "sh")))
    for text in blocks(page, "toml"):
        name = text.splitlines()[0].removeprefix("# ")
        assert any(name in arguments for arguments in lines), f"no command reads {name}"
        (tmp_path / name).write_text(text, "utf-8")
    for arguments in lines:
        done = run(*arguments, *["--data", tmp_path] * (arguments == ["tables"]), cwd=tmp_path)
        assert done.returncode == 0 and done.stdout, (arguments, done.stderr)


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_the_examples_in_the_help_run(command):
    examples = commands(spawn(command, "--help").stdout)
    assert examples
    for arguments in examples:
        assert run(*arguments).returncode == 0, arguments


def test_the_dice_page_lists_only_commands_that_roll():
    page = ROOT / "docs" / "dice.md"
    listing = page.read_text("utf-8").partition("## In the chat")[0]
    examples = re.findall(r"`(.+?)`", "".join(re.findall(r"^\|.*", listing, re.MULTILINE)))
    assert len(examples) > 30
    for example in examples:
        assert "＞" in zorome.roll(example).text and "refusal" not in zorome.roll(example).details, example
    assert [read_table(text).name for text in blocks(page, "text")] == ["Weather"]


@every_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https:)(.+?)\)", page.read_text("utf-8")):
        name, _, anchor = target.partition("#")
        path = page.parent / Path(name)
        assert path.is_file(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], target


def test_the_proxys_password_covers_every_route_that_opens_a_table(site):
    guarded = re.search(r"location ~ (\S+) \{\s+auth_basic", (ROOT / "examples/nginx.conf").read_text("utf-8"))[1]
    posted = [path for path, methods in site.app.openapi()["paths"].items() if "post" in methods]
    opening = [path for path in posted if not path.startswith(("/t/", "/v2/"))]
    assert "/tables" in opening and [path for path in opening if not re.match(guarded, path)] == []
