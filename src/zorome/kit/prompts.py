"""The prompts and offers of any game: confirming a death, rolling a check, coming and going."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from zorome.core.offers import Group, Link, Offer, Prompt, offer
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text
from zorome.kit.actors import Actor, listed
from zorome.kit.checks import CallingOff
from zorome.kit.deaths import ConfirmDeath, PassOn, looks_after
from zorome.kit.fights import EndingFight
from zorome.kit.foes import HideFoe, RevealFoes, ShowFoes
from zorome.kit.questions import AskedCheck
from zorome.kit.roster import Remove, may_remove
from zorome.kit.state import State

# The keys by which an adventure knows the prompts that it must let through.
NEWCOMER = "newcomer"
OTHERS_TO_ROLL = "checks/"
FIND = "find/"
GROWTH = "leisure/growth/"  # of this one, only its first group

# The game's button for one actor's roll, with its odds: (actor, check, label).
AnswerOffer = Callable[[Any, AskedCheck[Any], Text], Offer]

_ROLL_FOR = Text("Roll for {who}", "{who}の代わりに振る")
_SECRECY = {
    "private": Text("Only you and the GM will see it.", "結果が見えるのは、あなたとGMだけです。"),
    "blind": Text("Only the GM will see the result.", "結果はGMだけが見ます。"),
}


def plays(state: State, viewer: Viewer, actor: Actor) -> bool:
    """Whether play waits for this very seat, rather than for someone whom it could stand in for."""
    if state.is_automatic(actor.id):
        return False
    owner = state.owners.get(actor.id)
    return state.owns(viewer, actor.id) or (owner not in state.seats and (viewer.leads if owner else viewer.is_gm))


def deaths(state: State, viewer: Viewer) -> Iterator[Prompt]:
    for character in state.deaths:
        key, who = f"death/{character.id}", character.id
        title = Text("{who} is at death’s door", "{who}は死の淵にいます").format(who=character.label)
        if not viewer.leads:
            yield Prompt(key, title, text=Text("Waiting for the last word on it.", "死亡の確認を待っています。"))
            continue
        confirm, spare = Text("Confirm the death", "死亡を確定する"), Text("Spare them", "一命を取りとめる")
        anew = Text("The player can bring someone new", "新しいキャラクターですぐに戻れます")
        offers = [
            offer(state, viewer, ConfirmDeath(who=who), confirm, anew),
            offer(state, viewer, ConfirmDeath(who=who, spared=True), spare, state.wording.spared),
        ]
        text = Text(
            "By the rules this is death, but you have the last word.",
            "ルール上は死亡ですが、最後に決めるのはあなたです。",
        )
        yield Prompt(key, title, [Group(BLANK, offers)], text, urgent=True)


def checks(state: State, viewer: Viewer, answer: AnswerOffer, call_off: type[CallingOff[Any]]) -> Iterator[Prompt]:
    """The next check of each of the seat's own characters, then each check that it could roll for others."""
    own = [] if viewer.is_gm else [who for who in state.to_roll() if state.owns(viewer, who)]
    for who in own:
        yield _own_check(state, viewer, state.actor(who), answer)
    for check in state.asked.values():
        others = [state.actor(who) for who in check.to_roll if who not in own and state.controls(viewer, who)]
        if not others or (check.question.secrecy != "open" and not viewer.is_gm):
            continue
        offers = [answer(actor, check, _ROLL_FOR.format(who=actor.label)) for actor in others]
        if viewer.is_gm:
            command = call_off.model_validate({"request": check.id})
            offers.append(offer(state, viewer, command, Text("Call it off", "判定を取りやめる")))
        title = Text("Waiting for {who} to roll", "{who}の判定を待っています").format(who=listed(others))
        urgent = any(plays(state, viewer, actor) for actor in others)
        text, blind = check.question.title(state.pack), check.question.secrecy == "blind"
        yield Prompt(OTHERS_TO_ROLL + check.id, title, [Group(BLANK, offers)], text, urgent, others[0].id, blind)


