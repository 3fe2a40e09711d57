"""K33: the GM's choice after a failed terror check."""

from collections.abc import Iterator

from zorome.core.offers import Group, Offer, Prompt, offer
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, SPACE, Text
from zorome.games.kult.commands.shock import BreakDown, Effect, breakdowns
from zorome.games.kult.commands.traits import next_level
from zorome.games.kult.model import names, sheets
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.state import State

_AT_ONCE = Text("Reaction", "その場の反応")
_TABS: dict[Effect, Text] = {"deepen": Text("Worse", "欠点が悪化"), "gain": Text("New", "新しい欠点")}
_WORDS: dict[Effect, tuple[Text, Text]] = {
    "freeze": (Text("Freezes", "立ちすくむ"), Text("loses their next action", "次の行動を失う")),
    "run": (Text("Runs", "逃げ出す"), Text("away from it, and out of any fight", "戦闘中なら離脱する")),
    "shaken": (Text("Shaken", "動揺する"), Text("and no more than that", "それ以上のことは起きない")),
    "nothing": (Text("Let it pass", "見送る"), Text("nothing more comes of it", "これ以上は何も起きない")),
}


def _choice(state: State, viewer: Viewer, character: Fighter, command: BreakDown) -> Offer:
    if command.effect in _WORDS:
        return offer(state, viewer, command, *_WORDS[command.effect])
    past = sheets.past_of(character)
    had, points = (
        past.disadvantages.get(command.trait, 0),
        next_level(state.pack, character, "disadvantages", command.trait),
    )
    name = state.pack.disadvantages[command.trait].name
    label = Text.same("{name} {a} → {b}" if had else "{name} {b}").format(name=name, a=had, b=points)
    before, after = map(names.balance_words, (past.balance, past.balance - points + had))
    return offer(
        state, viewer, command, label, Text("balance {a} → {b}", "バランス {a} → {b}").format(a=before, b=after)
    )


def prompts(state: State, viewer: Viewer) -> Iterator[Prompt]:
    """One at a time, so that a terror that breaks four leaves the dock readable."""
    for key, shock in list(state.shocks.items())[:1] if viewer.is_gm else ():
        character = state.actor(shock.who)
        tabs: dict[Text, list[Offer]] = {}
        for command in breakdowns(state, key):
            tabs.setdefault(_TABS.get(command.effect, _AT_ONCE), []).append(_choice(state, viewer, character, command))
        title = Text("{who}’s nerve breaks. What does it do to them?", "{who}の心が折れた。何が起きる？")
        text = [
            Text("Pick one. A disadvantage is told only to its player.", "1つ選びます。欠点は、本人だけに伝わります。")
        ]
        if not shock.bad:
            title, text = Text("{who} has failed in secret", "{who}は、非公開の恐怖判定に失敗しました"), []
        if shock.question.secrecy != "open":
            text.append(
                Text(
                    "Unless you let it pass, everyone sees that they are shaken.",
                    "見送らないかぎり、動揺したことは全員に見えます。",
                )
            )
        if more := len(state.shocks) - 1:
            text.append(Text("{n} more to come.", "あと{n}件あります。").format(n=more))
        groups = [Group(label if len(tabs) > 1 else BLANK, offers) for label, offers in tabs.items()]
        yield Prompt(f"shock/{key}", title.format(who=character.label), groups, SPACE.join(text), urgent=True)
