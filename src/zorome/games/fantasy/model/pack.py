"""Equipment, spells and the bestiary, as data."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from zorome.core import packs
from zorome.core.files import DISTINCT_KEYS, Decimal, FileModel, Number, OneOf, Ref
from zorome.core.model import Id
from zorome.core.packs import Entry, Label, look_up
from zorome.core.problems import at
from zorome.core.refusal import Problems, Refused
from zorome.core.text import COMMA, Text
from zorome.games.fantasy.model import names

UNARMED = "unarmed"
USUAL_SCORE = 7  # of an ability that a foe or an encounter's fighter leaves out
HIGHEST = 99  # ability or level
MOST_GOLD = 1_000_000
MOST_EXPERIENCE = 1_000_000
MOST_OF_AN_ITEM = 999
MOST_KINDS_OF_ITEM = 200
MOST_EQUIPPED = 20

Ability = Annotated[names.Ability, OneOf(names.ABILITIES)]
Specialty = Annotated[names.Specialty, OneOf(names.SPECIALTIES)]
Row = Annotated[names.Row, OneOf(names.ROWS)]
Score = Annotated[Number, Field(ge=1, le=HIGHEST)]
Rating = Annotated[Number, Field(ge=0, le=99)]
Bonus = Annotated[Number, Field(ge=-20, le=99)]
Gold = Annotated[Decimal, Field(ge=0, le=MOST_GOLD)]
Experience = Annotated[Number, Field(ge=0, le=MOST_EXPERIENCE)]
Scores = Annotated[dict[Ability, Score], DISTINCT_KEYS]
Bonuses = Annotated[dict[Annotated[names.Boosted, OneOf(names.BOOSTED)], Bonus], DISTINCT_KEYS]
Specialties = Annotated[list[Specialty], Field(max_length=20)]
Spells = Annotated[list[Annotated[Id, Ref("spells")]], Field(max_length=100)]
Carried = Annotated[Id, Ref("weapons", "armour", "shields", "items")]
Belongings = Annotated[
    dict[Carried, Annotated[Number, Field(ge=0, le=MOST_OF_AN_ITEM)]],
    Field(max_length=MOST_KINDS_OF_ITEM),
    DISTINCT_KEYS,
]

EFFECTS = {
    "none": Text("No effect in the rules", "ルール上の効果なし"),
    "damage": Text("Deals damage", "ダメージを与える"),
    "heal": Text("Heals one step", "負傷を1段階回復"),
    "cure_poison": Text("Ends poison", "毒を消す"),
}
KINDS = {
    "animal": Text("Animals", "動物"),
    "person": Text("People", "人間"),
    "monster": Text("Monsters", "魔物"),
    "undead": Text("Undead", "不死者"),
    "boss": Text("Bosses", "ボス"),
}


def _effects(*keys: str) -> OneOf:
    return OneOf({key: EFFECTS[key] for key in keys})


class Goods(Entry):
    price: Annotated[Gold, Label("Price in gold (0: not sold)", "価格（金貨。0は非売品）")] = 0
    bonuses: Annotated[
        Bonuses,
        Label("Bonuses while equipped (an ability’s is to its checks)", "装備中のボーナス（能力値は判定に加算）"),
    ] = Field(default_factory=dict, exclude_if=lambda bonuses: not bonuses)

    @property
    def copper(self) -> int:
        return names.in_copper(self.price)


class Weapon(Goods):
    abilities: Annotated[
        list[Ability], Field(min_length=1, max_length=6), Label("Ability (the best of these)", "能力値（最も高いもの）")
    ] = ["STR"]
    power: Annotated[Bonus, Label("Power", "威力")] = 0
    specialty: Annotated[Specialty, Label("Specialty", "特技")] = "swordsmanship"
    missile: Annotated[bool, Label("Missile", "飛び道具")] = False
    two_hands: Annotated[bool, Label("Takes two hands", "両手用")] = False
    slow: Annotated[bool, Label("Once in two turns", "2ターンに1回")] = False
    natural: Annotated[bool, Label("Part of the body", "体の一部")] = False


class Armour(Goods):
    armour: Annotated[Rating, Label("Armour", "防御点")] = 1
    evasion: Annotated[Bonus, Label("Evasion", "回避力への修正")] = 0
    magic: Annotated[bool, Label("Stops spells too", "魔法の鎧")] = False


class Shield(Goods):
    evasion: Annotated[Bonus, Label("Evasion", "回避力への修正")] = 1
    attack_penalty: Annotated[Rating, Label("Taken off attacks", "攻撃の達成値から引く値")] = 0


class Item(Goods):
    effect: Annotated[
        Literal["none", "heal", "cure_poison"], _effects("none", "heal", "cure_poison"), Label("Effect", "効果")
    ] = "none"


class Spell(Entry):
    school: Annotated[names.School, OneOf(names.SCHOOLS), Label("School", "系統")] = "attack_magic"
    effect: Annotated[
        Literal["damage", "heal", "cure_poison"], _effects("damage", "heal", "cure_poison"), Label("Effect", "効果")
    ] = "damage"
    drain: Annotated[Number, Field(ge=2, le=13), Label("Drain number", "消耗値")] = 10
    power: Annotated[Bonus, Label("Power", "威力")] = 0
    targets: Annotated[Number, Field(ge=1, le=10), Label("Targets", "対象の数")] = 1
    whole_row: Annotated[bool, Label("Everyone in one row", "1つのポジション全員")] = False
    undead_only: Annotated[bool, Label("Only the undead", "不死者のみ")] = False


class Build(FileModel):
    """What a sheet, a bestiary entry and an encounter's fighter all say."""

    level: Annotated[Score, Label("Level", "レベル")] = 1
    abilities: Annotated[Scores, Label("Abilities", "能力値")] = Field(default_factory=dict)
    specialties: Annotated[Specialties, Label("Specialties", "特技")] = Field(default_factory=list)
    enhanced: Annotated[Specialties, Label("Enhanced specialties", "強化した特技")] = Field(default_factory=list)
    spells: Annotated[Spells, Label("Spells", "呪文")] = Field(default_factory=list)
    equipped: Annotated[list[Carried], Field(max_length=MOST_EQUIPPED), Label("Equipped", "装備")] = Field(
        default_factory=list
    )


