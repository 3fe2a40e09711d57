"""A trap, a fall or a fire: damage that a check may avoid."""

from typing import Annotated, Any, Literal

from zorome.core.amounts import Amount, OrDice, rolled
from zorome.core.files import FileModel, OneOf
from zorome.core.model import NameText
from zorome.core.packs import Label
from zorome.core.play import Play
from zorome.core.text import Text
from zorome.kit.actors import Actor, listed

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

    def damage_to(self, play: Play[Any], victim: Actor) -> int:
        what = Text("Damage to {who}", "{who}へのダメージ").format(who=victim.label)
        damage: int = rolled(play, self.damage, "trap", what, victim.id)
        return max(damage, 0)

    def victims(self, play: Play[Any], able: list[Actor], attempters: list[Actor]) -> list[Actor]:
        if self.hits == "one" and able[1:]:
            whom = Text("Whom it hits, of {who}", "対象の決定（{who}）").format(who=listed(able))
            return [able[rolled(play, f"1D{len(able)}", "victim", whom) - 1]]
        return (attempters if self.hits == "attempter" else []) or able
