"""Asked checks queue, each with its own answers, and what is called off did not happen."""

import pytest

from tests.kit.party import Party
from tests.support.parties import FOE, attack
from zorome.core.refusal import Refused
from zorome.features.adventure.story import Story
from zorome.kit.state import MOST_ASKED

CHECK = {"fantasy": {"ability": "DEX"}, "kult": {"ability": "AGL"}}
GIFT = {"fantasy": "potion", "kult": "knife"}
PICK, HEAVE, FIGHT = "0", "1", "2"


def begin(party):
    game_id = party.game_id
    ways = {"success": "open", "failure": {"to": "shut", "harm": "light"}}
    loot = {"items": [GIFT[game_id]]}
    choices = [
        {"label": "Pick the lock", "check": CHECK[game_id], "reward": loot, **ways},
        {"label": "Heave", "check": CHECK[game_id], "everyone": True, **ways},
        {
            "label": "Fight",
            "fight": {"foes": [{"foe": FOE[game_id]}]},
            "victory": {"to": "open", "reward": loot},
            "flight": "shut",
            "defeat": "shut",
        },
    ]
    ends = {key: {"title": key, "words": key, "ending": True} for key in ("open", "shut")}
    scenes = {"door": {"title": "Door", "words": "A door.", "choices": choices}, **ends}
    party.rule("open_adventure", script={"title": "Door", "scenes": scenes})
    party.rule("begin_adventure")


def choose(party, option, **keys):
    party.rule("decide", step=Story.of(party.state).step, option=option, **keys)
    return Story.of(party.state).awaited


def place(party):
    story = Story.of(party.state)
    return story.scene_id, story.stage


def test_a_second_check_waits_behind_the_first(party):
    first, second = party.ask(party.anns, reason="the ledge"), party.ask(party.anns, party.bens)
    assert (party.answers_offered(party.ann), party.answers_offered(party.ben)) == ([first], [second])
    assert party.prompts(party.ann)[0].text.en == "the ledge Another check follows."
    party.answer(party.anns, True)
    assert party.answers_offered(party.ann) == [second]
    with pytest.raises(Refused, match="no longer"):
        party.answer(party.anns, True, request=first)


def test_one_check_is_called_off_and_the_other_stays(party):
    first, second = party.ask(party.anns), party.ask(party.anns)
    party.rule("call_off", request=first)
    assert party.answers_offered(party.ann) == [second] and "The check is called off." in party.headlines(party.ann)
    party.rule("call_off")
    assert party.state.asked == {}


def test_the_queue_has_an_end(party):
    for _ in range(MOST_ASKED):
        party.ask(party.anns)
    with pytest.raises(Refused, match="waiting already"):
        party.ask(party.bens)


@pytest.mark.parametrize("passes", [True, False])
def test_a_scripted_check_goes_by_its_own_roll_whatever_is_asked_meanwhile(party, passes):
    begin(party)
    choose(party, PICK, who=party.anns)
    party.rule("step_aside", aside=True)
    party.answer(party.anns, passes)
    party.ask(party.anns)
    party.answer(party.anns, not passes)
    party.rule("step_aside", aside=False)
    assert place(party) == ("open" if passes else "shut", "ended") and party.state.answered == {}


def test_an_improvised_check_neither_answers_nor_holds_up_a_scripted_one(party):
    begin(party)
    scripted = choose(party, PICK, who=party.anns)
    improvised = party.ask(party.anns, party.bens)
    party.answer(party.anns, True, request=improvised)
    assert place(party) == ("door", "checking")
    party.answer(party.anns, False, request=scripted)
    assert place(party) == ("shut", "ended") and party.answers_offered(party.ben) == [improvised]


