"""What the leader of a table, and a sheet's own player, are asked while it waits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from zorome.core.offers import Group, Link, Offer, Prompt, offer
from zorome.core.panels import ViewContext
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.state import Figure
from zorome.core.text import BLANK, NEWLINE, Text
from zorome.core.waits import THE_HOST, Wait
from zorome.features.sheets.commands import AdmitSheet, DeclineSheet, WithdrawSheet, living_of, visit_of
from zorome.features.sheets.state import Arrival, is_declined, may_read, open_arrivals
from zorome.kit.prompts import NEWCOMER
from zorome.kit.state import State

_UNSEEN = Text(
    "This table’s rules object to it. The details are secret, and only on its player’s screen.",
    "この卓のルールに合わない点があります。内容は秘密のため、本人の画面にだけ出ています。",
)


class Standing(NamedTuple):
    against: Sequence[Objection] = ()  # what only the leader can set aside
    fault: Text = BLANK  # why not even they can, as when the table is full


def standing(state: State, key: str, arrival: Arrival) -> Standing:
    try:
        return Standing(AdmitSheet(arrival=key).against(state, arrival))
    except Refused as refusal:
        return Standing(fault=refusal.reason)


def leader_called(state: State) -> Text:
    has_gm = any(member.role == "gm" for member in state.seats.values())
    return Text("the GM", "GM") if has_gm else Text("the host", "ホスト")


def _namesake(state: State, arrival: Arrival) -> Figure | None:
    """The same character, as it was before its visit to another table."""
    return next((one for one in living_of(state, arrival.seat) if state.plain_name(one) == arrival.name), None)


def _ways_in(state: State, viewer: Viewer, key: str, arrival: Arrival) -> Iterator[Offer]:
    """The likeliest first."""
    way, namesake = partial(offer, state, viewer), _namesake(state, arrival)
    usual = AdmitSheet(arrival=key, replacing=namesake.id if namesake else "")
    clashes = may_read(state, viewer, arrival) and visit_of(state, arrival.visitor).clashes
    label = Text("Let them in", "参加を認める") if viewer.leads else Text("Join now", "参加する")
    hint = Text("Their own version is kept beside this table’s", "持ち込んだものは、卓のものとは別に扱います")
    if namesake:
        label = Text("Replace the present {who}", "いまの{who}と入れ替える").format(who=namesake.name)
    yield way(usual, label, hint if clashes else BLANK)
    if clashes:
        label = Text("Use this table’s version", "この卓のデータに合わせる")
        yield way(usual.model_copy(update={"keeps_own": False}), label)
    if namesake:
        yield way(AdmitSheet(arrival=key), Text("Add as a second character", "2人目として加える"))
    for one in [] if namesake else living_of(state, arrival.seat)[:1]:
        label = Text("In place of {who}", "{who}と交代する").format(who=one.name)
        retires = Text("{who} retires", "{who}は引退します").format(who=one.name)
        yield way(AdmitSheet(arrival=key, replacing=one.id), label, retires)


def answers(state: State, viewer: Viewer, key: str, arrival: Arrival) -> list[Offer]:
    withdraw = partial(offer, state, viewer, WithdrawSheet(arrival=key))
    if is_declined(state, key):
        return [withdraw(Text("All right", "わかりました"))] if viewer.seat == arrival.seat else []
    ways = [] if standing(state, key, arrival).fault else list(_ways_in(state, viewer, key, arrival))
    last = withdraw(Text("Withdraw it", "取り下げる"))
    if viewer.seat != arrival.seat:
        last = offer(state, viewer, DeclineSheet(arrival=key), Text("Decline", "見送る"))
    return [*(one for one in ways if not one.refusal), last]


def reasons(state: State, viewer: Viewer, arrival: Arrival, now: Standing) -> Text:
    if not may_read(state, viewer, arrival):
        return _UNSEEN
    return now.fault or NEWLINE.join(one.reason for one in now.against)


def progress(context: ViewContext[Any], key: str, arrival: Arrival, now: Standing) -> tuple[Text, Text]:
    """How things stand, and what the sheet's own player can do meanwhile."""
    state, viewer, advice = context.state, context.viewer, BLANK
    if is_declined(state, key):
        title = Text("{who}’s sheet was declined", "{who}のシートは見送られました")
        advice = Text(
            "Ask {leader} what to change, and upload it again.",
            "直す点を{leader}に聞いて、もう一度読み込んでください。",
        )
    elif viewer.seat != arrival.seat:
        title = Text("{player} brings {who} from another table", "{player}さんが、{who}のシートを持ち込みました")
    elif now.fault:
        title = Text("{who} cannot join as things stand", "{who}は、このままでは参加できません")
    elif state.newcomers_wait:
        title = Text("{who} waits for the next scene", "{who}は、次のシーンまで待機します")
    elif not now.against:
        title = Text("{who} can join now", "{who}は、もう参加できます")
    elif viewer.leads:
        title = Text("Let {who} in all the same?", "それでも{who}で参加しますか？")
    else:
        title = Text("Waiting for {leader} to let {who} in", "{who}のシートは、{leader}の確認待ちです")
        if not any(one.present for one in context.people.values() if one.role in ("gm", "host")):
            advice = Text(
                "They are away, and will be asked on their return. You can play another character meanwhile.",
                "{leader}はいま離席中です。戻ったときに確認が出ます。それまで別のキャラクターでも遊べます。",
            )
    names = {"who": arrival.name, "player": state.member(arrival.seat).name, "leader": leader_called(state)}
    return title.format(**names), advice.format(**names) if viewer.seat == arrival.seat else BLANK


