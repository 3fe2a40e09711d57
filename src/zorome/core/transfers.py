"""Files that a seat brings to its table or takes away, with nothing of how they travel."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from zorome.core.commands import Command, Sender
from zorome.core.faces import Crop
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import BLANK, Lang, Text


class Brought(NamedTuple):
    state: GameState[Any]
    viewer: Viewer
    lang: Lang
    params: Mapping[str, str]
    text: bytes = b""
    picture: str = ""  # the id under which it will be kept
    head: Crop | None = None  # where a portrait's head seems to be


class Intake(NamedTuple):
    """What a file comes to. `opens` is the panel to open afterwards, where {id} stands for the command's id."""

    command: Command[Any] | None
    said: Text = BLANK
    opens: str = ""


class Upload(NamedTuple):
    """`read` runs on another thread, so it may be slow."""

    sender: Sender
    takes: Literal["text", "picture", "portrait", "map"]
    read: Callable[[Brought], Intake]


class TomlFile(NamedTuple):
    text: str
    name: Text = BLANK  # left blank, the table's
    ending: str = ".toml"


class Download(NamedTuple):
    """`write` runs on another thread, and is given the address's places and parameters."""

    sender: Sender
    write: Callable[[GameState[Any], Mapping[str, str]], TomlFile]