def test_a_scripted_check_that_is_called_off_is_offered_again_and_gives_nothing_twice(party):
    begin(party)
    choose(party, HEAVE)
    party.answer(party.anns, False)
    before = party.sheet(party.anns)
    party.rule("call_off")
    assert place(party) == ("door", "choosing") and party.sheet(party.anns) == before
    choose(party, PICK, who=party.anns)
    rewarded = party.sheet(party.anns)
    party.rule("call_off")
    assert Story.of(party.state).options(party.state) == [PICK, HEAVE, FIGHT]
    choose(party, PICK, who=party.anns)
    party.answer(party.anns, True)
    assert place(party) == ("open", "ended") and party.sheet(party.anns) == rewarded != before


def test_someone_who_leaves_before_rolling_has_not_failed(party):
    begin(party)
    choose(party, PICK, who=party.anns)
    party.rule("remove", who=party.anns)
    assert place(party) == ("door", "choosing")


def test_a_scripted_fight_that_is_called_off_brings_no_loot_and_can_still_be_won(party):
    begin(party)
    before = party.sheet(party.anns)
    choose(party, FIGHT)
    party.rule("end_fight", called_off=True)
    assert place(party) == ("door", "choosing") and party.sheet(party.anns) == before
    choose(party, FIGHT)
    party.rule("end_fight", result="victory")
    assert place(party) == ("open", "ended") and party.sheet(party.anns) != before


def test_a_scripted_fight_goes_by_its_own_result_whatever_is_fought_meanwhile(party):
    begin(party)
    choose(party, FIGHT)
    party.rule("step_aside", aside=True)
    party.rule("end_fight", result="flight")
    party.fight(False)
    party.rule("end_fight", result="victory")
    party.rule("step_aside", aside=False)
    assert place(party) == ("shut", "ended")


@pytest.mark.parametrize("leaving", [{"type": "jump", "scene": "open"}, {"type": "close_adventure"}])
def test_leaving_the_scene_calls_off_its_check_and_no_other(party, leaving):
    begin(party)
    choose(party, PICK, who=party.anns)
    improvised = party.ask(party.bens)
    party.do(party.gm, leaving)
    assert party.answers_offered(party.ann) == [] and list(party.state.asked) == [improvised]


def test_a_check_left_behind_by_a_jump_is_not_there_in_the_next_fight(party):
    begin(party)
    choose(party, PICK, who=party.anns)
    party.rule("jump", scene="door")
    choose(party, FIGHT)
    assert party.state.fight and party.answers_offered(party.ann) == []


def test_real_dice_for_a_check_that_is_called_off_do_not_answer_the_next(party):
    first, second = party.ask(party.anns), party.ask(party.anns)
    party.do(party.ann, {"type": "answer", "who": party.anns, "request": first}, by_hand=True)
    party.rule("call_off", request=first)
    assert party.table.record.waiting == {} and party.answers_offered(party.ann) == [second]


def test_an_attack_that_waits_for_real_dice_does_not_outlast_a_hand_over(party):
    (foe,) = party.fight(False)
    party.rule("give_turn", who=party.anns)
    party.do(party.ann, attack(party.game_id, party.anns, foe), by_hand=True)
    (key,) = party.table.record.waiting
    party.rule("hand_over_character", who=party.anns, seat=party.ben.seat)
    with pytest.raises(Refused, match="No roll is waiting"):
        party.do(party.ann, {"type": "enter_faces", "waiting": key})
    assert party.state.awaited() == [party.anns] and party.prompts(party.ben)[0].urgent


def test_dice_that_the_gm_asked_of_a_character_go_with_it(tmp_path):
    party = Party(tmp_path, "kult")
    party.rule("gain", who=party.anns, gear="riot_gear")
    party.rule("wear", who=party.anns, armour="riot_gear")
    party.do(party.ann, {"type": "use_own_dice", "own": True})
    party.rule("harm", who=party.anns, damage=8, save="melee")
    party.rule("hand_over_character", who=party.anns, seat=party.ben.seat)
    assert [roll.asked for roll in party.table.record.waiting.values()] == [party.ben.seat]
    party.close()
