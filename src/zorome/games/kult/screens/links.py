"""The ways into the game's panels."""

from zorome.core.offers import Link
from zorome.core.text import Text
from zorome.games.kult.model import names
from zorome.games.kult.model.fighters import Fighter

ASK = Link(
    Text("Ask for a check", "判定を求める"), "ask", hint=Text("when it could go either way", "成否が分かれる場面で")
)
TERROR = Link(names.TERROR, "terror", hint=Text("when they see what should not be", "ありえないものを見たときに"))
OPPONENTS = Link(
    Text("Opponents", "敵を出す"), "opponents", hint=Text("from the list, or your own", "リストから、または即興で")
)
TIME = Link(Text("Let time pass", "時間を進める"), "time", hint=Text("wounds heal with it", "傷が癒えます"))
EXPERIENCE = Link(Text("Give experience", "経験点を渡す"), "experience")
CHARACTER = Link(Text("Add a character", "キャラクターを追加"), "builder")
REMOVED = Link(Text("Bring back a character", "退場したキャラクターを戻す"), "removed")
OPTIONS = Link(Text("Table options", "選択ルール"), "options")
TABLES = Link(Text("Numbers and tables", "数値と表"), "numbers")
READY = Link(Text("Take a ready character", "サンプルから選ぶ"), "builder", hint=Text("play at once", "すぐに遊べます"))
BUILDER = Link(
    Text("Make your own", "自分でつくる"), "builder", "archetype", Text("six short steps", "6ステップで完成")
)


def check(fighter: Fighter) -> Link:
    hint = Text("any skill or ability", "すべての技能・能力値")
    return Link(Text("Another check…", "ほかの判定…"), "check", fighter.id, hint)


def grow(character: Fighter) -> Link:
    hint = Text("{n} to spend", "残り{n}点").format(n=character.experience)
    return Link(Text("Spend experience", "経験点を使う"), "grow", character.id, hint)


def deed(fighter: Fighter) -> Link:
    hint = Text("in your own words", "自由に宣言する")
    return Link(Text("Something else…", "その他の行動…"), "deed", fighter.id, hint)
