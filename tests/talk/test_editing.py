from tests.support.parties import check, ids, seat_party
from tests.talk.saying import everything, last_card, say
from zorome.table.log import PAGE


def edit(entry, words):
    return {"type": "edit_line", "entry": entry, "words": words}


def remove(entry):
    return {"type": "remove_line", "entry": entry}


def test_an_edited_line_is_marked_and_its_old_words_are_gone_and_then_so_is_the_line(site):
    gm, (ann, ben) = seat_party(site, "fantasy")
    line = ann.send(say("FIRST"))
    ann.send(edit(line, "SECOND"))
    gm.send({"type": "undo"})
    assert "SECOND" in everything(ben, "SECOND") and "FIRST" not in everything(ben, "FIRST")
    assert "<edited>" in gm.get("log.txt").text
    ann.send(remove(line))
    for seat in (ann, ben, gm):
        assert line not in (read := everything(seat, "SECOND")) and "SECOND" not in read
    assert ann.post(edit(line, "THIRD")).status_code == 403


def test_a_screen_that_has_read_far_back_is_told_of_a_removal_there(site):
    gm, (ann,) = seat_party(site, "kult", players=1, live=False)
    line = ann.send(say("Old"))
    for _ in range(PAGE):
        ann.send(say("New"))
    gm.connect()
    assert ann.post(remove(line)).is_success
    assert gm.catch_up() == [{"reworded": {line: ""}}]


def test_nobody_edits_a_roll_or_anothers_line_and_a_refusal_tells_of_no_whisper(site):
    gm, (ann, ben) = seat_party(site, "fantasy")
    rolls = [ann.send(say("2D6 jump")), ann.send(*check("fantasy", ids(gm.table.state, False)[0]))]
    others = [ben.send(say("Mine")), ben.send(say("Psst", to=[gm.id])), "nothing"]
    answers = [ann.post(command) for entry in rolls + others for command in (edit(entry, "12"), remove(entry))]
    answers.append(gm.post(remove(others[0])))
    assert {(answer.status_code, answer.text) for answer in answers} == {(403, answers[0].text)}


def test_a_line_cannot_be_edited_into_a_secret_a_roll_or_nothing(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    line = ann.send(say("Hello"))
    for words in ("/w P1 it is the butler", "S2D6 trap", "2D6", " "):
        assert ann.post(edit(line, words)).status_code == 422
    assert not last_card(gm)["edited"]


def test_an_edit_outlives_an_export(site):
    gm = site.open("kult")
    gm.send(edit(gm.send(say("FIRST", speaker="narrator")), "SECOND"))
    gm.send(remove(gm.send(say("THIRD", channel="aside"))))
    answer = site.request("POST", "/uploads/table", content=gm.get("export").content)
    cookie = {"cookie": answer.headers["set-cookie"].partition(";")[0]}
    text = site.request("GET", answer.json()["go"].partition("#")[0] + "log.txt", headers=cookie).text
    assert text == gm.get("log.txt").text and "SECOND" in text
