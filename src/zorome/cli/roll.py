"""`zorome roll`."""

import re
import sys
from dataclasses import asdict
from typing import Annotated

import typer

from zorome.cli.terminal import lang, refusals, say, say_json, t
from zorome.core.dice import KnownDice, RandomDice
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.notation.games import chosen
from zorome.notation.reading import fold
from zorome.notation.result import as_bcdice
from zorome.notation.rolling import Cup

# A command such as -2D6 is no option.
DASHES_ALLOWED = {"ignore_unknown_options": True}


def examples(*lines: str) -> str:
    """The end of a help page. The backspace keeps its lines from being joined."""
    return "\n  ".join(["\b\n" + t("Examples:", "例："), *lines])


SETTINGS = {
    "help": t("Roll a dice command, such as '2D6+3>=10'.", "'2D6+3>=10' などのダイスコマンドを振ります。"),
    "epilog": examples(
        "zorome roll 4D6KH3",
        "zorome roll '3B6>=4'",
        "zorome roll x3 2D6",
        "zorome roll 'FA10>=13[2,1,7]' --dice 2,4",
        "zorome roll 'KA13[11,10]@12' --json",
    ),
    "context_settings": DASHES_ALLOWED,
}

Words = Annotated[
    list[str],
    typer.Argument(metavar="COMMAND", help=t("Quote it if it has < or >.", "< や > を含むときは引用符で囲みます。")),
]
Game = Annotated[
    str | None,
    typer.Option(
        metavar="G", help=t("Take only this game’s own commands.", "このゲームの専用コマンドだけを受け付けます。")
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help=t("Print JSON.", "JSON で出力します。"))]


def line_of(words: list[str]) -> str:
    for word in words[1:]:
        if re.match("--[a-z]{2}", word):
            raise typer.BadParameter(t("There is no option {}.", "{} というオプションはありません。").format(word[:40]))
    return " ".join(words)


def _faces(listed: str) -> KnownDice:
    faces = fold(listed).replace(",", " ").split()
    if not all(re.fullmatch("[0-9]{1,9}", face) for face in faces):
        raise Refused(Text("List the faces like this: --dice 3,4", "出目は --dice 3,4 のように並べてください。"))
    return KnownDice(map(int, faces))


def roll(
    words: Words,
    game: Game = None,
    dice: Annotated[
        str | None, typer.Option(metavar="3,4", help=t("Use these faces, in order.", "この出目を順に使います。"))
    ] = None,
    as_json: AsJson = False,
) -> None:
    with refusals():
        line, game_ids = line_of(words), chosen(game)
        known = None if dice is None else _faces(dice)
        cup = Cup(known or RandomDice())
        result = as_bcdice(line, game_ids, cup)
        if known:
            known.finish()
    faces = [face for _, drawn in cup.drawn for face in drawn]
    if as_json:
        say_json(asdict(result) | {"dice": faces})
        return
    say(result.text)
    # BCDice's format has Japanese words in it, so whoever reads another language is told the roll again in that.
    if sys.stdout.isatty() and lang() != "ja":
        again = as_bcdice(line, game_ids, Cup(KnownDice(faces)), lang())
        if (translated := again.details.get("refusal", again.text)) != result.text:
            say(translated)
