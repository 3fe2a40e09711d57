"""K33 to K36: shock, traits and their cues, experience and contacts."""

import tomllib
from contextlib import closing
from copy import deepcopy

import pytest

from tests.kult.scene import GUN, Scene, foe, hero
from tests.support.bench import ANN, BEN, GM, TV
from tests.support.client import same_bytes
from tests.support.parties import ids, seat_party
from tests.support.random_evening import Evening, Opening, allowed
from tests.support.table import Sitting
from zorome.core.refusal import Forbidden, Refused
from zorome.core.seats import Member, Viewer
from zorome.core.serialising import dump, restore
from zorome.games.kult.model import sheets
from zorome.games.kult.model.pack import KultPack
from zorome.games.kult.model.scripted import ScriptedCheck
from zorome.games.kult.screens import palette
from zorome.games.kult.simulator import battle_board
from zorome.kit.pages import pages_of

PASS, FAIL, BAD = 10, 11, 20  # against an ability of 10


def scene_of(*others, gm=True, **keys):
    """Eva is Ann's, and Max is Ben's."""
    scene = Scene(hero("Eva", **keys), hero("Max"), *others)
    scene.state.owners["Max"] = BEN.seat
    scene.state.seats = {one.seat: Member(one.seat, one.role, True) for one in (ANN, BEN, *[GM] * gm)}
    return scene


def frighten(scene, face, who="Eva", **keys):
    scene.gm("ask_check", terror=True, who=[who], **keys)
    return scene.gm("answer", face, who=who)


def heard(scene, viewer, events):
    return [line.words.en for line in scene.lines(viewer, events)]


def choices(scene):
    return [one.command for group in scene.prompts(GM)[0].groups for one in group.offers]


def pick(scene, effect, trait=""):
    return scene.do(GM, next(one for one in choices(scene) if (one.effect, one.trait) == (effect, trait)))


def test_k33_a_failure_shakes_and_takes_2_from_checks_and_their_odds():
    scene = scene_of()
    frighten(scene, PASS)
    assert not scene["Eva"].shaken
    frighten(scene, FAIL)
    assert scene["Eva"].shaken and not scene.state.shocks
    assert [scene.gm("check", face, who="Eva", of="STR")[0].roll.success for face in (8, 9)] == [True, False]
    assert {one.level for one in scene.view(ANN, "check", "Eva").groups[1][1]} == {8}


def test_k33_the_penalty_counts_once_in_a_defence_and_in_the_simulator_but_not_in_a_save():
    scene = scene_of(foe("Thug", **GUN), skills={"dodge": 12}, equipped=["ballistic_vest"])
    frighten(scene, FAIL)
    board = battle_board.lay_out(scene.state).board
    assert board[battle_board.starts(scene.state)["Eva"] + battle_board.DODGE_LEVEL] == 10
    scene.gm("attack", 5, who="Thug", targets=["Eva"], overrule=True)
    *_, defended, harmed = scene.act("defend", 3, 10, defence="dodge")
    assert defended.roll.effect == 7 and harmed.save.success


def test_k33_each_friend_has_one_try_at_calming():
    scene = scene_of(hero("Kim"))
    frighten(scene, FAIL)
    with pytest.raises(Refused, match="friend"):
        scene.do(ANN, {"type": "calm", "who": "Eva", "friend": "Eva"})
    calm = scene.prompts(BEN)[0].groups[0].offers[0].command
    scene.do(BEN, calm, [FAIL])
    with pytest.raises(Refused, match="all they can"):
        scene.do(BEN, calm)
    scene.gm("calm", PASS, who="Kim", friend="Eva")
    assert not scene["Eva"].shaken


def test_k33_in_a_fight_calming_takes_an_action():
    scene = scene_of(foe("Thug"))
    frighten(scene, FAIL, "Max")
    scene.act("calm", PASS, friend="Max")
    assert scene.left("Eva") == [0, 1, 0] and not scene["Max"].shaken


