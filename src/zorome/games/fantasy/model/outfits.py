"""F50: whether a treasure in the backpack would be better worn."""

from collections.abc import Iterator

from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.names import ABILITY_IDS
from zorome.games.fantasy.model.pack import Pack


def _worth(pack: Pack, fighter: Fighter) -> int:
    """Every number that equipment can change, added up."""
    fighting = (fighter.attack_bonus, fighter.attack_power, fighter.evasion, fighter.armour, fighter.magic_defence)
    return sum(number(pack) for number in fighting) + sum(fighter.boost(pack, key) for key in ABILITY_IDS)


def worth_equipping(pack: Pack, fighter: Fighter) -> Iterator[str]:
    """Never one that was put away on purpose, or that would make an archer of a swordsman, or the reverse."""
    for key in (key for key in fighter.items if pack.goods[key].bonuses and key not in fighter.put_away):
        dressed = fighter.with_equipped(pack, key)
        if dressed.weapon(pack).missile == fighter.weapon(pack).missile and _worth(pack, dressed) > _worth(
            pack, fighter
        ):
            yield key
