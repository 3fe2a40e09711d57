"""The GM's list of opponents, and the form for one made up on the spot."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.faces import Face
from zorome.core.offers import Offer, offer
from zorome.core.packs import Origin, strength_words
from zorome.core.panels import ViewContext
from zorome.core.text import DOT, Text, signed
from zorome.games.kult.commands.fights import AddFoes, StartFight
from zorome.games.kult.model import names
from zorome.games.kult.model.encounters import Entrant, fighter_from
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.pack import DODGE, Foe, KultPack
from zorome.games.kult.model.state import State
from zorome.games.kult.screens.tokens import Token, token
from zorome.kit.roster import Remove


@dataclass(slots=True)
class Opponent:
    key: str
    name: Text
    face: Face
    about: Text
    line: Text
    origin: Origin
    in_play: int
    add: Offer
    lurk: Offer


@dataclass(slots=True)
class Opponents:
    fighting: bool
    present: Sequence[tuple[Token, Offer]]
    start: Offer | None
    kinds: Sequence[tuple[Text, Sequence[Opponent]]]


def _line(pack: KultPack, foe: Fighter, entry: Foe) -> Text:
    weapon = pack.weapons[foe.weapon]
    attack = Text("{weapon} {skill}, damage {damage}", "{weapon}{skill}（ダメージ{damage}）")
    parts = [
        attack.format(weapon=weapon.name, skill=foe.weapon_skill(pack), damage=weapon.damage),
        Text("Dodge {n}", "回避{n}").format(n=foe.level(pack, DODGE)),
        names.actions(foe.actions(pack)),
    ]
    if foe.armour:
        parts.append(pack.armour[foe.armour].name)
    if entry.terror:
        parts.append(Text("terror {n}", "恐怖判定{n}").format(n=signed(-entry.terror)))
    return DOT.join(filter(None, [strength_words(entry.strength), *parts]))


def opponents(context: ViewContext[State]) -> Opponents:
    state, viewer, pack = context.state, context.viewer, context.state.pack

    def opponent(key: str) -> Opponent:
        entry, entrant = pack.foes[key], Entrant(foe=key)
        return Opponent(
            key,
            entry.name,
            state.usual_face(entry.name, is_foe=True),
            entry.about,
            _line(pack, fighter_from(pack, entrant, "", True), entry),
            entry.origin,
            sum(foe.source == key for foe in state.foes),
            offer(state, viewer, AddFoes(foes=[entrant]), Text("Add", "追加")),
            offer(state, viewer, AddFoes(foes=[Entrant(foe=key, hidden=True)]), Text("Add hidden", "潜伏させる")),
        )

    remove = Text("Remove", "外す")
    ready = state.foes and state.fight is None
    return Opponents(
        state.fight is not None,
        [(token(state, viewer, foe), offer(state, viewer, Remove(who=foe.id), remove)) for foe in state.foes],
        offer(state, viewer, StartFight(), Text("Begin the fight", "戦闘開始")) if ready else None,
        [
            (title, [opponent(key) for key, entry in pack.foes.items() if entry.kind == kind])
            for kind, title in names.KINDS.items()
        ],
    )


@dataclass(slots=True)
class ImproviseForm:
    weapons: Sequence[tuple[str, Text]]
    armour: Sequence[tuple[str, Text]]


def improvise(context: ViewContext[State]) -> ImproviseForm:
    pack, weapon = context.state.pack, Text("{name} (damage {n})", "{name}（ダメージ{n}）")
    return ImproviseForm(
        [(key, weapon.format(name=entry.name, n=entry.damage)) for key, entry in pack.weapons.items()],
        [("", Text("None", "なし")), *pack.lists["armour"].items()],
    )