def test_k33_sleep_calms_and_an_hour_does_not():
    scene = scene_of()
    frighten(scene, FAIL)
    scene.gm("pass_time")
    assert scene["Eva"].shaken
    scene.gm("pass_time", days=1)
    assert not scene["Eva"].shaken


def test_k33_after_a_bad_failure_the_gm_picks_one_and_only_once():
    scene = scene_of(disadvantages={"phobia": 5, "nightmares": 10, "greed": 10})
    frighten(scene, BAD, reason="The thing in the lift")
    assert [one.trait for one in choices(scene) if one.effect == "deepen"] == ["phobia"]
    assert not any(prompt.key.startswith("shock") for prompt in scene.prompts(ANN))
    command = choices(scene)[0]
    scene.do(GM, command)
    assert scene["Eva"].past.disadvantages["phobia"] == 10
    assert scene["Eva"].past.history[0].cause.en == "Shock (The thing in the lift): Phobia 5 → 10"
    with pytest.raises(Refused, match="settled"):
        scene.do(GM, command)


def test_k33_a_lost_action_comes_from_this_round_or_else_the_next():
    scene = scene_of(foe("Thug"))
    for left in ([0, 1, 0], [0, 0, 0], [0, 0, 0]):
        frighten(scene, BAD)
        pick(scene, "freeze")
        assert scene.left("Eva") == left
    scene.gm("roll_initiative", 20, 10, 5, overrule=True)
    assert scene.left("Eva") == [0, 1, 0]


def test_k33_whoever_runs_is_out_of_the_fight():
    scene = scene_of(foe("Thug"))
    frighten(scene, BAD)
    pick(scene, "run")
    assert scene.state.fight.fled == ["Eva"] and scene.state.awaited() == ["Max"]


def test_k33_the_narrator_takes_the_first_that_fits():
    scene = scene_of(gm=False, disadvantages={"wanted": 10})
    frighten(scene, BAD)
    assert scene["Eva"].past.disadvantages == {"wanted": 15}
    frighten(scene, BAD)
    assert scene["Eva"].past.disadvantages == {"wanted": 15, "nightmares": 5}
    worst = {key: max(one.points) for key, one in scene.state.pack.disadvantages.items() if one.from_shock}
    for foes, words in (((), "runs in terror"), ((foe("Thug"),), "freezes")):
        scene = scene_of(*foes, gm=False, disadvantages=worst)
        assert words in heard(scene, BEN, frighten(scene, BAD))[-1]


def test_k33_a_secret_failure_waits_for_the_gm_and_leaves_with_its_character():
    scene = scene_of()
    frighten(scene, FAIL, secrecy="blind")
    assert not scene["Eva"].shaken
    pick(scene, "shaken")
    assert scene["Eva"].shaken
    frighten(scene, BAD)
    scene.gm("remove", who="Eva")
    assert not scene.state.shocks


def test_k33_is_on_at_a_new_table_and_off_at_one_that_was_saved_without_it():
    scene = scene_of()
    before = {key: value for key, value in dump(scene.state).items() if key != "shock"}
    assert scene.state.shock and not restore(scene.game, before, scene.state.pack).shock
    frighten(scene, BAD)
    scene.gm("set_option", option="shock", on=False)
    frighten(scene, BAD)
    assert not (scene["Eva"].shaken or scene.state.shocks)


def test_an_older_pack_gains_the_new_numbers_cues_and_contacts_and_keeps_its_own():
    pack = scene_of().state.pack
    old = pack.model_dump(mode="json", exclude={"contacts": True, "numbers": {"shaken_penalty"}})
    for trait in (*old["advantages"].values(), *old["disadvantages"].values()):
        for key in ("cue", "asks", "from_shock"):
            trait.pop(key, None)
    assert KultPack.model_validate(old).model_dump() == pack.model_dump()
    old["disadvantages"]["nightmares"]["points"] = [7]
    nightmares = KultPack.model_validate(old).disadvantages["nightmares"]
    assert (nightmares.points, nightmares.cue) == ([7], "night")


