"""Whom a seat may speak as, and saying a line as one of them."""

from collections.abc import Iterator
from typing import Any

from zorome.core.faces import Expression
from zorome.core.play import Play
from zorome.core.refusal import Forbidden
from zorome.core.seats import Viewer
from zorome.core.speakers import COLOURS, NARRATION, Colour, Speaker, colour_of
from zorome.core.state import Figure, GameState
from zorome.core.text import Text
from zorome.features.talk.events import Said
from zorome.features.talk.state import FACES_SEEN, Mark

State = GameState[Any]
# A name is written in the colour that its bearer wears, where there is one like it.
_WORN: dict[str, Colour] = {one: one for one in COLOURS} | {"navy": "slate", "wine": "plum", "ochre": "rust"}


def figure_as_speaker(state: State, figure: Figure) -> Speaker:
    face = state.face_of(figure)
    worn = None if face.emblem or face.picture() else _WORN.get(face.colour)
    return Speaker(
        id=figure.id,
        name=figure.name,
        kind="foe" if figure.is_foe else "character",
        colour=worn or colour_of(figure.name),
        face=face,
        hidden=figure.hidden,
    )


def speakers_of(state: State, viewer: Viewer) -> Iterator[Speaker]:
    """The likeliest first, and the seat's own self last."""
    if viewer.is_gm:
        yield NARRATION
    figures = [
        figure
        for figure in sorted(state.figures(), key=lambda figure: figure.dead)
        if state.owns(viewer, figure.id) or (viewer.is_gm and state.owners.get(figure.id) not in state.seats)
    ]
    foes = [figure for figure in figures if figure.is_foe and not figure.dead]
    yield from (figure_as_speaker(state, figure) for figure in foes)
    for cast in state.casts:
        yield from cast(state, viewer)
    yield from (figure_as_speaker(state, figure) for figure in figures if figure not in foes)
    name = Text.same(state.member(viewer.seat).name)
    yield Speaker(id=viewer.seat, name=name, kind="self", colour=colour_of(name))


def speaker_for(state: State, viewer: Viewer, speaker_id: str) -> Speaker | None:
    """None for the seat's own self. Someone else's, a hidden one and a made-up one get the same refusal."""
    if speaker_id in ("", viewer.seat):
        return None
    for speaker in speakers_of(state, viewer):
        if speaker.id == speaker_id:
            return speaker
    raise Forbidden(Text("You cannot speak as that person.", "その人物としては発言できません。"))


def shown(play: Play[State], speaker: Speaker, expression: Expression = "calm") -> Speaker:
    """The speaker as the log keeps them. Those who hear this step may fetch their picture from then on."""
    if speaker.face and not speaker.hidden and (picture := speaker.face.picture(expression)):
        is_open = play.heard_by is None and play.secrecy == "open"
        for key in [picture] if is_open else [f"{picture}/{seat}" for seat in play.heard_by or [play.viewer.seat]]:
            play.state.writing.add(FACES_SEEN, key, Mark())
    return speaker.showing(expression)


def speak(play: Play[State], speaker: Speaker, words: Text | str, expression: Expression = "calm") -> None:
    """Say a line of the story from any command. In a step of play, it is undone with the step."""
    play.tell(Said(speaker=shown(play, speaker, expression), words=words, expression=expression))


def roller(play: Play[State], figure_id: str) -> Speaker | None:
    """The figure whose face goes on the card of a step with dice."""
    figures = (figure for figure in play.state.figures() if figure.id == figure_id and not figure.hidden)
    return next((shown(play, figure_as_speaker(play.state, figure)) for figure in figures), None)
