"""The sheet file, and the rules of creation that a sheet can break."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from zorome.core.faces import Face
from zorome.core.files import OneOf, fold, parse
from zorome.core.model import NameText
from zorome.core.packs import look_up
from zorome.core.refusal import Problems
from zorome.core.text import BLANK, COMMA, Text
from zorome.games.kult import rules
from zorome.games.kult.model.campaign_keys import CampaignKeys, as_created, campaign_data, written
from zorome.games.kult.model.encounters import Description, counts_of, days_rested_by, embody, equipped_by, layers
from zorome.games.kult.model.fighters import BELONGINGS, Fighter, Past, secret_page
from zorome.games.kult.model.names import ABILITIES, CONDITIONS
from zorome.games.kult.model.pack import ArchetypeId, KultPack, ReadyCharacter, Trait
from zorome.kit.pages import NOTES, Pages

TITLE = Text("Kult, second edition", "Kult 第2版")
Part = Literal["archetype", "secrets", "traits", "abilities", "skills", "gear"]
BEST_SKILLS = 5


class Sheet(CampaignKeys, Description):
    game: Annotated[Literal["kult"], OneOf({"kult": TITLE})] = "kult"
    name: NameText
    archetype: ArchetypeId
    face: Face | None = None

    def pages(self) -> Pages:
        return {**super().pages(), **self.trait_pages()}


class Fault(NamedTuple):
    part: Part
    rule: str
    words: Text


def ready_sheet(ready: ReadyCharacter) -> Sheet:
    return Sheet(**{key: value for key, value in ready if key in Sheet.model_fields})


def character_of(pack: KultPack, sheet: Sheet, character_id: str = "") -> Fighter:
    return sheet.add_to(pack, embody(pack, sheet, character_id, sheet.name, sheet.archetype))


def past_of(character: Fighter) -> Past:
    return character.past or Past()


def ability_points_left(pack: KultPack, abilities: Iterable[int]) -> int:
    tables = pack.tables
    return tables.ability_points - sum(
        rules.ability_cost(value, tables.dear_above, tables.dear_cost) for value in abilities
    )


def skill_budget(pack: KultPack, character: Fighter) -> int:
    past = past_of(as_created(pack, character))
    return rules.skill_points(pack.tables.skill_points, sum(past.advantages.values()), sum(past.disadvantages.values()))


def skill_points_left(pack: KultPack, character: Fighter) -> int:
    bought = as_created(pack, character).skills
    spent = sum(rules.skill_cost(level, pack.free_level(skill)) for skill, level in bought.items())
    return skill_budget(pack, character) - spent


def ceiling(pack: KultPack, character: Fighter, skill: str) -> int:
    ability = character.abilities[pack.skills[skill].ability]
    return rules.skill_ceiling(ability, pack.free_level(skill), pack.tables.ceiling_allowance)


def best_skills(character: Fighter, count: int | None = None) -> list[str]:
    return sorted(character.skills, key=lambda skill: (-character.skills[skill], skill))[:count]


def listed_traits(pack: KultPack, character: Fighter, section: Literal["advantages", "disadvantages"]) -> list[str]:
    """K7: the traits that the archetype and the secrets offer."""
    archetypes = [pack.archetypes[character.archetype]] if character.archetype else []
    sources = [*archetypes, *(pack.secrets[key] for key in past_of(character).secrets)]
    return list(dict.fromkeys(key for source in sources for key in getattr(source, section)))


def _secret_faults(pack: KultPack, character: Fighter) -> Iterator[Fault]:
    secrets = past_of(character).secrets
    if not character.archetype:
        yield Fault("archetype", "K6", Text("Choose an archetype.", "職業を選んでください。"))
    if not secrets:
        yield Fault("secrets", "K6", Text("Choose at least one dark secret.", "暗い過去を1つ以上選んでください。"))
    if character.archetype and not character.waive_lists:
        archetype = pack.archetypes[character.archetype]
        off_list = Text(
            "{secret} is not among the dark secrets of the {archetype}. The GM can waive the lists.",
            "「{secret}」は{archetype}の暗い過去のリストにありません。GMはリストの制限を外せます。",
        )
        for key in secrets:
            if key not in archetype.secrets:
                yield Fault("secrets", "K6", off_list.format(secret=pack.secrets[key].name, archetype=archetype.name))


def _trait_faults(
    taken: Mapping[str, int], section: Mapping[str, Trait], allowed: list[str], waived: bool
) -> Iterator[Fault]:
    off_list = Text(
        "{trait} is not listed by the archetype or by a dark secret. The GM can waive the lists.",
        "「{trait}」は職業や暗い過去のリストにありません。GMはリストの制限を外せます。",
    )
    mispriced = Text("{trait} is worth {worth} points, not {n}.", "「{trait}」は{worth}点です（{n}点ではありません）。")
    for key, points in taken.items():
        trait = look_up(section, key)
        if key not in allowed and not waived:
            yield Fault("traits", "K7", off_list.format(trait=trait.name))
        if points not in trait.points:
            worth = Text(" or ", "・").join(str(level) for level in trait.points)
            yield Fault("traits", "K8", mispriced.format(trait=trait.name, worth=worth, n=points))


def _ability_faults(pack: KultPack, character: Fighter) -> Iterator[Fault]:
    total, least = pack.tables.ability_points, pack.tables.ability_least
    for ability, value in character.abilities.items():
        if value < least:
            low = Text("{ability} must be at least {n}.", "{ability}は{n}以上必要です。")
            yield Fault("abilities", "K11", low.format(ability=ABILITIES[ability], n=least))
    if left := ability_points_left(pack, character.abilities.values()):
        under = Text(
            "The abilities cost {spent} points of {total}: spend {n} more.",
            "能力値ポイントが{n}点余っています（{spent}/{total}）。すべて使い切ってください。",
        )
        over = Text(
            "The abilities cost {spent} points of {total}: {n} too many.",
            "能力値ポイントを{n}点使いすぎています（{spent}/{total}）。",
        )
        yield Fault(
            "abilities", "K11", (under if left > 0 else over).format(spent=total - left, total=total, n=abs(left))
        )


def _skill_faults(pack: KultPack, character: Fighter) -> Iterator[Fault]:
    high = Text(
        "{skill} is {level}, over its ceiling of {most}, which {ability} sets.",
        "〈{skill}〉{level}が、{ability}で決まる上限{most}を超えています。",
    )
    low = Text("{skill} is a basic skill, and starts at {n}.", "〈{skill}〉は基本技能なので、最低でも{n}です。")
    for key, level in character.skills.items():
        skill = pack.skills[key]
        if level > (most := ceiling(pack, character, key)):
            yield Fault(
                "skills", "K12", high.format(skill=skill.name, level=level, most=most, ability=ABILITIES[skill.ability])
            )
        elif level < pack.free_level(key):
            yield Fault("skills", "K14", low.format(skill=skill.name, n=pack.free_level(key)))
    if (left := skill_points_left(pack, character)) < 0:
        over = Text(
            "The skills cost {spent} points of {total}: {n} too many.",
            "技能ポイントを{n}点使いすぎています（{spent}/{total}）。",
        )
        total = skill_budget(pack, character)
        yield Fault("skills", "K14", over.format(spent=total - left, total=total, n=-left))


def faults(pack: KultPack, character: Fighter) -> Iterator[Fault]:
    """K6 to K14: every rule of creation that the character breaks, leaving aside what it has gained in play."""
    first = as_created(pack, character)
    past, waived = past_of(first), character.waive_lists
    yield from _secret_faults(pack, character)
    yield from _trait_faults(past.advantages, pack.advantages, listed_traits(pack, character, "advantages"), waived)
    yield from _trait_faults(
        past.disadvantages, pack.disadvantages, listed_traits(pack, character, "disadvantages"), waived
    )
    yield from _ability_faults(pack, first)
    yield from _skill_faults(pack, character)
    for key in (character.weapon, character.armour, *character.carried):
        if key and getattr(pack.gear(key), "natural", False):
            inborn = Text(
                "{gear} is part of a creature, and cannot be carried.", "「{gear}」は生来のもので、所持できません。"
            )
            yield Fault("gear", "K19", inborn.format(gear=pack.gear(key).name))


def sheet_faults(pack: KultPack, sheet: Sheet, waived: bool) -> list[Fault]:
    character = character_of(pack, sheet)
    character.waive_lists = waived
    found = list(faults(pack, character))
    if missing := [key for key in ABILITIES if key not in sheet.abilities]:
        # With an ability missing, its points and ceilings would only be guesses.
        absent = Text("These abilities are missing: {keys}.", "次の能力値がありません：{keys}").format(
            keys=COMMA.join(missing)
        )
        found = [Fault("abilities", "K10", absent), *(fault for fault in found if fault.rule not in ("K11", "K12"))]
    return [*found, *(Fault("gear", "K27", words) for words in layers(pack, sheet.equipped))]


def _readable_part(pack: KultPack, data: Mapping[str, Any]) -> dict[str, Any]:
    """The data without whatever cannot be read, entry by entry, so that the rules can still judge the rest."""

    def reads(key: str, value: object) -> bool:
        try:
            parse(Sheet, {"name": "-", "archetype": next(iter(pack.archetypes)), fold(key): value}, pack.lists)
        except Problems:
            return False
        return True

    kept: dict[str, Any] = {"name": "-"}
    for key, value in list(data.items())[:40]:
        if reads(key, value):
            kept[fold(key)] = value
        elif isinstance(value, dict) and len(value) <= 100 and fold(key) in Sheet.model_fields:
            kept[fold(key)] = {inner: each for inner, each in value.items() if reads(key, {inner: each})}
    return kept


def _faults_beside(pack: KultPack, data: Mapping[str, Any]) -> list[Text]:
    """The broken rules that are certain, in a file of which some part cannot be read."""
    readable = _readable_part(pack, data)
    try:
        sheet = parse(Sheet, readable, pack.lists)
    except Problems:
        return []
    doubtful = {
        "abilities": ("K10",),
        "secrets": ("K6", "K7"),
        "waive_lists": ("K6", "K7"),
        "grown": ("K7", "K8", "K11", "K14"),
        "advantages": ("K14",),
        "disadvantages": ("K14",),
    }
    unsure = {
        rule for key, value in data.items() if readable.get(fold(key)) != value for rule in doubtful.get(fold(key), ())
    }
    return [fault.words for fault in sheet_faults(pack, sheet, sheet.waive_lists) if fault.rule not in unsure]


def read(pack: KultPack, data: Mapping[str, Any]) -> Sheet:
    """A sheet that may yet be illegal. If it is unreadable, the broken rules are named along with the rest."""
    try:
        return parse(Sheet, data, pack.lists)
    except Problems as unreadable:
        raise Problems([*unreadable.problems, *_faults_beside(pack, data)]) from None


def write(character: Fighter, pages: Pages) -> dict[str, Any]:
    past = past_of(character)
    data = {
        "game": "kult",
        "name": written(character.name),
        "archetype": character.archetype,
        "waive_lists": character.waive_lists,
        "equipped": equipped_by(character),
        "carried": list(character.carried),
        "belongings": written(pages.get(BELONGINGS, BLANK)),
        "notes": written(pages.get(NOTES, BLANK)),
        "conditions": [condition for condition in CONDITIONS if getattr(character, condition)],
        "secrets": {key: written(pages.get(secret_page(key), BLANK)) for key in past.secrets},
        "advantages": dict(past.advantages),
        "disadvantages": dict(past.disadvantages),
        "abilities": dict(character.abilities),
        "skills": dict(character.skills),
        "wounds": counts_of(character.wounds),
        "days_rested": days_rested_by(character),
        **campaign_data(character, pages),
    }
    return {key: value for key, value in data.items() if value}
