"""The `zorome` command."""

import io
import sys
from importlib import import_module

import typer

from zorome.cli.terminal import t

# Each is a function, or a Typer of further commands, of the same name in the module of the same name.
COMMANDS = ("serve", "tables", "restore", "sheet", "roll", "odds", "simulate", "tune", "adventure")


def _root(
    version: bool = typer.Option(False, "--version", help=t("Show the version.", "バージョンを表示します。")),
) -> None:
    """Holds the options that come before a command."""


def build(names: tuple[str, ...]) -> typer.Typer:
    about = t(
        "A table for two role-playing games. With no command, it serves the table.",
        "2つのTRPGを遊べる卓です。コマンドを省くと、卓を開きます。",
    )
    app = typer.Typer(help=about, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help=about)(_root)
    for name in names:
        module = import_module(f"zorome.cli.{name}")
        command = getattr(module, name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, **getattr(module, "SETTINGS", {}))(command)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    args = sys.argv[1:]
    if args[:1] == ["--version"]:
        print("zorome", import_module("importlib.metadata").version("zorome"))
        return
    if not args or (args[0].startswith("-") and args[0] != "--help"):
        args = ["serve", *args]
    if args[0] == "roll" and args[1:] and not any(arg.startswith("--") for arg in args):
        # Building the parser would take longer than all the rest of a plain roll.
        import_module("zorome.cli.roll").roll(args[1:])
        return
    # Only the command that was asked for is loaded, so that a roll does not wait for the server's imports.
    build((args[0],) if args[0] in COMMANDS else COMMANDS)(args, prog_name="zorome")
