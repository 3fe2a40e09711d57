"""One entry of an encounter file's `party` or `foes`."""

from typing import Annotated, Any

from pydantic import Field

from zorome.core.faces import Face
from zorome.core.files import Number, OneOf, Overriding, Ref
from zorome.core.model import Id, NameText, Prose
from zorome.core.packs import Label, look_up
from zorome.core.refusal import Problems, Refused
from zorome.core.text import Text
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import USUAL_SCORE, Belongings, Build, Experience, Gold, Nature, Pack, Row
from zorome.kit.pages import NOTES, Pages, page
from zorome.kit.state import State

# F9, but for the choice of weapon and the gold.
KIT = {"dagger": 1, "clothes": 1, "backpack": 1, "tinderbox": 1, "waterskin": 1, "blanket": 1, "ration": 6, "potion": 2}
KIT_WEAPONS = ("longsword", "short_bow", "battle_axe")

MOST_ALIKE = 50
Count = Annotated[Number, Field(ge=1, le=MOST_ALIKE)]
_SAME_IN_BOTH = {"level", "experience", "poisoned"}
_NATURE = set(Nature.model_fields)


class Particulars(Build):
    """The keys that a sheet and an encounter's fighter share."""

    items: Annotated[Belongings | None, Label("Carried", "持ち物")] = (
        None  # left out, an adventurer has the starting kit
    )
    gold: Annotated[Gold | None, Label("Gold", "金貨")] = None
    experience: Annotated[Experience, Label("Experience", "経験点")] = 0
    wound: Annotated[names.Wound, OneOf(names.WOUNDS), Label("Wound", "負傷")] = "none"
    hours_dying: Annotated[Number, Field(ge=0, le=99), Label("Hours dying", "瀕死になってからの時間")] = 0
    magic: Annotated[names.Magic, OneOf(names.MAGICS), Label("Magic left", "魔力の状態")] = "fresh"
    poisoned: Annotated[bool, Label("Poisoned", "毒を受けている")] = False
    row: Annotated[Row, Label("Row", "ポジション")] = "front"
    notes: Annotated[Prose, Label("Notes", "メモ")] = ""

    def pages(self) -> Pages:
        return {NOTES: Text.same(self.notes)}

    def embody(self, fighter_id: str, name: Text, is_foe: bool) -> Fighter:
        kit = {} if is_foe else {key: count for key, count in KIT.items() if key not in self.equipped}
        return Fighter(
            id=fighter_id,
            name=name,
            is_foe=is_foe,
            abilities={key: self.abilities.get(key, USUAL_SCORE) for key in names.ABILITY_IDS},
            specialties=list(dict.fromkeys(self.specialties)),
            enhanced=list(dict.fromkeys(self.enhanced)),
            spells=list(dict.fromkeys(self.spells)),
            equipped=list(self.equipped),
            items=kit if self.items is None else {key: count for key, count in self.items.items() if count},
            copper=names.in_copper(self.gold or 0),
            wound=names.WOUND_IDS.index(self.wound),
            hours_dying=self.hours_dying,
            magic=names.MAGIC_IDS.index(self.magic),
            row=names.ROW_IDS.index(self.row),
            **{key: getattr(self, key) for key in _SAME_IN_BOTH},
        )


class Entrant(Nature, Particulars, Overriding):
    """Written as on a sheet, free of the creation limits; or `foe`, from the bestiary, with any key overridden."""

    foe: Annotated[Annotated[Id, Ref("foes")] | None, Label("Foe", "敵")] = None
    name: Annotated[NameText | None, Label("Name", "名前")] = None
    count: Count = 1
    tactic: Annotated[names.Tactic, OneOf(names.TACTICS), Label("Tactic", "戦い方")] = "sensible"
    hidden: Annotated[bool, Label("Hidden at first", "最初は隠れている")] = False
    face: Annotated[Face | None, Label("Face", "顔")] = None

    def as_foe(self, pack: Pack, foe_id: str) -> Fighter:
        return fighter_from(pack, self, foe_id, is_foe=True)

    def complete(self, pack: Pack) -> "Entrant":
        """With whatever was left out taken from the bestiary."""
        if self.foe is None:
            return self
        foe = look_up(pack.foes, self.foe)
        left_out = type(foe).model_fields.keys() & type(self).model_fields.keys() - self.model_fields_set
        inherited = {key: getattr(foe, key) for key in left_out}
        return self.model_copy(update={**inherited, "abilities": foe.abilities | self.abilities})


def fighter_from(pack: Pack, entrant: Entrant, fighter_id: str, is_foe: bool) -> Fighter:
    """One of the entrant's `count`."""
    whole = entrant.complete(pack)
    if whole.name is None:
        raise Refused(
            Text(
                "Each fighter needs a “name”, or a “foe” from the bestiary.",
                "名前（name）か、敵リストの ID（foe）を指定してください。",
            )
        )
    pack.require(whole, whole.items or {})
    if clashes := list(pack.clashes(whole.equipped)):
        raise Problems(clashes)
    extras = {key: getattr(whole, key) for key in (*_NATURE, "tactic")}
    return whole.embody(fighter_id, whole.name, is_foe).model_copy(update={**extras, "hidden": whole.hidden and is_foe})


def particulars(fighter: Fighter, notes: str) -> dict[str, Any]:
    """A fighter under the keys of `Particulars`."""
    same = fighter.model_dump(include={*Build.model_fields, *_SAME_IN_BOTH, "items", "hours_dying"})
    gold = fighter.copper / names.in_copper(1)
    return {
        "name": fighter.name.en if fighter.name.en == fighter.name.ja else fighter.model_dump()["name"],
        **same,
        "notes": notes,
        "gold": int(gold) if gold.is_integer() else gold,
        "wound": names.WOUND_IDS[fighter.wound],
        "magic": names.MAGIC_IDS[fighter.magic],
        "row": names.ROW_IDS[fighter.row],
    }


def lineup(state: State, foes: list[Fighter]) -> list[dict[str, Any]]:
    """Foes as an encounter file's entries, unhurt, with like ones counted together."""
    entries: list[dict[str, Any]] = []
    counts: list[int] = []
    for foe in foes:
        rested = foe.tidied(state.pack).model_copy(update={"wound": 0, "hours_dying": 0, "magic": 0, "poisoned": False})
        nature = foe.model_dump(include={*_NATURE, "tactic", "hidden"})
        written = Entrant.model_validate(particulars(rested, page(state, foe.id, NOTES).en) | nature)
        entry = {key: value for key, value in written.model_dump(exclude_defaults=True).items() if value}
        entry |= state.face_in_file(foe.id)
        if entries and entries[-1] == entry and counts[-1] < MOST_ALIKE:
            counts[-1] += 1
        else:
            entries.append(entry)
            counts.append(1)
    return [{"name": entry["name"], "count": count, **entry} for entry, count in zip(entries, counts, strict=True)]
