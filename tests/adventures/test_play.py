import pytest

from tests.support.parties import ids
from zorome.core.serialising import dump
from zorome.features.adventure import library
from zorome.features.adventure.story import Story
from zorome.table.table import Request


def story(seat):
    running = Story.running(seat.table.state)
    return running.model_dump(mode="json") if running else {}


def vote(seat, option):
    seat.send({"type": "vote", "step": story(seat)["step"], "option": option})


def decide(seat, option, **more):
    return seat.post({"type": "decide", "step": story(seat)["step"], "option": option, **more})


@pytest.fixture
def party(site):
    host = site.adventure("first_errand")
    seats = [host.connect(), host.invite("Ann").connect()]
    for seat, ready in zip(seats, ("swordswoman", "scout"), strict=True):
        seat.send({"type": "take_ready", "ready": ready})
    host.send({"type": "begin_adventure"})
    return seats


def test_the_party_votes_on_a_choice_and_then_on_who_attempts_it(party):
    host, ann = party
    vote(host, "0")
    assert story(host)["stage"] == "choosing" and "✓ Host" in ann.panels["dock"]
    vote(ann, "0")
    toki = ids(host.table.state, False)[1]
    for seat in party:
        vote(seat, toki)
    ann.send({"type": "answer", "who": toki}, [3, 3])
    assert story(host)["scene_id"] == "brook" and "Toki kneels in the lane" in host.panels["script"]
    assert story(host)["taught"] == ["f14", "f17"] and "two dice alike" in ann.panels["script"]


def test_the_host_breaks_a_tie_or_ends_the_wait_but_cannot_overrule_the_vote(party):
    host, ann = party
    vote(ann, "1")
    assert decide(host, "0").status_code == 409 and decide(ann, "1").status_code == 403
    vote(host, "0")
    assert "Break the tie" in host.panels["dock"]
    step = story(host)["step"]
    assert decide(host, "0").status_code == 200
    assert "moved on" in ann.post({"type": "vote", "step": step, "option": "1"}).json()["reason"]


def test_the_host_answers_for_someone_only_while_they_are_away_and_can_undo(party):
    host, ann = party
    toki = ids(host.table.state, False)[1]
    for option in ("0", toki):
        for seat in party:
            vote(seat, option)
    before, answer = dump(host.table.state), {"type": "answer", "who": toki}
    assert host.post(answer).status_code == 403
    ann.disconnect()
    host.send({"type": "say", "words": "Ann?"})
    host.send(answer)
    host.send({"type": "undo"})
    assert dump(host.table.state) == before


def test_an_adventure_resumes_from_its_own_copy_when_the_bundled_file_has_changed(site, monkeypatch):
    host = site.adventure("first_errand")
    for command in ({"type": "take_ready", "ready": "mage"}, {"type": "begin_adventure"}):
        host.send(command)
    site.client.portal.call(site.app.state.rooms.close_idle, 0)
    monkeypatch.setattr(library, "bundled", None)
    vote(host, "0")
    host.send(host.offers()[0])
    assert host.view("script")["title"]["en"] == "The broken bridge"


def test_one_person_plays_alone_with_companions_to_a_recap_and_experience(site):
    host = site.adventure("first_errand")
    host.send({"type": "take_ready", "ready": "swordswoman"})
    host.send({"type": "add_companion", "ready": "mage"})
    for _ in range(100):
        if story(host)["stage"] != "ended":
            host.send(host.offers()[0])
    assert len(host.view("script")["recap"]) >= 3
    rina, mira = host.table.state.characters
    assert rina.experience > 200, "the script's reward, and the foes'"
    assert (mira.level, mira.experience) == (2, rina.experience - 200)
    assert {"f14", "f20", "f30", "f33", "f41"} <= set(story(host)["taught"])


def test_a_player_whose_character_dies_gets_a_new_one_at_the_next_scene(party, site):
    host, ann = party
    while not host.table.state.moment():
        for seat in party:
            for offer in seat.offers()[:1]:
                seat.post(offer)
    table = host.table
    rina, toki = ids(table.state, False)
    referee = table.viewer(host.id)._replace(role="gm")
    table.submit(referee, Request(id="fall", command={"type": "set_condition", "who": toki, "wound": "dead"}))
    newcomer = {"type": "take_ready", "ready": "monk"}
    assert "next scene" in ann.post(newcomer).json()["reason"]
    while table.state.moment():
        host.send(host.offers()[0])
    ann.send(newcomer)
    assert table.state.able()[0].id == rina and len(table.state.able()) == 2


def test_a_gm_asks_the_check_gives_the_handout_leaves_the_script_and_jumps(site):
    gm = site.adventure("drowned_bell", gm="true").connect()
    ann = gm.invite("Ann").connect()
    ann.send({"type": "take_ready", "ready": "mage"})
    gm.send(gm.view("script")["begin"])
    gm.send({"type": "jump", "scene": "records"})
    assert ann.view("script")["helm"] is None and "plainest clue" in gm.panels["prompter"]
    gm.send(gm.view("script")["helm"]["cues"][0]["offers"][0])
    gm.send({"type": "step_aside", "aside": True})
    ann.send(ann.offers()[0], [6, 5])
    assert story(gm)["stage"] == "checking"
    gm.send({"type": "step_aside", "aside": False})
    assert "three for water" not in ann.panels["script"]
    gm.send(gm.view("script")["helm"]["to_hand_out"][0])
    assert "three for water" in ann.panels["script"]


@pytest.mark.parametrize(("players", "foes"), [(1, 1), (4, 4)])
def test_a_fight_fits_the_party(site, players, foes):
    gm = site.adventure("drowned_bell", gm="true")
    for ready in ("swordswoman", "priest", "scout", "mage")[:players]:
        gm.send({"type": "add_companion", "ready": ready})
    gm.send({"type": "jump", "scene": "nave"})
    for who in ids(gm.table.state, False):
        gm.send({"type": "automate", "who": who, "automatic": False})
    assert decide(gm, "0").status_code == 200
    assert len(ids(gm.table.state, True)) == foes
