from tests.support.parties import FOE, ids, seat_party, start_fight
from tests.talk.saying import both_games, last_card, say, speakers, who
from zorome.table import log


def lurk(gm, name="Lurker"):
    foe = {"foe": FOE[gm.table.game.id], "name": name, "hidden": True}
    gm.send(gm.table.game.muster(gm.table.state.pack, [foe]))
    return speakers(gm)[name]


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
    assert log.last_line(table, table.viewer(ann.id)) is None
    line = gm.send(say("Night falls.", speaker="narrator"))
    for other in (say("Pizza?", channel="aside"), say("Psst", to=[ann.id]), say("2D6"), {"type": "undo"}):
        gm.send(other)
    shown = log.last_line(table, table.viewer(ann.id))
    assert (shown.id, shown.voice.words.en, shown.voice.speaker.id) == (line, "Night falls.", "narrator")
