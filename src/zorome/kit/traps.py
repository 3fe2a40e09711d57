"""A trap, a fall or a fire: damage that a check may avoid."""

from typing import Annotated, Any, Literal

from zorome.core.amounts import Amount, OrDice
from zorome.core.files import FileModel, OneOf
from zorome.core.model import NameText
from zorome.core.packs import Label
from zorome.core.text import Text

MOST_DAMAGE = 99
A_TRAP = Text("Trap", "罠")
HITS = {
    "attempter": Text("Whoever tried, or else everyone", "挑戦した人（いなければ全員）"),
    "everyone": Text("Everyone", "全員"),
    "one": Text("One, by the dice", "ダイスで1人"),
}
TO_AVOID = Label("A check avoids it", "回避の判定")


class Trap(FileModel):
    """Each game adds what armour does, and has its own `check`."""

    name: Annotated[NameText, Label("Name", "名前")] = A_TRAP
    damage: Annotated[Amount, OrDice(0, MOST_DAMAGE), Label("Damage", "ダメージ")]
    hits: Annotated[Literal["attempter", "everyone", "one"], OneOf(HITS), Label("Whom it hits", "対象")] = "attempter"
    check: Any = None
