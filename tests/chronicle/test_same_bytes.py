"""The chronicle, its recaps and catching up hold only what every player was shown."""

from tests.chronicle.reading import both_games, end, listed, narrated, scene, write
from tests.support.client import same_bytes
from tests.support.parties import FOE, seat_party, start_fight
from zorome.core.play import short_id


def read_all(seat, *keys):
    for arg in ("", "clue", "person", "happening", "task", "search/0/marker", "search/0/"):
        seat.get("views/chronicle", arg=arg)
    seat.pry(*keys)
    seat.get("log.txt", evening=1)
    return seat


@both_games
def test_secrets_reach_neither_the_chronicle_nor_a_recap_nor_someone_who_catches_up(tmp_path, game_id):
    def play(site, secret):
        gm, (ann, ben) = seat_party(site, game_id)
        tv = gm.spectator().connect()
        gm.send({"type": "mark_absent", "seat": ben.id, "comes_along": False})
        scene(gm, "The mill")
        mill = listed(gm, "happening")[0]["id"]
        start_fight(gm)
        for seat in (ben, tv):
            seat.drawer("chronicle")
        private = short_id(f"{ann.id}/own")
        if secret:
            assert write(ann, "MARKER", holder=ann.id, id="own") == private
            write(gm, "MARKER", "task", holder=gm.id, id="gm's")
            write(gm, "MARKER", holder=ann.id, id="given")
            gm.send({"type": "write_chronicle_entry", "entry": mill, "gm_side": "MARKER"}, id="side")
            stranger = gm.send({"type": "add_cast", "name": "MARKER"}, id="cast")
            gm.send({"type": "say", "words": "Psst", "speaker": stranger, "to": [ann.id]}, id="whisper")
            letter = gm.send({"type": "add_handout", "title": "MARKER"}, id="letter")
            gm.send({"type": "give_handout", "handout": letter, "seats": [ann.id]}, id="give")
            lurker = {"foe": FOE[game_id], "name": "MARKER", "hidden": True}
            gm.send(gm.table.game.muster(gm.table.state.pack, [lurker]), id="lurk")
        gm.send({"type": "end_fight", "result": "victory"})
        write(ann, "A ring")
        end(gm)
        gm.send({"type": "mark_present", "seat": ben.id})
        for kind in ("share_chronicle_entry", "tick_task", "drop_chronicle_entry"):
            ben.post({"type": kind, "entry": private})
        return [read_all(seat, mill, private) for seat in (ben, tv)]

    heard = same_bytes(tmp_path, play, ["", "yes"])
    assert b"Clues found: A ring." in heard and b"MARKER" not in heard


def test_a_host_knows_no_more_of_a_private_clue_than_a_player(tmp_path):
    def play(site, secret):
        host, ann = narrated(site, "kult")
        key = write(ann, secret, holder=ann.id)
        host.get("views/end_evening")
        end(host)
        return [read_all(host, key)]

    assert b"Previously" in same_bytes(tmp_path, play, ["MARKER", "Another"])
