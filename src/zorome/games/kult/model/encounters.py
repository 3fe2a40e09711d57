"""A fighter as a file describes one, and the making of a fighter from it."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from zorome.core.faces import Face
from zorome.core.files import DISTINCT_KEYS, FileModel, Number, OneOf, Overriding, Ref
from zorome.core.model import NameText, Prose
from zorome.core.packs import Label, look_up
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.games.kult import rules
from zorome.games.kult.model import pack as packs
from zorome.games.kult.model.fighters import BELONGINGS, Fighter, Past, secret_page
from zorome.games.kult.model.names import ABILITIES, CONDITIONS, GRADES, TACTICS, Condition, Grade, Tactic
from zorome.games.kult.model.pack import ORDINARY, UNARMED, KultPack
from zorome.kit.pages import NOTES, Pages

MOST_OF_A_KIND = 20

GradeId = Annotated[Grade, OneOf(GRADES)]
WoundCounts = Annotated[dict[GradeId, packs.Level], DISTINCT_KEYS]
Days = Annotated[Number, Field(ge=0, le=999)]
EachWound = Annotated[list[Days], Field(max_length=packs.MOST_LEVEL)]


class Description(FileModel):
    """The keys that a sheet and an encounter's entry share."""

    waive_lists: Annotated[bool, Label("Free of the archetype’s lists", "職業のリストに縛られない")] = False
    equipped: packs.Equipped = []
    carried: packs.Carried = []
    belongings: Annotated[Prose, Label("Other belongings", "そのほかの持ち物")] = ""
    notes: Annotated[Prose, Label("Notes", "メモ")] = ""
    conditions: Annotated[
        list[Annotated[Condition, OneOf(CONDITIONS)]], Field(max_length=4), Label("Conditions", "状態")
    ] = []
    secrets: packs.Secrets = {}
    advantages: packs.Advantages = {}
    disadvantages: packs.Disadvantages = {}
    abilities: packs.Abilities = {}
    skills: packs.Skills = {}
    wounds: Annotated[WoundCounts, Label("Wounds", "負傷")] = {}
    days_rested: Annotated[
        dict[GradeId, Days | EachWound], DISTINCT_KEYS, Label("Days rested", "休養した日数")
    ] = {}  # for all of a grade, or for each

    def pages(self) -> Pages:
        particulars = {secret_page(key): words for key, words in self.secrets.items()}
        return {NOTES: Text.same(self.notes), BELONGINGS: Text.same(self.belongings), **particulars}


class Entrant(Description, Overriding):
    """One entry of an encounter's `party` or `foes`. What it gives overrides the `foe` or `ready` that it names."""

    name: Annotated[NameText | None, Label("Name", "名前")] = None
    foe: Annotated[Annotated[str, Field(max_length=80), Ref("foes")] | None, Label("Foe", "敵")] = None
    ready: Annotated[
        Annotated[str, Field(max_length=80), Ref("ready")] | None, Label("A ready character", "サンプルキャラクター")
    ] = None
    archetype: Annotated[packs.ArchetypeId | None, Label("Archetype", "職業")] = None
    count: Annotated[Number, Field(ge=1, le=MOST_OF_A_KIND)] = 1
    tactic: Annotated[Tactic, OneOf(TACTICS), Label("Tactic", "戦い方")] = "sensible"
    human: Annotated[bool | None, Label("Human", "人間")] = None
    hidden: Annotated[bool, Label("Hidden at first", "最初は隠れている")] = False
    face: Annotated[Face | None, Label("Face", "顔")] = None

    @model_validator(mode="after")
    def _is_somebody(self) -> Self:
        if self.foe and self.ready:
            raise Refused(Text("Give “foe” or “ready”, not both.", "「foe」と「ready」は同時に指定できません。"))
        if not (self.name or self.foe or self.ready):
            raise Refused(Text("Give a “name” or a “foe”.", "「name」か「foe」を指定してください。"))
        return self

    def as_foe(self, pack: KultPack, foe_id: str) -> Fighter:
        return fighter_from(pack, self, foe_id, is_foe=True)


def by_grade(counts: dict[Grade, int]) -> rules.Wounds:
    return rules.Wounds(*(counts.get(grade, 0) for grade in ("scratch", "light", "serious", "fatal")))


def counts_of(wounds: rules.Wounds) -> dict[str, int]:
    return {grade: count for grade, count in zip(GRADES, wounds, strict=True) if count}


def _rested(described: Description) -> list[list[int]]:
    counts, given = described.wounds, described.days_rested
    each = ((counts.get(grade, 0), given.get(grade, 0)) for grade in ("scratch", "light", "serious", "fatal"))
    listed = (days[:count] if isinstance(days, list) else [days] * count for count, days in each)
    return [sorted(filter(None, days), reverse=True) for days in listed]


