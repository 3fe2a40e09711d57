"""A fantasy fight as a board of integers, which the tactics and the simulator read."""

from zorome.core.battles import NOBODY, OWN_CELLS, Board, StartingBoard
from zorome.games.fantasy import rules
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import Pack, Spell
from zorome.games.fantasy.model.state import Fight, State

# The board's own cells. Those marked * hold where something starts.
(
    TURN,  # 0 before the first
    GIVEN,  # * whom the GM lets act next
    SHAKEN,  # somebody has left or moved since the rows were last counted
    PLACES,  # how many are in the order
    FOES,  # * the first foe; the party starts at FIRST
    END,  # * just past the last foe
    ORDER,  # * the fighters, in the order of the turn
    KEYS,  # * room for sorting them
    AIMS,  # * the targets of the spell being cast
    DROP_AT_FATAL,
    WOUNDS_STACK,
    INITIATIVE_EACH_TURN,
    SPELL_TN,
    IN_ROW,  # how many stand in each row: three cells for the party, then three for the foes
) = range(OWN_CELLS, OWN_CELLS + 14)
FIRST = IN_ROW + 6

# A fighter's record.
(
    STANDS,
    WOUND,
    ROW,
    PLACE,  # in the order, or -1
    KEY,  # F25: what the order was sorted by
    ACTED,
    MAGIC,
    POTIONS,
    POISONED,
    LOADED_ON,
    MODIFIER,  # the GM's, for the next check
    HIDDEN,
    PANICKED,
    OWES,  # checks that the table has yet to roll
    IS_FOE,
    RECKLESS,
    DEX,
    LIF,
    TYPED_INITIATIVE,  # or ROLLED
    MAGIC_ARMOUR,
    POISONOUS,
    UNDEAD,
    CIVILIAN,
    FIGHTS_ON,
    SPELLS,  # * its first spell
    SPELLS_END,
    BONUS,  # the cells from here depend on what is in hand, and are repeated for the spare weapon
    POWER,
    MISSILE,
    SLOW,
    EVASION,
    ARMOUR,
    MAGIC_DEFENCE,
    LIF_CHECK,  # F50: the ability, with a thing's bonus to its checks
    MEP_CHECK,
    SPARE,
) = range(36)
WEAPON_CELLS = SPARE - BONUS
RECORD = SPARE + WEAPON_CELLS

ROLLED = -(10**6)
OWES_POISON, OWES_PANIC = 1, 2

# A spell's record, as one caster knows it. CASTING is what it adds to MEP_CHECK.
HEALS, CASTING, DRAIN, SPELL_POWER, TARGETS, WHOLE_ROW, UNDEAD_ONLY, RESISTED, SPELL_RECORD = range(9)


def on_the_board(state: State) -> list[Fighter]:
    """The party and then the foes, each in order of arrival. Hidden foes have yet to arrive."""
    present = state.engaged() if state.fight else state.able()
    waiting = [foe for foe in state.foes if not (state.fight and foe.id in state.fight.joined)]
    return sorted(present + waiting, key=lambda fighter: fighter.is_foe)


def battle_spells(pack: Pack, fighter: Fighter) -> list[str]:
    """Those that matter in a fight, the least tiring first. Poison does nothing until the fight is over."""
    known = (key for key in fighter.spells if pack.spells[key].effect != "cure_poison")
    return sorted(known, key=lambda key: -pack.spells[key].drain)


def potions(pack: Pack, fighter: Fighter) -> list[str]:
    return [key for key in fighter.items if key in pack.items and pack.items[key].effect == "heal"]


def _arms(pack: Pack, fighter: Fighter) -> list[int]:
    weapon = fighter.weapon(pack)
    return [
        *(fighter.attack_bonus(pack), fighter.attack_power(pack), weapon.missile, weapon.slow),
        *(fighter.evasion(pack), fighter.armour(pack), fighter.magic_defence(pack)),
        *(fighter.for_checks(pack, "LIF"), fighter.for_checks(pack, "MEP")),
    ]


def spare_weapon(pack: Pack, fighter: Fighter) -> str:
    """The best missile weapon in the backpack of someone who holds a hand weapon, or ""."""
    if fighter.weapon(pack).missile:
        return ""
    carried = [key for key in fighter.items if key in pack.weapons and pack.weapons[key].missile]
    return max(carried, key=lambda key: sum(_arms(pack, fighter.with_equipped(pack, key))[:2]), default="")


