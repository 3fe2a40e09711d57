"""For the GM: the bestiary, a foe made up on the spot, and ending a fight."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.faces import Face
from zorome.core.lines import Origin
from zorome.core.offers import Offer, offer
from zorome.core.packs import strength_words
from zorome.core.panels import ViewContext
from zorome.core.text import DOT, Text
from zorome.games.fantasy.commands.fights import AddFoe, EndFight
from zorome.games.fantasy.model import describe, names
from zorome.games.fantasy.model.encounters import Entrant, fighter_from
from zorome.games.fantasy.model.pack import KINDS, USUAL_SCORE
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.parts import Menu, Option, Stat, fighting_numbers
from zorome.kit.prompts import fight_called_off


@dataclass(slots=True)
class Beast:
    id: str
    name: Text
    face: Face
    about: Text
    marks: Text
    numbers: Sequence[Stat]
    award: int
    origin: Origin
    in_play: int
    add: Offer
    hide: Offer


@dataclass(slots=True)
class Kind:
    name: Text
    beasts: Sequence[Beast]


@dataclass(slots=True)
class Bestiary:
    kinds: Sequence[Kind]
    in_play: Text


def _beast(context: ViewContext[State], key: str, in_play: Counter[Text]) -> Beast:
    state, pack, entry = context.state, context.state.pack, context.state.pack.foes[key]
    foe = fighter_from(pack, Entrant(foe=key), "", is_foe=True)
    marks = [names.ROW_NAMES[foe.row], *describe.traits(foe), *(pack.spells[spell].name for spell in foe.spells)]
    return Beast(
        key,
        entry.name,
        state.usual_face(entry.name, is_foe=True),
        entry.about,
        DOT.join(filter(None, [strength_words(entry.strength), *marks])),
        [*fighting_numbers(pack, foe), Stat(foe.abilities["LIF"], names.SHORT_ABILITIES["LIF"])],
        entry.award,
        entry.origin,
        in_play[entry.name],
        offer(state, context.viewer, AddFoe(foe=key), Text("Add", "追加")),
        offer(state, context.viewer, AddFoe(foe=key, hidden=True), Text("+ Hidden", "＋ 潜伏")),
    )


def bestiary(context: ViewContext[State]) -> Bestiary:
    foes, in_play = context.state.pack.foes, Counter(foe.name for foe in context.state.foes)
    weakest_first = sorted(foes, key=lambda key: foes[key].award)
    kinds = [
        Kind(name, [_beast(context, key, in_play) for key in weakest_first if foes[key].kind == kind])
        for kind, name in KINDS.items()
    ]
    return Bestiary(kinds, DOT.join(names.counted(name, count) for name, count in in_play.items()))


@dataclass(slots=True)
class Improvisation:
    usual: int
    weapons: Menu
    spells: Menu
    rows: Menu
    traits: Sequence[Option]


def improvise(context: ViewContext[State]) -> Improvisation:
    pack = context.state.pack
    with_power = Text("{name} (power {n})", "{name}（威力{n}）")
    return Improvisation(
        USUAL_SCORE,
        [(key, with_power.format(name=one.name, n=describe.number(one.power))) for key, one in pack.weapons.items()],
        [("", names.NOTHING), *((key, spell.name) for key, spell in pack.spells.items())],
        list(names.ROWS.items()),
        [Option(key, name) for key, name in {**names.TRAITS, "hidden": Text("Hidden", "潜伏中")}.items()],
    )


def end_fight(context: ViewContext[State]) -> list[Offer]:
    beaten = Text("Experience for the foes already beaten", "経験点は、倒した敵の分だけ")
    endings = [
        (
            EndFight(result="victory"),
            Text("The party wins", "冒険者の勝利"),
            Text("Experience for every foe", "経験点は、すべての敵の分"),
        ),
        (EndFight(result="flight"), Text("The party gets away", "冒険者は逃げのびた"), beaten),
        (EndFight(result="defeat"), Text("The party loses", "冒険者の敗北"), beaten),
    ]
    offers = [offer(context.state, context.viewer, *ending) for ending in endings]
    called_off = fight_called_off(context.state, context.viewer, EndFight)
    return [*offers, called_off] if context.state.running else [called_off, *offers]
