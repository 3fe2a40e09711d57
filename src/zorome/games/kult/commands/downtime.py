"""Between fights: time passes, and wounds heal."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from zorome.core import clock
from zorome.core.commands import Command
from zorome.core.play import Play
from zorome.core.refusal import Objection
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.kult import rules
from zorome.games.kult.commands.shock import calm
from zorome.games.kult.commands.traits import remind
from zorome.games.kult.commands.wounds import kill
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.names import WOUND_PLURALS
from zorome.games.kult.model.state import State
from zorome.kit.commands import announce, tell_the_time


def days_to_heal(state: State) -> tuple[int, int, int, int]:
    """K31, for each grade of wound."""
    tables = state.pack.tables
    return tables.scratch_days, tables.light_days, tables.serious_days, tables.care_days


class PassTime(Command[State]):
    """K28, K31: an hour, or so many days. `care` says whether those with a fatal wound have medical care."""

    type: Literal["pass_time"] = "pass_time"
    days: Annotated[int, Field(ge=0, le=999)] = 0
    care: bool = True

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if state.fight:
            yield Objection("fighting", Text("Nobody can rest during a fight.", "戦闘中は休めません。"), "K31")

    def run(self, play: Play[State]) -> None:
        state, hours = play.state, self.days * clock.DAY or 1
        morning = clock.next_morning(state.time)
        state.hours += hours
        if self.days == 1:
            state.set_clock(morning)
        tell_the_time(
            play, Text("A night passes.", "一夜が明けました。") if self.days == 1 else clock.passing(hours), "K31"
        )
        for fighter in play.state.characters:
            if fighter.dying:
                kill(play, fighter)
            elif not fighter.dead:
                fighter.fainted, fighter.aid_failed = False, []
                self._heal(play, fighter)
                if self.days:
                    calm(play, fighter)
                    remind(play, fighter, "night")

    def _heal(self, play: Play[State], fighter: Fighter) -> None:
        """Each wound in its own time."""
        tables, left = play.state.pack.tables, []
        for grade, needed in enumerate(days_to_heal(play.state), 1):
            passed = self.days * (grade < rules.FATAL or self.care)
            rested = [days + passed for days in fighter.days_rested(grade)]
            left.append([days for days in rested if not (passed and rules.has_healed(days, needed))])
            if len(left[-1]) == len(rested):
                continue
            if grade < rules.FATAL:
                healed = Text("{who} heals: {what}", "{who}の{what}が治りました。")
                if left[-1]:
                    healed = Text("{who} heals in part: {what}", "{who}の{what}のうち、古い傷が治りました。")
                announce(play, fighter, healed, "K31", what=WOUND_PLURALS[grade])
                continue
            fighter.steadied &= bool(left[-1])
            # The days left over count towards the serious wound that it has become. Healing never carries.
            if rules.has_healed(spare := rested[0] - needed, tables.serious_days):
                announce(play, fighter, Text("{who} has recovered in full.", "{who}はすっかり回復しました。"), "K31")
            else:
                left[-2].append(spare)
                eased = Text("{who}’s fatal wound is now a serious one.", "{who}の致命傷は重傷まで回復しました。")
                announce(play, fighter, eased, "K31")
        fighter.wounds = rules.Wounds(*map(len, left))
        fighter.rested = [sorted(filter(None, days), reverse=True) for days in left]
