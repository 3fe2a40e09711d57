"""A character for paper and the terminal."""

from pydantic import JsonValue

from zorome.core.sheets import Section, Summary
from zorome.core.text import BLANK, DOT, Text, signed
from zorome.games.kult import rules
from zorome.games.kult.model import names, sheets
from zorome.games.kult.model.campaign_keys import contacts_of
from zorome.games.kult.model.fighters import BELONGINGS, Fighter, secret_page, trait_page
from zorome.games.kult.model.pack import Armour, KultPack, Weapon
from zorome.kit.pages import NOTES, Pages


def gear_line(pack: KultPack, key: str) -> Text:
    """What a weapon or an armour does, or what a belonging is."""
    gear = pack.gear(key)
    if isinstance(gear, Weapon):
        line = Text("{skill} · damage {damage} · {save} · {actions}", "〈{skill}〉ダメージ{damage}・{save}・{actions}")
        skill = pack.skills[gear.skill].name
        return line.format(
            skill=skill, damage=gear.damage, save=names.SAVES[gear.save], actions=names.actions(gear.actions)
        )
    if isinstance(gear, Armour):
        save = Text("{kind} {n}", "{kind}{n}")
        return Text(" · ", "／").join(
            save.format(kind=name, n=gear.against(kind)) for kind, name in names.SAVES.items()
        )
    return gear.about


def balance_hint(pack: KultPack, balance: int) -> Text:
    """K30."""
    return pack.grades["balance"].rows[rules.balance_hint(balance, pack.tables.hint_starts)].name


def summarise(pack: KultPack, character: Fighter, pages: Pages) -> Summary:
    past, carry, same = sheets.past_of(character), character.carry(pack), Text.same
    budget = sheets.skill_budget(pack, character)
    overview = [
        (Text("Archetype", "職業"), character.archetype_name(pack)),
        (names.MENTAL_BALANCE, same(names.balance_words(past.balance))),
        (Text("Skill points", "技能ポイント"), same(budget)),
        (names.EXPERIENCE, same(character.experience)),
        (Text("Initiative bonus", "イニシアティブ修正"), same(signed(character.initiative_bonus(pack)))),
        (Text("Actions in a round", "1ラウンドの行動回数"), same(character.actions(pack))),
    ]
    limits = zip(names.WOUND_PLURALS[1:], character.wounds, (*carry, rules.FATAL_TO_KILL), strict=True)
    skills = [*sheets.best_skills(character)]
    basics = [(Text("Other basic skills", "その他の基本技能"), same(pack.tables.basic_level))]
    gear = [key for key in (character.weapon, character.armour, *character.carried) if key]
    texts = (
        (Text("Other belongings", "その他の持ち物"), pages.get(BELONGINGS)),
        (Text("Notes", "メモ"), pages.get(NOTES)),
    )

    def traits(side: names.Side) -> list[tuple[Text, Text]]:
        return [
            (pack.traits(side)[key].name, DOT.join(filter(None, [str(points), pages.get(trait_page(key))])))
            for key, points in past.traits(side).items()
        ]

    sections = [
        Section(Text("Character", "キャラクター"), overview),
        Section(
            Text("Abilities", "能力値"),
            [(name, same(character.abilities[key])) for key, name in names.ABILITIES.items()],
        ),
        Section(
            Text("Skills", "技能"), [*((pack.skills[key].name, same(character.skills[key])) for key in skills), *basics]
        ),
        Section(Text("Wounds", "負傷"), [(name, same(f"{count} / {limit}")) for name, count, limit in limits]),
        Section(Text("Gear", "装備と所持品"), [(pack.gear(key).name, gear_line(pack, key)) for key in gear]),
        Section(
            names.DARK_SECRETS, [(pack.secrets[key].name, pages.get(secret_page(key), BLANK)) for key in past.secrets]
        ),
        Section(names.ADVANTAGES, traits("advantages")),
        Section(names.DISADVANTAGES, traits("disadvantages")),
        Section(
            Text("Changes of mental balance", "メンタルバランスの変化"),
            [(one.cause, same(" → ".join(map(names.balance_words, (one.before, one.after))))) for one in past.history],
        ),
        Section(names.CONTACTS, [(one.name, one.about) for one in contacts_of(character, pages).values()]),
        Section(Text("In writing", "書き込み"), [(title, words) for title, words in texts if words]),
    ]
    facts: dict[str, JsonValue] = {
        "game": "kult",
        "name": character.name.en,
        "archetype": character.archetype,
        "mental_balance": past.balance,
        "skill_points": budget,
        "skill_points_left": sheets.skill_points_left(pack, character),
        "initiative_bonus": character.initiative_bonus(pack),
        "actions": character.actions(pack),
        "carry": list(carry),
        "abilities": dict(character.abilities),
        "skills": dict(character.skills),
    }
    return Summary(character.name, [section for section in sections if section.rows], facts)
