from tests.sheets.travellers import both_games
from tests.support.parties import READY, ids, seat_party, start_fight
from zorome.features.sheets.profiles import profile_of


def write(who, words):
    return {"type": "write_profile", "who": who, "words": words}


@both_games
def test_everyone_reads_a_profile_as_text_and_only_its_player_or_the_gm_writes_it(site, game_id):
    gm, (ann, ben) = seat_party(site, game_id)
    tv, who = gm.spectator().connect(), ids(gm.table.state, False)[0]
    ben.drawer(f"sheet/{who}")
    ann.send(write(who, "Tall <b>{and}</b> quiet"))
    for shown in (ben.panels["drawer"], tv.drawer(f"sheet/{who}"), ann.get(f"print/{who}").text):
        assert "Tall &lt;b&gt;{and}&lt;/b&gt; quiet" in shown and "write_profile" not in shown
    assert "write_profile" in ann.drawer("sheet")
    assert ben.post(write(who, "Short")).status_code == 403
    gm.send(write(who, "Short"))
    ann.send({"type": "put_back", "version": ann.view("put_back")["versions"][0]["id"]})
    assert profile_of(gm.table.state, who).en.startswith("Tall")
    _, (foe, _) = start_fight(gm)
    assert "Only a character" in gm.post(write(foe, "Dead")).json()["reason"]


@both_games
def test_undo_takes_no_profile_back(site, game_id):
    gm, (ann, _) = seat_party(site, game_id, live=False)
    who = ids(gm.table.state, False)[0]
    ann.send(write(who, "Tall"))
    gm.send({"type": "undo"})
    assert ids(gm.table.state, False) == [who] and profile_of(gm.table.state, who).en == "Tall"
    gm.send({"type": "undo"})
    ann.send({"type": "take_ready", "ready": READY[game_id][2]})
    ann.send({"type": "put_back", "version": ann.view("put_back")["versions"][0]["id"]})
    assert profile_of(gm.table.state, ids(gm.table.state, False)[0]).en == "Tall"
