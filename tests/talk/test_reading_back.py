"""Searching the log, and its exports."""

import re
import time

import pytest

from tests.support.parties import ids, seat_party
from tests.support.pictures import png
from tests.talk.saying import say
from zorome.features.adventure.held import present_scene
from zorome.table.log import PAGE


def found(seat, words, before=""):
    answer = seat.get("log/search", words=words, before=before).json()
    return re.findall(r'<article [^>]*data-key="(\w+)"', answer["cards"]), answer


def test_a_search_finds_every_word_however_it_is_spelt_newest_first(site):
    gm, (ann, _) = seat_party(site, "fantasy", live=False)
    mine = ann.send(say("あの|坑道《こうどう》にゴブリンがいる", speaker=ids(gm.table.state, False)[0]))
    aside = gm.send(say("Écorché, or ｺﾞﾌﾞﾘﾝ?", channel="aside"))
    roll = gm.send(say("2D6>=2 <b>jump"))
    for words, cards in {
        "ごぶりん": [aside, mine],
        "あの坑道に": [mine],
        "コウドウ　P0 リナ": [mine],
        "ECORCHE": [aside],
        "<b> 成功": [roll],
        "%": [],
        " ": [],
    }.items():
        assert found(ann, words)[0] == cards, words
    assert found(ann, "dragon")[1]["said"] == "Nothing found."


def test_a_second_search_finds_what_has_been_said_or_edited_since_and_nothing_of_anothers(site):
    gm, (ann, ben) = seat_party(site, "kult", live=False)
    line, whisper = gm.send(say("a gull")), gm.send(say("a heron", to=[ben.id]))
    assert [found(seat, "heron")[0] for seat in (ann, ben, ann)] == [[], [whisper], []]
    later = gm.send(say("one more heron"))
    assert found(ann, "heron")[0] == [later]
    gm.send({"type": "edit_line", "entry": line, "words": "no, a heron"})
    assert found(ann, "heron")[0] == [later, line]


def test_a_search_goes_on_past_its_first_page(site):
    gm = site.open("kult")
    lines = [gm.send(say(f"knock {n}")) for n in range(PAGE + 1)]
    cards, answer = found(gm, "knock")
    assert answer["more"] and cards + found(gm, "knock", cards[-1])[0] == lines[::-1]


def test_the_replay_stands_alone_with_each_face_once(site):
    gm, (ann, ben) = seat_party(site, "fantasy", live=False)
    hers, his = ids(gm.table.state, False)
    assert ben.upload("uploads/portrait", png("red"), who=his).status_code == 200
    gm.send(say("Night falls on the |坑道《こうどう》.\n\nA bell rings.", speaker="narrator"))
    for words in ("One", "Two"):
        ann.send(say(words, speaker=hers, expression="glad"))
        ben.send(say(words, speaker=his))
    page = ann.get("log.html").text
    assert sorted(re.findall(r"url\(([^;]*)", page)) == ["data:image/svg+xml", "data:image/webp"]
    assert page.count('class="face p') == 4 and "<p>A bell rings.</p>" in page and "<rt>こうどう</rt>" in page
    assert not re.search("<script|<link|<img|src=|href=", page)


@pytest.mark.parametrize("path", ["log.html", "log.txt"])
def test_an_export_is_with_or_without_asides_and_sums(site, path):
    gm = site.open("fantasy")
    gm.send(say("Pizza?", channel="aside"))
    gm.send(say("1D1000>=5"), [777])
    gm.send(say("1D1000+1"), [554])
    marks = ("Pizza?", "777", "554", "Success", "555")
    for asked, kept in [({}, marks), ({"asides": False}, marks[1:]), ({"sums": False}, ("Pizza?", "Success", "555"))]:
        text = gm.get(path, **asked).text.rpartition("</style>")[2]
        assert tuple(mark for mark in marks if mark in text) == kept


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be set here")
def test_exported_times_name_their_zone(site, monkeypatch):
    gm = site.open("fantasy")
    gm.send(say("Hello"))
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        pages = [gm.get(path).text for path in ("log.html", "log.txt")]
    time.tzset()
    assert all("2023-11-15 (UTC+09:00)" in page and "07:13" in page for page in pages)


def test_the_replay_has_each_scene_with_its_picture_and_words(site):
    gm, (ann, _) = seat_party(site, "fantasy", live=False)
    script = """
        game = "fantasy"
        title = "Two doors"
        [scenes.hall]
        title = "The hall"
        backdrop = "mine"
        words = "Dust lies thick."
        choices = [{ label = "Go on", to = "loft" }]
        [scenes.loft]
        title = "The loft"
        backdrop = "city"
        ending = true
    """
    assert gm.upload("uploads/adventure", script.encode()).status_code == 200
    gm.send({"type": "begin_adventure"})
    page = ann.get("log.html").text
    assert re.search(r'<h2 class="backdrop p0"><span>The hall.*?<p>Dust lies thick.</p>', page, re.DOTALL)
    assert page.count("url(data:image/svg+xml") == 1 and "The loft" not in page


def test_the_replay_keeps_the_gms_own_picture_of_a_scene_that_is_past(site):
    gm, (ann, _) = seat_party(site, "kult", live=False)
    gm.send({"type": "set_scene", "title": "The quay"})
    assert gm.upload("uploads/scene", png("red")).status_code == 200
    gm.send({"type": "set_scene", "title": "The deck", "picture": present_scene(gm.table.state).picture})
    gm.send({"type": "set_scene", "title": "The hold"})
    page = ann.get("log.html").text
    assert page.count("url(data:image/webp") == 1 and '"backdrop p0"><span>The deck' in page
