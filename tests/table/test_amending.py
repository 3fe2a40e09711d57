"""Amending a roll: its consequences follow, and nothing else is lost."""

import pytest

from tests.kit.party import Party
from tests.support.parties import GAMES, attack, check, ids, seat_party, start_fight
from zorome.core.serialising import dump
from zorome.core.text import Text
from zorome.features.adventure.held import present_scene
from zorome.features.adventure.story import Story
from zorome.features.drafts.state import draft_of
from zorome.storage.journal import STANDS
from zorome.table.recorded_dice import RecordedDice


def test_an_amended_attack_takes_its_consequences_with_it(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    (rina, _), (first, second) = start_fight(gm, [{"name": "Ox", "count": 2, "abilities": {"LIF": 10}}], first=0)

    def amend(entry, **how):
        gm.send({"type": "amend", "entry": entry, **how})
        (card,) = [card for card in gm.get("log").json() if card["can_amend"]][-1:]
        return card["id"], [foe.wound for foe in gm.table.state.foes]

    entry = ann.send(attack("fantasy", rina, first), [2, 3])
    entry, wounds = amend(entry, instead=attack("fantasy", rina, second))
    assert wounds == [0, 2]
    entry, wounds = amend(entry, modifier=-2, reason="dark")
    assert wounds == [0, 1]
    assert amend(entry, faces={0: [1, 1]})[1] == [0, 0]


def test_amending_a_kult_hit_replays_the_defence_that_followed(site):
    gm, (ann, _) = seat_party(site, "kult")
    (mara, _), (thug, _) = start_fight(gm, first=0)
    entry = ann.send(attack("kult", mara, thug), [14])
    gm.send({"type": "defend", "who": thug, "defence": "take"})
    assert gm.table.state.actor(thug).wounds == (0, 1, 0, 0)
    gm.send({"type": "amend", "entry": entry, "faces": {0: [2]}})
    assert gm.table.state.actor(thug).wounds == (0, 0, 0, 1)


def test_only_the_steps_that_no_longer_fit_are_dropped(site):
    gm, (ann, ben) = seat_party(site, "fantasy")
    (rina, _), (first, _) = start_fight(gm, [{"foe": "goblin", "count": 2}], first=0)
    entry = ann.send(attack("fantasy", rina, first), [1, 1])
    gm.send({"type": "give_turn", "who": first})
    gm.send({"type": "wait", "who": first})
    gm.send({"type": "edit_scene", "gm_note": "The key is under the mat"})
    gm.send({"type": "hand_over_character", "who": rina, "seat": ben.id})
    ann.send({"type": "take_ready", "ready": "scout"})
    ann.send({"type": "save_draft", "draft": {"name": "Half done"}})

    amendment, before = {"type": "amend", "entry": entry, "faces": {0: [6, 6]}}, dump(gm.table.state)
    warning = gm.post(amendment).json()
    assert "(2) would no longer fit" in warning["reason"] and "The GM lets Goblin A act now" in warning["reason"]
    assert warning["overrulable"] and dump(gm.table.state) == before
    gm.send(amendment, overrule=True)
    state = gm.table.state
    assert not state.stands(state.actor(first)) and "no longer fit were taken back (<b>2</b>)" in gm.log
    assert (present_scene(state).gm_note.en, state.owners[rina]) == ("The key is under the mat", ben.id)
    assert [one.name.en for one in state.characters_of(ann.id)] == ["Toki"]
    assert draft_of(gm.table.state, ann.id)["name"] == "Half done"


def test_an_added_modifier_outlasts_later_amendments(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    command, faces = check("fantasy", ids(gm.table.state, False)[0])
    earlier, later = ann.send(command, faces), ann.send(command, faces)

    def last_roll():
        return [card for card in gm.get("log").json() if card["can_amend"]][-1]

    def total():
        working = last_roll()["lines"][0]["details"][0]
        return next(p["value"] for p in working["parts"] if "label" in p and p["label"]["en"] == "total")

    plain = total()
    gm.send({"type": "amend", "entry": later, "modifier": 5})
    gm.send({"type": "amend", "entry": last_roll()["id"], "modifier": 1})
    assert total() == plain + 6
    gm.send({"type": "amend", "entry": earlier, "faces": {0: [1, 2]}})
    assert total() == plain + 6


def test_turns_that_still_fit_outlast_a_lost_defence(site):
    gm, (ann, _) = seat_party(site, "kult")
    (mara, _), (thug, _) = start_fight(gm, first=0)
    entry = ann.send(attack("kult", mara, thug), [14])
    gm.send({"type": "defend", "who": thug, "defence": "take"})
    for _ in range(4):
        gm.send(next(offer for offer in gm.offers() if offer["command"]["type"] == "wait"))
    order = dump(gm.table.state)["fight"]["order"]
    gm.send({"type": "amend", "entry": entry, "faces": {0: [20]}}, overrule=True)
    assert dump(gm.table.state)["fight"]["order"] == order and not any(gm.table.state.actor(thug).wounds)


def test_a_new_die_is_the_machines_even_for_someone_with_real_dice(site):
    gm, (ann, _) = seat_party(site, "kult")
    (mara, _), (thug, _) = start_fight(gm)
    gm.send({"type": "give_turn", "who": thug})
    gm.send(attack("kult", thug, mara), [9])
    entry = ann.send({"type": "defend", "who": mara, "defence": "dodge"}, [5])
    ann.send({"type": "use_own_dice", "own": True})
    gm.send({"type": "amend", "entry": entry, "modifier": -15}, [19])
    assert any(gm.table.state.actor(mara).wounds) and not gm.table.record.waiting


def test_a_pause_a_shown_roll_and_a_roll_under_way_all_stay(site):
    gm, (ann, ben) = seat_party(site, "kult")
    mara, ren = ids(gm.table.state, False)
    entry = ann.send(*check("kult", mara))
    gm.send({"type": "show", "entry": gm.send(*check("kult", ren, secrecy="blind"))})
    ben.send(check("kult", ren)[0], by_hand=True)
    ann.send({"type": "pause"})
    gm.send({"type": "amend", "entry": entry, "modifier": 1})
    rolls = [card for card in ann.get("log").json() if card["lines"][0]["details"] and not card["undone"]]
    assert len(rolls) == 2 and gm.table.record.paused and len(gm.table.record.waiting) == 1


def test_an_old_overrule_does_not_let_a_fallen_foe_attack(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    (rina, _), (first, _) = start_fight(gm, [{"foe": "goblin", "count": 2}], first=0)
    entry = ann.send(attack("fantasy", rina, first), [1, 1])
    gm.send({"type": "give_turn", "who": rina})
    gm.send(attack("fantasy", first, rina), [1, 1], overrule=True)
    gm.send({"type": "amend", "entry": entry, "faces": {0: [1, 1]}})
    entry = next(card["id"] for card in gm.get("log").json() if card["can_amend"] and "Longsword" in str(card))
    assert "(1) would no longer fit" in gm.post({"type": "amend", "entry": entry, "faces": {0: [6, 6]}}).text


def test_a_rules_objection_and_the_losses_are_asked_about_together(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    (rina, _), (front, archer) = start_fight(gm, [{"foe": "zombie"}, {"foe": "goblin_archer"}], first=0)
    entry = ann.send(attack("fantasy", rina, front), [1, 1])
    gm.send({"type": "give_turn", "who": archer})
    refusal = gm.post(
        {"type": "amend", "entry": entry, "instead": attack("fantasy", rina, archer), "faces": {0: [6, 6]}}
    )
    assert "front row" in refusal.text and "(1) would no longer fit" in refusal.text


def test_experience_for_a_foe_that_lives_again_is_not_kept(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    (rina, _), (goblin,) = start_fight(gm, [{"foe": "goblin"}], first=0)
    entry = ann.send(attack("fantasy", rina, goblin), [6, 6])
    gm.send(gm.offers()[0])
    gm.send({"type": "amend", "entry": entry, "faces": {0: [1, 1]}}, overrule=True)
    assert gm.table.state.fight and not gm.table.state.actor(rina).experience


def test_a_choice_is_not_made_again_in_another_scene(site):
    gm, (ann,) = seat_party(site, "fantasy", players=1)
    script = """
        game = "fantasy"
        title = "The vault"
        [scenes.door]
        title = "The door"
        choices = [{ label = "Force it", check = { ability = "STR" }, success = "vault", failure = "cell" }]
        [scenes.vault]
        title = "The vault"
        choices = [{ label = "Take the gold", to = "end" }]
        [scenes.cell]
        title = "The cell"
        choices = [{ label = "Give up", to = "end" }]
        [scenes.end]
        title = "The end"
        ending = true
    """
    assert gm.upload("uploads/adventure", script.encode()).status_code == 200
    gm.send({"type": "begin_adventure"})
    gm.send(gm.view("script")["helm"]["cues"][0]["offers"][0])
    entry = ann.send(ann.offers()[0], [6, 6])
    gm.send(gm.view("exits")[0]["command"])
    assert Story.of(gm.table.state).scene_id == "end"
    gm.send({"type": "amend", "entry": entry, "faces": {0: [1, 1]}}, overrule=True)
    assert Story.of(gm.table.state).scene_id == "cell"


def rolls(gm):
    """The standing entries that have dice, oldest first."""
    return [entry for entry in gm.table.journal.walk(STANDS) if entry.body.draws][::-1]


def faces_by_figure(entry):
    return {draw.need.by: draw.faces for draw in entry.body.draws}


def wait_until(gm, done):
    while not done():
        gm.send(next(offer for offer in gm.offers() if offer["command"]["type"] == "wait"))


@pytest.mark.parametrize("game_id", GAMES)
def test_each_foe_keeps_its_own_initiative_dice_when_one_falls(site, game_id):
    gm, (ann, _) = seat_party(site, game_id, live=False)
    foe, miss, kill = {"fantasy": ("goblin", [1, 1], [6, 6]), "kult": ("thug", [20], [1])}[game_id]
    (who, _), (first, *_) = start_fight(gm, [{"foe": foe, "count": 3}], first=0)
    if game_id == "kult":
        gm.send({"type": "defend_alone", "who": first})
        gm.send({"type": "adjust", "who": first, "tactic": "reckless"})
    entry = ann.send(attack(game_id, who, first), miss)
    wait_until(gm, lambda: rolls(gm)[-1].id != entry)
    before = faces_by_figure(rolls(gm)[-1])
    gm.send({"type": "amend", "entry": entry, "faces": {0: kill}}, overrule=True)
    assert before.pop(first) and faces_by_figure(rolls(gm)[-1]) == before


@pytest.mark.parametrize("game_id", GAMES)
def test_dice_whose_label_was_reworded_keep_their_faces(site, game_id, monkeypatch):
    gm, (ann, _) = seat_party(site, game_id, live=False)
    command, faces = check(game_id, ids(gm.table.state, False)[0])
    entry, roll = ann.send(command, faces), RecordedDice.roll

    def reworded(self, count, sides, by, purpose):
        return roll(self, count, sides, by, purpose._replace(label=Text.same("Reworded")))

    monkeypatch.setattr(RecordedDice, "roll", reworded)
    gm.post({"type": "amend", "entry": entry}, [1, 1])
    assert rolls(gm)[-1].id != entry and list(rolls(gm)[-1].body.draws[0].faces) == faces and site.dice.faces


@pytest.mark.parametrize("game_id", GAMES)
def test_a_modifier_on_an_initiative_card_goes_to_the_named_figure_and_stays_with_its_dice(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    earlier = ann.send(*check(game_id, ids(gm.table.state, False)[0]))
    _, (_, second) = start_fight(gm)

    def initiative():
        fight = gm.table.state.fight
        return dict(fight.initiative) if game_id == "fantasy" else {one.who: one.initiative for one in fight.order}

    before, card = initiative(), rolls(gm)[-1].id
    named = {who["en"]: index for index, who, _ in gm.view("amend", card)["draws"]}
    label = gm.table.state.actor(second).label.en
    assert len(named) == 4 and label in gm.drawer(f"amend/{card}").partition("On whose roll?")[2]
    gm.send({"type": "amend", "entry": card, "modifier": 3, "draw": named[label], "reason": "ambush"})
    assert initiative() == {**before, second: before[second] + 3} and not gm.table.state.modifiers
    assert "ambush" in gm.log.rpartition("Amended")[2] and "ambush" not in ann.log
    gm.send({"type": "amend", "entry": earlier, "modifier": 1})
    assert initiative() == {**before, second: before[second] + 3}


def test_a_modifier_on_dice_that_take_none_is_refused(site):
    gm, _ = seat_party(site, "fantasy", players=0, live=False)
    entry = gm.invite("Ann").send({"type": "take_random"})
    assert "takes no modifier" in gm.post({"type": "amend", "entry": entry, "modifier": 2}).json()["reason"]
    assert "no such dice" in gm.post({"type": "amend", "entry": entry, "modifier": 2, "draw": 1}).json()["reason"]


@pytest.mark.parametrize("game_id", GAMES)
def test_chosen_faces_and_a_modifier_both_apply(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    entry, faces = ann.send(*check(game_id, ids(gm.table.state, False)[0])), [3, 4] if game_id == "fantasy" else [7]
    assert gm.drawer(f"amend/{entry}").count("<form") == 1
    gm.send({"type": "amend", "entry": entry, "faces": {0: faces}, "modifier": 2, "reason": "a good rope"})
    (draw,) = rolls(gm)[-1].body.draws
    assert (list(draw.faces), draw.modifier.value) == (faces, 2) and "a good rope" in ann.log


class MissedThug:
    """Thug A has missed Mara, and three steps have been taken since."""

    def __init__(self, site):
        self.gm, (self.ann, self.ben) = seat_party(site, "kult")
        gm = self.gm
        (self.mara, ren), (thug, _) = start_fight(gm)
        gm.send({"type": "give_turn", "who": thug})
        self.miss = gm.send(attack("kult", thug, self.mara), [20])
        for _ in range(2):
            gm.send(next(offer for offer in gm.offers() if offer["command"]["type"] == "wait"))
        self.ben.send(check("kult", ren)[0], [13])
        self.played = dump(gm.table.state)
        gm.send({"type": "amend", "entry": self.miss, "faces": {0: [9]}})

    def steps(self):
        """What the seats have sent since the attack."""
        sent = [
            entry.body.order.command["type"] for entry in self.gm.table.journal.walk(STANDS) if entry.kind == "play"
        ]
        return [kind for kind in sent[: sent.index("attack")][::-1] if kind != "amend"]

    def defend(self):
        self.ann.send({"type": "defend", "who": self.mara, "defence": "free_parry"}, [1])


def test_when_a_kult_miss_becomes_a_hit_the_defence_is_asked_for_and_the_later_steps_are_then_made_again(site):
    table = MissedThug(site)
    gm = table.gm
    assert {offer["command"]["type"] for offer in table.ann.offers()} == {"defend"} and table.steps() == []
    assert "(<b>3</b>) will be made again" in gm.log
    gm.send({"type": "say", "words": "Sorry, that hit"})
    table.defend()
    assert table.steps() == ["defend", "wait", "wait", "check"] and rolls(gm)[-1].body.draws[0].faces == (13,)
    assert dump(gm.table.state)["fight"]["order"] == table.played["fight"]["order"]


def test_held_steps_are_made_once_however_the_defence_is_undone_or_amended(site):
    table = MissedThug(site)
    gm, made = table.gm, ["defend", "wait", "wait", "check"]
    table.defend()
    gm.send({"type": "undo", "to": rolls(gm)[-2].id})
    assert table.steps() == []
    table.defend()
    assert table.steps() == made
    gm.send({"type": "amend", "entry": rolls(gm)[-2].id, "modifier": 1})
    assert table.steps() == made


@pytest.mark.parametrize("way", ["undo", "amend"])
def test_held_steps_come_back_when_the_hit_is_a_miss_again(site, way):
    table = MissedThug(site)
    again = {"entry": rolls(table.gm)[-1].id, "faces": {0: [20]}} if way == "amend" else {}
    table.gm.send({"type": way, **again})
    assert table.steps() == ["wait", "wait", "check"] and dump(table.gm.table.state) == table.played


def test_a_held_defence_answers_the_attack_that_follows_by_itself(site):
    gm, (ann, ben) = seat_party(site, "kult", live=False)
    (mara, ren), (first, second) = start_fight(gm)
    gm.send({"type": "give_turn", "who": first})
    miss = gm.send(attack("kult", first, mara), [20])
    gm.send({"type": "give_turn", "who": second})
    gm.send({"type": "automate", "who": second}, [9])
    ben.send({"type": "defend", "who": ren, "defence": "dodge"}, [1])
    gm.send({"type": "amend", "entry": miss, "faces": {0: [9]}})
    ann.send({"type": "defend", "who": mara, "defence": "dodge"}, [1])
    assert faces_by_figure(rolls(gm)[-1]) == {ren: (1,)} and not gm.table.state.fight.blows


def test_held_steps_that_do_not_fit_the_answer_are_named_to_the_gm(site):
    table = MissedThug(site)
    table.gm.send({"type": "end_fight"})
    assert table.steps() == ["end_fight", "check"] and "taken back (<b>2</b>)" in table.gm.log


def test_a_modifier_on_a_kult_defence_lapses_when_the_hit_is_taken(site):
    gm, (ann, _) = seat_party(site, "kult")
    (mara, _), (thug, _) = start_fight(gm)
    assert gm.table.state.actor(mara).armour
    for defence, faces in (("take", [1]), ("dodge", [1])):
        gm.send({"type": "give_turn", "who": thug})
        gm.send(attack("kult", thug, mara), [9])
        gm.send({"type": "modify", "who": mara, "value": 5, "reason": "cover"})
        entry = ann.send({"type": "defend", "who": mara, "defence": defence}, faces)
        (card,) = [card for card in gm.get("log").json() if card["id"] == entry]
        assert ("cover" in str(card)) == (defence == "dodge") and not gm.table.state.modifiers


@pytest.mark.parametrize("game_id", GAMES)
def test_a_modifier_lapses_with_a_check_that_is_called_off_and_one_set_beforehand_waits(tmp_path, game_id):
    party = Party(tmp_path, game_id)
    party.rule("modify", who=party.bens, value=1)
    party.ask(party.anns, party.bens)
    party.rule("modify", who=party.anns, value=2)
    party.rule("call_off")
    assert list(party.state.modifiers) == [party.bens]
    party.close()


def test_a_step_that_cut_in_on_a_roll_waiting_for_real_dice_is_made_again_before_that_roll(tmp_path):
    party = Party(tmp_path, "kult")
    (entry,) = party.do(party.ben, *check("kult", party.bens))
    party.rule("allow_real_dice", allowed=True)
    party.do(party.ann, {"type": "use_own_dice", "own": True})
    party.fight(False)
    party.rule("adjust", who=party.anns, abilities={"AGL": 40})
    (waiting,) = party.table.record.waiting
    party.do(party.ann, {"type": "enter_faces", "waiting": waiting, "faces": [1]})
    before = dump(party.state)
    party.rule("amend", entry=entry.id)
    assert dump(party.state) == before
