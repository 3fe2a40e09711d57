"""The thing to do now, for each seat."""

from collections.abc import Iterator

from zorome.core.offers import Group, Link, Offer, Prompt, offer
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, COMMA, SPACE, Text
from zorome.games.kult import rules
from zorome.games.kult.commands.attacks import DefendAlone
from zorome.games.kult.commands.base import the_fight
from zorome.games.kult.commands.checks import WithdrawChecks, check_name
from zorome.games.kult.commands.fights import StartFight
from zorome.games.kult.commands.wounds import ConfirmDeath
from zorome.games.kult.model import names, odds, sheets
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.pack import FIRST_AID
from zorome.games.kult.model.state import Blow, Request, State
from zorome.games.kult.screens import links
from zorome.games.kult.screens.choices import Choices

_SECRECY = {
    "private": Text("Only you and the GM will see it.", "結果が見えるのは、あなたとGMだけです。"),
    "blind": Text("Only the GM will see the result.", "結果はGMだけが見ます。"),
}
_FOR_THEM = Text(
    "The player is choosing. You can do it for them.", "プレイヤーが選択中です。代わりに選ぶこともできます。"
)
_OTHER = Text("Other", "その他")


def prompts(context: ViewContext[State]) -> list[Prompt]:
    state, viewer = context.state, context.viewer
    if viewer.role == "spectator":
        return []
    found = [*_deaths(state, viewer), *_questions(state, viewer), *_in_a_fight(state, viewer)]
    mine = [character for character in state.characters if state.owns(viewer, character.id)]
    living = [character for character in mine if not character.dead]
    if not viewer.is_gm and not living:
        found.append(_newcomer(lost_one=bool(mine)))
    if state.fight is None and not any(prompt.urgent for prompt in found):
        if viewer.is_gm:
            found.append(_between_fights(state, viewer))
        else:
            # A companion that plays by itself is still the one who can stop the bleeding.
            able = [one for one in living if one.id not in state.automatic or Choices(state, viewer, one).first_aid()]
            found += [_at_leisure(state, viewer, one) for one in able]
    return sorted(found, key=lambda prompt: not prompt.urgent)


def _plays(state: State, viewer: Viewer, fighter: Fighter) -> bool:
    """Whether play waits for this very seat, rather than for someone it could stand in for."""
    return state.owns(viewer, fighter.id) or (viewer.is_gm and not state.owners.get(fighter.id))


def _deaths(state: State, viewer: Viewer) -> Iterator[Prompt]:
    for who in state.deaths:
        title = Text("{who} is at death’s door", "{who}は死の淵にいます").format(who=state.actor(who).label)
        if not viewer.leads:
            text = Text("Waiting for the last word on it.", "死亡の確認を待っています。")
            yield Prompt(f"death/{who}", title, text=text)
            continue
        confirm = (
            Text("Confirm the death", "死亡を確定する"),
            Text("the player can bring someone new", "新しいキャラクターで戻れます"),
        )
        spare = Text("Spare them", "一命を取り留める"), Text("down, but steadied", "倒れたまま容体安定")
        offers = [
            offer(state, viewer, ConfirmDeath(who=who), *confirm),
            offer(state, viewer, ConfirmDeath(who=who, dies=False), *spare),
        ]
        text = Text(
            "By the rules this is death, but you have the last word.",
            "ルール上は死亡ですが、最後に決めるのはあなたです。",
        )
        yield Prompt(f"death/{who}", title, [Group(BLANK, offers)], text, urgent=True)


def _question(state: State, request: Request) -> Text:
    name = check_name(state, request.of, request.terror, request.modifier)
    return name if request.terror else Text("Roll {what}", "判定：{what}").format(what=name)


