"""The GM's side of a scene: its props and choices, and the counters and clues."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.refusal import Refused
from zorome.core.text import BLANK, DOT, SPACE, Text
from zorome.features.adventure.commands import Decide, HandOut
from zorome.features.adventure.held import OWN, Present, present_scene
from zorome.features.adventure.props import ShowClue, UseProp
from zorome.features.adventure.script import Choice, Outcome
from zorome.features.adventure.story import State, Story, with_who
from zorome.features.encounters.state import roll_call

RESULT_NAMES = {
    "success": Text("Success", "成功"),
    "failure": Text("Failure", "失敗"),
    "critical": Text("Critical", "クリティカル"),
    "bad_failure": Text("Bad failure", "ひどい失敗"),
    "victory": Text("Victory", "勝利"),
    "flight": Text("Flight", "逃走"),
    "defeat": Text("Defeat", "敗北"),
}
_DOING = {
    "way": Text("Go on", "進める"),
    "check": Text("Go on", "進める"),
    "fight": Text("Start the fight", "戦闘を始める"),
    "trap": Text("Spring it", "発動する"),
    "reward": Text("Give it", "渡す"),
}
_ADVICE = {
    "gathering": Text(
        "You need no rules: read each scene aloud, and tap what the players decide.",
        "ルールを知らなくても大丈夫。シーンを読み上げて、プレイヤーが決めたことをタップするだけです。",
    ),
    "choosing": Text(
        "Read it aloud, then ask “What do you do?” Tap whatever is closest to their answer. If they are stuck, "
        "tell them the choices.",
        "読み上げたら「どうする？」と聞き、答えにいちばん近いものをタップします。迷っているようなら、選択肢を教えてあげましょう。",
    ),
    "checking": Text(
        "Their phones show a button. A failure moves the story on too, so let it stand.",
        "プレイヤーの画面にボタンが出ています。失敗しても物語は進むので、出目のままで大丈夫です。",
    ),
    "fighting": Text(
        "The table knows whose turn it is. Say what each blow looks like. The foes can play themselves.",
        "手番は卓が管理します。一撃ごとの様子を語ってみましょう。敵の行動は、自動にもできます。",
    ),
}


@dataclass(slots=True)
class Cue:
    """Something that the players may try, and the taps that make it happen."""

    key: str
    label: Text
    trial: Text
    offers: Sequence[Offer]
    results: Sequence[tuple[Text, Text]]
    is_open: bool
    kind: str  # check, fight, trap, reward or way


@dataclass(slots=True)
class Helm:
    """The GM's side of the script."""

    advice: Text
    aside: bool
    cues: Sequence[Cue]
    to_hand_out: Sequence[Offer]
    clues: Sequence[Offer]  # those not yet found
    can_step_aside: bool


def _leads_to(story: Story, outcome: Outcome) -> Text:
    to = story.adventure.scenes.get(outcome.to)
    onward = Text("→ {scene}", "→ {scene}").format(scene=to.title) if to else BLANK
    words = with_who(outcome.words, Text("(name)", "（名前）"))
    return SPACE.join(filter(None, [words, onward]))


def _kind(choice: Choice) -> str:
    kinds = {"fight": choice.fight, "check": choice.check is not None, "trap": choice.trap, "reward": choice.reward}
    return next((kind for kind, has in kinds.items() if has and not choice.to), "way")


def _in_brief(state: State, story: Story, choice: Choice) -> Text:
    guide, parts = story.guide, []
    if choice.check is not None:
        parts.append(guide.describe(state, story.check_of(choice)))
    if choice.fight:
        own = story.own_pack(state)
        parts.append(roll_call(own.pack, own.tidy(choice.fight.against(len(guide.able(state)))[0])))
    if choice.trap:
        trap: Any = guide.trap.model_validate(choice.trap)
        parts.append(Text("{n} damage", "ダメージ{n}").format(n=trap.damage))
        parts.append(guide.describe(state, trap.check) if trap.check else BLANK)
    if choice.reward:
        parts.append(guide.prizes(guide.reward.model_validate(choice.reward), story.own_pack(state).thing_names()))
    for words, goods in (Text("Needs: {x}", "必要：{x}"), choice.has), (Text("Uses: {x}", "消費：{x}"), choice.spends):
        parts.append(words.format(x=story.worded(state, goods)) if goods else BLANK)
    return DOT.join(filter(None, parts))


def _brief_or_fault(state: State, story: Story, choice: Choice) -> Text:
    """What it names may have been deleted since it was written."""
    try:
        return _in_brief(state, story, choice)
    except Refused as refusal:
        return refusal.reason


def _cue(context: ViewContext[Any], story: Story, place: int, choice: Choice, is_open: bool) -> Cue:
    state, viewer, guide, kind = context.state, context.viewer, story.guide, _kind(choice)
    take: Decide | UseProp = UseProp(scene=state.parts[Present].scene, option=str(place))
    if story.is_on_stage(state):
        take = Decide(step=story.step, scene=story.scene_id, option=str(place))
    offers = [offer(state, viewer, take, Text("All roll", "全員で判定") if choice.everyone else _DOING[kind])]
    if choice.check is not None and not choice.everyone and (able := guide.able(state)):
        chances = {who: guide.odds(state, story.check_of(choice), who) for who in able}
        shares = {who: sum(one.share for one in odds if one.tone == "good") for who, odds in chances.items()}
        names = {who: Text.same(" ").join([state.figure(viewer, who).name, f"{shares[who]:.0%}"]) for who in able}
        offers = [offer(state, viewer, take.model_copy(update={"who": who}), names[who]) for who in able]
    results = [
        (BLANK, _leads_to(story, choice)),
        *((RESULT_NAMES[key], _leads_to(story, way)) for key, way in choice.ways()),
    ]
    told = [each for each in results if each[1]]
    return Cue(
        f"{state.parts[Present].scene}/{place}",
        choice.label,
        _brief_or_fault(state, story, choice),
        offers,
        told,
        is_open,
        kind,
    )


def _cues(context: ViewContext[Any], story: Story) -> list[Cue]:
    """The ways out that are open are the stage's to offer."""
    state = context.state
    if story.stage == "gathering" or story.aside or story.is_waiting(state):
        return []
    if not story.is_on_stage(state):
        choices = present_scene(state).choices.items()
        return [_cue(context, story, place, one, True) for place, one in choices if _kind(one) != "way"]
    is_open = story.open_choices(state)
    is_exit = {key for key in is_open if story.scene.choices[key].to in story.adventure.scenes}
    others = [(key, one) for key, one in story.scene.choices.items() if key not in is_exit]
    return [_cue(context, story, key, one, key in is_open) for key, one in others if story.stage == "choosing"]


def helm_of(context: ViewContext[Any], story: Story) -> Helm:
    state, viewer, cover = context.state, context.viewer, story.adventure.cover
    give, is_written = Text("Hand out: {title}", "渡す：{title}"), story.adventure.id != OWN
    pages = story.pages(story.to_hand_out).items()
    gifts = [offer(state, viewer, HandOut(handout=key), give.format(title=page.title)) for key, page in pages]
    unfound = ((key, clue) for key, clue in cover.clues.items() if key not in story.clues)
    clues = [offer(state, viewer, ShowClue(clue=key), clue.title) for key, clue in unfound]
    # In a scene that the GM has cut to, the script's choices are not there to tap.
    is_scripted = is_written and (story.stage != "choosing" or story.is_on_stage(state))
    advice = _ADVICE.get(story.stage, BLANK) if is_scripted else BLANK
    return Helm(advice, story.aside, _cues(context, story), gifts, clues, is_written)
