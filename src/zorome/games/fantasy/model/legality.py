"""Whether an adventurer could have come about by the rules of creation and growth (F2 to F13, F32)."""

from collections import Counter
from collections.abc import Callable, Iterator

from zorome.core.refusal import Objection
from zorome.core.text import COMMA, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.pack import UNARMED, Build, Pack


def _levels(build: Build, gives: Callable[[int], bool]) -> int:
    return sum(map(gives, range(2, build.level + 1)))


def _raises(build: Build) -> int:
    return sum(build.abilities.values()) - rules.POINTS


def of_abilities(pack: Pack, build: Build) -> Iterator[Objection]:
    if missing := [names.SHORT_ABILITIES[key] for key in names.ABILITY_IDS if key not in build.abilities]:
        reason = Text("These abilities are missing: {list}.", "能力値の指定がありません：{list}。")
        yield Objection("abilities_missing", reason.format(list=COMMA.join(missing)), "F2")
    growths = _levels(build, rules.grows_at)
    most = rules.MOST_ABILITY + growths
    for key, score in build.abilities.items():
        if not rules.LEAST_ABILITY <= score <= most:
            reason = Text(
                "{ability} is {score}, but must be from {least} to {most}.",
                "{ability}が{score}です。{least}〜{most}にしてください。",
            )
            facts = {"ability": names.SHORT_ABILITIES[key], "score": score, "least": rules.LEAST_ABILITY, "most": most}
            yield Objection("ability_out_of_range", reason.format(**facts), "F2")
    if missing:
        return
    raises, total = _raises(build), sum(build.abilities.values())
    beyond = [score - rules.MOST_ABILITY for score in build.abilities.values() if score > rules.MOST_ABILITY]
    if raises < 0:
        reason = Text(
            "The abilities add up to {total}: {n} of the {points} points are still to be spent.",
            "能力値の合計が{total}点です。{points}点のうち、あと{n}点を振り分けてください。",
        )
        yield Objection("points_unspent", reason.format(total=total, n=-raises, points=rules.POINTS), "F2")
    elif raises > growths:
        reason = Text(
            "The abilities add up to {total}, but level {level} allows {most}.",
            "能力値の合計が{total}点です。レベル{level}では{most}点までです。",
        )
        yield Objection(
            "points_overspent", reason.format(total=total, level=build.level, most=rules.POINTS + growths), "F2"
        )
    elif sum(beyond) > raises and max(build.abilities.values()) <= most:
        reason = Text(
            "The abilities stand {over} above 10 in all, but only {n} came from levels.",
            "10を超えた分が合計{over}点ありますが、レベルアップで上げたのは{n}点だけです。",
        )
        yield Objection("abilities_too_high", reason.format(over=sum(beyond), n=raises), "F12")


def of_specialties(pack: Pack, build: Build) -> Iterator[Objection]:
    for listing in (build.specialties, build.enhanced):
        for key, times in Counter(listing).items():
            if times > 1:
                reason = Text("{name} is listed twice.", "{name}が重複しています。")
                yield Objection("specialty_twice", reason.format(name=names.SPECIALTIES[key]), "F3")
    for key in build.enhanced:
        if key not in build.specialties:
            reason = Text("{name} is enhanced, but is not a specialty.", "{name}は特技にないので、強化できません。")
            yield Objection("enhanced_not_held", reason.format(name=names.SPECIALTIES[key]), "F13")
    held, enhanced = len(build.specialties), len(build.enhanced)
    trainings = min(_levels(build, rules.trains_at), 2 * len(names.SPECIALTY_IDS) - rules.FIRST_SPECIALTIES)
    if enhanced > trainings:
        reason = Text(
            "Level {level} allows {n} enhanced specialties, not {enhanced}.",
            "レベル{level}で強化できる特技は{n}個ですが、{enhanced}個あります。",
        )
        yield Objection("too_many_enhanced", reason.format(level=build.level, n=trainings, enhanced=enhanced), "F13")
    due = rules.FIRST_SPECIALTIES + max(trainings - enhanced, 0)
    if held != due:
        reason = Text("There must be {due} specialties, not {held}.", "特技は{due}つ選びます（いまは{held}つ）。")
        yield Objection("specialty_count", reason.format(due=due, held=held), "F13" if trainings else "F3")


