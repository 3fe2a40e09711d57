"""What one fighter could do now, as buttons. The dock and the sheet both show these."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from zorome.core.commands import Command
from zorome.core.offers import Chance, Offer, Pick, offer, refused_last
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, DOT, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.actions import ActFreely, ChangeRow, DeclareRow, Flee, Surrender, Wait
from zorome.games.fantasy.commands.attacks import Attack, GangUp, Sweep, gang_of
from zorome.games.fantasy.commands.belongings import Equip, Stow, UseItem
from zorome.games.fantasy.commands.checks import Answer, RollCheck
from zorome.games.fantasy.commands.magic import Cast, aims, friends_of
from zorome.games.fantasy.model import describe, names, odds, roll_terms
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import Spell
from zorome.games.fantasy.model.questions import AbilityQuestion, check_name
from zorome.games.fantasy.model.roll_terms import Mark, RollTerms
from zorome.games.fantasy.model.state import State
from zorome.kit.actors import listed
from zorome.kit.questions import AskedCheck

MarkOf = Callable[[Fighter], Mark]
PUT_ON = Text("Put on: {item}", "{item}を身につける")
MOST_PAIRS = 3  # beyond this, the targets of a spell are ticked instead of listed


@dataclass(frozen=True, slots=True)
class Choices:
    state: State
    viewer: Viewer
    fighter: Fighter

    def offer(
        self,
        command: Command[State],
        label: Text,
        hint: Text = BLANK,
        bar: Sequence[Chance] = (),
        pick: Pick | None = None,
    ) -> Offer:
        return offer(self.state, self.viewer, command, label, hint, bar, pick)

    def _next(self, attempt: RollTerms) -> RollTerms:
        return attempt.modified(self.state.modifiers.get(self.fighter.id))

    def _knows(self, targets: Sequence[Fighter]) -> bool:
        return all(not target.is_foe or self.state.knows(self.viewer, target.id) for target in targets)

    def _aimed(self, attempt: RollTerms, targets: Sequence[Fighter], mark_of: MarkOf) -> tuple[Text, Sequence[Chance]]:
        """The roll in a few characters, and its odds: with the TN only for those who may know it."""
        dice = describe.dice(attempt.bonus)
        if not self._knows(targets):
            return dice, ()
        marks = [mark_of(target) for target in targets]
        tns = sorted({attempt.tn(mark.defence.value) for mark in marks})
        return Text.same(f"{dice.en} ≥ {'/'.join(map(str, tns))}"), odds.harm_bar(attempt, marks)

    def _check(self, command: Command[State], label: Text, attempt: RollTerms, tn: int) -> Offer:
        attempt = self._next(attempt)
        hint = Text.same(f"{describe.dice(attempt.bonus).en} ≥ {attempt.tn(tn)}")
        return self.offer(command, label, hint, odds.check_bar(attempt, tn))

    def answer(self, check: AskedCheck[AbilityQuestion], label: Text) -> Offer:
        question = check.question
        terms = roll_terms.check(self.state.pack, self.fighter, question.ability, question.specialty)
        return self._check(Answer(who=self.fighter.id, request=check.id), label, terms, question.tn)

    def roll(self, ability: names.Ability, specialty: names.Specialty | None = None) -> Offer:
        command = RollCheck(who=self.fighter.id, ability=ability, specialty=specialty)
        attempt = roll_terms.check(self.state.pack, self.fighter, ability, specialty)
        return self._check(command, check_name(ability, specialty), attempt, rules.USUAL_TN)

    def specialty_rolls(self) -> Iterator[Offer]:
        usual = names.USUAL_ABILITIES
        return (self.roll(ability, key) for key in self.fighter.specialties for ability in usual.get(key, ()))

    def declarations(self) -> list[Offer]:
        """The row last chosen comes first."""
        rows = sorted(range(len(names.ROW_IDS)), key=lambda row: row != self.fighter.row)
        return [
            self.offer(
                DeclareRow(who=self.fighter.id, row=names.ROW_IDS[row]), names.ROW_NAMES[row], names.ROW_USES[row]
            )
            for row in rows
        ]

    def _attack(self, target: Fighter) -> Offer:
        state, fighter = self.state, self.fighter
        attempt, weapon = self._next(roll_terms.attack(state, fighter)), fighter.weapon(state.pack)
        roll, bar = self._aimed(attempt, [target], partial(roll_terms.weapon_mark, state, fighter))
        label = Text("Attack {whom}", "{whom}を攻撃").format(whom=target.label)
        made = self.offer(Attack(who=fighter.id, target=target.id), label, DOT.join([weapon.name, roll]), bar)
        made.aims = target.id
        return made

    def attacks(self) -> Iterator[Offer]:
        return map(self._attack, self.state.standing(not self.fighter.is_foe))

    def gang_attacks(self, in_reach: Sequence[Fighter]) -> Iterator[Offer]:
        """For the GM."""
        if in_reach and len(gang := gang_of(self.state, self.fighter)) > 1:
            label = Text("All {n} attack" if gang[2:] else "Both attack", "{n}体で一斉に攻撃").format(n=len(gang))
            yield self.offer(GangUp(who=self.fighter.id), label, listed(gang))

    def sweeps(self, in_reach: Sequence[Fighter]) -> Iterator[Offer]:
        """For the GM."""
        pick = Pick("targets", [(one.id, one.label) for one in in_reach], len(in_reach))
        command = Sweep(who=self.fighter.id, targets=[one.id for one in in_reach])
        sweep = self.offer(
            command, Text("Attack those ticked, with one roll", "選んだ相手を1回の判定で攻撃"), pick=pick
        )
        sweep.each = [self._attack(one) for one in in_reach]
        yield sweep

    def spells(self) -> Iterator[Offer]:
        for key in self.fighter.spells:
            spell = self.state.pack.spells[key]
            options = aims(self.state, self.fighter, spell)
            if spell.targets > 1 and not spell.whole_row and len(options) > MOST_PAIRS:
                yield self._cast_on_ticked(key, spell, options)
                continue
            refused = []
            for targets in options:
                if (cast := self._cast(key, spell, targets)).refusal:
                    refused.append(cast)
                else:
                    yield cast
            if len(refused) == len(options):
                # One refused button says why; a row of them says no more.
                yield from refused if self.viewer.is_gm else refused[:1]

    def _cast(self, key: str, spell: Spell, targets: list[Fighter]) -> Offer:
        attempt = self._next(roll_terms.casting(self.state, self.fighter, spell))
        roll, bar = self._aimed(attempt, targets, partial(roll_terms.spell_mark, self.state, spell))
        whom = listed(targets)
        if spell.whole_row and len(targets) > 1:
            whom = names.ROW_PHRASES[targets[0].row] if self.state.fight else Text("everyone", "全員")
        drain = Text("drains on {n}+", "消耗値{n}").format(n=spell.drain)
        command = Cast(who=self.fighter.id, spell=key, targets=[target.id for target in targets])
        made = self.offer(command, Text.same(" → ").join([spell.name, whom]), DOT.join([roll, drain]), bar)
        made.aims = targets[0].id if len(targets) == 1 else ""
        return made

    def _cast_on_ticked(self, key: str, spell: Spell, options: list[list[Fighter]]) -> Offer:
        side = self.state.standing(options[0][0].is_foe) or self.state.able()
        cast = next(refused_last(self._cast(key, spell, targets) for targets in options))
        cast.label = Text("{spell} → choose {n}", "{spell} → {n}体を選ぶ").format(spell=spell.name, n=spell.targets)
        cast.pick = Pick("targets", [(one.id, one.label) for one in side], spell.targets)
        cast.each = [self._cast(key, spell, [one]) for one in side]
        return cast

    def moves(self) -> Iterator[Offer]:
        for row, key in enumerate(names.ROW_IDS):
            if row != self.fighter.row:
                label = Text("To {row}", "{row}へ").format(row=names.ROW_PHRASES[row])
                yield self.offer(ChangeRow(who=self.fighter.id, row=key), label, names.ROW_USES[row])

    def remedies(self) -> Iterator[Offer]:
        """Potions and the like, for whoever needs one."""
        fighter = self.fighter
        friends = [fighter, *(one for one in friends_of(self.state, fighter) if one is not fighter)]
        for key, count in fighter.items.items():
            item = self.state.pack.items.get(key)
            if item is None or item.effect == "none":
                continue
            left = Text("{n}\u00a0left", "残り\u2060{n}").format(n=count)
            for friend in [one for one in friends if (one.wound if item.effect == "heal" else one.poisoned)] or [
                fighter
            ]:
                label = Text("{item} → {whom}", "{whom}に{item}")
                if friend is fighter:
                    label = Text("Drink: {item}", "{item}を飲む")
                command = UseItem(who=fighter.id, item=key, target=friend.id)
                hint = DOT.join([describe.goods(item), left])
                yield self.offer(command, label.format(item=item.name, whom=friend.label), hint)

    def swaps(self) -> Iterator[Offer]:
        pack, fighter = self.state.pack, self.fighter
        for key in fighter.items:
            if pack.slot(key) and key not in pack.armour and key not in fighter.equipped:
                words = PUT_ON if key in pack.items else Text("Take up: {item}", "{item}に持ち替える")
                label = words.format(item=pack.goods[key].name)
                yield self.offer(Equip(who=fighter.id, item=key), label, describe.goods(pack.goods[key]))
        for key in fighter.equipped:
            if "martial_arts" in fighter.specialties and key in pack.weapons and not pack.weapons[key].natural:
                yield self.offer(Stow(who=fighter.id, item=key), Text("Fight bare-handed", "素手になる"))

    def others(self) -> Iterator[Offer]:
        who = self.fighter.id
        yield from self.remedies()
        yield from self.swaps()
        tell = Text("Tell the GM what you try", "内容はGMに伝えてください")
        yield self.offer(ActFreely(who=who), Text("Something else", "自由な行動"), tell)
        flee = Text("Flee", "逃げる")
        if rules.must_check_to_flee(self.fighter.row):
            yield self._check(
                Flee(who=who), flee, roll_terms.check(self.state.pack, self.fighter, "DEX"), rules.USUAL_TN
            )
        else:
            yield self.offer(Flee(who=who), flee, Text("No check from this row", "判定なし"))
        surrender = self.offer(
            Surrender(who=who), Text("Surrender…", "降伏する…"), Text("Leave the fight", "戦闘から抜ける")
        )
        sure = Text(
            "{who} gives up, and is out for the rest of this fight. Surrender?",
            "{who}は、この戦闘にはもう戻れません。降伏しますか？",
        )
        surrender.confirm = sure.format(who=self.fighter.label)
        yield surrender

    def wait(self) -> Offer:
        hint = Text("It saves nothing for later", "次のターンには持ち越せません")
        return self.offer(Wait(who=self.fighter.id), Text("Do nothing", "何もしない"), hint)
