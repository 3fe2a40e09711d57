"""The thing to do now, for each seat."""

from collections.abc import Iterator

from zorome.core.offers import Group, Link, Offer, Prompt, offer
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, SPACE, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.checks import DropChecks, check_name
from zorome.games.fantasy.commands.downtime import Award
from zorome.games.fantasy.commands.fights import RevealFoes, ShowFoes
from zorome.games.fantasy.commands.roster import ConfirmDeath
from zorome.games.fantasy.commands.turns import NextTurn, SkipTurn
from zorome.games.fantasy.model import names, roll_terms
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import Asked, State
from zorome.games.fantasy.screens import describe, links
from zorome.games.fantasy.screens.choices import Choices, allowed_first
from zorome.kit.actors import listed

_SECRECY = {
    "private": Text("Only you and the GM will see it.", "結果が見えるのは、あなたとGMだけです。"),
    "blind": Text("Only the GM will see the result.", "結果はGMだけが見ます。"),
}


def prompts(context: ViewContext[State]) -> list[Prompt]:
    state, viewer = context.state, context.viewer
    if viewer.role == "spectator":
        return []
    found = [*_deaths(state, viewer), *_questions(state, viewer)]
    if not state.dying:
        found += _in_a_fight(state, viewer)
    mine = [adventurer for adventurer in state.adventurers if state.owns(viewer, adventurer.id)]
    living = [adventurer for adventurer in mine if not state.is_dead(adventurer)]
    if not viewer.is_gm and not living:
        found.append(_newcomer(lost=mine[-1] if mine else None))
    if state.fight is None and not found:
        if viewer.is_gm:
            return [_between_fights(state, viewer)]
        found += [_at_leisure(state, viewer, one) for one in living if one.id not in state.automatic]
    return found


def _plays(state: State, viewer: Viewer, fighter: Fighter) -> bool:
    """Whether play waits for this very seat, rather than for someone it could stand in for."""
    if state.is_automatic(fighter.id):
        return False
    return state.owns(viewer, fighter.id) or (viewer.is_gm and not state.owners.get(fighter.id))


def _deaths(state: State, viewer: Viewer) -> Iterator[Prompt]:
    for key in state.dying:
        title = Text("{who} has taken a deadly wound", "{who}が死に至る傷を負いました").format(
            who=state.actor(key).label
        )
        if not viewer.leads:
            text = Text("Waiting for the last word on it.", "死亡の確認を待っています。")
            yield Prompt(f"death/{key}", title, text=text)
            continue
        confirm = (
            Text("Confirm the death", "死亡を確定する"),
            Text("The player can bring a new adventurer", "新しい冒険者ですぐに戻れます"),
        )
        spare = Text("Spare them", "一命を取りとめる"), Text("A fatal wound instead", "致命傷にとどめます")
        offers = [
            offer(state, viewer, ConfirmDeath(who=key), *confirm),
            offer(state, viewer, ConfirmDeath(who=key, spared=True), *spare),
        ]
        text = Text(
            "By the rules this is death, but you have the last word.",
            "ルール上は死亡ですが、最後に決めるのはあなたです。",
        )
        yield Prompt(f"death/{key}", title, [Group(BLANK, offers)], text, urgent=True)


def _question(asked: Asked) -> Text:
    words = Text("{what} check, target {tn}", "{what}で判定　目標値\u2060{tn}")
    return words.format(what=check_name(asked.ability, asked.specialty), tn=asked.tn)


def _questions(state: State, viewer: Viewer) -> Iterator[Prompt]:
    for_others: list[Offer] = []
    for asked in state.asked:
        fighter = state.actor(asked.who)
        choices = Choices(state, viewer, fighter)
        roll_for = Text("Roll for {who}", "{who}の判定を振る").format(who=fighter.label)
        if state.owns(viewer, fighter.id) and not viewer.is_gm:
            alone = len(state.characters_of(viewer.seat)) == 1
            button = choices.answer(asked, Text("Roll the dice", "サイコロを振る") if alone else roll_for)
            text = Text.same(" ").join(filter(None, [asked.reason, _SECRECY.get(asked.secrecy)]))
            yield Prompt(f"check/{asked.who}", _question(asked), [Group(BLANK, [button])], text, True, fighter.id)
        elif state.controls(viewer, fighter.id) and (viewer.is_gm or asked.secrecy == "open"):
            for_others.append(choices.answer(asked, roll_for))
    if for_others:
        if viewer.is_gm:
            for_others.append(offer(state, viewer, DropChecks(), Text("Call it off", "判定を取りやめる")))
        waiting = [state.actor(asked.who) for asked in state.asked if viewer.is_gm or asked.secrecy == "open"]
        title = Text("Waiting for {who} to roll", "{who}の判定を待っています").format(who=listed(waiting))
        urgent = any(_plays(state, viewer, fighter) for fighter in waiting) and viewer.is_gm
        yield Prompt("checks", title, [Group(BLANK, for_others)], urgent=urgent, figure=waiting[0].id)


def _in_a_fight(state: State, viewer: Viewer) -> Iterator[Prompt]:
    if state.fight is None:
        return
    actor = state.acting()
    if not state.running:
        yield from _positions(state, viewer)
    elif actor and state.controls(viewer, actor.id):
        yield _turn(state, viewer, actor)
    elif actor:
        title = Text("{who} is acting", "{who}の番です").format(who=actor.label)
        yield Prompt("watching", title, text=_when_next(state, viewer))