def _own_check(state: State, viewer: Viewer, character: Actor, answer: AnswerOffer) -> Prompt:
    check, *later = state.owed_by(character.id)
    label = state.wording.roll
    if len(state.characters_of(viewer.seat)) > 1:
        label = Text("Roll for {who}", "{who}の分を振る").format(who=character.label)
    more = Text("Another check follows.", "このあと、別の判定もあります。") if later else BLANK
    text = Text.same(" ").join(filter(None, [check.question.reason, _SECRECY.get(check.question.secrecy), more]))
    groups = [Group(BLANK, [answer(character, check, label)])]
    title, blind = check.question.title(state.pack), check.question.secrecy == "blind"
    return Prompt(f"check/{check.id}/{character.id}", title, groups, text, True, character.id, blind)


def newcomer(state: State, viewer: Viewer, ways: Sequence[Link]) -> Iterator[Prompt]:
    """For a player with no living character."""
    mine = [character for character in state.characters if state.owns(viewer, character.id)]
    if viewer.is_gm or not all(character.is_dead for character in mine):
        return
    died = Text("{who} has died. Come back as someone new", "{who}は命を落としました。新しいキャラクターで戻りましょう")
    yield Prompt(NEWCOMER, died.format(who=mine[-1].label) if mine else state.wording.newcomer, [Group(BLANK, ways)])


def estates(state: State, viewer: Viewer) -> Iterator[Prompt]:
    """For whoever played one of the dead, until their things are passed on."""
    for dead in state.characters if state.fight is None else ():
        if not (dead.is_dead and dead.has_things and looks_after(state, viewer, dead.id)):
            continue
        label = Text("To {who}", "{who}へ")
        heirs = [one for one in state.characters if not (one.is_dead or one.at_deaths_door)]
        if offers := [
            offer(state, viewer, PassOn(who=dead.id, to=one.id), label.format(who=one.label)) for one in heirs
        ]:
            title = Text("Who takes {who}’s things?", "{who}の遺品を、誰に託す？").format(who=dead.label)
            yield Prompt(f"{NEWCOMER}/estate/{dead.id}", title, [Group(BLANK, offers)])


def reserve(state: State, viewer: Viewer, end_fight: type[EndingFight[Any]]) -> Iterator[Prompt]:
    """No foe is left in sight, and the GM has more in hiding."""
    if not (hidden := state.reserve()):
        return
    title = Text("No foe is left in sight", "見えている敵は、もういません")
    if not viewer.is_gm:
        yield Prompt("lull", title, text=Text("Waiting for the GM.", "GMの進行を待っています。"))
        return
    kept = Text("They stay hidden for another fight", "潜伏中の敵は、次の戦闘に残ります")
    offers = [
        offer(
            state,
            viewer,
            ShowFoes(who=[foe.id for foe in hidden]),
            Text("Bring them out", "登場させる"),
            listed(hidden),
        ),
        offer(state, viewer, end_fight(result="victory"), Text("End it as a victory", "勝利で終える"), kept),
    ]
    yield Prompt(
        "lull", title, [Group(BLANK, offers)], Text("Others are still hidden.", "潜伏中の敵が残っています。"), True
    )


def reveal_foes(state: State, viewer: Viewer) -> list[Offer]:
    """For the GM after a fight, while there is something to reveal."""
    hint = Text("Opens the sums of the last fight", "さきほどの戦闘の計算が全員に見えます")
    reveal = offer(state, viewer, RevealFoes(), Text("Reveal the foes’ numbers", "敵のデータを公開"), hint)
    return [] if reveal.refusal else [reveal]


def removal(state: State, viewer: Viewer, actor: Actor) -> Offer | None:
    if not may_remove(state, viewer, actor.id):
        return None
    label = Text("Remove from the table", "卓から外す")
    if state.owns(viewer, actor.id) and not viewer.is_gm:
        label = Text("Retire", "引退させる")
    return offer(state, viewer, Remove(who=actor.id), label)


def hiding(state: State, viewer: Viewer, foe: Actor) -> Offer:
    if foe.hidden:
        return offer(state, viewer, ShowFoes(who=[foe.id]), Text("Show to the players", "登場させる"))
    return offer(state, viewer, HideFoe(who=foe.id), Text("Hide", "潜伏させる"))


def fight_called_off(state: State, viewer: Viewer, end_fight: type[EndingFight[Any]]) -> Offer:
    hint = Text("Nobody wins or loses", "勝敗をつけずに終わる")
    return offer(state, viewer, end_fight(called_off=True), Text("Call it off", "取りやめる"), hint)