class Nature(FileModel):
    """What sets a foe apart from an adventurer."""

    natural_armour: Annotated[Rating, Label("Natural armour", "生来の防御点")] = 0
    poisonous: Annotated[bool, Label("Poisonous", "毒を持つ")] = False
    undead: Annotated[bool, Label("Undead", "不死者")] = False
    civilian: Annotated[bool, Label("Civilian", "一般人")] = False
    fights_on: Annotated[bool, Label("Fights on at a fatal wound", "致命傷でも戦い続ける")] = False
    award: Annotated[Experience, Label("Experience for defeating it", "倒したときの経験点")] = 0


class Foe(Nature, Build, Entry):
    kind: Annotated[Literal["animal", "person", "monster", "undead", "boss"], OneOf(KINDS), Label("Kind", "分類")] = (
        "monster"
    )
    row: Annotated[Row, Label("Row", "ポジション")] = "front"
    items: Annotated[Belongings, Label("Carried", "持ち物")] = Field(default_factory=dict)
    strength: packs.Strength = 0


class Pack(packs.Pack):
    foes: Annotated[dict[str, Foe], Label("Foes", "敵")]
    weapons: Annotated[dict[str, Weapon], Label("Weapons", "武器")]
    armour: Annotated[dict[str, Armour], Label("Armour", "鎧")]
    shields: Annotated[dict[str, Shield], Label("Shields", "盾")]
    items: Annotated[dict[str, Item], Label("Items", "道具")]
    spells: Annotated[dict[str, Spell], Label("Spells", "呪文")]

    @cached_property
    def goods(self) -> dict[str, Goods]:
        """Whatever can be carried."""
        return {**self.weapons, **self.armour, **self.shields, **self.items}

    def spells_of(self, school: str) -> list[str]:
        return [key for key, spell in packs.on_offer(self.spells).items() if spell.school == school]

    def slot(self, key: str) -> str:
        """Where a thing is worn or held, one to a slot. "" for what cannot be equipped."""
        if key in self.items:
            return f"items/{key}" if self.items[key].bonuses else ""  # F50: one of each can be worn
        return next((slot for slot in ("weapons", "armour", "shields") if key in getattr(self, slot)), "")

    def clash(self, first: str, second: str) -> bool:
        """F32: whether two things cannot be equipped together."""
        if first == second or self.slot(first) == self.slot(second) != "":
            return True
        pair = (first, second)
        return any(key in self.shields for key in pair) and any(
            key in self.weapons and self.weapons[key].two_hands for key in pair
        )

    def clashes(self, equipped: list[str]) -> Iterator[Text]:
        for place, first in enumerate(equipped):
            for second in equipped[place + 1 :]:
                if first == second and first in self.items:
                    twice = Text("Only one can be worn: {name}.", "{name}は、ひとつしか身につけられません。")
                    yield twice.format(name=self.items[first].name)
                elif self.clash(first, second):
                    both = COMMA.join([self.goods[first].name, self.goods[second].name])
                    yield Text(
                        "These cannot be equipped together: {both}. There is room for one weapon, one armour and "
                        "one shield, and a bow or two-handed weapon leaves no hand for a shield.",
                        "同時には装備できません：{both}。武器・鎧・盾はひとつずつで、弓や両手用の武器と盾は併用できません。",
                    ).format(both=both)

    def require(self, build: Build, items: dict[str, int]) -> None:
        """Refuse ids that this pack does not have."""
        for key in build.spells:
            look_up(self.spells, key)
        for key in items:
            look_up(self.goods, key)
        for key in build.equipped:
            name = look_up(self.goods, key).name
            if not self.slot(key):
                raise Refused(Text("{name} cannot be equipped.", "{name}は装備できません。").format(name=name))

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        ids = Counter([*self.weapons, *self.armour, *self.shields, *self.items])
        shared = Text("Two kinds of equipment share this id.", "種類の違う装備に、同じ ID が使われています。")
        problems = [at(key, shared) for key, count in ids.items() if count > 1]
        for key, foe in self.foes.items():
            try:
                self.require(foe, foe.items)
                problems += [at(f"foes.{key}", clash) for clash in self.clashes(foe.equipped)]
            except Refused as unknown:
                problems.append(at(f"foes.{key}", unknown.reason))
        if problems:
            raise Problems(problems)
        return self
