"""Two tables that differ only in what a seat may not know send that seat the same bytes."""

import pytest

from tests.support.client import same_bytes
from tests.support.parties import FOE, GAMES, attack, check, ids, seat_party, start_fight
from tests.support.pictures import png
from zorome.features.adventure.story import Story
from zorome.features.handouts.state import WRITTEN


def pry(seats, gm):
    """Every page, panel and export that they can ask for, about everything that the GM has."""
    table = gm.table
    figures = [figure.id for figure in table.state.figures() if not figure.hidden]
    for seat in seats:
        seat.pry(*figures)
        for path in ("", "summary", "log.txt", "log.html", "export", "pack.toml"):
            seat.get(path)
        for who in figures:
            for path in (f"sheets/{who}.toml", f"print/{who}", f"ccfolia/{who}?secrets=true", f"udonarium/{who}"):
                seat.get(path)
            seat.get(f"sheets/{who}.zorome-sheet")
    return seats


def test_field_case_9_a_fantasy_foes_numbers(tmp_path):
    def play(site, secret):
        gm, (ann, ben) = seat_party(site, "fantasy")
        tv = gm.spectator().connect()
        foe = {"name": "Troll", "abilities": {"DEX": secret, "STR": 12 + secret, "LIF": 30, "MEP": secret}, "award": 5}
        gm.send(gm.table.game.muster(gm.table.state.pack, [foe]))
        gm.send({"type": "next_turn"}, [6, 6, 6, 5, 1, 1])
        (rina, mira), (troll,) = ids(gm.table.state, False), ids(gm.table.state, True)
        ann.send(attack("fantasy", rina, troll), [3, 4])
        ben.send({"type": "cast", "who": mira, "spell": "lightning", "targets": [troll]}, [2, 3])
        gm.send(attack("fantasy", troll, rina), [1, 1, 6, 6, 6, 5, 1, 1])
        ann.post(attack("fantasy", troll, rina))
        return pry([ann, ben, tv], gm)

    heard = same_bytes(tmp_path, play, [5, 7])
    assert b"Troll" in heard and b"17" in heard


def test_a_kult_foes_numbers(tmp_path):
    def play(site, secret):
        gm, (ann, ben) = seat_party(site, "kult")
        foe = {
            "name": "Stranger",
            "abilities": {"EGO": secret},
            "skills": {"daggers": 10 + secret},
            "equipped": ["knife"],
        }
        gm.send(gm.table.game.muster(gm.table.state.pack, [foe]), [1, 1, 15 + secret])
        (mara, _), (stranger,) = ids(gm.table.state, False), ids(gm.table.state, True)
        # The same effect from another skill and another die.
        gm.send(attack("kult", stranger, mara), [4 + secret])
        ann.send({"type": "defend", "who": mara, "defence": "take"}, [19])
        return pry([ann, ben], gm)

    assert b"Stranger" in same_bytes(tmp_path, play, [1, 4])


def test_field_case_7_a_dark_secret(tmp_path):
    def play(site, secret):
        gm, (ann, ben) = seat_party(site, "kult")
        mara = ids(gm.table.state, False)[0]
        ann.send({"type": "write", "who": mara, "page": "victim_of_crime", "words": f"MARKER {secret}"})
        gm.send({"type": "set_past", "who": mara, "section": "disadvantages", "key": secret, "points": len(secret)})
        assert "MARKER" in ann.drawer("sheet") and "MARKER" in gm.panels["side"]
        start_fight(gm)
        gm.send({"type": "automate"})
        for who in ids(gm.table.state, False):
            gm.send({"type": "automate", "who": who})
        return pry([ben], gm)

    assert b"MARKER" not in same_bytes(tmp_path, play, ["greed", "depression"])


