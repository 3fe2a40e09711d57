"""A Kult fight as a board of integers, which the tactics and the simulator read."""

from collections.abc import Sequence

from zorome.core.battles import NOBODY, OWN_CELLS, Board, StartingBoard
from zorome.games.kult import rules
from zorome.games.kult.commands.attacks import attack_deed
from zorome.games.kult.model import endings
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.pack import DODGE, FIRST_AID, KultPack
from zorome.games.kult.model.state import Fight, State

# The board's own cells. Those marked * hold where something starts.
(
    GRANTED,  # * whom the GM has given an action
    SHAKEN,  # somebody has fallen or got up since the sides were last counted
    PLACES,  # how many are in the order
    END,  # * just past the last fighter
    ORDER,  # * the fighters, in the order of the round
    BLOWS,  # * the hits that wait for an answer, each a target, a weapon and an effect; NOBODY ends them
    ONE_BONUS,
    FREE_PARRY_PENALTY,
    DRAW_ACTIONS,
    WOUNDS_COST_ACTIONS,
    FIRST,  # the first fighter's record
) = range(OWN_CELLS, OWN_CELLS + 11)
BLOW_RECORD = 3

# A fighter's record. The fighters are in the table's order, both sides together.
(
    STANDS,
    IS_FOE,
    SCRATCHES,
    LIGHT,
    SERIOUS,
    FATAL,
    FAINTED,
    LEFT,  # three cells: the actions left in each phase
    _,
    _,
    PLACE,  # in the order, or -1
    RANK,  # K15: what the order was sorted by
    DEED,  # K18: what has been begun
    SPENT,  # on it
    MODIFIER,  # the GM's, for the next check
    WEAPON,  # * the one in hand
    SPARE,  # * a better one that is carried, or NOBODY
    HIDDEN,
    FLED,
    STEADIED,
    OWES_FAINT,
    RECKLESS,
    HUMAN,
    AGL,
    CON,
    INITIATIVE_BONUS,
    ACTIONS,  # when unhurt
    DODGE_LEVEL,
    FIRST_AID_LEVEL,
    PLAN,  # three cells: as its owner last placed the actions
    _,
    _,
    CARRY,  # three cells
    _,
    _,
    SAVES,  # four cells
    _,
    _,
    _,
    RECORD,
) = range(40)
NOTHING, AIMING, DRAWING = range(3)  # deeds

# A weapon's record, in one fighter's hand. From WOUND_BY_EFFECT on comes the wound for each effect up to TOP_EFFECT.
SKILL, COST, MELEE, SAVE, TOP_EFFECT, WOUND_BY_EFFECT = range(6)


def _threat(pack: KultPack, fighter: Fighter, key: str) -> float:
    """What one action with a weapon is worth, with each grade of wound three times the one before."""
    weapon = pack.weapons[key]
    ways = endings.of_attack(pack.tables, fighter.level(pack, weapon.skill), weapon.damage, 0)
    return sum(count * 3.0**wound for wound, count in ways.items() if wound > rules.NONE) / weapon.actions


def better_weapon(pack: KultPack, fighter: Fighter) -> str:
    """The carried weapon that is most worth drawing, or "" if none is clearly better than the one in hand."""
    carried = [key for key in fighter.carried if key in pack.weapons]
    best = max(carried, key=lambda key: _threat(pack, fighter, key), default="")
    return best if best and _threat(pack, fighter, best) > 1.5 * _threat(pack, fighter, fighter.weapon) else ""


def _arm(board: Board, pack: KultPack, key: str, level: int) -> int:
    """Add a weapon's record, and return where it starts."""
    weapon, tables, start = pack.weapons[key], pack.tables, len(board)
    top = tables.modifier_starts[-1]
    board += [level, weapon.actions, weapon.melee, rules.SAVES.index(weapon.save), top]
    board += [rules.strike(rules.hit(effect), weapon.damage, tables.damage_bands).ending for effect in range(top + 1)]
    return start


def _record(state: State, fight: Fight, fighter: Fighter) -> list[int]:
    pack, key, place = state.pack, fighter.id, fight.place(fighter.id)
    begun = fight.begun.get(key)
    deeds = {attack_deed(fighter): AIMING, f"draw:{better_weapon(pack, fighter)}": DRAWING} if begun else {}
    fatal = max(fighter.wounds.fatal, rules.FATAL_TO_KILL * fighter.dead)
    runs: dict[int, Sequence[int]] = {
        STANDS: [state.stands(fighter), fighter.is_foe],
        SCRATCHES: [*fighter.wounds[:-1], fatal, fighter.fainted],
        LEFT: place.left if place else [],
        PLACE: [fight.order.index(place), place.rank] if place else [-1],
        DEED: [deeds.get(begun.deed, NOTHING), begun.spent] if begun else [],
        MODIFIER: [state.modifiers[key].value] if key in state.modifiers else [],
        HIDDEN: [fighter.hidden, state.has_fled(fighter), fighter.steadied, state.faints.count(key)],
        RECKLESS: [fighter.tactic == "reckless", fighter.human, fighter.abilities["AGL"], fighter.target(pack, "CON")],
        INITIATIVE_BONUS: [fighter.initiative_bonus(pack), fighter.unhurt_actions(pack)],
        DODGE_LEVEL: [fighter.target(pack, DODGE), fighter.target(pack, FIRST_AID)],
        PLAN: fighter.plan,
        CARRY: fighter.carry(pack),
        SAVES: [fighter.save(pack, against) for against in rules.SAVES],
    }
    record = [0] * RECORD
    for start, cells in runs.items():
        record[start : start + len(cells)] = cells
    return record


def starts(state: State) -> dict[str, int]:
    return {fighter.id: FIRST + place * RECORD for place, fighter in enumerate(state.actors.values())}


def lay_out(state: State) -> StartingBoard:
    pack, fight, at = state.pack, state.fight or Fight(id=""), starts(state)
    board: Board = [0] * FIRST
    board[GRANTED], board[PLACES] = at.get(fight.granted, NOBODY), len(fight.order)
    board[ONE_BONUS], board[FREE_PARRY_PENALTY] = pack.tables.one_bonus, pack.tables.free_parry_penalty
    board[DRAW_ACTIONS], board[WOUNDS_COST_ACTIONS] = pack.tables.draw_actions, state.serious_wound_costs_action
    for fighter in state.actors.values():
        board += _record(state, fight, fighter)
    board[END] = board[ORDER] = len(board)
    board += [at[place.who] for place in fight.order] + [NOBODY] * (len(at) - len(fight.order))
    changing = len(board)

    for fighter in state.actors.values():
        for cell, key in ((WEAPON, fighter.weapon), (SPARE, better_weapon(pack, fighter))):
            if key:
                board[at[fighter.id] + cell] = _arm(board, pack, key, fighter.target(pack, pack.weapons[key].skill))
    blows = [(at[blow.target], _arm(board, pack, blow.weapon, 0), blow.effect) for blow in fight.blows]
    board[BLOWS] = len(board)
    board += [cell for blow in blows for cell in blow] + [NOBODY]

    party = [one for one in state.characters if not (one.dead or one.at_deaths_door)]
    foes = [one for one in state.foes if not (one.down or state.has_fled(one))]
    tactics = frozenset(one.tactic for one in party), frozenset(one.tactic for one in foes)
    return StartingBoard(list(map(int, board)), changing, {at[one.id]: one.label for one in party}, len(foes), tactics)