def _known(pack: Pack, build: Build, school: str) -> int:
    return len(set(build.spells) & set(pack.spells_of(school)))


def of_schools(pack: Pack, build: Build) -> Iterator[Objection]:
    for key, times in Counter(build.spells).items():
        spell = pack.spells[key]
        if times > 1:
            yield Objection(
                "spell_twice", Text("{name} is listed twice.", "{name}が重複しています。").format(name=spell.name), "F7"
            )
        if spell.school not in build.specialties:
            reason = Text("{spell} needs the specialty {school}.", "{spell}には、特技「{school}」が必要です。")
            yield Objection(
                "spell_without_school", reason.format(spell=spell.name, school=names.SPECIALTIES[spell.school]), "F7"
            )
    for school in names.SCHOOL_IDS:
        if school in build.specialties and not _known(pack, build, school):
            reason = Text("{school} comes with a spell: choose one.", "{school}の呪文をひとつ選んでください。")
            yield Objection("school_without_spell", reason.format(school=names.SPECIALTIES[school]), "F7")


def of_growth(pack: Pack, build: Build) -> Iterator[Objection]:
    """F12: each even level went either to an ability or to a spell of each school then held."""
    growths = _levels(build, rules.grows_at)
    on_spells = growths - min(max(_raises(build), 0), growths)
    schools = [school for school in names.SCHOOL_IDS if school in build.specialties]
    short = []
    for school in schools:
        known, most = _known(pack, build, school), min(1 + on_spells, len(pack.spells_of(school)))
        if known > most:
            reason = Text(
                "{school} has {known} spells, but this level and these abilities allow {most}.",
                "{school}の呪文が{known}つありますが、このレベルと能力値では{most}つまでです。",
            )
            yield Objection(
                "too_many_spells", reason.format(school=names.SPECIALTIES[school], known=known, most=most), "F7", "F12"
            )
        if 0 < known < most:
            short.append(school)
    # Only a school learned at a fifth level can have missed some.
    may_be_short = len(schools) - 1 if len(build.specialties) > rules.FIRST_SPECIALTIES else 0
    learned = sum(max(_known(pack, build, school) - 1, 0) for school in schools)
    if on_spells > learned or len(short) > max(may_be_short, 0):
        reason = Text(
            "Level {level} has gains that were not taken: each even level gives +1 to an ability, or a new spell for "
            "each magic specialty.",
            "レベル{level}までの成長が残っています。偶数レベルごとに、能力値+1か、魔法の特技ごとの新しい呪文を得ます。",
        )
        yield Objection("growth_count", reason.format(level=build.level), "F12")


def of_equipment(pack: Pack, build: Build) -> Iterator[Objection]:
    for clash in pack.clashes(build.equipped):
        yield Objection("equipment_clash", clash, "F31", "F32")
    for key in build.equipped:
        if key in pack.weapons and pack.weapons[key].natural and key != UNARMED:
            reason = Text("{name} is not a weapon that an adventurer can hold.", "{name}は冒険者には装備できません。")
            yield Objection("natural_weapon", reason.format(name=pack.weapons[key].name), "F32")


# Each check with the keys that it reads, so that a file with an unreadable key still gets all the others.
CHECKS: dict[Callable[[Pack, Build], Iterator[Objection]], set[str]] = {
    of_abilities: {"level", "abilities"},
    of_specialties: {"level", "specialties", "enhanced"},
    of_schools: {"specialties", "spells"},
    of_growth: {"level", "abilities", "specialties", "spells"},
    of_equipment: {"equipped"},
}


def problems(pack: Pack, build: Build, unreadable: frozenset[str] = frozenset()) -> list[Objection]:
    return [problem for check, keys in CHECKS.items() if not keys & unreadable for problem in check(pack, build)]
