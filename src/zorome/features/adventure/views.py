"""The story on everyone's screen, the GM's script, and the drawer from which an adventure is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, SPACE, Text
from zorome.features.adventure import library
from zorome.features.adventure.cast import speaker_of
from zorome.features.adventure.commands import BeginAdventure, Decide, HandOut, OpenAdventure
from zorome.features.adventure.held import COVERS, Present
from zorome.features.adventure.prompts import companions
from zorome.features.adventure.script import Choice, Outcome, Page
from zorome.features.adventure.story import State, Story, Told, with_who

_RESULTS = {
    "success": Text("Success", "成功"),
    "failure": Text("Failure", "失敗"),
    "critical": Text("Critical", "クリティカル"),
    "bad_failure": Text("Bad failure", "大失敗"),
    "victory": Text("Victory", "勝利"),
    "flight": Text("Flight", "逃走"),
    "defeat": Text("Defeat", "敗北"),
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

    label: Text
    trial: Text
    offers: Sequence[Offer]
    results: Sequence[tuple[Text, Text]]
    is_open: bool
    is_exit: bool  # it only leads to another scene, and is drawn among the stage's exits


@dataclass(slots=True)
class Helm:
    """The GM's side of the script."""

    advice: Text
    aside: bool
    cues: Sequence[Cue]
    to_hand_out: Sequence[Offer]


@dataclass(slots=True)
class Script:
    key: str
    stage: str
    title: Text
    lead_in: Sequence[Text] = ()
    telling: Sequence[Text] = ()
    note: Text = BLANK
    private: Sequence[tuple[Text, Text]] = ()
    lessons: Sequence[Page] = ()
    handouts: Sequence[tuple[str, Page]] = ()
    companions: Sequence[Offer] = ()
    begin: Offer | None = None
    recap: Sequence[Text] = ()
    fallen: list[Text] = field(default_factory=list)
    helm: Helm | None = None


def _as_read(state: State, told: Told) -> Text:
    if not told.speaker:
        return told.words
    return Text("{who}: “{words}”", "{who}「{words}」").format(
        who=speaker_of(state, told.speaker).name, words=told.words
    )


def _leads_to(story: Story, outcome: Outcome) -> Text:
    to = story.adventure.scenes.get(outcome.to)
    onward = Text("→ {scene}", "→ {scene}").format(scene=to.title) if to else BLANK
    words = with_who(outcome.words, Text("(name)", "（名前）"))
    return SPACE.join(filter(None, [words, onward]))


def _cue(context: ViewContext[Any], story: Story, place: int, choice: Choice) -> Cue:
    state, viewer, guide = context.state, context.viewer, story.guide
    decide, trial = Decide(step=story.step, scene=story.scene_id, option=str(place)), BLANK
    label = Text("Start the fight", "戦闘を始める") if choice.fight else Text("Go on", "進める")
    offers = [offer(state, viewer, decide, Text("All roll", "全員で判定") if choice.everyone else label)]
    if choice.check is not None:
        check = story.check_of(choice)
        trial = guide.describe(state, check)
        if not choice.everyone and (able := guide.able(state)):
            chances = {who: guide.odds(state, check, who) for who in able}
            shares = {who: sum(one.share for one in odds if one.tone == "good") for who, odds in chances.items()}
            names = {who: Text.same(" ").join([state.figure(viewer, who).name, f"{shares[who]:.0%}"]) for who in able}
            offers = [offer(state, viewer, decide.model_copy(update={"who": who}), names[who]) for who in able]
    results = [
        (BLANK, _leads_to(story, choice)),
        *((_RESULTS[key], _leads_to(story, way)) for key, way in choice.ways()),
    ]
    is_open = place in story.open_choices()
    is_exit = is_open and choice.to in story.adventure.scenes
    return Cue(choice.label, trial, offers, [each for each in results if each[1]], is_open, is_exit)


def _helm(context: ViewContext[Any], story: Story) -> Helm:
    pages, give = story.pages(story.to_hand_out), Text("Hand out: {title}", "渡す：{title}")
    gifts = [
        offer(context.state, context.viewer, HandOut(handout=key), give.format(title=pages[key].title)) for key in pages
    ]
    choosing = story.stage == "choosing" and not story.aside and story.is_on_stage(context.state)
    cues = [_cue(context, story, place, choice) for place, choice in story.scene.choices.items() if choosing]
    return Helm(_ADVICE.get(story.stage, BLANK), story.aside, cues, gifts)


def script(context: ViewContext[Any]) -> Script | None:
    state, viewer = context.state, context.viewer
    if not state.scripted:
        return None
    story = Story.of(state)
    adventure, helm = story.adventure.cover, _helm(context, story) if viewer.is_gm else None
    if story.stage == "gathering":
        view = Script("", story.stage, adventure.title, telling=[adventure.blurb], note=adventure.note, helm=helm)
        view.companions = companions(context, story) if viewer.leads else ()
        view.begin = (
            offer(state, viewer, BeginAdventure(), Text("Begin the adventure", "冒険をはじめる")) if helm else None
        )
        return view
    names = {figure.id: figure.name for figure in state.figures()}
    mine = [who for who in story.private if who in names and (viewer.is_gm or state.owns(viewer, who))]
    view = Script(
        key=str(len(story.visited)) + story.scene.title.en,
        stage=story.stage,
        title=story.scene.title,
        lead_in=[_as_read(state, one) for one in story.lead_in],
        telling=[_as_read(state, one) for one in story.telling],
        private=[(names[who], words) for who in mine for words in story.private[who]],
        lessons=[adventure.lessons[rule] for rule in story.fresh_lessons if rule in adventure.lessons],
        handouts=list(story.pages(story.handouts).items())[::-1],
        helm=helm,
    )
    if story.stage == "ended":
        view.recap = story.recap
        view.fallen = [figure.name for figure in state.figures() if figure.dead and not figure.is_foe]
        view.lessons = [page for rule, page in adventure.lessons.items() if rule not in story.taught]
    return view


@dataclass(slots=True)
class Listed:
    opens: Offer
    blurb: Text
    minutes: int
    backdrop: str
    deletes: str  # the id of the table's copy, if the reader can delete that


@dataclass(slots=True)
class Library:
    adventures: Sequence[Listed]
    playing: Text = BLANK
    under_way: bool = False
    ended: bool = False
    companions: Sequence[Offer] = ()
    handouts: Sequence[Offer] = ()


def library_view(context: ViewContext[Any]) -> Library:
    state, viewer = context.state, context.viewer
    running, kept = state.parts[Present].adventure, state.writing[COVERS]
    bundled = {one.held_as: one for one in library.every() if one.game.id == state.game_id}
    covers = {**kept, **{key: one.adventure for key, one in bundled.items()}}
    view = Library(
        [
            Listed(
                offer(state, viewer, OpenAdventure(adventure=bundled[key].id if key in bundled else key), cover.title),
                cover.blurb,
                cover.minutes,
                cover.backdrop,
                deletes=key if viewer.is_gm and key in kept and key != running else "",
            )
            for key, cover in sorted(covers.items(), key=lambda pair: pair[0] == running)
        ]
    )
    if not state.scripted:
        return view
    story = Story.of(state)
    view.playing, view.under_way = story.adventure.cover.title, story.stage not in ("gathering", "ended")
    view.ended = story.stage == "ended"
    view.companions = companions(context, story) if not view.ended else ()
    if viewer.is_gm:
        pages = story.adventure.cover.handouts.items()
        view.handouts = [
            offer(state, viewer, HandOut(handout=key), one.title) for key, one in pages if key not in story.handouts
        ]
    return view
