"""Companions grow, and are dismissed or taken over."""

from contextlib import closing

import pytest

from tests.kit.party import Party
from tests.support.client import same_bytes
from tests.support.parties import GAMES
from tests.support.vault import vault
from zorome.core.refusal import Refused
from zorome.core.serialising import dump
from zorome.features.adventure.story import Story
from zorome.features.adventure.telling import free_companions
from zorome.features.companions import offers


def with_a_companion(folder, game_id, role="gm"):
    party = Party(folder, game_id, role)
    party.rule("open_adventure", script=vault(game_id))
    party.ready = next(iter(free_companions(party.state, Story.of(party.state))))
    party.rule("add_companion", ready=party.ready)
    party.pal = party.state.companions()[0].id
    return closing(party)


@pytest.fixture(params=[(game_id, role) for game_id in GAMES for role in ("gm", "host")], ids="-".join)
def party(request, tmp_path):
    with with_a_companion(tmp_path, *request.param) as party:
        yield party


@pytest.fixture
def fantasy(tmp_path):
    with with_a_companion(tmp_path, "fantasy") as party:
        yield party


def test_a_friend_who_joins_takes_a_companion_over_and_it_stops_playing_itself(party):
    cleo, dan, before = party.join("Cleo"), party.join("Dan"), dump(party.state)
    (newcomer,) = offers.prompts(party.look(cleo), party.prompts(cleo))
    take_over = newcomer.groups[0].offers[0]
    party.do(cleo, take_over)
    assert party.state.owns(cleo, party.pal) and not party.state.is_automatic(party.pal)
    with pytest.raises(Refused, match="Somebody plays them"):
        party.do(dan, take_over)
    party.do(party.gm, {"type": "undo"})
    assert dump(party.state) == before


def test_nobody_takes_a_second_character_nor_dismisses_a_players(party):
    with pytest.raises(Refused, match="already"):
        party.do(party.ann, {"type": "take_over", "who": party.pal})
    with pytest.raises(Refused, match="Only the GM"):
        party.do(party.ann, {"type": "dismiss", "who": party.pal})
    with pytest.raises(Refused, match="not a companion"):
        party.rule("dismiss", who=party.anns)


def test_one_who_was_dismissed_is_taken_along_again_as_they_left(party):
    as_they_were = party.state.actor(party.pal)
    party.rule("dismiss", who=party.pal)
    assert not party.state.companions()
    party.rule("add_companion", ready=party.ready)
    assert party.state.actor(party.pal) == as_they_were and party.state.automatic == [party.pal]


def test_one_whom_the_gm_hands_over_stops_playing_itself(fantasy):
    fantasy.rule("hand_over_character", who=fantasy.pal, seat=fantasy.ann.seat)
    assert not fantasy.state.automatic


def test_f11_a_companion_takes_every_level_that_it_has_earned_and_its_sheet_stays_legal(fantasy):
    fantasy.rule("close_adventure")
    fantasy.rule("award", experience=sum(range(200, 2100, 100)) + 50)
    assert [(one.level, one.experience) for one in fantasy.state.characters] == [(1, 20950), (1, 20950), (20, 50)]
    assert fantasy.table.game.read_sheet(fantasy.state.pack, fantasy.sheet(fantasy.pal)).facts["level"] == 20
    fantasy.do(fantasy.gm, {"type": "undo"})
    assert fantasy.state.actor(fantasy.pal).level == 1


def test_f11_a_level_waits_for_the_end_of_a_fight(fantasy):
    fantasy.fight(False)
    fantasy.rule("award", experience=200)
    assert fantasy.state.actor(fantasy.pal).level == 1
    fantasy.rule("end_fight")
    assert fantasy.state.actor(fantasy.pal).level == 2


def test_k35_a_companion_spends_its_experience_on_its_weakest_skills(tmp_path):
    with with_a_companion(tmp_path, "kult") as party:
        before = dict(party.state.actor(party.pal).skills)
        party.rule("give_experience", points=3 * party.state.pack.tables.skill_experience)
        pal, best = party.state.actor(party.pal), max(before, key=before.get)
        assert (pal.experience, sum(pal.skills.values()) - sum(before.values())) == (0, 3)
        assert pal.skills[best] == before[best] and party.state.actor(party.anns).experience
        party.table.game.read_sheet(party.state.pack, party.sheet(party.pal))


def test_f50_a_companion_wears_what_it_is_given_and_leaves_it_behind(fantasy):
    fantasy.rule("award", who=[fantasy.pal], items=["late_cloak"])
    assert "late_cloak" in fantasy.state.actor(fantasy.pal).equipped
    fantasy.rule("dismiss", who=fantasy.pal)
    assert fantasy.state.pool.items == {"late_cloak": 1}
    assert "late_cloak" not in fantasy.table.game.guide.things_of(fantasy.state.removed[fantasy.pal])


def test_a_companions_secrets_go_to_whoever_takes_it_over_and_to_nobody_else(tmp_path):
    def play(site, secret):
        gm = site.adventure("night_ferry", gm="true")
        ann, ben = gm.invite("Ann").connect(), gm.invite("Ben").connect()
        gm.send({"type": "add_companion", "ready": "ren"})
        ren = gm.table.state.companions()[0].id
        gm.send({"type": "write", "who": ren, "page": "family_secret", "words": secret})
        ben.pry(ren)
        ann.send({"type": "take_over", "who": ren})
        assert secret in ann.drawer("sheet")
        ben.pry(ren)
        return [ben]

    assert b"takes over" in same_bytes(tmp_path, play, ["MARKER one", "MARKER another"])