def _when_next(state: State, viewer: Viewer) -> Text:
    mine = [one for one in state.living() if state.owns(viewer, one.id)]
    if not mine or state.fight is None:
        return BLANK
    if not any(state.stands(one) for one in mine):
        return Text("You are out of this fight.", "あなたは戦闘から離脱しています。")
    if all(one.id in state.fight.acted for one in mine):
        return Text("You act again next turn.", "あなたの次の行動は、次のターンです。")
    return Text("Your action is still to come this turn.", "このターン、あなたの番はこれからです。")


def _positions(state: State, viewer: Viewer) -> Iterator[Prompt]:
    undeclared = state.undeclared()
    waiting = Text("Still choosing a row: {who}.", "ポジションを選択中：{who}").format(who=listed(undeclared))
    if viewer.is_gm:
        hint = Text("Rolls initiative for everyone", "全員のイニシアティブを振ります")
        begin = offer(state, viewer, NextTurn(), Text("Begin the fight", "戦闘開始"), hint)
        text = waiting if undeclared else Text("Everyone is in position.", "全員のポジションが決まりました。")
        title = Text("Describe the foes, then begin", "敵の様子を伝えて、戦闘を始めましょう")
        yield Prompt("positions", title, [Group(BLANK, [begin, links.BESTIARY])], text, urgent=not undeclared)
    for one in undeclared:
        if state.owns(viewer, one.id) or (state.controls(viewer, one.id) and not viewer.is_gm):
            title = Text("{who}, where do you stand?", "{who}、どこに立ちますか？").format(who=one.label)
            rows = [Group(BLANK, Choices(state, viewer, one).declarations())]
            yield Prompt(f"row/{one.id}", title, rows, urgent=state.owns(viewer, one.id))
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
    choices, own = Choices(state, viewer, actor), _plays(state, viewer, actor)
    attacks, waits = allowed_first(choices.attacks()), [choices.wait()]
    if viewer.is_gm:
        attacks += choices.group_attacks()
        waits.append(offer(state, viewer, SkipTurn(who=actor.id), Text("Skip", "とばす")))
    no_spells = BLANK if actor.spells else Text("{who} knows no spells.", "{who}は呪文を覚えていません。")
    groups = [
        Group(Text("Attack", "攻撃"), attacks),
        Group(
            Text("Magic", "魔法"),
            allowed_first(choices.spells()),
            no_spells.format(who=actor.label),
            _is_caster(state, actor),
        ),
        Group(Text("Move", "移動"), allowed_first(choices.moves())),
        Group(Text("Other", "その他"), allowed_first(choices.others())),
        Group(Text("Wait", "待機"), waits),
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


def _newcomer(lost: Fighter | None) -> Prompt:
    title = Text("Choose your adventurer", "冒険者を選びましょう")
    if lost:
        died = Text("{who} has died. Bring a new adventurer", "{who}は命を落としました。新しい冒険者で戻りましょう")
        title = died.format(who=lost.label)
    return Prompt("newcomer", title, [Group(BLANK, [links.READY, links.BUILDER])])


def _at_leisure(state: State, viewer: Viewer, adventurer: Fighter) -> Prompt:
    choices = Choices(state, viewer, adventurer)
    more = Link(Text("Another check…", "ほかの判定…"), "check", adventurer.id)
    groups = [
        Group(Text("Check", "判定"), [choices.roll(ability) for ability in names.ABILITY_IDS]),
        Group(Text("Specialty", "特技"), [*choices.specialty_rolls(), more]),
    ]
    if spells := allowed_first(choices.spells()):
        groups.append(Group(Text("Magic", "魔法"), spells))
    remedies = allowed_first(choices.remedies())
    in_need = adventurer.wound >= rules.SERIOUS and any(not one.refusal for one in remedies)
    groups.append(Group(Text("Items", "道具"), [*remedies, links.shop(adventurer)], suggested=in_need))
    title = Text("What does {who} do?", "{who}はどうする？")
    if adventurer.can_level_up:
        title = Text("{who} can gain a level!", "{who}はレベルアップできます！")
        groups.insert(0, Group(Text("Level", "成長"), [links.level(adventurer)], suggested=True))
    text = describe.hindrance(adventurer)
    if adventurer.wound == rules.FATAL:
        text = SPACE.join([text, Text("Heal it soon, or it kills.", "早く治療しないと命を落とします。")])
    key = f"leisure/{adventurer.id}/{adventurer.can_level_up}/{in_need}"
    return Prompt(key, title.format(who=adventurer.label), groups, text, figure=adventurer.id)


def _between_fights(state: State, viewer: Viewer) -> Prompt:
    things: list[Offer | Link] = [links.ASK, links.BESTIARY, links.REST, links.AWARD]
    if state.spoils and state.spoils.experience and state.living():
        label = Text("Award {n} experience each", "全員に経験点{n}点").format(n=state.spoils.experience)
        hint = Text("For the foes defeated since the last award", "まだ渡していない、倒した敵の分")
        things.insert(0, offer(state, viewer, Award(experience=state.spoils.experience, for_foes=True), label, hint))
    if state.foes:
        hint = Text("A fight begins", "戦闘になります")
        things.insert(
            0, offer(state, viewer, ShowFoes(), Text("Bring out the hidden foes", "潜伏中の敵を登場させる"), hint)
        )
    hint = Text("Opens the sums of the last fight", "さきほどの戦闘の計算が全員に見えます")
    reveal = offer(state, viewer, RevealFoes(), Text("Reveal the foes’ numbers", "敵のデータを公開"), hint)
    if not reveal.refusal:
        things.append(reveal)
    return Prompt("between", Text("What happens next?", "次はどうなる？"), [Group(BLANK, things)])
