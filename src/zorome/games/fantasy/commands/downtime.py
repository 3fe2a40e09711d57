"""Between fights: time, sleep and rewards."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from zorome.core import clock
from zorome.core.commands import Command
from zorome.core.model import Id
from zorome.core.packs import look_up
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import COMMA, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands import wounds
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.holders import Holder
from zorome.games.fantasy.model.pack import MOST_EXPERIENCE, Experience, Gold
from zorome.games.fantasy.model.state import Owed, State
from zorome.kit.actors import listed
from zorome.kit.commands import Ids, announce, confide, if_fighting, party_or, sharers_or, tell_the_time


def _if_time_cannot_pass(state: State, hours: int) -> Iterator[Objection]:
    yield from if_fighting(state, "F27")
    if doomed := [one for one in state.able() if rules.dies_waiting(one.wound, one.hours_dying + hours)]:
        warning = Text(
            "{who} would die of a fatal wound in that time. Use a potion or a healing spell first.",
            "このまま時間が過ぎると、致命傷の{who}は死亡します。先に傷薬か回復魔法で治療してください。",
        )
        yield Objection("would_die", warning.format(who=listed(doomed)), "F38", "F42")


def _worsen_untended(play: Play[State], hours: int) -> None:
    for adventurer in play.state.able():
        if rules.dies_waiting(adventurer.wound, adventurer.hours_dying + hours):
            wounds.set_wound(play.state, adventurer, rules.DEAD)
            announce(
                play,
                adventurer,
                Text("{who}’s wound has gone untended too long.", "{who}の治療は間に合いませんでした。"),
                "F38",
            )
        elif adventurer.wound == rules.FATAL:
            adventurer.hours_dying += hours


class PassTime(Command[State]):
    type: Literal["pass_time"] = "pass_time"
    hours: Annotated[int, Field(ge=1, le=9999)] = 1

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        return _if_time_cannot_pass(state, self.hours)

    def run(self, play: Play[State]) -> None:
        play.state.hours += self.hours
        tell_the_time(play, clock.passing(self.hours), "F42")
        _worsen_untended(play, self.hours)


class Sleep(Command[State]):
    """F34, F41: one night, for those named or with nobody named for the whole party."""

    type: Literal["sleep"] = "sleep"
    place: Literal["inn", "camp"]
    who: Ids = Field(default_factory=list)

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        party_or(state, self.who)
        return _if_time_cannot_pass(state, rules.SLEEP_HOURS)

    def run(self, play: Play[State]) -> None:
        state, sleepers = play.state, party_or(play.state, self.who)
        headline = Text("A night at the inn for {who}.", "{who}は宿屋で一晩休みました。")
        if self.place == "camp":
            headline = Text("A night in camp for {who}.", "{who}は野営して一晩休みました。")
        play.note(headline, "F41", gm_only=any(one.hidden for one in sleepers), who=listed(sleepers))
        morning = clock.next_morning(state.time)
        state.hours += rules.SLEEP_HOURS
        state.set_clock(max(state.time, morning))
        _worsen_untended(play, rules.SLEEP_HOURS)
        for sleeper in (one for one in sleepers if one.wound != rules.DEAD):
            if sleeper.magic:
                sleeper.magic = rules.FRESH
                confide(play, sleeper, Text("{who}’s magic is restored.", "{who}の魔力が回復しました。"), "F34")
            if not rules.sleep_can_heal(sleeper.wound, sleeper.poisoned):
                if sleeper.wound:
                    kept = Text("Poison keeps {who} from healing.", "毒のせいで、{who}の傷は治りません。")
                    announce(play, sleeper, kept, "F43")
            elif self.place == "inn":
                wounds.heal_overnight(play, sleeper)
            else:
                state.owed.append(Owed(who=sleeper.id, against="camp"))


class Award(Command[State]):
    """Each of those named, or of the whole party, gets all of it, but for gold and things that are `pooled`."""

    type: Literal["award"] = "award"
    who: Ids = Field(default_factory=list)
    experience: Experience = 0
    gold: Gold = 0
    items: list[Id] = Field(default_factory=list, max_length=100)
    for_foes: bool = False  # it pays out what the fights have earned
    pooled: bool = False  # the gold and the things go, once, into the party's purse and pack

    def objections(self, state: State, viewer: Viewer) -> tuple[Objection, ...]:
        had = max((state.experience_paid.get(one.id, 0) for one in sharers_or(state, self.who)), default=0)
        if self.for_foes and self.experience > state.experience_due - had:
            raise Refused(Text("That experience is not owed now.", "その経験点は、渡し済みか、まだ得ていません。"))
        if not self.prizes(state):
            raise Refused(
                Text(
                    "Enter some experience or gold, or choose an item.",
                    "経験点、金貨、アイテムのどれかを指定してください。",
                )
            )
        return ()

    def prizes(self, state: State) -> list[Text]:
        prizes = [Text("{n} experience", "経験点{n}点").format(n=self.experience)] if self.experience else []
        if copper := names.in_copper(self.gold):
            prizes.append(names.money(copper))
        items = Counter(filter(None, self.items))
        return prizes + [names.counted(look_up(state.pack.goods, key).name, count) for key, count in items.items()]

    def run(self, play: Play[State]) -> None:
        if not self.pooled:
            self._to_each(play)
            return
        if self.experience:
            Award(who=self.who, experience=self.experience)._to_each(play)
        if prizes := Award(gold=self.gold, items=self.items).prizes(play.state):
            self._fill(play.state.pool)
            headline = Text("For the party: {prizes}.", "パーティーは{prizes}を手に入れました。")
            play.note(headline, "F10", prizes=COMMA.join(prizes))
            play.alert(*(one.id for one in play.state.able()))
            play.remember("treasure")

    def _fill(self, holder: Holder) -> None:
        holder.earn(names.in_copper(self.gold))
        for key in filter(None, self.items):
            # One full backpack must not hold up everyone's reward, or an adventure.
            holder.carry(key, min(holder.room_for(key), 1))

    def _to_each(self, play: Play[State]) -> None:
        state, winners = play.state, sharers_or(play.state, self.who)
        for winner in winners:
            winner.experience = min(winner.experience + self.experience, MOST_EXPERIENCE)
            self._fill(winner)
        if self.experience:
            state.pay_experience(winners, self.experience)
        headline = Text("{who} receives: {prizes}.", "{who}は{prizes}を得ました。")
        if len(winners) > 1:
            headline = Text("For each of {who}: {prizes}.", "{who}は、それぞれ{prizes}を得ました。")
        secret = any(winner.is_foe for winner in winners)
        why = [*["F11"] * bool(self.experience), *["F10"] * bool(self.gold)]
        play.note(headline, *why, gm_only=secret, who=listed(winners), prizes=COMMA.join(self.prizes(state)))
        play.alert(*(winner.id for winner in winners))
        if self.gold or any(self.items):
            play.remember("treasure")
