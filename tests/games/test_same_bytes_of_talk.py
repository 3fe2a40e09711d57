"""Whispers, typing, hidden speakers and search give nothing away."""

from tests.games.test_same_bytes import pry
from tests.support.client import same_bytes
from tests.support.parties import FOE, seat_party, start_fight
from tests.support.pictures import png
from tests.talk.saying import both_games, everything, say, speakers, type_line
from zorome.table.log import PAGE


def read_all(seats, gm, sought="MARKER"):
    for seat in seats:
        everything(seat, sought)
    return pry(seats, gm)


def test_whispers_in_both_channels_with_their_typing_editing_and_removal(tmp_path):
    def play(site, secret):
        gm, (ann, ben) = seat_party(site, "fantasy")
        tv = gm.spectator().connect()
        gm.send({"type": "keep_random_table", "source": "Wandering monsters\nMARKER\nMARKER"})
        type_line(ann, "Hello")
        ann.send(say("Hello"))
        type_line(ann, "")
        for channel in ("story", "aside") if secret else ():
            whisper = {"to": [ann.id], "channel": channel}
            for line, manner in [
                ("MARKER", whisper),
                ("2D6 MARKER", {"blind": True}),
                *((line, {}) for line in ("/w P0 MARKER", "・ｗ　P0 MARKER", "/gmroll 2d6 MARKER", "S2D6+1 MARKER")),
                *((line, {}) for line in ("Ｓ　２ｄ６", "SWandering monsters MARKER", "Schoice[MARKER, b]", "x2 S2D6")),
            ]:
                for end in range(len(line)):
                    type_line(gm, line[: end + 1], **manner)
            entry = gm.send(say("MARKER", speaker="narrator", **whisper), id=f"say {channel}")
            gm.send({"type": "edit_line", "entry": entry, "words": "MARKER!"}, id=f"edit {channel}")
            assert "MARKER!" in ann.get("log/search", words="marker").text
            if channel == "aside":
                gm.send({"type": "remove_line", "entry": entry}, id="remove")
        return read_all([ben, tv], gm)

    heard = same_bytes(tmp_path, play, ["", "yes"])
    assert b'"typing"' in heard and b"MARKER" not in heard.replace(b"words=MARKER", b"")


@both_games
def test_who_a_hidden_speaker_is(tmp_path, game_id):
    def play(site, secret):
        gm, (ann, ben) = seat_party(site, game_id)
        start_fight(gm)
        name, colour, expression, face = secret
        foe = {"foe": FOE[game_id], "name": name, "hidden": True}
        gm.send(gm.table.game.muster(gm.table.state.pack, [foe]), id=name)
        lurker = speakers(gm)[name]
        assert gm.upload("uploads/portrait", png(colour), who=lurker).status_code == 200
        type_line(gm, "Turn back", speaker=lurker)
        gm.send(say("Turn back", speaker=lurker, expression=expression))
        gm.send(say("/me laughs", speaker=lurker))
        gm.send(say(f"1D6+{face}>=2", speaker=lurker), [face])
        return read_all([ann, ben], gm, "Marker")

    heard = same_bytes(tmp_path, play, [("Marker", "red", "glad", 1), ("Other", "blue", "angry", 6)])
    assert b"Turn back" in heard and b"??? laughs" in heard


def test_the_numbers_in_an_unrevealed_foes_typed_roll(tmp_path):
    def play(site, strength):
        gm, (ann, _) = seat_party(site, "fantasy")
        _, (troll,) = start_fight(gm, [{"name": "Troll", "abilities": {"STR": strength}}])
        gm.send(say("2D6+{STR}>=20", speaker=troll), [strength - 20, 1])
        return read_all([ann], gm, "21")

    assert b"Success" in same_bytes(tmp_path, play, [21, 25])


def test_a_secret_step_that_is_undone_after_a_line_is_removed(tmp_path):
    def play(site, secret):
        gm, (ann,) = seat_party(site, "fantasy", players=1)
        lines = [gm.send(say("Hello")) for _ in range(PAGE)]
        gm.send({"type": "remove_line", "entry": lines[-1]})
        if secret:
            gm.send(gm.table.game.muster(gm.table.state.pack, [{"foe": "zombie", "hidden": True}]), id="lurk")
            gm.send({"type": "undo"}, id="undo")
        return [ann]

    assert b"reworded" in same_bytes(tmp_path, play, ["", "yes"])
