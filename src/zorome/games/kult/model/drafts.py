"""The builder's draft, and sensible ways to fill it in."""

import random
from typing import Annotated, get_args

from pydantic import Field

from zorome.core.model import NAME_LIMIT, Id, Model, ProseText, one_line
from zorome.core.packs import on_offer
from zorome.core.text import BLANK, Text
from zorome.games.kult import rules
from zorome.games.kult.model import sheets
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.names import ABILITIES, SIDES, Ability, Side
from zorome.games.kult.model.pack import DODGE, FIRST_AID, MOST_LEVEL, ORDINARY, KultPack, Level, Score

Ids = Annotated[list[Id], Field(max_length=60)]

_ENGLISH = "Agnes Anton Carla Dmitri Edith Felix Hana Ingrid Jonas Kaoru Lena Marek Noor Oskar Rosa Simon Vera Yuri"
_JAPANESE = (
    "アグネス アントン カーラ ドミトリー イーディス フェリクス ハナ イングリッド ヨナス "
    "カオル レナ マレク ヌール オスカー ローザ サイモン ヴェラ ユーリ"
)
_NAMES = [Text(en, ja) for en, ja in zip(_ENGLISH.split(), _JAPANESE.split(), strict=True)]
# What any story is likely to ask for, after the archetype's own skills.
_USEFUL = (DODGE, "search", FIRST_AID, "sneak", "man_of_the_world", "information_retrieval", "diplomacy", "hide")
_HEAD_STARTS = (5, 4, 3)  # for the archetype's best abilities


class Draft(Model):
    name: ProseText = BLANK
    archetype: Id = ""
    secrets: Annotated[list[Id], Field(max_length=20)] = []
    particulars: dict[Id, ProseText] = {}  # kept while their secret is unticked
    advantages: Ids = []
    disadvantages: Ids = []
    trait_particulars: Annotated[dict[Id, ProseText], Field(max_length=300)] = {}
    levels: dict[Side, dict[Id, Level]] = {}  # the points chosen, for traits that have several
    abilities: dict[Ability, Score] = {}
    skills: Annotated[dict[Id, Level], Field(max_length=300)] = {}

    def points(self, pack: KultPack, side: Side, key: str) -> int:
        worth: list[int] = getattr(pack, side)[key].points
        chosen = self.levels.get(side, {}).get(key, 0)
        return chosen if chosen in worth else worth[0]

    def sheet(self, pack: KultPack, waived: bool) -> sheets.Sheet:
        """Whatever the lists no longer offer is left out, so that no fault hides where it cannot be unticked."""
        archetype = pack.archetypes.get(self.archetype)
        offered = pack.secrets if waived else archetype.secrets if archetype else ()
        name = Text(*(one_line(words)[:NAME_LIMIT] for words in (self.name.en, self.name.ja)))
        sheet = sheets.Sheet.model_construct(
            name=name,
            archetype=self.archetype if archetype else "",
            secrets={key: self.particulars.get(key, BLANK) for key in self.secrets if key in offered},
            abilities={key: self.abilities.get(key, ORDINARY) for key in get_args(Ability)},
            skills={key: n for key, n in self.skills.items() if key in pack.skills and n > pack.free_level(key)},
            equipped=archetype.equipped if archetype else [],
            carried=archetype.carried if archetype else [],
        )
        character = sheets.character_of(pack, sheet)
        for side in SIDES:
            allowed = getattr(pack, side) if waived else sheets.listed_traits(pack, character, side)
            setattr(sheet, side, {key: self.points(pack, side, key) for key in getattr(self, side) if key in allowed})
        taken = (*sheet.advantages, *sheet.disadvantages)
        sheet.particulars = {key: words for key, words in self.trait_particulars.items() if words and key in taken}
        return sheet

    def character(self, pack: KultPack, waived: bool = True) -> Fighter:
        return sheets.character_of(pack, self.sheet(pack, waived))


def _abilities(pack: KultPack, best: list[Ability], chance: random.Random) -> dict[str, int]:
    tables = pack.tables
    scores = dict.fromkeys(ABILITIES, tables.ability_least)
    leads: dict[str, int] = dict(zip(best, _HEAD_STARTS, strict=False))
    aims = {key: leads.get(key, 0) + chance.uniform(-2, 2) for key in ABILITIES}

    def affordable(key: str) -> bool:
        return (
            scores[key] < MOST_LEVEL
            and sheets.ability_points_left(pack, {**scores, key: scores[key] + 1}.values()) >= 0
        )

    while choices := [key for key in scores if affordable(key)]:
        scores[min(choices, key=lambda key: (scores[key] >= tables.dear_above, scores[key] - aims[key]))] += 1
    return scores


def _skills(pack: KultPack, character: Fighter, chance: random.Random) -> dict[str, int]:
    """Keep what was chosen, as far as it is legal, and spend the rest on other skills."""
    character.skills = {key: min(n, sheets.ceiling(pack, character, key)) for key, n in character.skills.items()}
    typical = pack.archetypes[character.archetype].skills if character.archetype else []
    others = sorted(on_offer(pack.skills), key=lambda key: chance.uniform(0, 8) - sheets.ceiling(pack, character, key))
    wanted = [key for key in dict.fromkeys((*typical, *_USEFUL, *others)) if key in pack.skills]
    left = sheets.skill_points_left(pack, character)
    for key in [key for key in wanted if key not in character.skills] if left > 0 else reversed(wanted):
        level, free = character.level(pack, key), pack.free_level(key)
        now = max(free, min(level + left, sheets.ceiling(pack, character, key), MOST_LEVEL))
        left -= rules.skill_cost(now, free) - rules.skill_cost(level, free)
        character.skills[key] = now
    return {key: level for key, level in character.skills.items() if level > pack.free_level(key)}


def suggest(pack: KultPack, draft: Draft, part: str, chance: random.Random) -> Draft:
    """Fill in one of the builder's steps, or with "" make a whole new character."""
    draft = draft.model_copy(deep=True) if part else Draft()
    if part in ("", "archetype") or draft.archetype not in pack.archetypes:
        draft.archetype = chance.choice(list(on_offer(pack.archetypes)))
        draft.name = draft.name or chance.choice(_NAMES)
    archetype = pack.archetypes[draft.archetype]
    if part in ("", "secrets"):
        secret = chance.choice(archetype.secrets)
        draft.secrets = [secret]
        draft.particulars[secret] = draft.particulars.get(secret) or pack.secrets[secret].example
    if part in ("", "traits"):
        for side, count in zip(SIDES, (1, 2), strict=True):
            listed = sheets.listed_traits(pack, draft.character(pack, waived=False), side)
            setattr(draft, side, chance.sample(listed, min(count, len(listed))))
    if part in ("", "abilities"):
        draft = draft.model_copy(update={"abilities": _abilities(pack, archetype.abilities, chance)})
    if part in ("", "skills"):
        # Traits that the lists may not allow earn no points here, and cost theirs in any case.
        budgets = (draft.character(pack, waived) for waived in (False, True))
        draft.skills = _skills(pack, min(budgets, key=lambda one: sheets.skill_budget(pack, one)), chance)
    return draft