def test_k34_a_change_of_balance_is_told_to_its_player_and_the_gm_alone_even_after_a_reveal():
    scene = scene_of(disadvantages={"greed": 10})
    scene.gm("reveal", who="Eva")
    events = scene.gm("set_past", who="Eva", section="disadvantages", key="phobia", points=5, cause="The well")
    told = ["Eva’s mental balance: −10 → −15"]
    assert [heard(scene, one, events) for one in (GM, ANN, BEN, TV)] == [told, told, [], []]
    assert scene.view(ANN, "balance", "Eva").changes[0].cause.en == "The well: Phobia 5 gained"
    assert not scene.gm("set_past", who="Eva", section="disadvantages", key="phobia", points=5)
    with pytest.raises(Forbidden):
        scene.view(Viewer("ben", "host", frozenset({"ann"})), "balance", "Eva")


@pytest.mark.parametrize(("gm", "hearer", "other"), [(True, GM, ANN), (False, ANN, BEN)])
def test_k34_nightmares_are_cued_at_each_nights_rest_with_their_particulars(gm, hearer, other):
    scene = scene_of(gm=gm, disadvantages={"nightmares": 5})
    scene.do(ANN, {"type": "write", "who": "Eva", "page": "trait/nightmares", "words": "A red door"})
    assert len(scene.gm("pass_time")) == 1
    for _ in range(2):
        cue = scene.gm("pass_time", days=1)[1:]
        assert [line.details[0].text.en for line in scene.lines(hearer, cue)] == ["A red door"]
        assert not scene.lines(other, cue)


def test_k34_any_other_cue_comes_once_in_an_evening():
    scene = scene_of(disadvantages={"touchy": 5})
    counts = [len(scene.gm("check", PASS, who="Eva", of=of)) for of in ("STR", "CHA", "CHA")]
    scene.state.evening += 1
    assert [*counts, len(scene.gm("check", PASS, who="Eva", of="CHA"))] == [1, 2, 1, 2]


def test_k35_an_evening_is_paid_once_with_what_was_given_during_it():
    scene = scene_of(conditions=["fainted"])
    scene.gm("give_experience", who=["Max"], points=1)
    offers = scene.game.unpaid(scene.state, GM)
    assert [one.command.points for one in offers] == [3, 4, 5]
    scene.do(GM, offers[1].command)
    assert (scene["Eva"].experience, scene["Max"].experience, scene.game.unpaid(scene.state, GM)) == (4, 4, [])
    with pytest.raises(Refused):
        scene.do(GM, offers[1].command)
    scene.state.evening += 1
    assert scene.game.unpaid(scene.state, GM)


def test_k35_one_raises_a_skill_up_to_its_ceiling_and_ten_an_ability():
    scene = scene_of(skills={"search": 9})
    scene.gm("give_experience", points=12)

    def improve(of):
        return scene.do(ANN, {"type": "improve", "who": "Eva", "of": of})

    assert not heard(scene, BEN, improve("search"))
    with pytest.raises(Refused, match="ceiling"):
        improve("search")
    improve("PER")
    improve("search")
    assert (scene["Eva"].skills["search"], scene["Eva"].abilities["PER"], scene["Eva"].experience) == (11, 11, 0)
    with pytest.raises(Refused, match="1 more experience"):
        improve("dodge")


def test_k35_a_trait_costs_2_a_point_and_needs_the_gms_leave():
    scene = scene_of(disadvantages={"phobia": 10})
    scene.gm("give_experience", points=25)
    lower = {"type": "buy_trait", "who": "Eva", "side": "disadvantages", "key": "phobia"}
    for answer, after in ((1, (25, -10)), (0, (15, -5))):
        scene.do(ANN, lower)
        assert scene["Eva"].past.balance == -10
        scene.do(GM, choices(scene)[answer])
        assert (scene["Eva"].experience, scene["Eva"].past.balance, scene.state.wishes) == (*after, {})


def test_k35_the_narrator_allows_the_advantages_on_the_lists():
    scene = scene_of(gm=False, secrets={"guilty_of_crime": ""})
    scene.gm("give_experience", points=10)
    buy = {"type": "buy_trait", "who": "Eva", "side": "advantages"}
    with pytest.raises(Refused, match="lists"):
        scene.do(ANN, buy | {"key": "honesty"})
    scene.do(ANN, buy | {"key": "altruism"})
    assert (scene["Eva"].past.advantages, scene["Eva"].experience) == ({"altruism": 5}, 0)


