import pytest

from tests.support.client import same_bytes
from tests.support.parties import GAMES, READY, seat_party
from zorome.features.adventure.held import COVERS
from zorome.table.earlier_writing import versions_of

TEXT = "The Well\n# Yard\nQuiet.\nGald: Go away.\nGM: {secret}\n# Cellar\n{secret} waits."


def paste(seat, secret="Ghoul", before=""):
    seat.send({"type": "paste_text", "text": before + TEXT.format(secret=secret)})


def kinds(seat):
    return [(line["kind"], bool(line["guess"]["en"])) for line in seat.view("paste")["scenes"][0]["lines"]]


@pytest.mark.parametrize("game_id", GAMES)
def test_a_gm_pastes_flips_a_guess_and_plays(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    paste(gm)
    assert kinds(gm) == [("words", False), ("note", True), ("note", False)]
    for to in ("words", "speech"):
        gm.send({"type": "flip_guess", "line": 4, "to": to})
        assert kinds(gm)[1] == (to, False)
    assert not versions_of(gm.table.state.writing, gm.table.record.leader())
    for command in ("take_paste", "begin_adventure"):
        gm.send({"type": command})
    gm.send({"type": "say_line", "scene": "yard", "line": 0})
    assert "Gald" in ann.get("log.txt").text and "Ghoul" not in ann.get("log.txt").text


def test_a_flip_stays_with_its_line_and_a_refused_text_changes_nothing(site):
    gm = site.open("fantasy")
    paste(gm)
    gm.send({"type": "flip_guess", "line": 3, "to": "note"})
    paste(gm, before="\n\n")
    assert "100,000" in gm.post({"type": "paste_text", "text": "a" * 100_001}).text
    assert kinds(gm)[0] == ("note", False)


def test_keeping_a_text_twice_holds_one_adventure_and_opens_none(site):
    gm = site.open("fantasy")
    paste(gm)
    for _ in range(2):
        gm.send({"type": "take_paste", "opens": False})
    assert [cover.title.en for cover in gm.table.state.writing[COVERS].values()] == ["The Well"]
    assert not gm.table.state.scripted


def test_with_no_gm_the_narrator_runs_the_hosts_text(site):
    host = site.adventure("first_errand")
    host.send({"type": "take_ready", "ready": READY["fantasy"][0]})
    paste(host)
    for command in ("take_paste", "begin_adventure"):
        host.send({"type": command})
    host.send(next(offer["command"] for offer in host.offers() if offer["command"]["type"] == "vote"))
    assert "Ghoul waits." in host.get("log.txt").text


def test_players_receive_nothing_of_a_text_until_it_is_read_out(tmp_path):
    def play(site, secret):
        gm, players = seat_party(site, "fantasy")
        paste(gm, secret)
        for command in ("take_paste", "begin_adventure"):
            gm.send({"type": command})
        for player in players:
            player.pry()
        return players

    assert b"Quiet." in same_bytes(tmp_path, play, ["Ghoul", "A dragon"])
