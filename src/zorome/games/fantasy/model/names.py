"""The game's vocabulary."""

from typing import Literal, get_args

from zorome.core.lines import Tone
from zorome.core.text import SPACE, Text
from zorome.games.fantasy import rules

Ability = Literal["STR", "DEX", "PER", "LIF", "MEP", "INT"]
Specialty = Literal[
    "swordsmanship",
    "archery",
    "martial_arts",
    "stealth",
    "athletics",
    "devices",
    "negotiation",
    "lore",
    "attack_magic",
    "healing_magic",
]
School = Literal["attack_magic", "healing_magic"]
Row = Literal["front", "middle", "back"]
Wound = Literal["none", "light", "serious", "fatal", "dead"]
Magic = Literal["fresh", "drained", "depleted"]
Boosted = Literal[Ability, "evasion", "magic_defence", "armour", "power"]  # F50
Tactic = Literal["sensible", "reckless"]
Exit = Literal["fled", "surrendered", "panicked"]

# The ids that files use, in the order of the rules' integers.
ABILITY_IDS: tuple[Ability, ...] = get_args(Ability)
SPECIALTY_IDS: tuple[Specialty, ...] = get_args(Specialty)
SCHOOL_IDS: tuple[School, ...] = get_args(School)
ROW_IDS: tuple[Row, ...] = get_args(Row)
WOUND_IDS: tuple[Wound, ...] = get_args(Wound)
MAGIC_IDS: tuple[Magic, ...] = get_args(Magic)

ABILITIES: dict[str, Text] = {
    "STR": Text("Strength", "筋力"),
    "DEX": Text("Dexterity", "器用度"),
    "PER": Text("Perception", "知覚力"),
    "LIF": Text("Life", "生命力"),
    "MEP": Text("Mental power", "精神力"),
    "INT": Text("Intelligence", "知力"),
}
# Under a number in a sum, English players write the three letters and Japanese players the word.
SHORT_ABILITIES = {key: Text(key, name.ja) for key, name in ABILITIES.items()}
ABILITY_USES: dict[str, Text] = {
    "STR": Text("Swing an axe, climb, force a door", "斧をふるう、登る、こじ開ける"),
    "DEX": Text("Dodge, act first, shoot a bow", "よける、先に動く、弓を射る"),
    "PER": Text("Notice a sound or a trap", "物音や罠に気づく"),
    "LIF": Text("Shrug off wounds and poison", "深い傷や毒に耐える"),
    "MEP": Text("Cast spells, and resist them", "魔法を使う、魔法に耐える"),
    "INT": Text("Remember, reason, solve a riddle", "思い出す、考える、謎を解く"),
}

SPECIALTIES: dict[str, Text] = {
    "swordsmanship": Text("Swordsmanship", "剣術"),
    "archery": Text("Archery", "弓術"),
    "martial_arts": Text("Martial arts", "格闘術"),
    "stealth": Text("Stealth", "隠密/偵察"),
    "athletics": Text("Athletics", "運動/回避"),
    "devices": Text("Devices", "機器操作/罠解除"),
    "negotiation": Text("Negotiation", "交渉"),
    "lore": Text("Lore", "博学"),
    "attack_magic": Text("Attack magic", "攻撃魔法"),
    "healing_magic": Text("Healing magic", "回復魔法"),
}
SPECIALTY_USES: dict[str, Text] = {
    "swordsmanship": Text("Hit more often and harder with swords, axes and spears", "剣・斧・槍の命中と威力が上がる"),
    "archery": Text("Hit more often and harder with bows and slings", "弓やスリングの命中と威力が上がる"),
    "martial_arts": Text("Hit more often and harder with fists and feet", "素手や蹴りの命中と威力が上がる"),
    "stealth": Text("Hide, creep and scout ahead", "隠れる、忍び歩く、遠くを見張る"),
    "athletics": Text("Climb and leap, and be harder to hit", "登る、跳ぶ。回避力も上がる"),
    "devices": Text("Pick locks, disarm traps, work machines", "鍵を開ける、罠を外す、仕掛けを動かす"),
    "negotiation": Text("Persuade, bargain and bluff", "説得する、値切る、言いくるめる"),
    "lore": Text("Know history, monsters and old tongues", "歴史や魔物、古い言葉に詳しい"),
    "attack_magic": Text("Learn a spell that goes through armour", "鎧を無視する攻撃呪文をひとつ覚える"),
    "healing_magic": Text("Learn a spell that heals or protects the living", "仲間を助ける呪文をひとつ覚える"),
}
# The abilities that each specialty of F5 and F6 usually goes with. Only a suggestion: the GM may name any.
USUAL_ABILITIES: dict[Specialty, tuple[Ability, ...]] = {
    "stealth": ("DEX", "PER"),
    "athletics": ("STR", "DEX"),
    "devices": ("DEX", "INT"),
    "negotiation": ("MEP", "INT"),
    "lore": ("INT",),
}
SCHOOLS: dict[str, Text] = {school: SPECIALTIES[school] for school in SCHOOL_IDS}

