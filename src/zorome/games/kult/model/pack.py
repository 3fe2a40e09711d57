"""What a Kult pack holds."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from zorome.core.files import DISTINCT_KEYS, Number, OneOf, Ref
from zorome.core.model import ProseText
from zorome.core.packs import Entry, Label, Origin, Pack, Strength, look_up
from zorome.core.text import BLANK, Text
from zorome.games.kult.model import bands
from zorome.games.kult.model.names import ABILITIES, CUES, KINDS, SAVES, Ability, Cue, Kind, Save, Side
from zorome.games.kult.model.tables import Tables, default_sections, read_tables

# The entries that the rules themselves name.
UNARMED = "unarmed"
DODGE = "dodge"
FIRST_AID = "first_aid"
NET_OF_CONTACTS = "net_of_contacts"

ORDINARY = 10  # an ability that a foe's entry leaves out
MOST_LEVEL = 99
MOST_GEAR = 40
MOST_ACTIONS = 6

Level = Annotated[Number, Field(ge=0, le=MOST_LEVEL)]
Score = Annotated[Number, Field(ge=1, le=MOST_LEVEL)]
AbilityId = Annotated[Ability, OneOf(ABILITIES)]
SkillId = Annotated[str, Field(max_length=80), Ref("skills")]
SecretId = Annotated[str, Field(max_length=80), Ref("secrets")]
AdvantageId = Annotated[str, Field(max_length=80), Ref("advantages")]
DisadvantageId = Annotated[str, Field(max_length=80), Ref("disadvantages")]
ArchetypeId = Annotated[str, Field(max_length=80), Ref("archetypes")]
WieldedId = Annotated[str, Field(max_length=80), Ref("weapons", "armour")]
GearId = Annotated[str, Field(max_length=80), Ref("weapons", "armour", "items")]

Abilities = Annotated[dict[AbilityId, Score], DISTINCT_KEYS, Label("Abilities", "能力値")]
Skills = Annotated[dict[SkillId, Level], Field(max_length=300), DISTINCT_KEYS, Label("Skills", "技能")]
Secrets = Annotated[dict[SecretId, ProseText], Field(max_length=20), DISTINCT_KEYS, Label("Dark secrets", "暗い過去")]
Advantages = Annotated[dict[AdvantageId, Level], Field(max_length=60), DISTINCT_KEYS, Label("Advantages", "美点")]
Disadvantages = Annotated[
    dict[DisadvantageId, Level], Field(max_length=60), DISTINCT_KEYS, Label("Disadvantages", "欠点")
]
Equipped = Annotated[list[WieldedId], Field(max_length=8), Label("Weapon and armour", "装備する武器・防具")]
Carried = Annotated[list[GearId], Field(max_length=MOST_GEAR), Label("Also carried", "その他の所持品")]
AdvantageList = Annotated[list[AdvantageId], Field(max_length=200), Label("Advantages", "選べる美点")]
DisadvantageList = Annotated[list[DisadvantageId], Field(max_length=200), Label("Disadvantages", "選べる欠点")]


class Archetype(Entry):
    secrets: Annotated[list[SecretId], Field(min_length=1, max_length=200), Label("Dark secrets", "選べる暗い過去")]
    advantages: AdvantageList = []
    disadvantages: DisadvantageList = []
    abilities: Annotated[list[AbilityId], Field(max_length=8), Label("Best abilities", "得意な能力値")] = []
    skills: Annotated[list[SkillId], Field(max_length=40), Label("Typical skills", "おすすめの技能")] = []
    equipped: Equipped = []
    carried: Carried = []


class Secret(Entry):
    example: Annotated[ProseText, Label("An example of the particulars", "詳細の例")] = BLANK
    advantages: AdvantageList = []
    disadvantages: DisadvantageList = []


class Trait(Entry):
    """An advantage or a disadvantage."""

    points: Annotated[
        list[Score], Field(min_length=1, max_length=5), Label("Points, for each level", "ポイント（段階ごと）")
    ]
    cue: Annotated[Cue, OneOf(CUES), Label("When it shows (K34)", "表に出るきっかけ（K34）")] = "none"
    asks: Annotated[ProseText, Label("The question for its particulars", "詳細をたずねる問い")] = BLANK


class Disadvantage(Trait):
    from_shock: Annotated[bool, Label("A shock can leave it (K33)", "ショックで残ることがある（K33）")] = False


class Acquaintance(Entry):
    """K36: someone who can be found as a contact."""


class Skill(Entry):
    ability: Annotated[AbilityId, Label("Related ability", "関連能力値")]
    basic: Annotated[bool, Label("Basic skill", "基本技能")] = False


class Weapon(Entry):
    skill: Annotated[SkillId, Label("Skill", "技能")]
    damage: Annotated[Level, Label("Damage", "ダメージ")]
    save: Annotated[Save, OneOf(SAVES), Label("Armour save", "対応するセーブ")] = "melee"
    thrown_or_fired: Annotated[
        bool, Label("Used from a distance (a shot always is)", "離れて使う（射撃は常に該当）")
    ] = False
    actions: Annotated[Number, Field(ge=1, le=MOST_ACTIONS), Label("Actions", "必要な行動数")] = 1
    natural: Annotated[bool, Label("Part of a creature", "生来のもの")] = False

    @property
    def melee(self) -> bool:
        return self.save != "ranged" and not self.thrown_or_fired

    def in_editor(self) -> dict[str, Any]:
        return super().in_editor() | {"thrown_or_fired": not self.melee}


class Armour(Entry):
    ranged: Annotated[Level, Label("Save against shots", "対射撃セーブ")] = 0
    melee: Annotated[Level, Label("Save against blows", "対近接セーブ")] = 0
    heat: Annotated[Level, Label("Save against heat", "対熱・炎セーブ")] = 0
    radiation: Annotated[Level, Label("Save against radiation", "対放射線セーブ")] = 0
    natural: Annotated[bool, Label("Part of a creature", "生来のもの")] = False

    def against(self, save: str) -> int:
        return {"ranged": self.ranged, "melee": self.melee, "heat": self.heat, "radiation": self.radiation}[save]


class Item(Entry):
    pass


class Foe(Entry):
    kind: Annotated[Kind, OneOf(KINDS), Label("Kind", "種別")] = "person"
    abilities: Abilities = {}
    skills: Skills = {}
    equipped: Equipped = []
    carried: Carried = []
    terror: Annotated[Level, Label("Penalty to the terror check on seeing it", "目撃時の恐怖判定ペナルティ")] = 0
    strength: Strength = 0


class ReadyCharacter(Entry):
    archetype: Annotated[ArchetypeId, Label("Archetype", "職業")]
    secrets: Secrets = {}
    advantages: Advantages = {}
    disadvantages: Disadvantages = {}
    abilities: Abilities
    skills: Skills = {}
    equipped: Equipped = []
    carried: Carried = []


class KultPack(Pack):
    foes: Annotated[dict[str, Foe], Label("Opponents", "敵")]
    weapons: Annotated[dict[str, Weapon], Label("Weapons", "武器")]
    armour: Annotated[dict[str, Armour], Label("Armour", "防具")]
    items: Annotated[dict[str, Item], Label("Belongings", "所持品")]
    archetypes: Annotated[dict[str, Archetype], Label("Archetypes", "職業")]
    secrets: Annotated[dict[str, Secret], Label("Dark secrets", "暗い過去")]
    advantages: Annotated[dict[str, Trait], Label("Advantages", "美点")]
    disadvantages: Annotated[dict[str, Disadvantage], Label("Disadvantages", "欠点")]
    skills: Annotated[dict[str, Skill], Label("Skills", "技能")]
    ready: Annotated[dict[str, ReadyCharacter], Label("Ready characters", "サンプルキャラクター")]
    contacts: Annotated[dict[str, Acquaintance], Label("Contacts", "情報源")] = Field({}, validate_default=True)
    numbers: Annotated[dict[str, bands.Single], Label("Numbers in the rules", "ルールの数値")]
    grades: Annotated[dict[str, bands.Grades], Label("Tables: grades and hints", "表：成功の度合いと目安")]
    scales: Annotated[dict[str, bands.Scale], Label("Tables: actions and damage", "表：行動回数とダメージ修正")]
    wounds: Annotated[dict[str, bands.WoundTable], Label("Table: wounds", "表：傷の段階")]
    carries: Annotated[dict[str, bands.CarryTable], Label("Table: carries", "表：傷の繰り上げ")]

    # A table keeps the pack that it began with. What the game has gained since is filled in as it is read.

    @field_validator("numbers")
    @classmethod
    def _with_later_numbers(cls, numbers: dict[str, bands.Single]) -> dict[str, bands.Single]:
        later = default_sections()["numbers"].items()
        return numbers | {key: bands.Single.model_validate(data) for key, data in later if key not in numbers}

    @field_validator("contacts")
    @classmethod
    def _with_contacts(cls, contacts: dict[str, Acquaintance]) -> dict[str, Acquaintance]:
        bundled = default_sections("contacts")["contacts"].items()
        return {key: Acquaintance.model_validate(data) for key, data in bundled if key not in contacts} | contacts

    @field_validator("advantages", "disadvantages")
    @classmethod
    def _with_cues(cls, traits: dict[str, Trait], info: ValidationInfo) -> dict[str, Trait]:
        bundled = default_sections("traits")[str(info.field_name)]
        return {
            key: trait
            if "cue" in trait.model_fields_set or key not in bundled
            else trait.model_validate(bundled[key] | trait.model_dump(exclude_unset=True))
            for key, trait in traits.items()
        }

    @model_validator(mode="after")
    def _tables_make_sense(self) -> Self:
        bands.check_numbers(self.numbers)
        bands.check_keys(self.grades, ("success", "balance"))
        bands.check_keys(self.scales, ("actions", "damage_modifier"))
        bands.check_keys(self.wounds, ("by_damage",))
        bands.check_keys(self.carries, ("by_constitution",))
        for grades in self.grades.values():
            grades.must_hold(0)
        self.scales["damage_modifier"].must_hold(0)
        actions = self.scales["actions"]
        actions.must_hold(1)
        for row in actions.rows:
            bands.check_range(actions, row.value, 2, 20)
        return self

    @cached_property
    def tables(self) -> Tables:
        return read_tables(self.model_dump(include={"numbers", "grades", "scales", "wounds", "carries"}))

    def origin_of(self, number: str) -> Origin:
        return self.numbers[number].origin

    def gear(self, key: str) -> Weapon | Armour | Item:
        return self.weapons.get(key) or self.armour.get(key) or look_up(self.items, key)

    def name_of(self, ability_or_skill: str) -> Text:
        return ABILITIES.get(ability_or_skill) or look_up(self.skills, ability_or_skill).name

    def traits(self, side: Side) -> Mapping[str, Trait]:
        return self.advantages if side == "advantages" else self.disadvantages

    def ability_of(self, ability_or_skill: str) -> str:
        return ability_or_skill if ability_or_skill in ABILITIES else look_up(self.skills, ability_or_skill).ability

    def free_level(self, skill: str) -> int:
        """K14."""
        return self.tables.basic_level if look_up(self.skills, skill).basic else 0
