"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import THE_GAME, Panel
from zorome.core.text import Text
from zorome.features.adventure import (
    cast,
    commands,
    events,
    held,
    narrator,
    prompts,
    prop_form,
    props,
    story,
    upgrades,
    views,
)

ADVENTURE = Feature(
    folder=Path(__file__).parent,
    parts=(story.Progress, held.Present),
    writing=(held.COVERS, held.SCENES, held.CAST),
    commands=(*commands.COMMANDS, *props.COMMANDS),
    events=events.EVENTS,
    upgrades=upgrades.UPGRADES,
    follow_up=narrator.next_step,
    waits=narrator.waits,
    after_step=narrator.teach,
    panels={
        "script": Panel(views.script, shows=(*THE_GAME, "writing.adventures", "writing.scenes", "writing.cast")),
        "prop": Panel(prop_form.prop_form, "gm", shows=("state.actors", "pack", "writing.adventures")),
        "adventure": Panel(views.library_view, "host"),
    },
    menu=[MenuLink("run", Text("Adventure", "シナリオ"), "adventure", ("gm", "host"))],
    prompts=prompts.prompts,
    speakers=cast.speakers,
)