ROWS: dict[str, Text] = {"front": Text("Front", "前衛"), "middle": Text("Middle", "中衛"), "back": Text("Back", "後衛")}
ROW_NAMES = tuple(ROWS.values())
ROW_PHRASES = (Text("the front row", "前衛"), Text("the middle row", "中衛"), Text("the back row", "後衛"))
ROW_USES = (
    Text("Hand weapons; takes the blows", "剣で戦う。狙われやすい"),
    Text("Bows and spells, behind the front", "前衛の後ろから弓や魔法"),
    Text("Furthest away; your attacks are harder", "最も遠い。攻撃は当てにくい"),
)

WOUNDS: dict[str, Text] = {
    "none": Text("Unhurt", "無傷"),
    "light": Text("Light", "軽傷"),
    "serious": Text("Serious", "重傷"),
    "fatal": Text("Fatal", "致命傷"),
    "dead": Text("Dead", "死亡"),
}
WOUND_NAMES = tuple(WOUNDS.values())
WOUND_PHRASES = (
    Text("unhurt", "無傷"),
    Text("lightly wounded", "軽傷"),
    Text("seriously wounded", "重傷"),
    Text("fatally wounded", "致命傷"),
    Text("dead", "死亡"),
)
WOUND_TONES: tuple[Tone, ...] = ("scratch", "light", "serious", "fatal", "dead")
# What a hit did, as against the state that it leaves someone in.
BLOW_NAMES = (Text("No wound", "かすり"), *WOUND_NAMES[rules.LIGHT : rules.DEAD], Text("Slain", "即死"))

MAGICS: dict[str, Text] = {
    "fresh": Text("Fresh", "万全"),
    "drained": Text("Drained", "消耗"),
    "depleted": Text("Depleted", "枯渇"),
}
MAGIC_NAMES = tuple(MAGICS.values())
TACTICS: dict[str, Text] = {"sensible": Text("Sensible", "堅実"), "reckless": Text("Reckless", "猪突")}
EXITS: dict[str, Text] = {
    "fled": Text("Fled", "逃走"),
    "surrendered": Text("Surrendered", "降伏"),
    "panicked": Text("Panicked", "パニック"),
}
TRAITS: dict[str, Text] = {
    "undead": Text("Undead", "不死者"),
    "poisonous": Text("Poisonous", "毒あり"),
    "civilian": Text("Civilian", "一般人"),
    "fights_on": Text("Fights on", "致命傷でも戦う"),
}

EVASION = Text("Evasion", "回避力")
MAGIC_DEFENCE = Text("Magic defence", "魔法防御")
ARMOUR = Text("Armour", "防御点")
POWER = Text("Power", "威力")
BOOSTED = ABILITIES | {"evasion": EVASION, "magic_defence": MAGIC_DEFENCE, "armour": ARMOUR, "power": POWER}
TN = Text("Target", "目標値")
LEVEL = Text("Level", "レベル")
EXPERIENCE = Text("Experience", "経験点")
POISONED = Text("Poisoned", "毒")
SUCCESS = Text("Success", "成功")
FAILURE = Text("Failure", "失敗")
CRITICAL = Text("Critical", "クリティカル")
MISS = Text("Miss", "はずれ")
NOTHING = Text("None", "なし")

_COINS = (Text("{n} gold", "金貨{n}枚"), Text("{n} silver", "銀貨{n}枚"), Text("{n} copper", "銅貨{n}枚"))


def money(copper: int) -> Text:
    """F10: a sum in the fewest coins."""
    parts = [coin.format(n=n) for coin, n in zip(_COINS, rules.coins(copper), strict=True) if n]
    return SPACE.join(parts or [_COINS[0].format(n=0)])


def in_copper(gold: float) -> int:
    return round(gold * rules.COPPER_IN_GOLD)


def counted(name: Text, count: int) -> Text:
    return name if count == 1 else Text("{name} ×{n}", "{name}×{n}").format(name=name, n=count)
