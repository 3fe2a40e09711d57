"""The game's vocabulary."""

from typing import TYPE_CHECKING, Literal

from zorome.core.lines import Tone
from zorome.core.text import Text, signed

if TYPE_CHECKING:  # `zorome roll KC12` loads this module, and should not wait for pydantic
    from zorome.core.state import FightResult

Ability = Literal["AGL", "STR", "CON", "COM", "EGO", "CHA", "PER", "EDU"]
Grade = Literal["scratch", "light", "serious", "fatal"]
Save = Literal["ranged", "melee", "heat", "radiation"]
Defence = Literal["take", "dodge", "parry", "free_parry"]
Condition = Literal["fainted", "steadied", "dead", "shaken"]
Side = Literal["advantages", "disadvantages"]
Cue = Literal["none", "night", "terror", "fight", "wound", "people", "search", "study", "mishap"]
Tactic = Literal["sensible", "reckless"]
Kind = Literal["person", "animal", "thing"]

ABILITIES: dict[str, Text] = {
    "AGL": Text("Agility", "素早さ"),
    "STR": Text("Strength", "筋力"),
    "CON": Text("Constitution", "耐久力"),
    "COM": Text("Comeliness", "容姿"),
    "EGO": Text("Ego", "知性/意志力"),
    "CHA": Text("Charisma", "カリスマ"),
    "PER": Text("Perception", "知覚力"),
    "EDU": Text("Education", "教養"),
}
ABILITY_USES: dict[str, Text] = {
    "AGL": Text("Act first and often, shoot, dodge", "先に動く、多く動く、撃つ、かわす"),
    "STR": Text("Hit, lift, force a door", "殴る、持ち上げる、こじ開ける"),
    "CON": Text("Bear wounds, stay conscious", "傷に耐える、意識を保つ"),
    "COM": Text("Make a first impression", "見た目で印象を残す"),
    "EGO": Text("Reason, and withstand terror", "考え抜く、恐怖に耐える"),
    "CHA": Text("Persuade, charm, deceive", "説得する、魅了する、欺く"),
    "PER": Text("Notice, search, follow", "気づく、探す、尾行する"),
    "EDU": Text("Know what the books say", "学んだ知識を引き出す"),
}
GRADES: dict[str, Text] = {
    "scratch": Text("Scratch", "かすり傷"),
    "light": Text("Light wound", "軽傷"),
    "serious": Text("Serious wound", "重傷"),
    "fatal": Text("Fatal wound", "致命傷"),
}
# The next five follow the numbers that `rules` gives to wounds.
WOUND_NAMES = (Text("No wound", "無傷"), *GRADES.values())
WOUND_PLURALS = (
    Text("No wounds", "無傷"),
    Text("Scratches", "かすり傷"),
    Text("Light wounds", "軽傷"),
    Text("Serious wounds", "重傷"),
    Text("Fatal wounds", "致命傷"),
)
WOUND_SHORT = (
    WOUND_NAMES[0],
    GRADES["scratch"],
    Text("Light", "軽傷"),
    Text("Serious", "重傷"),
    Text("Fatal", "致命傷"),
)
WOUND_PHRASES = (
    Text("no wound", "無傷"),
    Text("a scratch", "かすり傷"),
    Text("a light wound", "軽傷"),
    Text("a serious wound", "重傷"),
    Text("a fatal wound", "致命傷"),
)
WOUND_TONES: tuple[Tone, ...] = ("plain", "scratch", "light", "serious", "fatal")
SAVES: dict[str, Text] = {
    "ranged": Text("Ranged", "射撃"),
    "melee": Text("Melee", "近接"),
    "heat": Text("Heat", "熱・炎"),
    "radiation": Text("Radiation", "放射線"),
}
DEFENCES: dict[str, Text] = {
    "dodge": Text("Dodge", "回避"),
    "parry": Text("Parry", "受け"),
    "free_parry": Text("Free parry", "とっさの受け"),
    "take": Text("Take it", "防御しない"),
}
CONDITIONS: dict[str, Text] = {
    "fainted": Text("Unconscious", "気絶"),
    "steadied": Text("Steadied", "容体安定"),
    "dead": Text("Dead", "死亡"),
    "shaken": Text("Shaken", "動揺"),
}
SIDES: tuple[Side, ...] = ("advantages", "disadvantages")
CUES: dict[str, Text] = {
    "none": Text("At no set moment", "特になし"),
    "night": Text("At a night’s rest", "夜、眠るとき"),
    "terror": Text("At a terror check", "恐怖判定のとき"),
    "fight": Text("When a fight begins", "戦闘が始まるとき"),
    "wound": Text("When wounded", "傷を負ったとき"),
    "people": Text("When dealing with people", "人と関わるとき"),
    "search": Text("When looking around", "あたりを探るとき"),
    "study": Text("When drawing on learning", "知識を使うとき"),
    "mishap": Text("When a check fails badly", "ひどい失敗をしたとき"),
}
# K34: the cue that a check gives, by its ability or its skill's.
CUE_OF_ABILITY: dict[str, Cue] = {"CHA": "people", "COM": "people", "PER": "search", "EDU": "study"}
TACTICS: dict[str, Text] = {"sensible": Text("Sensible", "堅実"), "reckless": Text("Reckless", "猪突")}
KINDS: dict[str, Text] = {
    "person": Text("People", "人間"),
    "animal": Text("Animals", "動物"),
    "thing": Text("Things that are neither", "人でも獣でもないもの"),
}
RESULTS: dict["FightResult", Text] = {
    "victory": Text("The characters prevail", "一行の勝利"),
    "flight": Text("The characters get away", "一行は逃げ延びた"),
    "defeat": Text("The characters are beaten", "一行の敗北"),
}
PHASE_NAMES = ("I", "II", "III")

ADVANTAGES = Text("Advantages", "美点")
DISADVANTAGES = Text("Disadvantages", "欠点")
DARK_SECRETS = Text("Dark secrets", "暗い過去")
MENTAL_BALANCE = Text("Mental balance", "メンタルバランス")
EXPERIENCE = Text("Experience", "経験点")
CONTACTS = Text("Contacts", "情報源")
TERROR = Text("Terror check", "恐怖判定")
FAILURE = Text("Failure", "失敗")
BAD_FAILURE = Text("Bad failure", "ひどい失敗")
DYING = Text("Dying", "瀕死")
FLED = Text("Fled", "逃走")


def actions(count: int) -> Text:
    return Text("{n} action" if count == 1 else "{n} actions", "{n}行動").format(n=count)


def balance_words(balance: int) -> str:
    return signed(balance) if balance else "0"


def minus(number: int) -> str:
    """A number with a true minus sign, and no plus."""
    return str(number).replace("-", "−")
