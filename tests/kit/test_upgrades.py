"""Each step from version 1 by itself. Whole tables are in tests/released."""

from zorome.features.adventure.upgrades import name_what_is_awaited
from zorome.games.fantasy.model import upgrades as fantasy
from zorome.games.kult.model import upgrades as kult
from zorome.kit import upgrades as kit

CHECKING = {"stage": "checking", "attempters": ["a", "b"]}


def upgraded(step, **state):
    document = {"state": {"story": {}, **state}, "writing": {}}
    step(document)
    del document["state"]["story"]
    return document["state"], document["writing"]


def test_fantasy_fighters_are_keyed_in_order_and_mark_their_own_deaths():
    lists = {"adventurers": [{"id": "b"}, {"id": "a"}], "foes": [{"id": "x"}], "removed": [{"id": "r"}]}
    state, _ = upgraded(fantasy.key_fighters, **lists, dying=["a"])
    assert [(key, one["at_deaths_door"]) for key, one in state.pop("actors").items()] == [
        ("b", False),
        ("a", True),
        ("x", False),
    ]
    assert state == {"removed": {"r": {"id": "r", "at_deaths_door": False}}}


def test_a_kult_death_that_waited_off_the_table_still_waits():
    removed = [{"id": key, "wounds": [0, 0, 0, 2], "dead": key == "gone"} for key in ("waits", "gone")]
    state, _ = upgraded(kult.key_fighters, fighters=[{"id": "a"}], removed=removed, deaths=["a"])
    assert [one["id"] for one in kit.all_actors(state) if one["at_deaths_door"]] == ["a", "waits"]


def test_notes_become_writing_those_of_the_removed_too():
    state, writing = upgraded(
        fantasy.move_notes, actors={"a": {"id": "a", "notes": ""}}, removed={"r": {"id": "r", "notes": "Kept"}}
    )
    assert writing == {"sheet_pages": {"r/notes": {"words": "Kept"}}} and state["actors"] == {"a": {"id": "a"}}


def test_the_particulars_of_secrets_become_writing_in_both_languages():
    both = {"en": "A debt", "ja": "借金"}
    past = {"secrets": {"guilt": both, "curse": {"en": "", "ja": ""}}}
    actors = {"a": {"id": "a", "notes": "", "belongings": "A key", "past": past}}
    state, writing = upgraded(kult.move_pages, actors=actors, removed={})
    assert writing["sheet_pages"] == {"a/belongings": {"words": "A key"}, "a/secret/guilt": {"words": both}}
    assert state["actors"]["a"] == {"id": "a", "past": {"secrets": ["guilt", "curse"]}}


def test_those_who_were_asked_the_same_share_one_check():
    requests = [{"id": who, "who": who, "of": of} for who, of in (("a", "AGL"), ("b", "EGO"), ("c", "AGL"))]
    state, _ = upgraded(kult.queue_checks, requests=requests, answers={"d": True})
    checks = [(check["question"], check["to_roll"], check["answers"]) for check in state["asked"].values()]
    assert checks == [({"of": "AGL"}, ["a", "c"], {}), ({"of": "EGO"}, ["b"], {})] and state["answered"] == {}


def test_a_scripted_check_keeps_its_answers_whether_or_not_it_still_waits():
    state, _ = upgraded(fantasy.queue_checks, story=CHECKING, asked=[{"who": "b", "tn": 14}], answers={"a": True})
    check = state["asked"][kit.AWAITED]
    assert (check["to_roll"], check["answers"], check["keeps_answers"]) == (["b"], {"a": "success"}, True)
    state, _ = upgraded(fantasy.queue_checks, story=CHECKING, asked=[], answers={"a": True, "b": False})
    assert state == {"asked": {}, "answered": {kit.AWAITED: {"a": "success", "b": "failure"}}}


def test_an_old_answer_names_no_check():
    command = {"type": "answer", "who": "a", "request": "old"}
    kit.answer_the_oldest(command)
    assert command == {"type": "answer", "who": "a"}


def test_spoils_become_experience_and_the_last_foes():
    state, _ = upgraded(fantasy.part_spoils, spoils={"experience": 30, "foes": ["x"]})
    assert state == {"experience_due": 30, "last_foes": ["x"]}
    assert upgraded(fantasy.part_spoils, spoils=None)[0] == {"experience_due": 0, "last_foes": []}


def test_a_result_is_kept_for_the_story_that_waits_for_it():
    state, _ = upgraded(kit.key_fight_result, story={"stage": "fighting"}, fight_result="flight")
    assert state == {"fought": {kit.AWAITED: "flight"}}
    assert upgraded(kit.key_fight_result, fight_result="victory")[0] == {"fought": {}}


def test_a_story_waits_for_the_fight_that_is_on():
    assert upgraded(kult.name_the_fight, fight={"round": 1})[0] == {"fight": {"round": 1, "id": kit.AWAITED}}
    for stage, awaited in (("fighting", "f1"), ("checking", kit.AWAITED), ("choosing", None)):
        story = {"stage": stage}
        name_what_is_awaited({"play": {"adventure": {"story": story}}, "state": {"fight": {"id": "f1"}}})
        assert story.get("awaited") == awaited
