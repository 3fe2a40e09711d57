"""Amending a roll: its consequences follow, and nothing else is lost."""

from tests.support.parties import attack, check, ids, seat_party, start_fight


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
    assert gm.table.state.get(thug).wounds == (0, 1, 0, 0)
    gm.send({"type": "amend", "entry": entry, "faces": {0: [2]}})
    assert gm.table.state.get(thug).wounds == (0, 0, 0, 1)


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

    gm.send({"type": "amend", "entry": entry, "faces": {0: [6, 6]}})
    state = gm.table.state
    assert not state.stands(state.fighter(first)) and "no longer fit were taken back (<b>2</b>)" in gm.log
    assert (state.scene.gm_note.en, state.owners[rina]) == ("The key is under the mat", ben.id)
    assert [one.name.en for one in state.characters_of(ann.id)] == ["Toki"]
    assert gm.table.record.seats[ann.id].draft["name"] == "Half done"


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
