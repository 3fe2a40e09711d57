"""`zorome sheet`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len

from zorome.cli.terminal import opened, plain, refusals, say, say_json, t
from zorome.features.sheets.sheet_file import read_sheet_file
from zorome.features.sheets.visits import Visit

SETTINGS = {"help": t("Check a character sheet, and show it.", "キャラクターシートを検査して表示します。")}
_FILE = t("A .zorome-sheet, or a sheet in TOML.", ".zorome-sheet、または TOML 形式のシート。")


def sheet(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=_FILE)],
    as_json: Annotated[bool, typer.Option("--json", help=t("Print JSON.", "JSON で出力します。"))] = False,
) -> None:
    with refusals(), opened(file) as source:
        read = read_sheet_file(source)
        game, summary = read.game, Visit(read.game, read.game.default_pack, read.visitor).summary(strict=True)
    if as_json:
        say_json(summary.facts)
        return
    say(f"{plain(summary.name)} ({plain(game.title)})")
    for section in summary.sections:
        say(f"\n{plain(section.title)}")
        width = max((cell_len(plain(label)) for label, _ in section.rows), default=0)
        for label, value in section.rows:
            say(f"  {plain(label)}{' ' * (width - cell_len(plain(label)))}  {plain(value)}".rstrip())