def _questions(state: State, viewer: Viewer) -> Iterator[Prompt]:
    for_others: list[Offer] = []
    waiting: list[Fighter] = []
    for request in state.requests:
        fighter = state.actor(request.who)
        choices = Choices(state, viewer, fighter)
        roll_for = Text("Roll for {who}", "{who}の判定を振る").format(who=fighter.label)
        if state.owns(viewer, fighter.id) and not viewer.is_gm:
            alone = len(state.characters_of(viewer.seat)) == 1
            button = choices.answer(request, Text("Roll the die", "ダイスを振る") if alone else roll_for)
            text = Text.same(" ").join(filter(None, [request.reason, _SECRECY.get(request.secrecy)]))
            groups = [Group(BLANK, [button])]
            yield Prompt(f"check/{request.id}", _question(state, request), groups, text, True, fighter.id)
        elif state.controls(viewer, fighter.id) and (viewer.is_gm or request.secrecy == "open"):
            for_others.append(choices.answer(request, roll_for))
            waiting.append(fighter)
    if waiting:
        if viewer.is_gm:
            for_others.append(offer(state, viewer, WithdrawChecks(), Text("Call it off", "判定を取りやめる")))
        title = Text("Waiting for {who} to roll", "{who}の判定を待っています").format(
            who=COMMA.join(fighter.label for fighter in waiting)
        )
        urgent = any(_plays(state, viewer, fighter) for fighter in waiting)
        yield Prompt("checks", title, [Group(BLANK, for_others)], urgent=urgent, figure=waiting[0].id)


def _in_a_fight(state: State, viewer: Viewer) -> Iterator[Prompt]:
    if state.fight is None or (turn := state.fight.turn()) is None:
        return
    blows = state.fight.blows
    fighter = state.actor(blows[0].target if blows else turn.who)
    if state.controls(viewer, fighter.id):
        yield _defence(state, viewer, blows[0]) if blows else _turn(state, viewer, fighter)
    else:
        title = (
            Text("{who} must defend", "{who}が防御を選んでいます")
            if blows
            else Text("{who} is acting", "{who}の番です")
        )
        yield Prompt("watching", title.format(who=fighter.label), text=_when_next(state, viewer))


def _plight(character: Fighter) -> Text:
    if character.dying:
        return Text("Without first aid, you die within the hour.", "応急手当がなければ、1時間ともちません。")
    if character.wounds.fatal:
        return Text(
            "You are stable. It takes days of medical care to get you up.",
            "容体は安定しています。起き上がるには、何日もの治療が必要です。",
        )
    return Text("Someone’s first aid, or time, will bring you back.", "応急手当か、時間の経過を待ちましょう。")


def _when_next(state: State, viewer: Viewer) -> Text:
    mine = [one for one in state.characters if state.owns(viewer, one.id) and not one.dead]
    if not mine:
        return BLANK
    if not any(state.stands(one) for one in mine):
        out = Text("You are out of this fight.", "あなたは戦闘から離脱しています。")
        return _plight(mine[0]) if mine[0].down else out
    places = [place for one in mine if (place := the_fight(state).place(one.id)) and any(place.left)]
    if not places:
        return Text("You act again next round.", "あなたの次の行動は、次のラウンドです。")
    phase = names.PHASE_NAMES[min(rules.next_unspent(place.left) for place in places)]
    return Text("You act next in phase {n}.", "あなたの次の行動は、フェイズ{n}です。").format(n=phase)


def _at_stake(state: State, fighter: Fighter, threat: int) -> Text:
    if threat == odds.UNKNOWN_WOUND:
        return BLANK
    words = Text("At stake: {wound}.", "通れば{wound}。").format(wound=names.WOUND_PHRASES[threat])
    becomes = rules.take_wound(fighter.wounds, threat, fighter.carry(state.pack)).grade
    if becomes == threat:
        return words
    carried = Text("With the earlier ones, that makes {wound}.", "繰り上がって{wound}になります。")
    return SPACE.join([words, carried.format(wound=names.WOUND_PHRASES[becomes])])


def _defence(state: State, viewer: Viewer, blow: Blow) -> Prompt:
    fighter = state.actor(blow.target)
    choices, own = Choices(state, viewer, fighter), _plays(state, viewer, fighter)
    title = Text("{by} will hit {who}: {weapon}", "{by}の{weapon}が{who}に迫る")
    if own and not viewer.is_gm and len(state.characters_of(viewer.seat)) == 1:
        title = Text("{by} will hit you: {weapon}", "{by}の{weapon}があなたに迫る")
    needed = Text("Defend with an effect of {n} or more.", "達成値{n}以上で防げます。").format(n=blow.effect)
    stake = _at_stake(state, fighter, choices.threat(blow))
    offers = choices.defences(blow)
    if fighter.is_foe:
        alone = Text("Let it choose", "防御はおまかせ"), Text("now and from now on", "この敵は以後ずっと自動")
        offers.append(offer(state, viewer, DefendAlone(who=fighter.id), *alone))
    return Prompt(
        f"defence/{state.moment()}",
        title.format(by=blow.attacker_name, who=fighter.label, weapon=state.pack.weapons[blow.weapon].name),
        [Group(BLANK, offers)],
        SPACE.join(filter(None, [needed, stake, BLANK if own else _FOR_THEM])),
        own,
        fighter.id,
    )