def test_k36_a_success_finds_someone_new_who_stays_on_the_sheet():
    scene = scene_of(skills={"net_of_contacts": 10})
    for face, secrecy in ((PASS, "open"), (FAIL, "open"), (PASS, "private"), (PASS, "blind")):
        scene.gm("check", face, who="Eva", of="net_of_contacts", secrecy=secrecy)
    first, second = scene.view(ANN, "sheet", "Eva").career.contacts
    assert first.name != second.name and scene.view(BEN, "sheet", "Eva").career is None
    scene.do(ANN, {"type": "describe_contact", "who": "Eva", "contact": first.key, "name": "Uncle {Bo}"})
    scene.do(ANN, second.drop.command)
    assert [one.name.ja for one in scene.view(ANN, "sheet", "Eva").career.contacts] == ["Uncle {Bo}"]


def test_k33_to_k36_stay_in_the_sheet_file_which_is_still_legal_at_another_table(site):
    gm, (ann, _) = seat_party(site, "kult")
    who = ids(gm.table.state, False)[0]
    gm.send({"type": "give_experience", "points": 60})
    for of in ("PER", "search", "cooking"):
        ann.send({"type": "improve", "who": who, "of": of})
    gm.send({"type": "buy_trait", "who": who, "side": "disadvantages", "key": "paranoia"})
    gm.send({"type": "set_past", "who": who, "section": "disadvantages", "key": "greed", "points": 7})
    gm.send({"type": "adjust", "who": who, "shaken": True})
    ann.send({"type": "write", "who": who, "page": "trait/greed", "words": "Old coins"})
    ann.send({"type": "check", "who": who, "of": "net_of_contacts"}, [2])
    file = ann.get(f"sheets/{who}.toml").content
    data = tomllib.loads(file.decode())
    assert data.keys() >= {"experience", "grown", "particulars", "balance_history", "contacts", "conditions"}
    there = site.open("kult").invite("Ann")
    assert there.upload("uploads/sheet", file).is_success
    (arrived,) = there.table.state.characters
    assert sheets.write(arrived, pages_of(there.table.state, arrived.id)) == data


def test_k33_to_k36_are_undone_step_by_step(tmp_path):
    table = Sitting(tmp_path, "kult")
    table.do(table.gm, {"type": "take_ready", "ready": "ito"})
    who, states = table.state.characters[0].id, []
    steps = [
        (lambda: {"type": "ask_check", "terror": True, "modifier": -9}, []),
        (lambda: {"type": "answer", "who": who}, [20]),
        (lambda: table.offers(table.gm)[0], []),
        (lambda: {"type": "reward_evening", "points": 5}, []),
        (lambda: {"type": "improve", "who": who, "of": "cooking"}, []),
        (lambda: {"type": "add_contact", "who": who}, []),
        (lambda: {"type": "pass_time", "days": 1}, []),
    ]
    for command, faces in steps:
        states.append(dump(table.state))
        table.do(table.gm, command(), faces)
    table.reopen()
    assert table.state.actor(who).past.history and table.state.actor(who).contacts
    for state in reversed(states):
        table.do(table.gm, {"type": "undo"})
        assert dump(table.state) == state
    table.close()