@pytest.mark.parametrize("game_id", GAMES)
def test_field_case_7_a_hidden_foe_and_all_that_the_gm_keeps(tmp_path, game_id):
    def play(site, secret):
        gm, (ann, ben) = seat_party(site, game_id)
        tv, heroes = gm.spectator().connect(), ids(gm.table.state, False)
        gm.send({"type": "set_scene", "title": "The loft", "gm_note": f"MARKER {secret}"})
        start_fight(gm)
        pictures = []
        if secret:
            # One table has none of these steps at all, so they take no public ids or dice.
            hidden = gm.table.game.muster(
                gm.table.state.pack, [{"foe": FOE[game_id], "name": "MARKER", "hidden": True}]
            )
            command, faces = check(game_id, heroes[0], secrecy="blind")
            steps = [
                (hidden, []),
                ({"type": "save_notes", "notes": "MARKER"}, []),
                ({"type": "say", "words": "MARKER", "to": [ann.id]}, []),
                ({"type": "say", "words": "S2D6 MARKER"}, [1, 2]),
                ({"type": "add_handout", "title": "MARKER", "words": "MARKER"}, []),
                ({"type": "save_encounter", "name": "MARKER", "foes": [{"foe": FOE[game_id]}]}, []),
                ({"type": "keep_random_table", "source": "MARKER\n1D2\n1:a\n2:b"}, []),
                ({"type": "put_entries", "entries": {"foes": {"marker": {"name": "MARKER"}}}}, []),
                (command | {"reason": "MARKER"}, faces),
            ]
            for number, (command, faces) in enumerate(steps):
                gm.send(command, faces, id=f"secret{number}")
            (handout,) = gm.table.state.writing[WRITTEN]
            assert gm.upload("uploads/handout", png("red"), handout=handout).status_code == 200
            gm.send({"type": "give_handout", "handout": handout, "seats": [ann.id]}, id="give")
            pictures = [gm.table.state.writing[WRITTEN][handout].picture]
            assert ann.get(f"pictures/{pictures[0]}").status_code == 200
        for _ in range(8):
            gm.send(next(offer for offer in gm.offers() if offer["command"]["type"] == "wait"))
        for seat in (ben, tv):
            assert all(seat.get(f"pictures/{one}").status_code == 404 and seat.heard.pop() for one in pictures)
        return pry([ben, tv], gm)

    heard = same_bytes(tmp_path, play, ["", "yes"])
    assert b"The loft" in heard and b"MARKER" not in heard


@pytest.mark.parametrize("game_id", GAMES)
def test_a_blind_roll_is_hidden_from_its_roller_until_it_is_shown(tmp_path, game_id):
    def play(site, face):
        gm, (ann, _) = seat_party(site, game_id)
        command, faces = check(game_id, ids(gm.table.state, False)[0], secrecy="blind")
        entry = ann.send(command, [face] * len(faces))
        pry([ann], gm)
        ann.disconnect()
        other_device = gm.device_of(ann.id).connect()
        gm.send({"type": "show", "entry": entry})
        assert 'class="die' in other_device.log
        return [ann]

    assert b"rolled blind" in same_bytes(tmp_path, play, [1, 6])


def test_scenes_not_yet_reached(tmp_path):
    def play(site, secret):
        gm, (ann, _) = seat_party(site, "fantasy")
        script = f"""
            game = "fantasy"
            title = "Two doors"
            [scenes.hall]
            title = "The hall"
            gm_note = "MARKER {secret}"
            private = [{{ to = "lore", words = "MARKER {secret}" }}]
            choices = [{{ label = "Knock", check = {{ ability = "STR" }}, success = "{secret}", failure = "{secret}" }}]
            [scenes.{secret}]
            title = "MARKER {secret}"
            ending = true
            handout = "{secret}"
            [handouts.{secret}]
            title = "MARKER"
            words = "{secret}"
        """
        assert gm.upload("uploads/adventure", script.encode()).status_code == 200
        gm.send({"type": "begin_adventure"})
        return pry([ann], gm)

    heard = same_bytes(tmp_path, play, ["cellar", "observatory"])
    assert b"The hall" in heard and b"MARKER" not in heard


def test_a_host_hears_nothing_of_scenes_not_yet_reached_nor_of_others_secrets(tmp_path):
    def play(site, secret):
        host = site.adventure("night_ferry").connect()
        host.send({"type": "take_ready", "ready": "mara"})
        ann = host.invite("Ann").connect()
        ann.send({"type": "take_ready", "ready": "ren"})
        ren = ids(host.table.state, False)[1]
        ann.send({"type": "write", "who": ren, "page": "family_secret", "words": secret})
        host.send({"type": "begin_adventure"})
        while Story.of(host.table.state).scene_id != "lost_property":
            for seat in (host, ann):
                for offer in seat.offers()[:1]:
                    seat.post(offer)
        site.catch_up()
        assert "key to the room at home" in ann.panels["script"]
        return pry([host], host)

    heard = same_bytes(tmp_path, play, ["one thing", "another"])
    assert b"Lost property" in heard
    assert not any(words in heard for words in (b"key to the room at home", b"Captain Rusk", b"The truth"))
