"""Dice commands in a table's chat, where most lines are only talk."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from zorome.core.dice import Dice, Purpose
from zorome.core.lines import Sum, Term
from zorome.core.model import printable
from zorome.core.packs import Pack
from zorome.core.refusal import Refused
from zorome.core.text import BLANK, Text
from zorome.notation import games, limits
from zorome.notation.reading import DiceCommand, fold, gather, prefix, read
from zorome.notation.result import throws
from zorome.notation.rolled import MOST_DRAWN, DrawnRoll, Rolled, Row, attempt, dice_of
from zorome.notation.rolling import Cup
from zorome.notation.table_calls import find_call, refuse_a_missed_secret
from zorome.notation.tables import RandomTable, read_table

_PLACE = re.compile(r"[{｛]([^{}｛｝\n]{1,60})[}｝]")
# Up to a word that stands where a number belongs, as in 2D6+STR.
_BEFORE_A_NAME = re.compile(r"\S*?\s*[-+*/<>=≧≦]\s*(?=[^\W\d])")
_DICE = re.compile(r"[0-9)][BDRU][0-9(]|[0-9)]T[YZ][0-9(]|(?<![A-Z])D[0-9]|[0-9)]D(?:[-+*/<>=!≧≦≠)]|[KD][HL]|MAX|MIN)")
_OPENS_A_SUM = re.compile(r"[-+(]*(?:[0-9]|D[0-9(])")
_BARE_DICE = re.compile(r"[0-9]+D")
_CALCULATION = re.compile(r"C(?:\(|[-+]*[0-9]+[-+*/])[-+(0-9]")
_AFTER_A_WORD = re.compile(r"[-+(0-9<>=≧\[@]")
_AFTER_A_SECRET_WORD = re.compile(r"\s*" + _AFTER_A_WORD.pattern)
_CHOICE = re.compile(r"CHOICE[0-9]*[\[(]")
# Only what a command is written with, and among it a sign: 2D6+ is a slip of the finger, and 2D6を振って is talk.
_SLIP = re.compile(r"(?=.*[-+*/<>=≧≦≠(\[@])(?:MAX|MIN|(?![A-Z]{4})[!-~≧≦≠])+")
# The shape of other games' commands in BCDice: CCB<=50, CC(1)<=50, RES(12-8), K20+5, 5DX@7.
_FOREIGN = re.compile(
    r"(?:[A-Z]{2,4}(?:\([-+,0-9]+\)|-?[0-9])?(?:[<>]=|[≦≧])|[A-Z]{2,4}\((?=[0-9]+[-,])|"
    r"(?:[A-Z]{1,2}[0-9]+|[0-9]+[A-Z]{2}[0-9]*)(?:[-+@\[]|[<>]=))[0-9({][!-~≧≦]*"
)
# After an S, however it goes on: 2D, a sum whose D was missed (26+3, 2F6+3), a doubled S, a stray mark, the whole word,
# a choice, or another game's command. STR>=10 and SAN<=50 speak of abilities.
_SECRET_SLIP = re.compile(
    r"(?:ECRET(?= *[0-9]+D[0-9]))?[\s.,:/_]*S?(?:[-+(]*[0-9]+\s*D(?![A-Z]{3})|[0-9]+[A-Z]?[0-9]*[+<>=≧≦]|CHOICE)"
    rf"|\s*(?!TR|AN|IZ|PD){_FOREIGN.pattern}"
)
# A comment in signs: <回避>, -回避-, *dodge*.
_ENCLOSED = re.compile(r"\s(?:<[^<>]*>|([-*/=])(?=\S)[^-+*/=<>]*\1(?!\S))")


@dataclass(frozen=True)
class ChatRoll:
    """A line that will roll."""

    what: DiceCommand | RandomTable
    secret: bool
    repeats: int
    comment: str

    @property
    def command(self) -> str:
        written = self.what.layout.echo if isinstance(self.what, DiceCommand) else self.what.name
        return printable(f"x{self.repeats} {written}" if self.repeats else written)

    def roll(self, dice: Dice, by: str, who: Text) -> Rolled:
        cup = Cup(dice, by, Purpose("typed", Text.same(limits.shown(self.command))))
        if isinstance(self.what, DiceCommand):
            thrown = throws(self.what, cup)
            attempts = [attempt(self.what.command, one, _has_room(cup)) for one in thrown]
        else:
            attempts = []
            for number, group, words in [self.what.draw(cup) for _ in range(self.repeats or 1)]:
                row = Sum([*dice_of(group, _has_room(cup)), "=", Term(number, Text("Roll", "出目"))])
                attempts.append(DrawnRoll(rows=[Row.of(row)], words=printable(words)))
        return Rolled(who=who, command=self.command, attempts=attempts, comment=printable(self.comment))


def _has_room(cup: Cup) -> bool:
    return limits.DRAWS - cup.left <= MOST_DRAWN


def table_name(source: str) -> str:
    """The name of a random table, once all of it is found in order."""
    name = read_table(source).name
    if _is_command(name):
        clash = Text(
            "“{name}” reads as a dice command. Choose another name.",
            "「{name}」はダイスコマンドと紛らわしいため、別の名前にしてください。",
        )
        raise Refused(clash.format(name=limits.shown(name)))
    return name


def _is_command(name: str) -> bool:
    """A name such as D66名前表 only begins as one."""
    with suppress(Refused):
        return not read(name).comment
    return fold(name).startswith("/")


def may_name_a_value(line: str) -> bool:
    return bool(_PLACE.search(line) or _BEFORE_A_NAME.match(fold(line.strip())))


def advice_on_talk(line: str, game_id: str) -> Text:
    """For a line that `interpret` took for talk, though it begins as a roll does."""
    folded = fold(line.strip())
    start = prefix(folded)[2]
    command = gather(folded[: start + limits.LENGTH], start)[0]
    if _is_meant(folded, game_id):
        return Text(
            "This goes as talk. To roll it, put a space after the command.",
            "このままでは発言になります。振るには、コマンドの後に空白を入れてください。",
        )
    # 3D in capitals is an everyday word.
    if _BARE_DICE.fullmatch(command) and not line.lstrip().startswith(("3D", "３Ｄ")):
        advice = Text(
            "This goes as talk. To roll it, write {dice}6.",
            "このままでは発言になります。振るには {dice}6 と書いてください。",
        )
        return advice.format(dice=command)
    if _FOREIGN.fullmatch(command) or _is_meant(folded, ""):
        advice = Text(
            "This goes as talk: {command} is no dice command at this table. One such as 1D100<=50 rolls in any game.",
            "このままでは発言になります。{command} はこの卓では使えません。"
            "1D100<=50 などの共通コマンドで振ってください。",
        )
        return advice.format(command=limits.shown(command))
    return BLANK


def interpret(
    line: str, game_id: str, pack: Pack, values: Mapping[str, int], tables: Mapping[str, str]
) -> ChatRoll | None:
    """The roll that a line asks for, or None for talk. A roll that is mistyped or over a limit is refused."""
    line = line.strip()
    if tables and (call := find_call(line, tables)):
        return ChatRoll(read_table(tables[call.name]), call.secret, call.repeats, call.comment)
    roll = _read_dice(line, game_id, pack, values)
    if roll is None:
        refuse_a_missed_secret(line, tables)
    return roll


def _read_dice(line: str, game_id: str, pack: Pack, values: Mapping[str, int]) -> ChatRoll | None:
    # Each {name} passes for a number of the same length, so that the comment is found where it was typed.
    masked = fold(_PLACE.sub(lambda place: "1" * len(place[0]), line))
    if not _is_meant(masked, game_id):
        return None
    secret, _, start = prefix(masked)
    is_choice = masked.startswith("CHOICE", start)
    if is_choice and not _CHOICE.match(masked, start):
        raise Refused(
            Text(
                "In chat, write choice[a,b] with its brackets.",
                "チャットでは choice[a,b] のように、かっこを付けてください。",
            )
        )
    if not is_choice:
        _require_braces(masked, values)
    end = start if is_choice else gather(masked, start)[1]
    try:
        request = read(_expand(line[:end], values) + line[end:], (game_id,), pack)
    except limits.Malformed:
        if secret or is_choice or _SLIP.fullmatch("".join(masked[start:end].split())):
            raise limits.malformed(line) from None
        return None
    except limits.Incomplete:
        if secret or end == len(line) or not masked[start:end].isalnum():
            raise
        return None
    return ChatRoll(request, request.secret, request.repeats, request.comment)


def looks_secret(line: str, tables: Mapping[str, str]) -> bool:
    """Whether a line is a secret roll, or a slip at one."""
    folded = fold(line)
    if not prefix(folded)[0]:
        return False
    try:
        call = find_call(line, tables)
        if call is None:
            refuse_a_missed_secret(line, tables)
    except Refused:
        return True
    return call.secret if call else _is_meant(folded, "")


def _is_meant(folded: str, game_id: str) -> bool:
    """Whether a line begins as a roll does. A secret one gets the benefit of every doubt: it must not become talk."""
    secret, digits, start = prefix(folded)
    rest = folded[start:]
    # Sx2 can only be a secret repeat, but the S of “x2 speed” begins a word.
    if secret and digits and folded.lstrip().startswith("S"):
        return True
    if secret and (_SECRET_SLIP.match(rest) or (rest[:1].isspace() and _is_spaced_roll(rest, game_id))):
        return True
    if _CHOICE.match(rest):
        return True
    command, end = gather(folded[: start + limits.LENGTH], start)
    spoken = games.with_commands() if secret or not game_id else (game_id,)
    if any(command[:2] in games.words(one) for one in spoken):
        return (_AFTER_A_SECRET_WORD if secret else _AFTER_A_WORD).match(rest, 2) is not None
    if _BARE_DICE.fullmatch(command):
        return end == len(folded) or start > 0
    if command.startswith("C"):
        return _CALCULATION.match(command) is not None
    return bool(_OPENS_A_SUM.match(command) and (_DICE.search(command) or re.match(r"D\(|.*[0-9)]D$", command)))


def _is_spaced_roll(rest: str, game_id: str) -> bool:
    """S 2D6"""
    return not rest.lstrip().startswith("S") and _is_meant(rest.lstrip(), game_id)


def _require_braces(masked: str, values: Mapping[str, int]) -> None:
    """Otherwise the line would pass for talk, or roll without the value."""
    if not (before := _BEFORE_A_NAME.match(masked)):
        return
    if (comment := _ENCLOSED.search(masked)) and comment.start() < before.end():
        return
    rest = masked[before.end() :]
    for name in values:
        if rest.startswith(fold(name)) and not rest[len(name) :][:1].isalnum():
            reason = Text(
                "To use a value from your sheet, put its name in braces, like {{{name}}}.",
                "シートの値を使うには、{{{name}}} のように名前を波かっこで囲んでください。",
            )
            raise Refused(reason.format(name=name))


def _expand(written: str, values: Mapping[str, int]) -> str:
    known = {fold(name): value for name, value in values.items()}

    def value(place: re.Match[str]) -> str:
        if re.search("[0-9}]", fold(written[: place.start()][-1:] + written[place.end() :][:1])):
            raise Refused(
                Text(
                    "Put a sign between a number and a value’s name.",
                    "数字と値の名前の間には、＋などの記号を入れてください。",
                )
            )
        if (name := fold(place[1].strip())) in known:
            return str(known[name])
        unknown = Text(
            "The speaker’s sheet has no value called “{name}”.", "話し手のシートに「{name}」という値はありません。"
        )
        if not known:
            unknown = Text(
                "“{name}” is read from the speaker’s sheet, and there is none. Type the number instead.",
                "「{name}」は話し手のシートから読み取ります。シートがないので、数字で入力してください。",
            )
        raise Refused(unknown.format(name=limits.shown(place[1])))

    return _PLACE.sub(value, written)
