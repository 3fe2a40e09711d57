"""`zorome sheet`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len

from zorome.cli.terminal import plain, read_file, refusals, say, say_json, t
from zorome.exchange.toml_files import read_game_file

SETTINGS = {"help": t("Check a character sheet, and show it.", "キャラクターシートを検査して表示します。")}


def sheet(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=t("A sheet in TOML.", "TOML 形式のシート。"))],
    as_json: Annotated[bool, typer.Option("--json", help=t("Print JSON.", "JSON で出力します。"))] = False,
) -> None:
    with refusals():
        game, data = read_game_file(read_file(file), "sheet")
        summary = game.read_sheet(game.default_pack, data)
    if as_json:
        say_json(summary.facts)
        return
    say(f"{plain(summary.name)} ({plain(game.title)})")
    for section in summary.sections:
        say(f"\n{plain(section.title)}")
        width = max((cell_len(plain(label)) for label, _ in section.rows), default=0)
        for label, value in section.rows:
            say(f"  {plain(label)}{' ' * (width - cell_len(plain(label)))}  {plain(value)}".rstrip())
