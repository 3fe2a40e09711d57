"""Amending a roll: play goes back to it, and is made again from there."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Sender
from zorome.core.events import Noted
from zorome.core.model import Id, Remark
from zorome.core.refusal import Objection, Refused
from zorome.core.rulings import ModifierValue
from zorome.core.state import Modifier
from zorome.core.text import NEWLINE, Text
from zorome.storage.entries import Entry
from zorome.storage.journal import ABANDONED
from zorome.storage.record import Draw
from zorome.table.catalogue import read_command
from zorome.table.commands.dice import entered
from zorome.table.commands.history import go_back
from zorome.table.playing import Step
from zorome.table.position import Position
from zorome.table.remaking import Held, as_before, can_be_made_again, listed, make_again, new_objections, replay, report
from zorome.table.rewinding import since
from zorome.table.step_names import name_step
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction

MOST_AMENDED = 40
_WOULD_DROP = Text(
    "These later steps ({n}) would no longer fit, and would be taken back:",
    "この訂正をすると、以下の操作（{n}件）は成り立たなくなり、取り消されます。",
)
_NO_SUCH_DICE = Text("That roll had no such dice.", "そのロールに、該当するダイスはありません。")


class Amend(TableCommand):
    """Make a roll again with other faces, another target or a forgotten modifier, and let the consequences follow.

    Later steps are made again with their own dice. Dropping those that no longer fit takes an overrule.
    """

    type: Literal["amend"] = "amend"
    sender: ClassVar[Sender] = "gm"
    entry: Id
    faces: Annotated[dict[int, list[int]], Field(max_length=100)] = Field(default_factory=dict)  # by the draw's index
    instead: dict[str, Any] | None = None  # another command
    modifier: ModifierValue = 0
    reason: Remark = ""
    draw: int | None = None  # the index of the dice that the modifier is for; without it, the actor's first

    def run(self, tx: Transaction) -> None:
        entries = since(tx.journal, self.entry, MOST_AMENDED)
        amended, *later = reversed(entries)
        if not can_be_made_again(tx.position, amended):
            raise Refused(Text("That is not a roll.", "それはロールではありません。"))
        marker, replaced, held = tx.next_id(), [entry.id for entry in entries], tx.position.state.parts[Held]
        names = {"step": name_step(tx.position, tx.viewer, amended).words}
        amending = Noted(headline=Text("Amended: {step}", "ロールを訂正：{step}"), names=names)
        go_back(tx, "play", entries, amending, order=tx.order, replaces=replaced)
        tx.change.standings |= dict.fromkeys(replaced, ABANDONED)
        step = self._amended(tx.position, amended)
        objections = new_objections(tx.position, step)
        step.waived = [*step.waived, *(objection.id for objection in objections)]
        modified = self._add_modifier(tx.position, step)
        make_again(tx, amended, step)
        taken = [draw.need.key for draw in tx.change.entries[-1].body.draws if draw.modifier]
        if modified and modified.need.key not in taken:
            raise Refused(Text("That roll takes no modifier.", "そのロールには修正を加えられません。"))
        dropped = replay(tx, later, held)
        for entry in tx.change.entries[1:]:
            entry.body.part_of = marker
        # One overrule answers both, so both are said at once.
        if (objections or dropped) and not tx.order.overrule:
            losses = [_WOULD_DROP.format(n=len(dropped)), listed(tx, tx.viewer, dropped)] if dropped else []
            reasons = [*(objection.reason for objection in objections[:1]), *losses]
            raise Objection(
                "would_not_fit", NEWLINE.join(reasons), *(rule for objection in objections for rule in objection.rules)
            )
        report(tx, dropped)

    def _amended(self, position: Position, entry: Entry) -> Step:
        step = as_before(position, entry)
        step.order.command = self.instead or step.order.command
        for index, faces in self.faces.items():
            if not 0 <= index < len(step.known):
                raise Refused(_NO_SUCH_DICE)
            if tuple(faces) != (old := step.known[index]).faces:
                step.known[index] = entered(old.need, faces).model_copy(update={"modifier": old.modifier})
        return step

    def _add_modifier(self, position: Position, step: Step) -> Draw | None:
        """Returns the dice that it went on."""
        if not self.modifier:
            return None
        actor = read_command(position.game, step.order).acts_for()
        usual = next((index for index, draw in enumerate(step.known) if draw.need.by == actor), 0)
        if not 0 <= (index := usual if self.draw is None else self.draw) < len(step.known):
            raise Refused(_NO_SUCH_DICE)
        added, old = Modifier(value=self.modifier, reason=self.reason), step.known[index]
        step.known[index] = old.model_copy(update={"modifier": old.modifier.plus(added) if old.modifier else added})
        return step.known[index]


COMMANDS = (Amend,)