def test_k33_to_k36_send_the_other_seats_the_same_bytes(tmp_path):
    def play(site, secret):
        gm, (ann, ben) = seat_party(site, "kult")
        tv, who = gm.spectator().connect(), ids(gm.table.state, False)[0]
        gm.send({"type": "give_experience", "points": 40})
        gm.send({"type": "ask_check", "terror": True, "who": [who], "modifier": -9})
        ann.send({"type": "answer", "who": who}, [20])
        gm.send(next(one for one in gm.offers() if one["command"].get("trait") == secret))
        ann.send({"type": "write", "who": who, "page": f"trait/{secret}", "words": "MARKER"})
        ann.send({"type": "buy_trait", "who": who, "side": "disadvantages", "key": secret})
        gm.send({"type": "ask_check", "terror": True, "who": [ids(gm.table.state, False)[1]], "secrecy": "blind"})
        ben.send({"type": "answer", "who": ids(gm.table.state, False)[1]}, [2 if secret == "phobia" else 20])
        ann.send({"type": "check", "who": who, "of": "net_of_contacts", "secrecy": "private"}, [len(secret) - 5])
        gm.send({"type": "pass_time", "days": 1})
        for seat in (ben, tv):
            seat.pry(who)
            seat.get("log.txt")
        return [ben, tv]

    assert b"MARKER" not in same_bytes(tmp_path, play, ["phobia", "mental_constriction"])


SCRIPT = {
    "title": "The Well",
    "scenes": {
        "well": {
            "title": "The well",
            "words": "Deep.",
            "choices": [
                {
                    "label": "Look",
                    "check": {"terror": True, "modifier": -9, "leaves": "phobia", "particulars": "Wells"},
                },
                {"label": "Ring", "check": {"skill": "net_of_contacts", "contact": {"name": "The digger"}}},
                {"label": "Leave", "reward": {"calm": True, "advantage": "honesty"}, "to": "home"},
            ],
        },
        "home": {"title": "Home", "words": "Home.", "ending": True},
    },
}
for choice in SCRIPT["scenes"]["well"]["choices"][:2]:
    choice |= {"success": {"words": "Yes."}, "failure": {"words": "No."}}


def test_k33_to_k36_in_an_adventure_with_the_narrator(site):
    host = narrate(site, SCRIPT, "mara")
    for face in (20, 2):
        host.send(host.offers()[0])
        host.send(host.offers()[0], [face])
    assert host.table.state.characters[0].shaken
    host.send(host.offers()[0])
    (mara,) = host.table.state.characters
    data = tomllib.loads(host.get(f"sheets/{mara.id}.toml").text)
    assert (data["particulars"], data["contacts"][0]["name"]) == ({"phobia": "Wells"}, "The digger")
    assert (mara.shaken, mara.experience, [one.after for one in mara.past.history]) == (False, 4, [-15, -10])
    assert host.view("dock")["prompts"][0]["groups"][0]["offers"][0]["panel"] == "grow"


def test_k33_a_companion_tries_once_to_calm_a_friend():
    scene = scene_of(gm=False)
    scene.state.automatic.append("Max")
    frighten(scene, FAIL)
    assert scene.game.guide.care(scene.state, BEN) and not scene.game.guide.care(scene.state, ANN)
    scene.do(GM, scene.game.guide.tend(scene.state), [FAIL])
    assert scene.game.guide.tend(scene.state) is None


def test_k34_the_chronicle_has_a_players_own_balance_and_everyones_for_the_gm():
    scene = scene_of()
    cards = [[one.who for one in scene.view(viewer, "chronicle_card") or ()] for viewer in (GM, ANN, TV)]
    assert cards == [["Eva", "Max"], ["Eva"], []]


class Harrowing(Evening):
    """A random evening with far more terror, experience and ringing round than most."""

    def take_an_offer(self):
        able, chance = self.state.able(), self.chance
        if not able or self.table.record.paused or chance.random() < 0.6:
            return super().take_an_offer()
        who = chance.choice(able).id
        owner = self.state.owners.get(who)
        seat = owner if owner in self.present else self.leader
        terror = {"type": "ask_check", "terror": True, "who": [who], "modifier": -10}
        commands = [
            (self.leader, terror | {"secrecy": chance.choice(["open", "open", "blind"])}),
            (self.leader, {"type": "give_experience", "points": 12}),
            (self.leader, {"type": "reward_evening", "points": 5}),
            (seat, {"type": "check", "who": who, "of": "net_of_contacts", "modifier": 15}),
        ]
        if (seat == owner or (self.state.has_gm and seat == self.leader)) and (
            offers := allowed(self.panel(seat, "grow", who))
        ):
            commands += [(seat, offers[-1]), (seat, offers[0])]
        return self.attempt(*chance.choice(commands))


