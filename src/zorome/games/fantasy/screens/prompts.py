"""The thing to do now, for each seat."""

from collections.abc import Iterator
from itertools import chain

from zorome.core.offers import Deferred, Group, Link, Offer, Prompt, any_allowed, offer, refused_last
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, SPACE, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.attacks import reachable
from zorome.games.fantasy.commands.checks import DropChecks
from zorome.games.fantasy.commands.downtime import Award
from zorome.games.fantasy.commands.fights import EndFight
from zorome.games.fantasy.commands.turns import NextTurn, SkipTurn
from zorome.games.fantasy.model import describe, names, roll_terms
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.questions import AbilityQuestion
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens import links
from zorome.games.fantasy.screens.choices import Choices
from zorome.games.fantasy.screens.pool import finds
from zorome.kit import free_actions
from zorome.kit import prompts as shared
from zorome.kit.actors import listed
from zorome.kit.foes import ShowFoes
from zorome.kit.prompts import plays
from zorome.kit.questions import AskedCheck


def prompts(context: ViewContext[State]) -> list[Prompt]:
    state, viewer = context.state, context.viewer
    if viewer.role == "spectator":
        return []

    def answer(fighter: Fighter, check: AskedCheck[AbilityQuestion], label: Text) -> Offer:
        return Choices(state, viewer, fighter).answer(check, label)

    found = [*shared.deaths(state, viewer), *shared.checks(state, viewer, answer, DropChecks)]
    found += free_actions.prompts(state, viewer, links.ASK)
    if not state.deaths:
        found += _in_a_fight(state, viewer)
    found += shared.newcomer(state, viewer, [links.READY, links.BUILDER])
    living = [one for one in state.characters if state.owns(viewer, one.id) and not one.is_dead]
    is_free = state.fight is None and not found
    found += finds(state, viewer)
    if is_free:
        found += (
            [_between_fights(state, viewer)] if viewer.is_gm else [_at_leisure(state, viewer, one) for one in living]
        )
    return [*found, *shared.estates(state, viewer)]


def _in_a_fight(state: State, viewer: Viewer) -> Iterator[Prompt]:
    if state.fight is None:
        return
    if not state.running:
        yield from _positions(state, viewer)
        return
    actor, rows = state.acting(), list(_rows(state, viewer))
    yield from shared.reserve(state, viewer, EndFight)
    yield from (row for row in rows if row.urgent)
    if actor and state.controls(viewer, actor.id):
        yield _turn(state, viewer, actor)
    elif actor and not any(row.urgent for row in rows):
        title = Text("{who} is acting", "{who}の番です").format(who=actor.label)
        yield Prompt("watching", title, text=_when_next(state, viewer))
    yield from (row for row in rows if not row.urgent)


def _when_next(state: State, viewer: Viewer) -> Text:
    mine = [one for one in state.able() if state.owns(viewer, one.id)]
    if not mine or state.fight is None:
        return BLANK
    if not any(state.stands(one) for one in mine):
        return Text("You are out of this fight.", "あなたは戦闘から離脱しています。")
    if all(one.id in state.fight.acted for one in mine):
        return Text("You act again next turn.", "あなたの次の行動は、次のターンです。")
    return Text("Your action is still to come this turn.", "このターン、あなたの番はこれからです。")


def _rows(state: State, viewer: Viewer) -> Iterator[Prompt]:
    """Before the first turn, the GM begins the fight rather than answer for each."""
    for one in state.undeclared():
        if state.owns(viewer, one.id) or (state.controls(viewer, one.id) and (state.running or not viewer.is_gm)):
            title = Text("{who}, where do you stand?", "{who}、どこに立ちますか？").format(who=one.label)
            rows = [Group(BLANK, list(refused_last(Choices(state, viewer, one).declarations())))]
            yield Prompt(f"row/{one.id}", title, rows, urgent=state.owns(viewer, one.id))


def _positions(state: State, viewer: Viewer) -> Iterator[Prompt]:
    undeclared = state.undeclared()
    waiting = Text("Still choosing a row: {who}.", "ポジションを選択中：{who}").format(who=listed(undeclared))
    if viewer.is_gm:
        hint = Text("Rolls initiative for everyone", "全員のイニシアティブを振ります")
        begin = offer(state, viewer, NextTurn(), Text("Begin the fight", "戦闘開始"), hint)
        text = waiting if undeclared else Text("Everyone is in position.", "全員のポジションが決まりました。")
        title = Text("Describe the foes, then begin", "敵の様子を伝えて、戦闘を始めましょう")
        yield Prompt("positions", title, [Group(BLANK, [begin, links.BESTIARY])], text, urgent=not undeclared)
    yield from _rows(state, viewer)
    mine = [one for one in state.standing(False) if state.owns(viewer, one.id)]
    if mine and not viewer.is_gm and not any(one in undeclared for one in mine):
        title = Text("You are in {row}", "{row}で構えています").format(row=names.ROW_PHRASES[mine[0].row])
        text = waiting if undeclared else Text("Waiting for the GM to begin.", "GMの開始の合図を待っています。")
        others = Choices(state, viewer, mine[0]).declarations()[1:]
        yield Prompt("placed", title, [Group(BLANK, others)], text)


