"""Every command of the game."""

from zorome.core.commands import Command
from zorome.games.fantasy.commands import (
    actions,
    attacks,
    belongings,
    checks,
    downtime,
    fights,
    growth,
    magic,
    pool,
    roster,
    rulings,
    tuning,
    turns,
)
from zorome.games.fantasy.model.state import State
from zorome.kit.catalogue import KIT_COMMANDS

COMMANDS: tuple[type[Command[State]], ...] = (
    *KIT_COMMANDS,
    *(roster.Enlist, roster.TakeReady, roster.TakeRandom),
    *(roster.WriteNotes, growth.LevelUp),
    *(checks.Ask, checks.Answer, checks.DropChecks, checks.RollCheck, checks.Resist),
    *(fights.Muster, fights.AddFoe, fights.Improvise),
    *(fights.Withdraw, fights.Rejoin, fights.EndFight, tuning.RetuneFoes),
    *(turns.NextTurn, turns.CloseRanks, turns.PlaceNewcomers, turns.SkipTurn, turns.GiveTurn, turns.Reorder),
    *(attacks.Attack, attacks.Sweep, attacks.GangUp, magic.Cast),
    *(actions.DeclareRow, actions.ChangeRow, actions.Wait, actions.ActFreely, actions.Flee, actions.Surrender),
    *(belongings.UseItem, belongings.Equip, belongings.Stow, belongings.Give, belongings.Buy, belongings.Sell),
    *(pool.PutInPool, pool.TakeFromPool, pool.ShareOut),
    *(downtime.PassTime, downtime.Sleep, downtime.Award),
    *(rulings.SetCondition, rulings.SetNumbers, rulings.SetItem, rulings.SetOptions),
)
