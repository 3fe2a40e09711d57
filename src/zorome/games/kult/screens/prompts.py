"""The thing to do now, for each seat."""

from collections.abc import Iterator

from zorome.core.offers import Deferred, Group, Link, Offer, Prompt, any_allowed, offer
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, COMMA, SPACE, Text, signed
from zorome.games.kult import rules
from zorome.games.kult.commands.attacks import DefendAlone
from zorome.games.kult.commands.checks import WithdrawChecks
from zorome.games.kult.commands.fights import EndFight, StartFight
from zorome.games.kult.model import names, odds, sheets
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.pack import FIRST_AID
from zorome.games.kult.model.questions import LevelQuestion
from zorome.games.kult.model.state import Blow, State
from zorome.games.kult.screens import growth, links, shock
from zorome.games.kult.screens.choices import Choices
from zorome.kit import free_actions
from zorome.kit import prompts as shared
from zorome.kit.commands import fight_of
from zorome.kit.prompts import plays
from zorome.kit.questions import AskedCheck

_FOR_THEM = Text(
    "The player is choosing. You can do it for them.", "プレイヤーが選択中です。代わりに選ぶこともできます。"
)
_OTHER = Text("Other", "その他")


def prompts(context: ViewContext[State]) -> list[Prompt]:
    state, viewer = context.state, context.viewer
    if viewer.role == "spectator":
        return []

    def answer(fighter: Fighter, check: AskedCheck[LevelQuestion], label: Text) -> Offer:
        return Choices(state, viewer, fighter).answer(check, label)

    found = [
        *shared.deaths(state, viewer),
        *shared.checks(state, viewer, answer, WithdrawChecks),
        *shock.prompts(state, viewer),
        *free_actions.prompts(state, viewer, links.ASK),
        *shared.reserve(state, viewer, EndFight),
        *_in_a_fight(state, viewer),
        *shared.newcomer(state, viewer, [links.READY, links.BUILDER]),
    ]
    living = [one for one in state.characters if state.owns(viewer, one.id) and not one.dead]
    if state.fight is None and not any(prompt.urgent for prompt in found):
        if viewer.is_gm:
            found.append(_between_fights(state, viewer))
        else:
            found += [_at_leisure(state, viewer, one) for one in living]
    found = [*growth.wishes(state, viewer), *found]
    found += shared.estates(state, viewer)
    return sorted(found, key=lambda prompt: not prompt.urgent)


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
    places = [place for one in mine if (place := fight_of(state).place(one.id)) and any(place.left)]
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
    choices, own = Choices(state, viewer, fighter), plays(state, viewer, fighter)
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


def _several(choices: Choices) -> Iterator[Offer]:
    yield from choices.group_attacks()
    yield from choices.sweep()


def _others(choices: Choices) -> Iterator[Offer | Link]:
    yield from choices.first_aid()
    yield from choices.calming()
    yield choices.flight()
    yield links.deed(choices.fighter)
    if choices.state.knows(choices.viewer, choices.fighter.id):
        yield links.check(choices.fighter)


def _turn(state: State, viewer: Viewer, fighter: Fighter) -> Prompt:
    choices, own = Choices(state, viewer, fighter), plays(state, viewer, fighter)
    groups = [Group(Text("Attack", "攻撃"), Deferred(choices.attacks()))]
    if viewer.is_gm and (many := Deferred(_several(choices))):
        groups.append(Group(Text("Several", "まとめて"), many))
    if draws := Deferred(choices.draws()):
        cost = names.actions(state.pack.tables.draw_actions)
        note = Text("Changing weapons takes {cost}.", "持ち替えには{cost}かかります。").format(cost=cost)
        groups.append(Group(Text("Weapon", "武器"), draws, note))
    groups += [
        Group(_OTHER, Deferred(_others(choices)), sure=True),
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


def _at_leisure(state: State, viewer: Viewer, character: Fighter) -> Prompt:
    if character.down:
        title = Text("{who} is down", "{who}は倒れています").format(who=character.label)
        return Prompt(f"down/{character.id}", title, text=_plight(character))
    choices = Choices(state, viewer, character)
    # As a bare check, First Aid would seem to heal. It has its own tab whenever it can.
    best = [skill for skill in sheets.best_skills(character) if skill != FIRST_AID][:3]
    groups = [Group(Text("Check", "判定"), [*map(choices.check, best), links.check(character)])]
    once = Text("Each of you has one try.", "試せるのは、ひとり1回です。")
    if character.experience:
        # With the narrator this prompt is seen only at an ending, where growing is the one thing left to do.
        groups.append(
            Group(Text("Grow", "成長"), [links.grow(character)], suggested=not state.has_gm and state.scripted)
        )
    if calming := choices.calming():
        groups.insert(0, Group(Text("Calm", "落ち着かせる"), calming, once, suggested=True))
    if aid := choices.first_aid():
        groups.insert(0, Group(Text("First aid", "応急手当"), aid, once, suggested=any_allowed(aid)))
    title, text = Text("What does {who} do?", "{who}はどうする？").format(who=character.label), BLANK
    if character.shaken:
        shaken = Text("{who} is shaken ({n}). What now?", "{who}は動揺中（{n}）")
        title = shaken.format(who=character.label, n=signed(character.shock(state.pack)))
        text = Text("A friend can calm you, and so can sleep.", "仲間に落ち着かせてもらうか、眠れば治まります。")
    return Prompt(f"leisure/{character.id}/{bool(aid)}/{bool(calming)}", title, groups, text, figure=character.id)


def _between_fights(state: State, viewer: Viewer) -> Prompt:
    things: list[Offer | Link] = [links.ASK, links.TERROR, links.OPPONENTS, links.TIME]
    if state.foes:
        hint = Text("rolls initiative for everyone", "全員のイニシアティブを振ります")
        things.insert(0, offer(state, viewer, StartFight(), Text("Begin the fight", "戦闘開始"), hint))
    things += shared.reveal_foes(state, viewer)
    if not state.characters:
        things = [links.CHARACTER, links.OPPONENTS]
    groups, text = [Group(Text("Story", "進行"), things)], BLANK
    helpers = [Choices(state, viewer, one) for one in state.characters if not one.down]
    if aid := [each for helper in helpers for each in _by(helper, helper.first_aid())]:
        groups.append(Group(Text("First aid", "応急手当"), aid))
    if calming := [each for helper in helpers for each in _by(helper, helper.calming())]:
        groups.append(Group(Text("Calm", "落ち着かせる"), calming))
    if dying := [one.label for one in state.characters if one.dying]:
        text = Text("Dying, and in need of first aid: {who}.", "瀕死で、応急手当が必要：{who}").format(
            who=COMMA.join(dying)
        )
    return Prompt("between", Text("What happens next?", "次はどうなる？"), groups, text)


def _by(helper: Choices, offers: list[Offer]) -> Iterator[Offer]:
    for aid in offers:
        aid.label = Text("{who}: {aid}", "{who}が{aid}").format(who=helper.fighter.label, aid=aid.label)
        yield aid