def _is_caster(state: State, fighter: Fighter) -> bool:
    spells = [state.pack.spells[key] for key in fighter.spells]
    bonuses = [roll_terms.casting(state, fighter, spell).bonus for spell in spells if spell.effect == "damage"]
    return any(bonus > roll_terms.attack(state, fighter).bonus for bonus in bonuses)


def _turn(state: State, viewer: Viewer, actor: Fighter) -> Prompt:
    choices, own = Choices(state, viewer, actor), plays(state, viewer, actor)
    attacks, waits = refused_last(choices.attacks()), [choices.wait()]
    several = []
    if viewer.is_gm:
        in_reach = reachable(state, actor)
        attacks = chain(attacks, choices.gang_attacks(in_reach))
        if len(in_reach) > 1:
            several = [Group(Text("Several", "まとめて"), Deferred(choices.sweeps(in_reach)), sure=True)]
        waits.append(offer(state, viewer, SkipTurn(who=actor.id), Text("Skip", "とばす")))
    no_spells = BLANK if actor.spells else Text("{who} knows no spells.", "{who}は呪文を覚えていません。")
    groups = [
        Group(Text("Attack", "攻撃"), Deferred(attacks)),
        *several,
        Group(
            Text("Magic", "魔法"),
            Deferred(refused_last(choices.spells())),
            no_spells.format(who=actor.label),
            _is_caster(state, actor),
        ),
        Group(Text("Move", "移動"), Deferred(refused_last(choices.moves()))),
        Group(Text("Other", "その他"), Deferred(refused_last(choices.others())), sure=True),
        Group(Text("Wait", "何もしない"), waits),
    ]
    title = Text("{who}’s turn", "{who}の番です")
    if own and not viewer.is_gm:
        title = Text("Your turn, {who}", "{who}、あなたの番です")
    text = describe.hindrance(actor)
    if not own and not state.is_automatic(actor.id):
        text = Text(
            "The player is choosing. You can act for them.", "プレイヤーが選択中です。代わりに操作することもできます。"
        )
    return Prompt(f"turn/{state.moment()}", title.format(who=actor.label), groups, text, own, actor.id)


def _at_leisure(state: State, viewer: Viewer, adventurer: Fighter) -> Prompt:
    choices = Choices(state, viewer, adventurer)
    more = Link(Text("Another check…", "ほかの判定…"), "check", adventurer.id)
    groups = [
        Group(Text("Check", "判定"), Deferred(map(choices.roll, names.ABILITY_IDS))),
        Group(Text("Specialty", "特技"), Deferred(chain(choices.specialty_rolls(), [more]))),
    ]
    remedies, dying = Deferred(refused_last(choices.remedies())), adventurer.wound == rules.FATAL
    in_need = adventurer.wound >= rules.SERIOUS and any_allowed(remedies)
    if spells := Deferred(refused_last(choices.spells())):
        groups.append(Group(Text("Magic", "魔法"), spells, suggested=dying and not in_need and any_allowed(spells)))
    groups.append(
        Group(Text("Items", "道具"), Deferred(chain(remedies, [links.shop(adventurer), links.POOL])), suggested=in_need)
    )
    title = Text("What does {who} do?", "{who}はどうする？")
    if adventurer.can_level_up:
        cure_first = dying and any(group.suggested for group in groups)
        title = title if dying else Text("{who} can gain a level!", "{who}はレベルアップできます！")
        groups.insert(0, Group(Text("Level", "成長"), [links.level(adventurer)], suggested=not cure_first))
    text = describe.hindrance(adventurer)
    if dying:
        text = SPACE.join([text, Text("Heal it soon, or it kills.", "早く治療しないと命を落とします。")])
    kind = shared.GROWTH if adventurer.can_level_up and not dying else "leisure/"
    key = f"{kind}{adventurer.id}/{adventurer.can_level_up}/{in_need}/{dying}"
    return Prompt(key, title.format(who=adventurer.label), groups, text, figure=adventurer.id)


def unpaid(state: State, viewer: Viewer) -> Iterator[Offer]:
    if owed := state.owed_experience():
        award, label = (
            Award(experience=state.experience_due, for_foes=True),
            Text("Award {n} experience each", "全員に経験点{n}点"),
        )
        if len(owed) < len(state.sharers()):
            award.who, label = [one.id for one in owed], Text("Award {n} experience: {who}", "{who}に経験点{n}点")
        hint = Text("For the foes defeated since the last award", "まだ渡していない、倒した敵の分")
        yield offer(state, viewer, award, label.format(n=award.experience, who=listed(owed)), hint)


def _between_fights(state: State, viewer: Viewer) -> Prompt:
    things: list[Offer | Link] = [*unpaid(state, viewer), links.ASK, links.BESTIARY, links.REST, links.AWARD]
    if state.foes:
        hint = Text("A fight begins", "戦闘になります")
        things.insert(
            0, offer(state, viewer, ShowFoes(), Text("Bring out the hidden foes", "潜伏中の敵を登場させる"), hint)
        )
    things += shared.reveal_foes(state, viewer)
    return Prompt("between", Text("What happens next?", "次はどうなる？"), [Group(BLANK, things)])