def days_rested_by(fighter: Fighter) -> dict[str, int | list[int]]:
    each = ((name, fighter.days_rested(grade)) for grade, name in enumerate(GRADES, 1))
    return {name: days if len(set(days)) > 1 else days[0] for name, days in each if any(days)}


def equipped_by(fighter: Fighter) -> list[str]:
    return [key for key in (fighter.weapon, fighter.armour) if key and key != UNARMED]


def layers(pack: KultPack, equipped: Iterable[str]) -> list[Text]:
    """K27: the fault in wearing two armours, if there is one."""
    if sum(key in pack.armour for key in equipped) < 2:
        return []
    return [Text("Armour does not layer: wear only one.", "防具は重ね着できません。1つだけ装備してください。")]


def embody(pack: KultPack, described: Description, fighter_id: str, name: Text, archetype: str = "") -> Fighter:
    """A character. The first weapon and the first armour in `equipped` are in use, and the rest is carried."""
    for key in (*described.equipped, *described.carried):
        pack.gear(key)
    for section, keys in (("secrets", described.secrets), ("advantages", described.advantages)):
        for key in keys:
            look_up(getattr(pack, section), key)
    for key in described.disadvantages:
        look_up(pack.disadvantages, key)
    if archetype:
        look_up(pack.archetypes, archetype)
    weapon = next((key for key in described.equipped if key in pack.weapons), UNARMED)
    armour = next((key for key in described.equipped if key in pack.armour), "")
    spare = [key for key in described.equipped if key not in (weapon, armour)]
    carried = [key for key in (*spare, *described.carried) if key != UNARMED]
    if len(carried) > packs.MOST_GEAR:
        too_much = Text("Nobody can carry more than {n} things.", "所持品は{n}個までです。")
        raise Refused(too_much.format(n=packs.MOST_GEAR))
    given: dict[str, int] = dict(described.abilities.items())
    fighter = Fighter(
        id=fighter_id,
        name=name,
        abilities={ability: given.get(ability, ORDINARY) for ability in ABILITIES},
        skills={skill: level for skill, level in described.skills.items() if level != pack.free_level(skill)},
        weapon=weapon,
        armour=armour,
        carried=carried,
        wounds=by_grade(described.wounds),
        rested=_rested(described),
        fainted="fainted" in described.conditions,
        steadied="steadied" in described.conditions,
        dead="dead" in described.conditions,
        shaken="shaken" in described.conditions,
        archetype=archetype,
        waive_lists=described.waive_lists,
        past=Past(
            secrets=list(described.secrets), advantages=described.advantages, disadvantages=described.disadvantages
        ),
    )
    fighter.wounded_at = list(fighter.carry(pack)) if any(fighter.wounds) else []
    return fighter


def _filled_in(entrant: Entrant, base: packs.Foe | packs.ReadyCharacter) -> Entrant:
    given = entrant.model_dump(exclude_none=True)
    known = {key: value for key, value in base if key in Entrant.model_fields and key not in given}
    known["abilities"] = base.abilities | entrant.abilities
    known["skills"] = base.skills | entrant.skills
    if isinstance(base, packs.Foe) and entrant.human is None:
        known["human"] = base.kind == "person"
    return entrant.model_copy(update=known)


def fighter_from(pack: KultPack, entrant: Entrant, fighter_id: str, is_foe: bool) -> Fighter:
    """One of the entry's `count` fighters."""
    if entrant.foe:
        entrant = _filled_in(entrant, look_up(pack.foes, entrant.foe))
    elif entrant.ready:
        entrant = _filled_in(entrant, look_up(pack.ready, entrant.ready))
    if layered := layers(pack, entrant.equipped):
        raise Refused(layered[0], "K27")
    assert entrant.name is not None
    fighter = embody(pack, entrant, fighter_id, entrant.name, entrant.archetype or "")
    fighter.source = (entrant.foe if is_foe else entrant.ready) or ""
    fighter.tactic = entrant.tactic
    fighter.human = entrant.human is not False
    if is_foe:
        fighter.is_foe, fighter.hidden, fighter.past = True, entrant.hidden, None
    return fighter


def describe_foe(pack: KultPack, fighter: Fighter) -> dict[str, Any]:
    """A foe as an entry that makes it again, unhurt."""
    inherited = pack.foes[fighter.source].skills if fighter.source in pack.foes else {}
    return {
        **({"foe": fighter.source} if fighter.source in pack.foes else {}),
        "name": {"en": fighter.name.en, "ja": fighter.name.ja},
        "tactic": fighter.tactic,
        "human": fighter.human,
        "hidden": fighter.hidden,
        "abilities": dict(fighter.abilities),
        "skills": {skill: fighter.level(pack, skill) for skill in (*inherited, *fighter.skills)},
        "equipped": [fighter.weapon, *([fighter.armour] if fighter.armour else [])],
        "carried": list(fighter.carried),
    }
