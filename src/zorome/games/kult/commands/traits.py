"""K34: changing a trait, which moves the mental balance, and the cues at which traits show."""

from collections.abc import Iterator

from zorome.core.play import Play
from zorome.core.text import BLANK, SPACE, Text
from zorome.games.kult import rules
from zorome.games.kult.model.events import Confided
from zorome.games.kult.model.fighters import MOST_CHANGES, BalanceChange, Fighter, trait_page
from zorome.games.kult.model.names import CUES, SIDES, Cue, Side, balance_words
from zorome.games.kult.model.pack import KultPack, Trait
from zorome.games.kult.model.sheets import past_of
from zorome.games.kult.model.state import State
from zorome.kit.pages import add_pages, page

_BALANCE = Text("{who}’s mental balance: {before} → {after}", "{who}のメンタルバランス：{before} → {after}")


def moved(trait: Trait, before: int, after: int) -> Text:
    words = Text("{trait} {before} → {after}", "{trait} {before} → {after}")
    if not before:
        words = Text("{trait} {after} gained", "「{trait} {after}」を得た")
    elif not after:
        words = Text("{trait} {before} gone", "「{trait} {before}」がなくなった")
    return words.format(trait=trait.name, before=before, after=after)


def next_level(pack: KultPack, character: Fighter, side: Side, key: str) -> int:
    return rules.level_above(past_of(character).traits(side).get(key, 0), pack.traits(side)[key].points)


def _particulars(trait: Trait, on_the_sheet: Text, new: Text) -> Iterator[Text]:
    """Play never overwrites a sheet's words, even those left by a trait that was undone, so it asks the player to."""
    if not on_the_sheet and trait.asks:
        yield Text("{asks} Write it on the sheet.", "{asks}シートに書いておきましょう。").format(asks=trait.asks)
    yield on_the_sheet
    if new and new != on_the_sheet:
        also = Text("This time: “{new}”. Add it to the sheet.", "今回は「{new}」。シートに書き足しておきましょう。")
        yield also.format(new=new)


def change_trait(
    play: Play[State], character: Fighter, side: Side, key: str, points: int, cause: Text, particulars: Text = BLANK
) -> None:
    """The one way in which a trait changes in play. With 0 points it is gone."""
    past, trait = past_of(character), play.state.pack.traits(side)[key]
    taken, before = past.traits(side), past.balance
    if (had := taken.get(key, 0)) == points:
        return
    taken[key] = points
    if not points:
        del taken[key]
    character.note_growth(side, key, points - had)
    why = Text("{cause}: {what}", "{cause}：{what}").format(cause=cause, what=moved(trait, had, points))
    change = BalanceChange(evening=play.state.evening, before=before, after=past.balance, cause=why)
    past.history = [*past.history, change][-MOST_CHANGES:]
    notes = [why]
    if points > had:
        add_pages(play.state, character.id, {trait_page(key): particulars})
        notes += filter(None, _particulars(trait, page(play.state, character.id, trait_page(key)), particulars))
    names = {"before": Text.same(balance_words(before)), "after": Text.same(balance_words(past.balance))}
    names["who"] = character.label
    play.tell(
        Confided(who=character.id, headline=_BALANCE, names=names, notes=notes, rules=("K34", "K9"), is_news=True)
    )


def cued(state: State, character: Fighter, cue: Cue) -> Iterator[tuple[str, Text, Text]]:
    """The traits that would show now: each one's id, its name and level, and its particulars or its description."""
    for side in SIDES:
        for key, points in past_of(character).traits(side).items():
            if (trait := state.pack.traits(side)[key]).cue == cue:
                name = SPACE.join([trait.name, str(points)])
                yield key, name, page(state, character.id, trait_page(key)) or trait.about


def remind(play: Play[State], character: Fighter, cue: Cue) -> None:
    """Tell the GM, or with none the player. Each comes only once until the next evening or night's rest."""
    state, past = play.state, past_of(character)
    if cue == "night":
        past.cued = {}
    for key, name, words in cued(state, character, cue):
        if past.cued.get(key) == state.evening:
            continue
        past.cued[key] = state.evening
        headline = Text("{when}, {who}’s {trait} may show", "{when}：{who}の「{trait}」が表に出るかもしれません")
        names = {"when": CUES[cue], "who": character.label, "trait": name}
        told = Confided(who=character.id, headline=headline, names=names, notes=[words] * bool(words), rules=("K34",))
        told.gm_only = state.has_gm
        play.tell(told)
