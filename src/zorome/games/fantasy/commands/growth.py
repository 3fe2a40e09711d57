"""F11 to F13: a new level."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from zorome.core.model import Id
from zorome.core.packs import look_up
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import COMMA, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.base import ByFighter, if_dead
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import HIGHEST, Pack, Score
from zorome.games.fantasy.model.state import State
from zorome.kit.commands import confide, if_fighting


def unlearned(pack: Pack, known: list[str], school: str) -> list[str]:
    return [key for key in pack.spells_of(school) if key not in known]


class LevelUp(ByFighter):
    """One level. At a tenth level the specialty comes first, so a new school counts for `spells` too."""

    type: Literal["level_up"] = "level_up"
    level: Score  # the one to reach, so that a second tap cannot take the next as well
    specialty: names.Specialty | None = None  # F13: a new one, or one already held, which is enhanced
    first_spell: Id = ""  # of a new magic specialty
    ability: names.Ability | None = None  # F12
    spells: list[Id] = Field(default_factory=list, max_length=len(names.SCHOOL_IDS))  # F12, in place of the ability

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        if self.level != fighter.level + 1:
            raise Refused(Text("The next level is {n}.", "次のレベルは{n}です。").format(n=fighter.level + 1), "F11")
        for key in filter(None, [self.first_spell, *self.spells]):
            look_up(state.pack.spells, key)
        yield from if_dead(fighter)
        yield from if_fighting(state, "F27")
        if (short := rules.level_cost(self.level) - fighter.experience) > 0:
            reason = Text("{n} more experience is needed.", "経験点があと{n}点必要です。")
            yield Objection(f"too_little_experience/{fighter.id}", reason.format(n=short), "F11")
        if not self._trains_rightly(state.pack, fighter):
            reason = Text(
                "Only a fifth level brings a new or enhanced specialty, and new magic comes with one spell.",
                "特技の習得・強化は、5の倍数のレベルでひとつだけです。新しい魔法の特技には、呪文をひとつ選びます。",
            )
            yield Objection(f"training_not_due/{fighter.id}", reason, "F13")
        if not self._grows_rightly(state.pack, fighter):
            reason = Text(
                "Only an even level brings +1 to one ability, or else a new spell for each magic specialty.",
                "偶数レベルでだけ、能力値をひとつ上げるか、魔法の特技ごとに呪文をひとつ覚えます。",
            )
            yield Objection(f"growth_not_due/{fighter.id}", reason, "F12")

    def _trains_rightly(self, pack: Pack, fighter: Fighter) -> bool:
        if self.specialty is None:
            nothing_left = len(fighter.enhanced) == len(names.SPECIALTY_IDS)
            return not self.first_spell and (nothing_left or not rules.trains_at(self.level))
        new_school = self.specialty in names.SCHOOL_IDS and self.specialty not in fighter.specialties
        spells = unlearned(pack, fighter.spells, self.specialty) if new_school else []
        fresh = self.specialty not in fighter.enhanced
        return rules.trains_at(self.level) and fresh and self.first_spell in (spells or [""])

    def learnable(self, pack: Pack, fighter: Fighter) -> list[list[str]]:
        """For each magic specialty that has any left, the spells that F12 could bring."""
        schools = [school for school in names.SCHOOL_IDS if school in (*fighter.specialties, self.specialty)]
        choices = (unlearned(pack, [*fighter.spells, self.first_spell], school) for school in schools)
        return [spells for spells in choices if spells]

    def _grows_rightly(self, pack: Pack, fighter: Fighter) -> bool:
        if not rules.grows_at(self.level) or self.ability:
            return not self.spells and rules.grows_at(self.level) == bool(self.ability)
        choices = self.learnable(pack, fighter)
        one_each = all(len(set(spells) & set(self.spells)) == 1 for spells in choices)
        return one_each and 0 < len(self.spells) == len(choices)

    def grow(self, pack: Pack, fighter: Fighter) -> list[Text]:
        """Change the fighter, and say how. The preview does this to a copy."""
        fighter.level = self.level
        fighter.experience = max(fighter.experience - rules.level_cost(self.level), 0)
        gains = []
        if self.specialty:
            held = self.specialty in fighter.specialties
            gain = Text("{name} enhanced", "{name}を強化") if held else Text("{name} learned", "{name}を習得")
            gains.append(gain.format(name=names.SPECIALTIES[self.specialty]))
            if self.specialty not in fighter.enhanced:
                (fighter.enhanced if held else fighter.specialties).append(self.specialty)
        if self.ability:
            fighter.abilities[self.ability] = min(fighter.abilities[self.ability] + 1, HIGHEST)
            gains.append(Text("{name} +1", "{name}+1").format(name=names.ABILITIES[self.ability]))
        for key in [self.first_spell, *self.spells]:
            if key and key not in fighter.spells:
                fighter.spells.append(key)
                gains.append(Text("{name} learned", "{name}を習得").format(name=pack.spells[key].name))
        return gains

    def do(self, play: Play[State], fighter: Fighter) -> None:
        gains = self.grow(play.state.pack, fighter)
        headline = Text("{who} reaches level {n}!", "{who}はレベル{n}になりました！")
        if gains:
            headline = Text("{who} reaches level {n}! {gains}.", "{who}はレベル{n}になりました！ {gains}。")
        confide(play, fighter, headline, "F11", "F12", "F13", n=self.level, gains=COMMA.join(gains))


def sensible_level(pack: Pack, fighter: Fighter) -> LevelUp:
    """The next level as a companion takes it: better at what it is best at."""
    plan = LevelUp(who=fighter.id, level=fighter.level + 1)
    if rules.grows_at(plan.level):
        plan.ability = max(fighter.abilities, key=fighter.abilities.__getitem__)
    if rules.trains_at(plan.level):
        open_to = (one for one in (*fighter.specialties, *names.SPECIALTY_IDS) if one not in fighter.enhanced)
        plan.specialty = next(open_to, None)
    if plan.specialty and plan.specialty not in fighter.specialties:
        plan.first_spell = next(iter(unlearned(pack, fighter.spells, plan.specialty)), "")
    return plan
