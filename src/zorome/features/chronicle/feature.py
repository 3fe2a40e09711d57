"""What this feature gives the table."""

from pathlib import Path
from typing import Any

from zorome.core.commands import Command
from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import THE_GAME, Panel
from zorome.core.play import Play
from zorome.core.text import Text
from zorome.features.chronicle import absence, entries, evening_views, evenings, noticing, prompts, state, views

_SHOWS = (
    *("writing.chronicle", "writing.chronicle_gm", "play.chronicle", "play.evenings", "record.seats"),
    *("writing.handouts", "play.handouts", "play.present", "writing.scenes"),
    *("state.evening", "state.hours", "state.clock_shift"),
)


def _after_step(play: Play[Any], command: Command[Any]) -> None:
    evenings.begin_if_play_goes_on(play, command)
    noticing.notice(play, command)


CHRONICLE = Feature(
    folder=Path(__file__).parent,
    parts=(state.Remembered, state.Sittings),
    writing=(state.ENTRIES, state.GM_SIDES, state.MARKS),
    commands=(*entries.COMMANDS, *evenings.COMMANDS, *absence.COMMANDS),
    events=evenings.EVENTS,
    follow_up=absence.roll_for_the_absent,
    after_step=_after_step,
    after_writing=noticing.notice,
    prompts=prompts.prompts,
    panels={
        "chronicle": Panel(views.chronicle, shows=(*_SHOWS, "state"), not_inside=("state.fight",)),
        "entry": Panel(views.entry, shows=_SHOWS),
        "write_entry": Panel(views.write_entry, "player", _SHOWS),
        "evenings": Panel(evening_views.evenings, shows=_SHOWS),
        "end_evening": Panel(evening_views.end_evening, "host", (*_SHOWS, *THE_GAME)),
        "clock": Panel(evening_views.clock, "gm", _SHOWS),
        "absences": Panel(evening_views.absences, "player", THE_GAME),
        "missed": Panel(evening_views.missed, "player", (*_SHOWS, "state"), not_inside=("state.fight",)),
    },
    menu=[
        MenuLink("run", Text("End the evening", "今回を終える"), "end_evening", ("gm", "host")),
        MenuLink("table", Text("Chronicle", "卓の記録"), "chronicle", ("gm", "host", "player", "spectator")),
        MenuLink("table", Text("Absences", "欠席"), "absences", ("gm", "host", "player")),
    ],
)
