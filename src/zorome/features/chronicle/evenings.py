"""Ending an evening, beginning the next, and setting the story's clock."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from zorome.core import clock
from zorome.core.commands import Command, Sender
from zorome.core.events import Event
from zorome.core.lines import Line, Note
from zorome.core.model import Prose
from zorome.core.play import Play
from zorome.core.refusal import Forbidden, Objection, Refused
from zorome.core.seats import ONLOOKER, Viewer
from zorome.core.text import BLANK, Text
from zorome.features.chronicle.merging import in_both_languages
from zorome.features.chronicle.noticing import backdrop_in_sight, is_open
from zorome.features.chronicle.recap import draft
from zorome.features.chronicle.state import Entry, Sittings, State, enter, evening_name, last_recap

PREVIOUSLY = Text("Previously", "前回まで")


class EveningEnded(Event[Any]):
    """The log is divided after each that stands."""

    type: Literal["evening_ended"] = "evening_ended"
    evening: int

    def tell(self, state: State, viewer: Viewer) -> Line:
        return Line(Text("The end of evening {n}", "第{n}回　おわり"), {"n": Text.same(self.evening)}, heading=True)

    @property
    def takes_the_stage(self) -> bool:
        return True


class EveningBegan(Event[Any]):
    type: Literal["evening_began"] = "evening_began"
    evening: int
    recap: Text = BLANK

    def tell(self, state: State, viewer: Viewer) -> Line:
        headline = (
            Text("Evening {n}: previously", "第{n}回　前回まで") if self.recap else Text("Evening {n}", "第{n}回")
        )
        return Line(headline, {"n": Text.same(self.evening)}, [Note(self.recap)] * bool(self.recap), heading=True)

    @property
    def takes_the_stage(self) -> bool:
        return True


class EndEvening(Command[Any]):
    """With no `recap`, the draft stands. `evening` is the one to end, so that a second tap cannot end the next."""

    type: Literal["end_evening"] = "end_evening"
    sender: ClassVar[Sender] = "host"
    while_paused: ClassVar[bool] = True
    evening: int
    recap: Prose | None = None

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if self.evening != state.evening:
            raise Refused(Text("This is evening {n}.", "いまは第{n}回です。").format(n=state.evening))
        return ()

    def run(self, play: Play[State]) -> None:
        state, drafted = play.state, draft(play.state)
        words = drafted if self.recap is None else in_both_languages(self.recap, drafted)
        entry = Entry(kind="recap", title=evening_name(self.evening), words=words, backdrop=backdrop_in_sight(state))
        entry.by = play.viewer.seat if words != drafted else ""
        enter(play, f"evening/{self.evening}", play.id, entry)
        sittings = state.parts[Sittings]
        # An evening with nothing to tell leaves "Previously" as it was.
        sittings.between, sittings.recap = True, play.id if words else sittings.recap
        state.evening += 1
        play.tell(EveningEnded(evening=self.evening))


def _begin(play: Play[State]) -> None:
    play.state.parts[Sittings].between = False
    recap = last_recap(play.state)
    play.events.insert(
        len(play.overruled), EveningBegan(evening=play.state.evening, recap=recap.words if recap else BLANK)
    )


def may_begin(state: State, viewer: Viewer) -> bool:
    """With no GM, any player can, so that a host who stays away holds nobody up."""
    return viewer.is_gm or (viewer.role != "spectator" and all(one.role != "gm" for one in state.seats.values()))


class BeginEvening(Command[Any]):
    type: Literal["begin_evening"] = "begin_evening"
    sender: ClassVar[Sender] = "player"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if not may_begin(state, viewer):
            raise Forbidden(Text("Only the GM can do that.", "それができるのはGMだけです。"))
        if not state.parts[Sittings].between:
            raise Refused(Text("The evening has begun already.", "今回のセッションは、もう始まっています。"))
        return ()

    def run(self, play: Play[State]) -> None:
        _begin(play)


def begin_if_play_goes_on(play: Play[State], command: Command[Any]) -> None:
    """Nobody has to remember the button: a new scene, a scripted line or a fight takes the stage back."""
    state = play.state
    if state.evening > 1 and state.parts[Sittings].between and is_open(play) and not isinstance(command, EndEvening):
        seen = [event for event in play.events if event.tell(state, ONLOOKER)]
        if any(event.takes_the_stage or state.moment() for event in seen):
            _begin(play)


def previously(state: State) -> Entry | None:
    """What the stage shows between two evenings."""
    recap = last_recap(state) if state.parts[Sittings].between else None
    return recap if recap and recap.words else None


class SetClock(Command[Any]):
    """No time passes by it: nobody heals, and nobody grows worse."""

    type: Literal["set_clock"] = "set_clock"
    day: Annotated[int, Field(ge=1, le=99_999)]
    hour: Annotated[int, Field(ge=0, lt=clock.DAY)]

    def run(self, play: Play[State]) -> None:
        play.state.set_clock((self.day - 1) * clock.DAY + self.hour)
        play.note(Text("It is now {when}.", "いまは{when}です。"), when=play.state.when)


COMMANDS = (EndEvening, BeginEvening, SetClock)
EVENTS = (EveningEnded, EveningBegan)
