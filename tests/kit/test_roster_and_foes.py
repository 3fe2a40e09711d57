"""Coming, going, hiding and dying work alike in both games."""

import pytest

from tests.kit.party import Party
from tests.support.parties import GAMES, READY
from zorome.core.refusal import Forbidden, Objection
from zorome.kit.prompts import NEWCOMER


def needs_a_character(party, seat):
    return NEWCOMER in [prompt.key for prompt in party.prompts(seat)]


def test_a_player_retires_a_character_before_taking_another(party):
    another = {"type": "take_ready", "ready": READY[party.game_id][2]}
    with pytest.raises(Objection, match="have a character already"):
        party.do(party.ann, another)
    with pytest.raises(Forbidden):
        party.do(party.ann, {"type": "remove", "who": party.bens})
    party.do(party.ann, {"type": "remove", "who": party.anns})
    assert needs_a_character(party, party.ann)
    party.do(party.ann, another)
    assert not needs_a_character(party, party.ann)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_host_removes_a_character_and_brings_it_back_whole(tmp_path, game_id):
    party = Party(tmp_path, game_id, role="host")
    party.write(party.ann, party.anns, "Owes Ben a favour")
    before = party.sheet(party.anns)
    party.rule("remove", who=party.anns)
    assert list(party.state.actors) == [party.bens]
    party.rule("bring_back", who=party.anns)
    assert party.sheet(party.anns) == before and party.state.owns(party.ann, party.anns)
    party.close()


@pytest.mark.parametrize("spared", [True, False])
def test_a_death_waits_for_the_last_word_even_off_the_table(party, spared):
    party.ask(party.anns)
    party.kill(party.anns)
    assert party.state.asked == {} and not needs_a_character(party, party.ann)
    party.rule("remove", who=party.anns)
    party.rule("bring_back", who=party.anns)
    assert [one.id for one in party.state.deaths] == [party.anns]
    party.rule(
        "confirm_death", who=party.anns, **{"spared": spared} if party.game_id == "fantasy" else {"dies": not spared}
    )
    assert party.state.deaths == [] and needs_a_character(party, party.ann) != spared


def test_a_foe_is_hidden_shown_removed_and_brought_back_under_its_letter(party):
    first, second, lurker = party.fight(False, False, True)

    def in_sight():
        return {foe.id: foe.letter for foe in party.state.foes if not party.state.unseen(foe)}

    party.rule("hide_foe", who=first)
    party.rule("show_foes", who=[lurker])
    assert in_sight() == {second: "B", lurker: "C"}
    party.rule("remove", who=second)
    party.rule("show_foes", foes=[first])
    party.rule("bring_back", who=second)
    assert in_sight() == {first: "A", second: "B", lurker: "C"}
    assert all(party.state.stands(foe) for foe in party.state.foes)


def test_after_a_fight_the_gm_is_offered_to_reveal_the_foes_that_were_seen(party):
    seen, lurker = party.fight(False, True)
    party.rule("end_fight", result="victory")
    party.do(party.gm, next(offer for offer in party.offers(party.gm) if offer.command.type == "reveal_foes"))
    assert party.state.revealed == [seen] and [foe.id for foe in party.state.foes] == [lurker]


def test_sending_back_the_name_that_a_form_showed_renames_nobody(party):
    party.fight(False, False)
    foe = party.state.foes[0]
    party.rule("name_fighter" if party.game_id == "fantasy" else "adjust", who=foe.id, name=foe.label.ja)
    assert party.state.actor(foe.id) == foe
