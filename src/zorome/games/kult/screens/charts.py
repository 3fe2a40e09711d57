"""The pack's numbers and banded tables, for their own page and for the words of the rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.packs import Entry, Origin
from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, Text, signed
from zorome.games.kult.model import bands, names
from zorome.games.kult.model.pack import KultPack
from zorome.games.kult.model.state import State

Rows = Sequence[tuple[Text, Text]]


@dataclass(slots=True)
class Chart:
    """A single number, as one row with no range, or a banded table."""

    name: Text
    about: Text
    origin: Origin | None
    rows: Rows


@dataclass(slots=True)
class Charts:
    is_gm: bool
    tables: Sequence[Chart]
    numbers: Sequence[Chart]


def _span(row: bands.Row) -> Text:
    if row.most == bands.OR_MORE:
        return Text("{n} or more", "{n}以上").format(n=row.least)
    return (
        Text.same(row.least) if row.least == row.most else Text("{a}–{b}", "{a}～{b}").format(a=row.least, b=row.most)
    )


def _carry(row: bands.CarryRow) -> Text:
    each = Text("{a} scratches, {b} light, {c} serious", "かすり傷{a}・軽傷{b}・重傷{c}")
    return each.format(a=row.scratches, b=row.light, c=row.serious)


def _tables(pack: KultPack) -> dict[str, tuple[Entry, Rows]]:
    actions, modifiers = pack.scales["actions"], pack.scales["damage_modifier"]
    wounds, carries = pack.wounds["by_damage"], pack.carries["by_constitution"]
    return {
        "damage_modifier": (modifiers, [(_span(row), Text.same(signed(row.value))) for row in modifiers.rows]),
        "wounds": (wounds, [(_span(row), names.GRADES[row.wound]) for row in wounds.rows]),
        "carries": (carries, [(_span(row), _carry(row)) for row in carries.rows]),
        "actions": (actions, [(_span(row), Text.same(row.value)) for row in actions.rows]),
        **{key: (one, [(_span(row), row.name) for row in one.rows]) for key, one in pack.grades.items()},
    }


def numbers(context: ViewContext[State]) -> Charts:
    pack = context.state.pack

    def chart(entry: Entry, rows: Rows) -> Chart:
        return Chart(entry.name, entry.about, entry.origin if context.viewer.is_gm else None, rows)

    singles = [chart(one, [(BLANK, Text.same(one.value))]) for one in pack.numbers.values()]
    return Charts(context.viewer.is_gm, [chart(*table) for table in _tables(pack).values()], singles)


def _days(count: int) -> Text:
    return Text("a night", "一晩") if count == 1 else Text("{n} days", "{n}日").format(n=count)


def rule_values(pack: KultPack) -> dict[str, Text]:
    """What fills the {places} in reference.toml."""
    values = {key: (_days if key.endswith("_days") else Text.same)(one.value) for key, one in pack.numbers.items()}
    for key, (_, rows) in _tables(pack).items():
        bands_in_words = (Text("{span}: {value}", "{span}：{value}").format(span=a, value=b) for a, b in rows)
        values[key] = Text("; ", "／").join(bands_in_words)
    allowance = pack.tables.ceiling_allowance
    over = Text("that ability + {n}", "その能力値+{n}").format(n=allowance)
    return values | {"ceiling": over if allowance else Text("that ability", "その能力値")}