def _turn(state: State, viewer: Viewer, fighter: Fighter) -> Prompt:
    choices, own = Choices(state, viewer, fighter), _plays(state, viewer, fighter)
    others: list[Offer | Link] = [*choices.first_aid(), choices.flight(), links.deed(fighter)]
    if state.knows(viewer, fighter.id):
        others.append(links.check(fighter))
    groups = [Group(Text("Attack", "攻撃"), choices.attacks())]
    if viewer.is_gm and (many := [*choices.group_attacks(), *choices.sweep()]):
        groups.append(Group(Text("Several", "まとめて"), many))
    if draws := choices.draws():
        cost = names.actions(state.pack.tables.draw_actions)
        note = Text("Changing weapons takes {cost}.", "持ち替えには{cost}かかります。").format(cost=cost)
        groups.append(Group(Text("Weapon", "武器"), draws, note))
    groups += [
        Group(_OTHER, others),
        Group(Text("Pass", "パス"), [choices.wait()]),
    ]
    if unfinished := choices.unfinished():
        note = Text("Doing anything else abandons it.", "ほかの行動をすると、やり直しになります。")
        groups.insert(0, Group(Text("Go on", "続行"), unfinished, note))
    title = Text("Your turn, {who}", "{who}、あなたの番です")
    if viewer.is_gm or not own:
        title = Text("{who}’s turn", "{who}の番です")
    text = BLANK if own else _FOR_THEM
    return Prompt(f"turn/{state.moment()}", title.format(who=fighter.label), groups, text, own, fighter.id)


def _newcomer(lost_one: bool) -> Prompt:
    title = Text("Who are you?", "あなたは誰ですか？")
    if lost_one:
        title = Text("Come back as someone new", "新しいキャラクターで戻りましょう")
    return Prompt("newcomer", title, [Group(BLANK, [links.READY, links.BUILDER])])


def _at_leisure(state: State, viewer: Viewer, character: Fighter) -> Prompt:
    if character.down:
        title = Text("{who} is down", "{who}は倒れています").format(who=character.label)
        return Prompt(f"down/{character.id}", title, text=_plight(character))
    choices = Choices(state, viewer, character)
    # As a bare check, First Aid would seem to heal. It has its own tab whenever it can.
    best = [skill for skill in sheets.best_skills(character) if skill != FIRST_AID][:3]
    groups = [Group(Text("Check", "判定"), [*map(choices.check, best), links.check(character)])]
    if aid := choices.first_aid():
        retry = Text("You can try again until an hour has passed.", "1時間が過ぎるまでは、やり直せます。")
        groups.insert(0, Group(Text("First aid", "応急手当"), aid, retry, suggested=True))
    title = Text("What does {who} do?", "{who}はどうする？").format(who=character.label)
    return Prompt(f"leisure/{character.id}/{bool(aid)}", title, groups, figure=character.id)


def _between_fights(state: State, viewer: Viewer) -> Prompt:
    things: list[Offer | Link] = [links.ASK, links.TERROR, links.OPPONENTS, links.TIME]
    if state.foes:
        hint = Text("rolls initiative for everyone", "全員のイニシアティブを振ります")
        things.insert(0, offer(state, viewer, StartFight(), Text("Begin the fight", "戦闘開始"), hint))
    if not state.characters:
        things = [links.CHARACTER, links.OPPONENTS]
    groups, text = [Group(Text("Story", "進行"), things)], BLANK
    helpers = [Choices(state, viewer, one) for one in state.characters if not one.down]
    if aid := [each for helper in helpers for each in _by(helper)]:
        groups.append(Group(Text("First aid", "応急手当"), aid))
    if dying := [one.label for one in state.characters if one.dying]:
        text = Text("Dying, and in need of first aid: {who}.", "瀕死で、応急手当が必要：{who}").format(
            who=COMMA.join(dying)
        )
    return Prompt("between", Text("What happens next?", "次はどうなる？"), groups, text)


def _by(helper: Choices) -> Iterator[Offer]:
    for aid in helper.first_aid():
        aid.label = Text("{who}: {aid}", "{who}が{aid}").format(who=helper.fighter.label, aid=aid.label)
        yield aid
