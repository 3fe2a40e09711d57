"""What a GM has prepared is in no byte that a player or a spectator gets."""

import pytest

from tests.games.test_same_bytes import pry
from tests.support.client import same_bytes
from tests.support.parties import GAMES, seat_party
from tests.support.pictures import png
from zorome.features.adventure.held import held


@pytest.mark.parametrize("game_id", GAMES)
def test_scenes_not_gone_to_lines_not_said_the_cast_not_met_and_their_pictures(tmp_path, game_id):
    def play(site, secret):
        gm, (ann, _) = seat_party(site, game_id)
        tv = gm.spectator().connect()
        inn = gm.send({"type": "add_scene", "title": "The inn"})
        mina = gm.send({"type": "add_cast", "name": "Mina", "scene": inn})
        gm.send({"type": "write_line", "scene": inn, "speaker": mina, "words": "Good evening."})
        assert gm.upload("uploads/cast", png(), who=mina).is_success
        gm.send({"type": "go_to_scene", "scene": inn})
        unseen = []
        if secret:
            # The other table has none of these steps, so they take no public ids.
            crypt = gm.send({"type": "add_scene", "title": "MARKER"}, id="scene")
            count = gm.send({"type": "add_cast", "name": "MARKER", "scene": crypt}, id="cast")
            steps = [
                {"type": "edit_scene", "scene": crypt, "words": "MARKER", "backdrop": "altar"},
                {"type": "edit_scene", "gm_note": "MARKER"},
                {"type": "write_line", "speaker": count, "expression": "angry", "words": "MARKER"},
                {"type": "write_line", "speaker": mina, "expression": "afraid", "words": "MARKER"},
                {"type": "add_exit", "to": crypt, "label": "MARKER"},
                {"type": "move_scene", "scene": crypt, "above": inn},
            ]
            for number, step in enumerate(steps):
                gm.send(step, id=f"secret{number}")
            assert gm.upload("uploads/scene", png("red"), scene=crypt).is_success
            assert gm.upload("uploads/cast", png("red"), who=count).is_success
            assert gm.upload("uploads/cast", png("red"), who=mina, expression="afraid").is_success
            kept = held(gm.table.state)
            unseen = [
                kept.scenes[crypt].picture,
                kept.cast[count].face.picture(),
                kept.cast[mina].face.picture("afraid"),
            ]
        gm.send({"type": "say_line", "scene": inn, "line": gm.view("prompter")["lines"][0]["id"]})
        for seat in (ann, tv):
            assert seat.get(f"pictures/{held(gm.table.state).cast[mina].face.picture()}").is_success
            assert all(seat.get(f"pictures/{one}").status_code == 404 and seat.heard.pop() for one in unseen)
        assert all(gm.get(f"pictures/{one}").is_success for one in unseen)
        return pry([ann, tv], gm)

    heard = same_bytes(tmp_path, play, ["", "yes"])
    assert b"Good evening." in heard and b"MARKER" not in heard and b"altar" not in heard


@pytest.mark.parametrize("gm_runs_it", [True, False])
def test_the_rest_of_a_file_and_the_ids_of_its_cast(tmp_path, gm_runs_it):
    def play(site, secret):
        leader = site.adventure("first_errand", gm=str(gm_runs_it))
        ann = leader.invite("Ann").connect()
        ann.send({"type": "take_ready", "ready": "mage"})
        later = {"speaker": "other", "words": secret}
        script = {
            "title": "Two doors",
            "cast": {"murderer": {"name": "Mina"}, "other": {"name": secret}},
            "scenes": {
                "hall": {
                    "title": "The hall",
                    "present": ["murderer"],
                    "lines": [{"speaker": "murderer", "words": "Hello."}, {**later, "needs": "knocked"}],
                    "choices": [{"label": "Knock", "to": "end", "set": "knocked", "lines": [later]}],
                },
                "end": {"title": secret, "backdrop": secret, "sound": {"music": secret}, "ending": True},
            },
        }
        leader.send({"type": "open_adventure", "script": script})
        leader.send({"type": "begin_adventure"})
        return pry([ann], leader)

    heard = same_bytes(tmp_path, play, ["altar", "crystal"])
    assert b"Mina" in heard and b"murderer" not in heard and (b"Hello." in heard) != gm_runs_it
