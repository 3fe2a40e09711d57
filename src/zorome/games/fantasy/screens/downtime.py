"""For whoever leads the table: rest and time, rewards, and the table's options."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.text import SPACE, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.downtime import Sleep
from zorome.games.fantasy.commands.rulings import OPTIONS, SetOptions
from zorome.games.fantasy.model import describe, names, odds, roll_terms
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.parts import Menu, goods_menu
from zorome.games.fantasy.screens.tokens import Token, token


@dataclass(slots=True)
class Sleeper:
    token: Token
    outlook: Text


@dataclass(slots=True)
class Rest:
    sleepers: Sequence[Sleeper]
    nights: Sequence[Offer]
    when: Text


def _outlook(state: State, adventurer: Fighter) -> Text:
    if adventurer.wound == rules.FATAL:
        return describe.hours_left(adventurer)
    changes = []
    if rules.sleep_can_heal(adventurer.wound, adventurer.poisoned):
        attempt = roll_terms.check(state.pack, adventurer, "LIF")
        chance = odds.percent(odds.of_success(attempt.bonus, attempt.tn(rules.USUAL_TN)))
        changes.append(Text("Heals at the inn; {n}% in camp.", "宿屋なら回復、野営なら{n}%で回復。").format(n=chance))
    elif adventurer.wound:
        changes.append(Text("Poison stops the healing.", "毒のため回復しません。"))
    if adventurer.magic:
        changes.append(Text("Magic returns.", "魔力が戻ります。"))
    return SPACE.join(changes) or Text("Nothing to heal.", "回復するものはありません。")


def rest(context: ViewContext[State]) -> Rest:
    state, viewer = context.state, context.viewer
    inn = Text("Sleep at an inn", "宿屋で一晩休む"), Text("Every wound heals one step", "負傷が必ず1段階回復")
    camp = Text("Make camp", "野営する"), Text("A Life check to heal one step", "生命力の判定に成功すれば1段階回復")
    return Rest(
        [Sleeper(token(state, viewer, one), _outlook(state, one)) for one in state.able()],
        [offer(state, viewer, Sleep(place="inn"), *inn), offer(state, viewer, Sleep(place="camp"), *camp)],
        state.when,
    )


@dataclass(slots=True)
class AwardForm:
    party: Menu
    experience: int  # earned in fights, and not yet handed out
    goods: Menu
    owed: Sequence[str]  # those who wait for it, if the others have had it
    pooled: bool


def award(context: ViewContext[State]) -> AwardForm:
    state = context.state
    owed, party = [one.id for one in state.owed_experience()], [*state.able(), *state.sharers()]
    named = {one.id: one.label for one in party}
    return AwardForm(
        list(named.items()),
        state.experience_due if owed and context.arg != "pooled" else 0,
        [("", names.NOTHING), *goods_menu(state.pack)],
        owed if len(owed) < len(named) else [],
        pooled=context.arg == "pooled",
    )


@dataclass(slots=True)
class Switch:
    id: str
    rule: str
    on: bool
    when_on: Text
    when_off: Text


@dataclass(slots=True)
class TableOptions:
    switches: Sequence[Switch]
    presets: Sequence[Offer]
    spell_tn: int


def options(context: ViewContext[State]) -> TableOptions:
    state, viewer = context.state, context.viewer
    literal = SetOptions(foes_drop_at_fatal=False, fatal_wounds_stack=False)
    presets = [
        offer(
            state,
            viewer,
            literal,
            Text("Take the literal reading", "原文どおりに読む"),
            Text(
                "Only instant death ends anyone’s fight, so fights run long", "即死以外では誰も倒れず、戦闘は長引きます"
            ),
        ),
        offer(
            state,
            viewer,
            SetOptions.model_validate(dict.fromkeys(OPTIONS, True)),
            Text("Use the defaults", "おすすめに戻す"),
        ),
    ]
    switches = [Switch(key, rule, getattr(state.options, key), on, off) for key, (rule, on, off) in OPTIONS.items()]
    return TableOptions(switches, presets, state.options.spell_tn)