def _prompt(context: ViewContext[Any], key: str, arrival: Arrival) -> Prompt | None:
    state, viewer = context.state, context.viewer
    is_own, declined = viewer.seat == arrival.seat, is_declined(state, key)
    if not is_own and (declined or state.newcomers_wait or not viewer.leads):
        return None
    if not ((now := standing(state, key, arrival)).against or is_own):
        return None
    title, advice = progress(context, key, arrival, now)
    offers: list[Offer | Link] = [*answers(state, viewer, key, arrival)]
    is_urgent = bool(offers[1:]) and (viewer.leads or not now.against)
    if may_read(state, viewer, arrival) and not declined:
        offers.append(Link(Text("Read the sheet", "シートを見る"), "arrival", key))
    text = NEWLINE.join(filter(None, [reasons(state, viewer, arrival, now), advice]))
    return Prompt(f"arrival/{key}", title, [Group(BLANK, offers)], text, is_urgent)


def _or_bring_one(prompt: Prompt) -> Prompt:
    bring = Link(Text("From another table", "ほかの卓から連れてくる"), "arrival")
    return replace(prompt, groups=[replace(group, offers=[*group.offers, bring]) for group in prompt.groups])


def prompts(context: ViewContext[Any], others: Sequence[Prompt]) -> Sequence[Prompt]:
    """After whatever play is waiting for, and before the rest."""
    own = filter(None, (_prompt(context, key, one) for key, one in open_arrivals(context.state).items()))
    others = [_or_bring_one(prompt) if prompt.key == NEWCOMER else prompt for prompt in others]
    pressing = list(takewhile(lambda prompt: prompt.urgent, others))
    return [*pressing, *own, *others[len(pressing) :]]


def waits(state: State) -> Iterator[Wait]:
    for key, arrival in {} if state.newcomers_wait else open_arrivals(state).items():
        member = state.member(arrival.seat)
        if member.role == "player" and not is_declined(state, key) and standing(state, key, arrival).against:
            namesake = _namesake(state, arrival)
            what = Text("Lets {who}’s character join", "{who}さんのキャラクターを迎えます").format(who=member.name)
            yield Wait(key, THE_HOST, what, partial(AdmitSheet, arrival=key, replacing=namesake.id if namesake else ""))