def _spell_record(state: State, fighter: Fighter, spell: Spell) -> list[int]:
    options, heals = state.options, spell.effect == "heal"
    casting = rules.casting_bonus(0, fighter.bonus(spell.school), options.magic_specialty_bonus)
    resisted = not heals and rules.is_attack_magic(spell.school == "attack_magic", options.banish_is_attack_magic)
    undead_only = spell.undead_only and not heals
    return [heals, casting, spell.drain, spell.power, spell.targets, spell.whole_row, undead_only, resisted]


def _record(state: State, fight: Fight, fighter: Fighter) -> list[int]:
    pack, key = state.pack, fighter.id
    able = not state.is_down(fighter) and key not in fight.left
    owed = {owed.against for owed in state.owed if owed.who == key}
    cells = {
        STANDS: able and not fighter.hidden,
        WOUND: fighter.wound,
        ROW: fighter.row,
        PLACE: -1,
        ACTED: key in fight.acted,
        MAGIC: fighter.magic,
        POTIONS: sum(fighter.items[potion] for potion in potions(pack, fighter)),
        POISONED: fighter.poisoned,
        LOADED_ON: fight.loaded_on.get(key, 0),
        MODIFIER: state.modifiers[key].value if key in state.modifiers else 0,
        HIDDEN: able and fighter.hidden,
        PANICKED: fight.left.get(key) == "panicked",
        OWES: OWES_POISON * ("poison" in owed) + OWES_PANIC * ("panic" in owed),
        IS_FOE: fighter.is_foe,
        RECKLESS: fighter.tactic == "reckless",
        DEX: fighter.abilities["DEX"],
        LIF: fighter.abilities["LIF"],
        TYPED_INITIATIVE: ROLLED if fighter.typed_initiative is None else fighter.typed_initiative,
        MAGIC_ARMOUR: fighter.magic_armour(pack),
        POISONOUS: fighter.poisonous,
        UNDEAD: fighter.undead,
        CIVILIAN: fighter.civilian,
        FIGHTS_ON: fighter.fights_on,
    }
    spare = spare_weapon(pack, fighter)
    spare_arms = _arms(pack, fighter.with_equipped(pack, spare)) if spare else [0] * WEAPON_CELLS
    return [*(cells.get(cell, 0) for cell in range(BONUS)), *_arms(pack, fighter), *spare_arms]


def starts(fighters: list[Fighter]) -> dict[str, int]:
    return {fighter.id: FIRST + place * RECORD for place, fighter in enumerate(fighters)}


def lay_out(state: State) -> StartingBoard:
    """The fight as it stands; or, before one, the fight that these foes would make."""
    fighters, fight, options = on_the_board(state), state.fight or Fight(id=""), state.options
    at = starts(fighters)
    board: Board = [0] * FIRST
    board[TURN], board[GIVEN] = fight.turn, at.get(fight.given, NOBODY)
    board[DROP_AT_FATAL], board[WOUNDS_STACK] = options.foes_drop_at_fatal, options.fatal_wounds_stack
    board[INITIATIVE_EACH_TURN], board[SPELL_TN] = options.initiative_each_turn, options.spell_tn
    board[FOES] = FIRST + RECORD * sum(not fighter.is_foe for fighter in fighters)
    for fighter in fighters:
        board += _record(state, fight, fighter)
        me = at[fighter.id]
        board[IN_ROW + 3 * fighter.is_foe + fighter.row] += board[me + STANDS]
        if fighter.id in fight.initiative:
            board[me + KEY] = rules.turn_order(fight.initiative[fighter.id], not fighter.is_foe, board[me + DEX], me)
    board[END] = board[ORDER] = len(board)

    order = [at[key] for key in fight.order if key in at]
    board[PLACES] = len(order)
    board += order + [NOBODY] * (len(fighters) - len(order))
    for place, me in enumerate(order):
        board[me + PLACE] = place
    changing = len(board)

    for room in (KEYS, AIMS):
        board[room] = len(board)
        board += [0] * (len(fighters) + 1)
    for fighter in fighters:
        board[at[fighter.id] + SPELLS] = len(board)
        for key in battle_spells(state.pack, fighter):
            board += _spell_record(state, fighter, state.pack.spells[key])
        board[at[fighter.id] + SPELLS_END] = len(board)

    party = [one for one in fighters if not one.is_foe and one.wound != rules.DEAD]
    foes = [one for one in fighters if one.is_foe and (board[at[one.id] + STANDS] or board[at[one.id] + HIDDEN])]
    tactics = frozenset(one.tactic for one in party), frozenset(one.tactic for one in foes)
    return StartingBoard(list(map(int, board)), changing, {at[one.id]: one.label for one in party}, len(foes), tactics)
