"""A sheet's file, which is TOML or a ZIP of that and its faces. Nothing here changes a table."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import IO, Any

from zorome import games
from zorome.core.faces import Crop, Face
from zorome.core.figure_faces import FACES
from zorome.core.files import FileModel, fold, parse, twice
from zorome.core.game import Game
from zorome.core.model import ProseText
from zorome.core.packs import Entry, Pack
from zorome.core.problems import at
from zorome.core.refusal import Problems, Refused
from zorome.core.state import GameState
from zorome.core.text import BLANK, Text
from zorome.exchange import toml_files
from zorome.features.packs.commands import entries_of
from zorome.features.packs.guests import SPELLS, Entries, GuestPack
from zorome.features.sheets.profiles import profile_of
from zorome.features.sheets.visits import OwnEntries, Visitor
from zorome.storage import packages

SUFFIX = ".zorome-sheet"
PACKAGING = packages.Packaging(
    "sheet.toml",
    40_000_000,
    Text(
        "That ZIP has no sheet.toml, so it is not a character sheet.",
        "この ZIP には sheet.toml がないため、キャラクターシートではありません。",
    ),
    Text("That ZIP holds more than one sheet.", "この ZIP には、シートが複数入っています。"),
)
_NO_PICTURES = Text(
    "Its pictures were left out, since a .toml file cannot carry them. A .zorome-sheet does.",
    ".toml だけでは画像を運べないため、顔画像は外しました。.zorome-sheet なら画像も運べます。",
)
# A table can change these of a bundled thing, and it is still the same thing.
_IMMATERIAL = {"about", "origin", "price", "unlisted"}


class _Shared(FileModel):
    """The keys that are the same in every game."""

    face: Face | None = None
    profile: ProseText = BLANK
    pack: dict[str, Any] = {}


@dataclass
class SheetFile:
    game: Game[Any]
    visitor: Visitor  # its face names its pictures as the file does
    pictures: dict[str, bytes] = field(default_factory=dict)
    remark: Text = BLANK

    def for_table(self, secret: str) -> tuple[Visitor, dict[str, bytes]]:
        """With a table's ids."""
        ids = {name: packages.picture_id(secret, data) for name, data in self.pictures.items()}
        face = self.visitor.face and self.visitor.face.with_pictures_renamed(ids.__getitem__)
        return self.visitor.model_copy(update={"face": face}), {ids[name]: one for name, one in self.pictures.items()}


def _visitor(game: Game[Any], table: Pack, data: dict[str, Any]) -> Visitor:
    sheet = {key: value for key, value in data.items() if fold(key) not in _Shared.model_fields}
    given = {fold(key): value for key, value in data.items() if key not in sheet}
    if len(sheet) + len(given) < len(data):
        raise twice()
    problems: list[Text] = []
    try:
        shared = parse(_Shared, given)
    except Problems as unreadable:
        problems += unreadable.problems
        shared = _Shared(pack=given["pack"] if isinstance(given.get("pack"), dict) else {})
    try:
        guest = OwnEntries(game, table, shared.pack)
    except Refused as refusal:
        reasons = refusal.problems if isinstance(refusal, Problems) else [refusal.reason]
        raise Problems([*problems, *(at("pack", reason) for reason in reasons)]) from None
    try:
        named = guest.named_by(game.enlist(guest.pack, sheet))
    except Problems as unreadable:
        problems += unreadable.problems
    if problems:
        raise Problems(problems)
    own = guest.gather(named, lambda one, key, _: key in guest.entries.get(one, ()))
    return Visitor.model_construct(sheet=sheet, face=shared.face, profile=shared.profile, pack=own)


def read_sheet_file(file: IO[bytes], game: Game[Any] | None = None, table: Pack | None = None) -> SheetFile:
    """`game` and `table` are those that it is brought to, if any. It may yet break their rules."""
    raw, archive = packages.open_package(file, PACKAGING)
    game, data = (game, toml_files.read_for(game, raw, "sheet")) if game else toml_files.read_game_file(raw, "sheet")
    read = SheetFile(game, _visitor(game, table or game.default_pack, data))
    face = read.visitor.face
    if face and archive:
        wanted: dict[str, packages.Kind] = dict.fromkeys(face.pictures.ids(), "portrait")
        for name, member in packages.members_for(archive, wanted, PACKAGING).items():
            with packages.naming(name):
                read.pictures[name] = packages.picture_in(archive, member, "portrait")
    elif face and face.picture():
        read.visitor.face = face.with_pictures_renamed(lambda _: "").model_copy(update={"crop": Crop()})
        read.remark = _NO_PICTURES
    return read


def _homemade(game: Game[Any], table: Pack, sheet: dict[str, Any]) -> Entries:
    """What the character uses that was made at this table, and the bundled things and spells that were changed."""
    guest = GuestPack(game, table, {})

    def is_homemade(section: str, key: str, entry: Entry) -> bool:
        if (bundled := entries_of(game.default_pack, section).get(key)) is None:
            return True
        is_changed = entry.model_dump(exclude=_IMMATERIAL) != bundled.model_dump(exclude=_IMMATERIAL)
        return is_changed and section in (*guest.things, SPELLS)

    try:
        return guest.gather(guest.named_by(game.enlist(table, sheet)), is_homemade)
    except Problems:
        return {}  # play has taken it past what a file may hold, and it can still be saved and mended by hand


def as_toml(state: GameState[Any], who: str, face: Face | None = None) -> str:
    """`face` is the character's with the names that its pictures have in a ZIP."""
    game, profile = games.load(state.game_id), profile_of(state, who)
    sheet = game.write_sheet(state, who)
    parts = [
        toml_files.write({"pack": {section: {key: toml_files.compact(entry)}}})
        for section, entries in _homemade(game, state.pack, sheet).items()
        for key, entry in entries.items()
    ]
    sheet |= {"profile": {"en": profile.en, "ja": profile.ja}} if profile else {}
    sheet |= {"face": face.model_dump()} if face else {}
    return "\n".join([toml_files.write_sheet(sheet), *parts])


def write_sheet_file(
    state: GameState[Any], who: str, kept: Collection[str], asset: Callable[[str], Iterable[bytes]], file: IO[bytes]
) -> None:
    """`kept` and `asset` are of the table's pictures."""
    face = state.writing[FACES].get(who, Face())
    pictures = dict.fromkeys(picture for picture in face.pictures.ids() if picture in kept)
    names = {picture: f"faces/{number}.webp" for number, picture in enumerate(pictures, 1)}
    text = as_toml(state, who, face.with_pictures_renamed(lambda picture: names.get(picture, "")) if names else None)
    packages.write_package(file, PACKAGING, text, names, asset)
