"""A character's or a foe's sheet, built up from what the reader may know."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from zorome.core.commands import Command
from zorome.core.lines import Term
from zorome.core.offers import Offer, offer
from zorome.core.packs import Origin, on_offer
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text, signed
from zorome.games.kult.commands.belongings import Discard, Draw, Wear
from zorome.games.kult.commands.contacts import DropContact
from zorome.games.kult.model import names, sheets
from zorome.games.kult.model.campaign_keys import contacts_of
from zorome.games.kult.model.fighters import BELONGINGS, Fighter
from zorome.games.kult.model.pack import UNARMED, KultPack
from zorome.games.kult.model.state import State
from zorome.games.kult.screens import summary
from zorome.games.kult.screens.past import PastView, past_view
from zorome.games.kult.screens.tokens import Token, Track, token, tracks
from zorome.kit.pages import NOTES, keeps_sheet, page, pages_of
from zorome.kit.prompts import hiding, removal


@dataclass(slots=True)
class Level:
    key: str
    name: Text
    value: int


@dataclass(slots=True)
class Gear:
    name: Text
    line: Text
    in_use: bool
    origin: Origin | None
    offers: Sequence[Offer]


@dataclass(slots=True)
class Numbers:
    stats: Sequence[Term]
    tracks: Sequence[Track]
    abilities: Sequence[Level]
    skills: Sequence[Level]
    basic_level: int | None  # None: only the best skills are shown, since their sum would betray the balance
    gear: Sequence[Gear]
    belongings: str


@dataclass(slots=True)
class Keeper:
    """What the owner and the GM can do on a sheet."""

    is_gm: bool
    notes: str
    defends_itself: bool
    shelves: Sequence[tuple[Text, Sequence[tuple[str, Text]]]]  # gear that can be added


@dataclass(slots=True)
class Known:
    """K36: a contact."""

    key: str
    name: Text
    about: Text
    drop: Offer


@dataclass(slots=True)
class Career:
    """What play has brought a character, for its player and the GM."""

    experience: int
    contacts: Sequence[Known]


@dataclass(slots=True)
class SheetView:
    who: Token
    about: Text = BLANK
    numbers: Numbers | None = None
    past: PastView | None = None
    keeper: Keeper | None = None
    career: Career | None = None
    shock: str = ""  # K33
    comings_and_goings: Sequence[Offer] = ()


def stats(state: State, viewer: Viewer, fighter: Fighter) -> list[Term]:
    pack = state.pack
    shown = (
        (state.actions(fighter), Text("actions", "行動回数"), pack.scales["actions"].origin),
        (
            signed(fighter.initiative_bonus(pack)),
            Text("initiative", "イニシアティブ"),
            pack.origin_of("initiative_high"),
        ),
    )
    return [Term(value, label, origin if viewer.is_gm else None) for value, label, origin in shown]


def levels(pack: KultPack, fighter: Fighter, keys: Iterable[str]) -> list[Level]:
    return [Level(key, pack.name_of(key), fighter.level(pack, key)) for key in keys]


def _uses(pack: KultPack, fighter: Fighter, key: str, in_use: bool) -> list[tuple[Command[State], Text]]:
    who = fighter.id
    if in_use and key in pack.armour:
        return [(Wear(who=who), Text("Take off", "脱ぐ"))]
    if in_use:
        return [] if key == UNARMED else [(Draw(who=who, weapon=UNARMED), Text("Put away", "しまう"))]
    drop = (Discard(who=who, gear=key), Text("Drop", "手放す"))
    if key in pack.weapons:
        return [(Draw(who=who, weapon=key), Text("Draw", "構える")), drop]
    return [(Wear(who=who, armour=key), Text("Wear", "着る")), drop] if key in pack.armour else [drop]


def _gear(state: State, viewer: Viewer, fighter: Fighter, keeps: bool) -> list[Gear]:
    pack, rows = state.pack, []
    for index, key in enumerate((fighter.weapon, fighter.armour, *fighter.carried)):
        if key:
            entry, in_use = pack.gear(key), index < 2
            uses = _uses(pack, fighter, key, in_use) if keeps else []
            origin = entry.origin if viewer.is_gm and key not in pack.items else None
            offers = [offer(state, viewer, command, label) for command, label in uses]
            rows.append(Gear(entry.name, summary.gear_line(pack, key), in_use, origin, offers))
    return rows


def shelves(pack: KultPack, natural: bool) -> list[tuple[Text, list[tuple[str, Text]]]]:
    def shelf(section: str) -> list[tuple[str, Text]]:
        entries = (getattr(pack, section) if natural else on_offer(getattr(pack, section))).items()
        return [(key, each.name) for key, each in entries if natural or not getattr(each, "natural", False)]

    return [
        (Text("Belongings", "所持品"), shelf("items")),
        (Text("Weapons", "武器"), [(key, name) for key, name in shelf("weapons") if key != UNARMED]),
        (Text("Armour", "防具"), shelf("armour")),
    ]


def _career(state: State, viewer: Viewer, character: Fighter) -> Career:
    who, label = character.id, Text("Lose touch", "縁を切る")
    contacts = [
        Known(key, one.name, one.about, offer(state, viewer, DropContact(who=who, contact=key), label))
        for key, one in contacts_of(character, pages_of(state, who)).items()
    ]
    return Career(character.experience, contacts)


def sheet(context: ViewContext[State]) -> SheetView:
    state, viewer, pack = context.state, context.viewer, context.state.pack
    fighter = state.actor(context.arg, viewer)
    view = SheetView(token(state, viewer, fighter))
    knows, keeps = state.knows(viewer, fighter.id), keeps_sheet(state, viewer, fighter.id)
    if fighter.is_foe and not knows:
        return view
    if fighter.is_foe and fighter.source in pack.foes:
        view.about = pack.foes[fighter.source].about
    view.numbers = Numbers(
        stats(state, viewer, fighter),
        tracks(state, fighter),
        levels(pack, fighter, names.ABILITIES),
        levels(pack, fighter, sheets.best_skills(fighter, None if knows else sheets.BEST_SKILLS)),
        pack.tables.basic_level if knows else None,
        _gear(state, viewer, fighter, keeps),
        page(state, fighter.id, BELONGINGS).en,
    )
    if knows and not fighter.is_foe:
        view.past = past_view(state, viewer, fighter)
    if keeps:
        notes = page(state, fighter.id, NOTES).en
        view.keeper = Keeper(viewer.is_gm, notes, fighter.defends_itself, shelves(pack, viewer.is_gm))
    if keeps and not fighter.is_foe:
        view.career = _career(state, viewer, fighter)
    if fighter.shaken:
        view.shock = signed(fighter.shock(pack))
    if remove := removal(state, viewer, fighter):
        view.comings_and_goings = [hiding(state, viewer, fighter), remove] if fighter.is_foe else [remove]
    return view
