"""Every command of the game."""

from zorome.core.commands import Command
from zorome.games.kult.commands import (
    actions,
    attacks,
    belongings,
    checks,
    contacts,
    downtime,
    experience,
    fights,
    roster,
    rulings,
    shock,
    tuning,
    turns,
    wounds,
)
from zorome.games.kult.model.state import State
from zorome.kit.catalogue import KIT_COMMANDS

COMMANDS: tuple[type[Command[State]], ...] = (
    *KIT_COMMANDS,
    *(roster.Enlist, roster.TakeReady, roster.Write),
    *(checks.RollCheck, checks.AskCheck, checks.Answer, checks.WithdrawChecks),
    *(fights.AddFoes, fights.Improvise, fights.StartFight, fights.EndFight),
    *(turns.RollInitiative, turns.PlaceAction, turns.GiveTurn, turns.Reorder),
    *(attacks.Attack, attacks.GroupAttack, attacks.Defend, attacks.DefendAlone),
    *(actions.Wait, actions.Deed, actions.Flee),
    *(belongings.Draw, belongings.Wear, belongings.Gain, belongings.Discard),
    *(wounds.Harm, wounds.Wound, wounds.CarryOver, wounds.StayConscious, wounds.FirstAid, downtime.PassTime),
    *(shock.Calm, shock.BreakDown, contacts.AddContact, contacts.DescribeContact, contacts.DropContact),
    *(
        experience.GiveExperience,
        experience.RewardEvening,
        experience.Improve,
        experience.BuyTrait,
        experience.DropWish,
    ),
    *(rulings.SetOption, rulings.Adjust, rulings.SetPast, tuning.RetuneFoes),
)
