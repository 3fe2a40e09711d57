"""What one fighter can do, as offers with their odds. The odds use only what the viewer may know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from zorome.core.commands import Command
from zorome.core.offers import Chance, Offer, Pick, offer, refused_last
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, DOT, Text, signed
from zorome.games.kult import rules
from zorome.games.kult.commands import attacks
from zorome.games.kult.commands.actions import Deed, Flee, Wait
from zorome.games.kult.commands.base import progress
from zorome.games.kult.commands.belongings import Draw
from zorome.games.kult.commands.checks import Answer, RollCheck
from zorome.games.kult.commands.shock import CALMING_ABILITY, tries_left
from zorome.games.kult.commands.turns import PlaceAction
from zorome.games.kult.commands.wounds import FirstAid, needs_first_aid
from zorome.games.kult.model import endings, names, odds
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.pack import FIRST_AID, UNARMED
from zorome.games.kult.model.questions import LevelQuestion
from zorome.games.kult.model.state import Blow, State
from zorome.kit.commands import fight_of
from zorome.kit.questions import AskedCheck

# The likeliest defence is offered first, and of equals the cheapest.
_DEFENCES: tuple[names.Defence, ...] = ("take", "free_parry", "dodge", "parry")


def or_less(target: int) -> Text:
    return Text("{n} or less", "{n}以下で成功").format(n=names.minus(target))


@dataclass(slots=True)
class Choices:
    state: State
    viewer: Viewer
    fighter: Fighter

    def _offer(self, command: Command[State], label: Text, hint: Text = BLANK, bar: Sequence[Chance] = ()) -> Offer:
        return offer(self.state, self.viewer, command, label, hint, bar)

    @property
    def modifier(self) -> int:
        waiting = self.state.modifiers.get(self.fighter.id)
        return waiting.value if waiting else 0

    def target(self, of: str) -> int:
        return self.fighter.target(self.state.pack, of) + self.modifier

    def _roll(self, command: Command[State], label: Text, target: int, skill: Text = BLANK) -> Offer:
        hint = DOT.join(filter(None, (skill, or_less(target))))
        return self._offer(command, label, hint, odds.check_bar(self.state.pack.tables, target))

    def check(self, of: str) -> Offer:
        return self._roll(RollCheck(who=self.fighter.id, of=of), self.state.pack.name_of(of), self.target(of))

    def answer(self, check: AskedCheck[LevelQuestion], label: Text) -> Offer:
        question = check.question
        target, name = self.target(question.of) + question.modifier, self.state.pack.name_of(question.of)
        return self._roll(Answer(who=self.fighter.id, request=check.id), label, target, name)

    def _save_of(self, target: Fighter, against: str) -> int:
        known = not target.is_foe or self.state.knows(self.viewer, target.id)
        return target.save(self.state.pack, against) if known else 0

    def _strike(self, command: Command[State], label: Text, enemy: Fighter) -> Offer:
        pack = self.state.pack
        weapon = pack.weapons[self.fighter.weapon]
        target = self.target(weapon.skill)
        hint = [weapon.name, Text("hits on {n} or less", "{n}以下で命中").format(n=names.minus(target))]
        if weapon.actions > 1:
            done = progress(self.state, self.fighter, attacks.attack_deed(self.fighter))
            hint.append(Text("action {n} of {cost}", "{cost}行動中の{n}回目").format(n=done + 1, cost=weapon.actions))
        save = self._save_of(enemy, weapon.save)
        made = self._offer(command, label, DOT.join(hint), odds.attack_bar(pack.tables, target, weapon.damage, save))
        made.aims = enemy.id if enemy else ""
        return made

    def attacks(self) -> Iterator[Offer]:
        label, who = Text("Attack {who}", "{who}を攻撃"), self.fighter.id
        return (
            self._strike(attacks.Attack(who=who, targets=[enemy.id]), label.format(who=enemy.label), enemy)
            for enemy in self.state.enemies(self.fighter)
        )

    def group_attacks(self) -> Iterator[Offer]:
        count = len(attacks.group_of(self.state, self.fighter)) if self.fighter.is_foe else 1
        label, who = Text("All {n} on {who}", "{n}体で{who}を攻撃"), self.fighter.id
        return (
            self._strike(attacks.GroupAttack(who=who, target=enemy.id), label.format(n=count, who=enemy.label), enemy)
            for enemy in self.state.enemies(self.fighter)
            if count > 1
        )

    def sweep(self) -> list[Offer]:
        """For the GM: one roll against whoever is ticked, the fallen and friends included."""
        here = [one for one in self.state.actors.values() if not (one.dead or one.hidden or self.state.has_fled(one))]
        others = [one for one in here if one is not self.fighter]
        enemies = self.state.enemies(self.fighter)
        if len(others) < 2 or not enemies:
            return []
        label = Text("Attack those ticked, with one roll", "選んだ相手を1回の判定で攻撃")

        def strike(one: Fighter) -> Offer:
            return self._strike(attacks.Attack(who=self.fighter.id, targets=[one.id]), label, one)

        sweep = strike(enemies[0])
        sweep.pick = Pick("targets", [(one.id, one.label) for one in others], attacks.MOST_TARGETS)
        sweep.each = [strike(one) for one in others]
        return [sweep]

    def knows_threat(self, blow: Blow) -> bool:
        """What a handgun does is common knowledge; what a foe's claws do is not."""
        claws = blow.secret and self.state.pack.weapons[blow.weapon].natural
        return not claws or self.state.knows(self.viewer, blow.attacker)

    def threat(self, blow: Blow) -> int:
        """The wound that a blow would make."""
        return attacks.strike_of(self.state, blow).ending if self.knows_threat(blow) else odds.UNKNOWN_WOUND

    def _cost(self, defence: names.Defence, save: int) -> Text:
        if defence == "take":
            armour = Text("armour saves on {n} or less", "出目{n}以下なら防具で防ぐ").format(n=save)
            return armour if rules.rolls_save(save) else Text("keeps your actions", "行動を温存する")
        if defence == "free_parry":
            penalty = signed(-self.state.pack.tables.free_parry_penalty)
            return Text("no action, at {n}", "行動不要・{n}").format(n=penalty)
        place = fight_of(self.state).place(self.fighter.id)
        if place is None or (phase := rules.next_unspent(place.left)) < 0:
            return Text("costs an action", "1行動を消費")
        return Text("costs a phase {n} action", "フェイズ{n}の行動を消費").format(n=names.PHASE_NAMES[phase])

    def defences(self, blow: Blow) -> list[Offer]:
        pack = self.state.pack
        ranked: list[tuple[int, Offer]] = []
        save = self.fighter.save(pack, pack.weapons[blow.weapon].save)
        for defence in _DEFENCES:
            # The GM's modifier goes to the first die that is rolled.
            faces, last_hope = 0, save + self.modifier if rules.rolls_save(save) else 0
            if defence != "take":
                target = attacks.defence_target(self.state, self.fighter, defence) + self.modifier
                faces, last_hope = rules.defending_faces(target, blow.effect, pack.tables.one_bonus), save
            command = attacks.Defend(who=self.fighter.id, defence=defence)
            ways = endings.of_hit(pack.tables, blow.effect, pack.weapons[blow.weapon].damage, faces, last_hope)
            bar = odds.defence_bar(ways, self.knows_threat(blow))
            made = self._offer(command, names.DEFENCES[defence], self._cost(defence, last_hope), bar)
            if made.odds and defence != "take":
                made.label = DOT.join([made.label, f"{faces / rules.SIDES:.0%}"])
            ranked.append((faces, made))
        return list(refused_last(made for _, made in sorted(ranked, key=lambda each: -each[0])))

    def draws(self) -> Iterator[Offer]:
        pack = self.state.pack
        spare = dict.fromkeys(key for key in (*self.fighter.carried, UNARMED) if key in pack.weapons)
        for key in spare:
            if key != self.fighter.weapon:
                weapon = pack.weapons[key]
                hint = Text("damage {damage} · skill {level}", "ダメージ{damage}・技能{level}").format(
                    damage=weapon.damage, level=self.fighter.level(pack, weapon.skill)
                )
                yield self._offer(Draw(who=self.fighter.id, weapon=key), weapon.name, hint)

    def first_aid(self) -> list[Offer]:
        state, label = self.state, Text("First aid for {who}", "{who}に応急手当")
        friends = [
            one for one in state.actors.values() if one.is_foe == self.fighter.is_foe and one is not self.fighter
        ]
        return [
            self._roll(
                FirstAid(who=self.fighter.id, patient=one.id), label.format(who=one.label), self.target(FIRST_AID)
            )
            for one in friends
            if needs_first_aid(state, one) and not state.unseen(one)
        ]

    def calming(self) -> list[Offer]:
        """K33: the tries that this fighter has left."""
        label, ability = Text("Calm {who}", "{who}を落ち着かせる"), names.ABILITIES[CALMING_ABILITY]
        return [
            self._roll(one, label.format(who=self.state.actor(one.friend).label), self.target(CALMING_ABILITY), ability)
            for one in tries_left(self.state, self.fighter)
        ]

    def flight(self) -> Offer:
        command, label = Flee(who=self.fighter.id), Text("Flee", "逃げる")
        if self.state.in_melee(self.fighter):
            return self._roll(command, label, self.target("AGL"), names.ABILITIES["AGL"])
        return self._offer(command, label, Text("nobody is holding you back", "判定なしで離脱"))

    def unfinished(self) -> list[Offer]:
        """K18: the next action of a deed that was begun."""
        deed = Deed.begun_by(self.state, self.fighter.id)
        if deed is None:
            return []
        done = progress(self.state, self.fighter, deed.key)
        label = Text("Go on: {what}", "続ける：{what}").format(what=deed.words)
        hint = Text("action {n} of {cost}", "{cost}行動中の{n}回目").format(n=done + 1, cost=deed.cost)
        return [self._offer(deed, label, hint)]

    def wait(self) -> Offer:
        hint = Text("it cannot be held for later", "あとに取っておくことはできません")
        return self._offer(Wait(who=self.fighter.id), Text("Let this action go", "この行動を見送る"), hint)

    def placings(self) -> list[Offer]:
        """K17: each way to move an extra action that is allowed now."""
        place = fight_of(self.state).place(self.fighter.id)
        moves = (
            self._offer(PlaceAction(who=self.fighter.id, source=source, phase=phase), Text.same(f"{here} → {there}"))
            for source, here in enumerate(names.PHASE_NAMES)
            if place and place.has_extra(source)
            for phase, there in enumerate(names.PHASE_NAMES)
        )
        return [move for move in moves if not move.refusal]
