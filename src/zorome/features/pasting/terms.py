"""Foes, rewards and traps, from the way that a scenario lists them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from zorome.core.art import EMBLEMS
from zorome.core.files import Names, parse
from zorome.core.game import Game
from zorome.core.letters import searchable, shortened
from zorome.core.mentions import mentioned, spelled
from zorome.core.model import NAME_LIMIT
from zorome.core.packs import Pack
from zorome.core.refusal import Refused
from zorome.core.text import COMMA, Text
from zorome.features.adventure.proofreading import guide_of
from zorome.features.pasting.own import Own

MOST_ALIKE = 20
_NUMBERS = dict(
    zip(
        "one two three four five six seven eight nine ten 一 二 三 四 五 六 七 八 九 十".split(),
        [*range(1, 11)] * 2,
        strict=True,
    )
) | {"a": 1, "an": 1}
_COUNT = re.compile(
    r"(?:[×*]|(?<![a-z])x) ?(\d{1,3})|が?(\d{1,3}|[一二三四五六七八九十]) ?[体匹人頭羽個本つ枚]の?"
    rf"|^(\d{{1,3}}|{'|'.join(filter(str.isascii, _NUMBERS))})(?: ?[x×])? |\((\d{{1,3}})\)|(?<![a-z\d+/])(\d{{1,2}})$",
    re.IGNORECASE,
)
_DICE = r"\d{1,2}d\d{0,3}(?:[*x×]\d{1,4})?(?:[+-]\d{1,4})?"
_AMOUNT = rf"({_DICE}|\d{{1,7}})"
_AMOUNTS = {
    "experience": re.compile(rf"(?:経験[点値]|experience|xp|exp)\D{{0,4}}{_AMOUNT}|{_AMOUNT} ?(?:点の?経験|xp|exp)"),
    "gold": re.compile(rf"(?:金貨|gold)\D{{0,3}}{_AMOUNT}|{_AMOUNT} ?(?:枚の金貨|gold|gp?\b|ゴールド|ガメル|coins)"),
}
_SEPARATOR = re.compile(r"[、;]|,(?!\d{3})|(?<!\d)\+| and | & |(?<=[ァ-ヶー\d体匹枚個本])と")
_IRREGULAR = (("wolves", "wolf"), ("knives", "knife"), ("men", "man"), ("狼", "オオカミ"))

_OWN_FOE = Text(
    "{name} becomes this adventure’s own foe, with the numbers of {foe}. You can change them in the editor.",
    "「{name}」をこのシナリオ専用の敵にします。数値は{foe}と同じで、あとから編集画面で変えられます。",
)
_OWN_THING = Text("{name} becomes this adventure’s own thing.", "「{name}」をこのシナリオ専用の道具にします。")
_FINDING = re.compile(r"発見|感知|解除|find|notice|detect|disarm", re.IGNORECASE)
_AVOIDING = re.compile(r"回避|避け|avoid|dodge|evade", re.IGNORECASE)


@dataclass(slots=True)
class Found:
    """What a list came to, what that is called, and the parts of it that the game does not have."""

    data: Any
    names: list[Text] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    made: list[Text] = field(default_factory=list)  # what the adventure brings of its own
    things: dict[str, str] = field(default_factory=dict)  # ids, by the names that the text gives them
    says_more: bool = False  # than its data holds

    @property
    def summary(self) -> Text:
        return COMMA.join(self.names)


def as_name(text: str) -> str:
    return shortened(text, NAME_LIMIT - 1)[:NAME_LIMIT]


def _parts(text: str) -> Iterator[str]:
    parts = _SEPARATOR.split(unicodedata.normalize("NFKC", text))
    return filter(None, (re.sub(r"(?<=\d),", "", part).strip(" .。") for part in parts))


def _has_a_remark(text: str) -> bool:
    return "(" in text or "（" in text


def _counted(part: str) -> tuple[str, int]:
    found = _COUNT.search(part)
    count = next(filter(None, found.groups())).lower() if found else "1"
    name = re.sub(r"\([^()]*\)", "", _COUNT.sub("", part, count=1)).strip()
    return name, _NUMBERS.get(count) or int(count)


def _look_up(name: str, names: Names) -> tuple[str, bool]:
    """The id of what a name mentions, and whether it says no more than that."""
    known, plain = spelled(names), searchable(name)
    for plural, singular in _IRREGULAR:
        plain = plain.replace(plural, searchable(singular)) if plain.endswith(plural) else plain
    spellings = mentioned(plain, {spelling: spelling for spelling in known})
    if not spellings:
        return "", False
    longest = max(spellings, key=len)
    return known[longest], plain.removeprefix("the ").removeprefix(searchable(longest)) in ("", "s", "es", "たち")


def _times(name: Text, count: int) -> Text:
    return Text("{name} × {n}", "{name}×{n}").format(name=name, n=count) if count > 1 else name


def foes(pack: Pack, text: str, own: Own | None = None) -> Found:
    """One with a name of its own, such as `Goblin chief`, is the foe that the name mentions. Any other needs `own`."""
    found, names = Found([], says_more=_has_a_remark(text)), pack.lists["foes"]
    for part in _parts(text):
        name, count = _counted(part)
        key, is_exact = _look_up(name, names)
        if own and not key and 1 <= count <= MOST_ALIKE and (made := own.foe(name, count))[0]:
            found.data.append({"foe": made[0], "count": count})
            found.names.append(_times(Text.same(name), count))
            found.made.append(_OWN_FOE.format(name=name, foe=made[1]))
        elif not key or not 1 <= count <= MOST_ALIKE:
            found.unknown.append(part)
        elif is_exact:
            found.data.append({"foe": key, "count": count})
            found.names.append(_times(names[key], count))
        else:
            face = {"face": key} if key in EMBLEMS else {}
            found.data.append({"foe": key, "count": count, "name": as_name(name), **face})
            based = Text("{name} (as {foe})", "{name}（データは{foe}）").format(name=as_name(name), foe=names[key])
            found.names.append(_times(based, count))
    return found


def reward(game: Game[Any], pack: Pack, text: str, own: Own) -> Found:
    found, model = Found({}, says_more=_has_a_remark(text)), guide_of(game).reward
    things = {key: name for section in guide_of(game).things for key, name in pack.lists[section].items()}
    for part in _parts(text):
        amounts = {key: hit for key, pattern in _AMOUNTS.items() if (hit := pattern.search(part.lower()))}
        more: dict[str, Any] = {key: (hit[1] or hit[2]).upper() for key, hit in amounts.items()}
        more = {key: int(amount) if amount.isdigit() else amount for key, amount in more.items()}
        name, count = _counted(part)
        key, is_exact = _look_up(name, things)
        found.says_more |= len(part) > sum(len(hit[0]) + 1 for hit in amounts.values()) if amounts else not is_exact
        name = re.sub(r"^the ", "", name, flags=re.IGNORECASE)
        if not (key or more) and 1 <= count <= MOST_ALIKE and (key := own.thing(name)):
            found.data["items"] = found.data.get("items", []) + [key] * count
            found.names.append(_times(Text.same(name), count))
            found.made.append(_OWN_THING.format(name=name))
            found.things[name] = key
            continue
        if more and fits(model, pack, more):
            found.data |= more
            found.names.append(Text.same(part))
        elif key and not more and fits(model, pack, {"items": [key] * count}):
            found.data["items"] = found.data.get("items", []) + [key] * count
            found.names.append(_times(things[key], count))
            found.things[name] = key
        else:
            found.unknown.append(part)
    return found


def trap(game: Game[Any], pack: Pack, text: str) -> dict[str, Any] | None:
    """It needs its damage, as dice or as `3 damage`. What comes first is its name."""
    plain = unicodedata.normalize("NFKC", text)
    damage = re.search(rf"({_DICE})|(\d{{1,2}}) ?(?:点|damage|ダメージ)", plain, re.IGNORECASE)
    if not damage:
        return None
    name = re.split(r"[、。,.(;]", plain[: damage.start()])[0].strip() or damage[0]
    rest = f"{plain[: damage.start()].removeprefix(name)} {plain[damage.end() :]}"
    # A trap may also list the checks that find it and disarm it.
    avoiding = (game.read_check(pack, part) for part in re.split(r"[/、,;。]", rest) if _AVOIDING.search(part))
    check = next(filter(None, avoiding), None) if _FINDING.search(rest) else None
    check = check or game.read_check(pack, rest)
    data = {"name": as_name(name), "damage": (damage[1] or damage[2]).upper(), **({"check": check} if check else {})}
    return data if fits(guide_of(game).trap, pack, data) else None


def fits(model: Any, pack: Pack, data: dict[str, Any], own: Own | None = None) -> bool:
    things = {key: Text.same(one["name"]) for key, one in own.written.get("items", {}).items()} if own else {}
    try:
        parse(model, data, {**pack.lists, "items": {**pack.lists["items"], **things}})
    except Refused:
        return False
    return True