@pytest.mark.parametrize("opening", [Opening("kult"), Opening("kult", "host", "night_ferry")], ids=str)
def test_k33_to_k36_in_an_evening_of_mishaps(tmp_path, opening):
    with closing(Harrowing(tmp_path, opening, 1)) as evening:
        done = evening.play(250)
    assert done["undo"] and done["improve"] and done["check"]
    assert opening.role == "host" or (done["break_down"] and done["calm"] and done["buy_trait"])


def test_k33_counts_in_the_chats_values_and_in_an_exported_piece(site):
    gm, (ann, _) = seat_party(site, "kult", live=False)
    mara = ids(gm.table.state, False)[0]
    before = palette.values(gm.table.state, mara)
    gm.send({"type": "adjust", "who": mara, "shaken": True})
    after = palette.values(gm.table.state, mara)
    names = ("search", "EGO", "weapon", "damage", "initiative")
    assert [after[name] - before[name] for name in names] == [-2, -2, -2, 0, 0]
    piece = ann.get(f"ccfolia/{mara}").json()["data"]
    assert {"label": "Shaken", "value": 2, "max": 2} in piece["status"]
    assert "1D20<={Search}-{Shaken} Search (effect = 15 − Shaken − roll" in piece["commands"]


def test_k33_only_a_terror_check_leaves_a_disadvantage():
    with pytest.raises(ValueError, match="Only a terror check"):
        ScriptedCheck(skill="search", leaves="phobia")


def test_k33_and_k35_nothing_is_asked_about_the_dead():
    scene = scene_of()
    scene["Eva"].experience = 10
    scene.do(ANN, {"type": "buy_trait", "who": "Eva", "side": "advantages", "key": "honesty"})
    frighten(scene, BAD)
    assert scene.state.shocks and scene.state.wishes
    scene.gm("adjust", who="Eva", dead=True)
    assert not (scene.state.shocks or scene.state.wishes)


def narrate(site, script, ready):
    host = site.adventure("night_ferry")
    host.send({"type": "open_adventure", "script": script}, overrule=True)
    host.send({"type": "take_ready", "ready": ready})
    host.send({"type": "begin_adventure"})
    return host


def test_k33_a_narrated_ending_calms_someone_who_has_no_friend_to_do_it(site):
    script = deepcopy(SCRIPT)
    script["scenes"]["well"]["choices"][1:] = [{"label": "Leave", "to": "home"}]
    host = narrate(site, script, "mara")
    host.send(host.offers()[0])
    host.send(host.offers()[0], [BAD])
    assert host.table.state.characters[0].shaken
    host.send(host.offers()[0])
    assert not host.table.state.characters[0].shaken


def test_k34_a_trait_that_deepens_takes_the_terrors_particulars_if_it_has_none(site):
    script = deepcopy(SCRIPT)
    script["scenes"]["well"]["choices"][0]["check"]["leaves"] = "nightmares"
    host = narrate(site, script, "ito")
    host.send(host.offers()[0])
    host.send(host.offers()[0], [BAD])
    data = tomllib.loads(host.get(f"sheets/{host.table.state.characters[0].id}.toml").text)
    assert (data["disadvantages"]["nightmares"], data["particulars"]["nightmares"]) == (10, "Wells")


def test_k34_new_particulars_are_told_when_the_sheet_already_has_others(site):
    script = deepcopy(SCRIPT)
    look = script["scenes"]["well"]["choices"][0]
    script["scenes"]["well"]["choices"][1] = look | {"label": "Up", "check": look["check"] | {"particulars": "Ropes"}}
    host = narrate(site, script, "mara")
    for _ in range(2):
        host.send(host.offers()[0])
        host.send(host.offers()[0], [BAD])
    (mara,) = host.table.state.characters
    assert tomllib.loads(host.get(f"sheets/{mara.id}.toml").text)["particulars"] == {"phobia": "Wells"}
    assert "This time: “Ropes”" in host.get("log.txt").text
