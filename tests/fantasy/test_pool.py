"""The party's purse and pack."""

from contextlib import closing

import pytest

from tests.kit.party import Party
from zorome.core.refusal import Refused
from zorome.core.serialising import dump
from zorome.features.adventure.story import Story
from zorome.games.fantasy.model.holders import Holder


@pytest.fixture
def party(tmp_path):
    with closing(Party(tmp_path, "fantasy")) as party:
        for who in (party.anns, party.bens):
            party.rule("set_numbers", who=who, gold=2)
            party.rule("set_item", who=who, item="potion", count=1)
        yield party


def holdings(party):
    return [(one.copper, one.items.get("potion", 0)) for one in (*party.state.characters, party.state.pool)]


def test_a_pooled_award_goes_in_once_and_its_experience_to_each(party):
    party.rule("award", pooled=True, gold=9, items=["late_cloak"], experience=50)
    assert party.state.pool == Holder(copper=900, items={"late_cloak": 1})
    assert [(one.experience, one.copper) for one in party.state.characters] == [(50, 200)] * 2


def test_one_tap_shares_out_what_divides_and_a_second_does_nothing(party):
    party.rule("award", pooled=True, gold=9.01, items=["potion"] * 5 + ["late_cloak"])
    before, share_out = dump(party.state), party.view(party.ann, "side").share_out
    assert share_out.hint.en == "Each gets Potion ×2, 4 gold 5 silver"
    party.do(party.ann, share_out)
    assert holdings(party) == [(650, 3), (650, 3), (1, 1)] and party.state.pool.items["late_cloak"] == 1
    with pytest.raises(Refused, match="Nothing is left"):
        party.do(party.ben, share_out)
    party.do(party.gm, {"type": "undo"})
    assert dump(party.state) == before


@pytest.mark.parametrize(("shares", "purses"), [(True, [700, 700]), (False, [1200, 200])])
def test_an_absent_players_share_is_as_the_gm_said(party, shares, purses):
    party.rule("award", pooled=True, gold=10)
    party.rule("mark_absent", seat=party.ben.seat, comes_along=False, shares=shares)
    party.do(party.ann, {"type": "share_out"})
    assert [party.state.actor(party.anns).copper, party.state.removed[party.bens].copper] == purses


def test_one_puts_in_and_another_takes_out_but_never_more_than_there_is(party):
    party.do(party.ann, {"type": "put_in_pool", "who": party.anns, "item": "potion", "gold": 1.5})
    take = {"type": "take_from_pool", "who": party.bens}
    party.do(party.ben, take | {"item": "potion", "gold": 1})
    assert holdings(party) == [(50, 0), (300, 2), (50, 0)]
    for asked, reason in [({"item": "potion"}, "no longer"), ({"gold": 1}, "only 5 silver"), ({}, "Choose")]:
        with pytest.raises(Refused, match=reason):
            party.do(party.gm, take | asked, overrule=True)
    with pytest.raises(Refused):
        party.do(party.ann, take | {"gold": 0.1})
    party.fight(False)
    with pytest.raises(Refused, match="fight"):
        party.do(party.ben, take | {"gold": 0.1})


def test_an_adventure_fills_the_pool_and_spends_from_it_first(party):
    toll = {"label": "Pay", "spends": {"gold": 12, "items": ["owl_monocle", "potion"]}, "to": "end"}
    chest = {"gold": 10, "items": ["owl_monocle"], "pooled": True}
    scenes = {"hall": {"title": "Hall", "reward": chest, "choices": [toll, {"label": "Go", "to": "end"}]}}
    party.rule("open_adventure", script={"title": "Toll", "scenes": scenes | {"end": {"title": "End", "ending": True}}})
    party.rule("begin_adventure")
    story = Story.of(party.state)
    assert party.state.pool == Holder(copper=1000, items={"owl_monocle": 1})
    party.rule("decide", step=story.step, option=story.options(party.state)[0])
    assert holdings(party) == [(100, 0), (100, 1), (0, 0)] and not party.state.pool.items
