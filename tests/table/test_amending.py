"""Amending a roll: its consequences follow, and nothing else is lost."""

from tests.support.parties import attack, check, ids, seat_party, start_fight
from zorome.core.serialising import dump
from zorome.features.adventure.story import Story
from zorome.features.drafts.state import draft_of
from zorome.features.stage.state import present_scene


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

    def take_the_choice():
        gm.send(gm.view("script")["helm"]["cues"][0]["offers"][0])

    take_the_choice()
    entry = ann.send(ann.offers()[0], [6, 6])
    take_the_choice()
    gm.send({"type": "amend", "entry": entry, "faces": {0: [1, 1]}}, overrule=True)
    assert Story.of(gm.table.state).scene_id == "cell"
