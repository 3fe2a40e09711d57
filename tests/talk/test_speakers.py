from tests.support.parties import check, ids, seat_party, start_fight
from tests.support.pictures import png
from tests.talk.saying import both_games, last_card, lurk, say, speakers, type_line, who
from zorome.table import log


@both_games
def test_a_player_speaks_as_their_character_or_themself_and_as_nobody_else(site, game_id):
    gm, (ann, ben) = seat_party(site, game_id)
    (hers, his), _ = start_fight(gm)
    assert list(speakers(ann).values()) == [hers, ann.id]
    ann.send(say("Stand back", speaker=hers))
    assert speakers(ann)[who(last_card(ben))] == hers
    for as_herself in ({}, {"speaker": ann.id}):
        ann.send(say("Back in a minute", **as_herself))
        assert who(last_card(ben)) == "P0"
    others = (his, ben.id, "narrator", ids(gm.table.state, True)[0], lurk(gm), "nobody")
    assert len({(r.status_code, r.text) for r in (ann.post(say("Hello", speaker=one)) for one in others)}) == 1
    assert ann.post(say("Hello", speaker=his)).status_code == 403


@both_games
def test_the_gm_speaks_as_the_narration_and_a_hidden_foe_speaks_unnamed(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    start_fight(gm)
    gm.send(say("Night falls.", speaker="narrator"))
    assert who(last_card(ann)) == "Narration"
    gm.send(say("Turn back…", speaker=lurk(gm)))
    assert (who(last_card(gm)), who(last_card(ann))) == ("Lurker", "???")


def test_the_stage_shows_the_last_line_of_the_story_that_everyone_heard(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    table = gm.table
    assert log.last_line(table) is None
    line = gm.send(say("Night falls.", speaker="narrator"))
    for other in (say("Pizza?", channel="aside"), say("Psst", to=[ann.id]), say("2D6"), {"type": "undo"}):
        gm.send(other)
    shown = log.last_line(table)
    assert (shown.id, shown.voice.words.en, shown.voice.speaker.id) == (line, "Night falls.", "narrator")
    later = gm.send(say("Dawn.", speaker="narrator"))
    gm.send({"type": "edit_line", "entry": later, "words": "Noon."})
    assert log.last_line(table).voice.words.en == "Noon."
    gm.send({"type": "remove_line", "entry": later})
    assert log.last_line(table).id == line


def test_values_follow_the_speaker_and_a_foes_roll_shows_only_its_verdict_until_it_is_revealed(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    _, (troll,) = start_fight(gm, [{"name": "Troll", "abilities": {"STR": 37}}])
    assert "no dice or numbers" in type_line(gm, "2D6", speaker=troll)["words"]
    roll = gm.send(say("2D6+{STR}>=41 heave", speaker=troll), [2, 3])
    assert "2D6+37" in gm.get("log.txt").text and "{STR}" not in gm.get("log.txt").text
    told = ann.get("log.txt").text.rpartition("Troll rolls")[2]
    assert told.split() == [":", "heave", "→", "Success"]
    gm.send({"type": "reveal", "who": troll})
    assert "2D6+37" in ann.log.partition(f'data-key="{roll}"')[2]
    assert "speaker’s sheet" in gm.post(say("2D6+{STR}", speaker="narrator")).json()["reason"]


@both_games
def test_a_line_keeps_the_face_that_it_was_said_with_and_only_its_hearers_can_fetch_it(site, game_id):
    gm, (ann, ben) = seat_party(site, game_id)
    start_fight(gm)
    foe = ids(gm.table.state, True)[0]
    for colour, expression in (("red", "calm"), ("blue", "angry"), ("green", "glad")):
        assert gm.upload("uploads/face", png(colour), who=foe, expression=expression).status_code == 200
    pictures = gm.table.state.face_of(gm.table.state.figure(gm.table.viewer(gm.id), foe)).pictures
    gm.send(say("Grr", speaker=foe, expression="angry", to=[ann.id]))
    gm.send({"type": "remove", "who": foe})
    assert f"pictures/{pictures.angry}" in ann.log and pictures.glad not in ann.get("log").text
    fetched = [
        seat.get(f"pictures/{one}").status_code for seat in (ann, ben) for one in (pictures.angry, pictures.glad)
    ]
    assert fetched == [200, 404, 404, 404]


@both_games
def test_a_rolls_card_has_the_face_of_whoever_rolled(site, game_id):
    gm, (ann, ben) = seat_party(site, game_id)
    hero = ids(gm.table.state, False)[0]
    ann.send(*check(game_id, hero))
    assert last_card(ben)["voices"][0]["speaker"]["id"] == hero and "/faces/" in ben.log.rpartition("<article")[2]


def test_a_hidden_foes_secret_roll_names_it_once_it_is_shown(site):
    gm, (ann, _) = seat_party(site, "kult")
    gm.send({"type": "show", "entry": gm.send(say("S1D20<=19", speaker=lurk(gm)), [17])})
    assert ann.get("log.txt").text.rpartition("Lurker rolls")[2].split() == ["→", "Success"]
