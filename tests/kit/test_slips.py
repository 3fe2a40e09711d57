"""Rules that both games must keep alike, at the edges of a fight and of the roster."""

import pytest

from tests.kit.party import Party
from tests.support.parties import GAMES, READY, check, seat_party
from zorome.core.refusal import Forbidden, Objection, Refused


def fell(party, foe):
    if party.game_id == "kult":
        party.rule("adjust", who=foe, dead=True)
    else:
        party.rule("set_condition", who=foe, wound="dead")


def labels(party):
    return [one.label.en for one in party.state.characters]


@pytest.mark.parametrize("springs", [True, False])
def test_a_fight_does_not_end_while_a_hidden_foe_waits_until_the_gm_says_so(party, springs):
    seen, lurker = party.fight(False, True)
    fell(party, seen)
    assert party.state.fight and party.prompts(party.gm)[0].urgent
    assert party.prompts(party.ann)[0].title.en == "No foe is left in sight"
    party.do(party.gm, party.offers(party.gm)[0 if springs else 1])
    assert (party.state.fight is not None, party.state.actor(lurker).hidden) == (springs, not springs)
    assert list(party.state.fought.values()) == ([] if springs else ["victory"])


def test_a_hidden_foe_that_plays_itself_steps_out_unasked(party):
    seen, lurker = party.fight(False, True)
    party.rule("automate", who=lurker)
    fell(party, seen)
    assert not party.state.actor(lurker).hidden


def test_hide_foe_takes_a_foe_out_of_sight_and_of_the_order_and_only_a_foe(party):
    first, second = party.fight(False, False)
    party.rule("hide_foe", who=first)
    assert not party.state.stands(party.state.actor(first)) and first not in party.state.awaited()
    with pytest.raises(Refused, match="nobody like that"):
        party.state.figure(party.ann, first)
    for who, reason in ((first, "hidden already"), (party.anns, "Only a foe")):
        with pytest.raises(Refused, match=reason):
            party.rule("hide_foe", who=who)
    party.rule("hide_foe", who=second)
    assert [foe.id for foe in party.state.reserve()] == [first, second]


def test_the_dead_pass_on_their_things_also_to_their_players_next_character(party):
    with pytest.raises(Refused, match="from a dead character"):
        party.do(party.ann, {"type": "pass_on", "who": party.anns, "to": party.bens})
    weapon = party.sheet(party.anns)["equipped"][0]
    party.kill(party.anns)
    party.rule("confirm_death", who=party.anns)
    with pytest.raises(Forbidden):
        party.do(party.ben, {"type": "pass_on", "who": party.anns, "to": party.bens})
    party.do(party.ann, {"type": "take_ready", "ready": READY[party.game_id][2]})
    heir = party.state.characters[-1].id
    before = party.sheet(heir)
    party.do(party.ann, next(offer for offer in party.offers(party.ann) if getattr(offer.command, "to", "") == heir))
    carried = "items" if party.game_id == "fantasy" else "carried"
    assert weapon in party.sheet(heir)[carried] and party.sheet(heir)[carried] != before.get(carried)
    assert not party.state.actor(party.anns).has_things
    assert all(offer.command.type != "pass_on" for offer in party.offers(party.ann))


def test_a_character_that_fights_by_itself_is_still_its_players_between_fights(party):
    before = party.offers(party.ann)
    party.do(party.ann, {"type": "automate", "who": party.anns})
    assert party.offers(party.ann) == before != []


def test_two_characters_of_one_name_have_letters_for_as_long_as_they_share_it(party):
    name, other = labels(party)
    party.do(party.ben, {"type": "name_fighter", "who": party.bens, "name": name.upper()})
    assert labels(party) == [f"{name} A", f"{name.upper()} B"]
    party.rule("remove", who=party.anns)
    assert labels(party) == [name.upper()]
    party.rule("take_ready", ready=READY[party.game_id][0])
    party.rule("bring_back", who=party.anns)
    assert [label[-1] for label in labels(party)] == ["A", "B", "C"]
    party.do(party.ben, {"type": "name_fighter", "who": party.bens, "name": other})
    assert labels(party) == [other, f"{name} B", f"{name} C"]


@pytest.mark.parametrize("game_id", GAMES)
def test_namesakes_are_told_apart_on_the_screen(site, game_id):
    gm, (ann, ben) = seat_party(site, game_id)
    first, second = gm.table.state.characters
    ben.send({"type": "name_fighter", "who": second.id, "name": first.name.en})
    screen = ann.panels["stage"] + ann.panels["side"]
    assert f"{first.name.en} A" in screen and f"{first.name.en} B" in screen


def test_a_removed_player_cannot_rejoin_by_the_same_invitation(site):
    gm, (ann, ben) = seat_party(site, "fantasy", live=False)
    old = gm.view("invite")["links"][0]
    gm.send({"type": "remove_seat", "seat": ann.id})
    assert site.request("POST", old, data={"name": "P0"}).status_code == 404
    assert ben.get("log").is_success and gm.invite("Cy").get("log").is_success
    gm.send({"type": "close_invitation"})
    gm.send({"type": "remove_seat", "seat": ben.id})
    assert gm.view("invite")["links"] == []


def test_whoever_is_down_for_good_rolls_nothing(party):
    party.kill(party.anns)
    with pytest.raises(Objection):
        party.do(party.ann, check(party.game_id, party.anns)[0])


@pytest.mark.parametrize("game_id", GAMES)
def test_the_host_passes_on_the_things_of_a_character_whose_player_has_left(tmp_path, game_id):
    party = Party(tmp_path, game_id, role="host")
    host, party.gm = party.gm, party.gm._replace(role="gm")
    party.kill(party.anns)
    party.rule("confirm_death", who=party.anns)
    party.rule("remove_seat", seat=party.ann.seat)
    party.do(host, next(offer for offer in party.offers(host) if offer.command.type == "pass_on"))
    assert not party.state.actor(party.anns).has_things
    party.close()
