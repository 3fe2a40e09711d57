"""The ways into the game's panels."""

from zorome.core.offers import Link
from zorome.core.text import Text
from zorome.games.fantasy.model.fighters import Fighter

ASK = Link(
    Text("Ask for a check", "判定を求める"), "ask", hint=Text("When it could go either way", "成否が分かれる場面で")
)
BESTIARY = Link(
    Text("Add foes", "敵を出す"), "bestiary", hint=Text("From the bestiary, or your own", "敵リストから、または即興で")
)
READY = Link(Text("A ready adventurer", "サンプルから選ぶ"), "ready", hint=Text("Play at once", "すぐに遊べます"))
REST = Link(
    Text("Rest and time", "休息と時間"), "rest", hint=Text("The inn, the camp, the clock", "宿屋・野営・時間経過")
)
AWARD = Link(Text("Rewards", "報酬"), "award", hint=Text("Experience, gold and things", "経験点・金貨・アイテム"))
POOL = Link(Text("Party purse and pack", "パーティーの財布と荷物"), "pool")
OPTIONS = Link(Text("Table options", "選択ルール"), "options")
BUILDER = Link(Text("Make your own", "自分でつくる"), "builder", hint=Text("Four short steps", "4ステップで完成"))
ADVENTURER = Link(Text("Add an adventurer", "冒険者を追加"), "builder")


def shop(fighter: Fighter) -> Link:
    return Link(Text("Shop", "買い物"), "shop", fighter.id)


def level(fighter: Fighter) -> Link:
    return Link(Text("Go up to level {n}", "レベル{n}に上がる").format(n=fighter.level + 1), "level", fighter.id)
