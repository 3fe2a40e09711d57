"""What looks meant to be secret is done in secret or refused, and never posted."""

import unicodedata

import pytest

from tests.support.client import Site
from tests.support.parties import seat_party
from tests.talk.saying import last_card, say

TABLES = ("裏切り表", "黒幕 の表", "Betrayal", "Wandering monsters", "Tone")


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        gm, _ = seat_party(site, "fantasy", players=0, live=False)
        ann, ben, lee = (gm.invite(name) for name in ("Ann", "Ben", "Ben Lee"))
        ann.send({"type": "take_ready", "ready": "swordswoman"})
        for name in (*TABLES, "ガイド"):
            gm.send({"type": "keep_random_table", "source": f"{name}\n1D2\n1:a\n2:b"})
        yield gm, ann, ben, lee


def readers(table, sender, words, **more):
    """The places of the seats whose log has the line, or None if it is refused."""
    answer = sender.post(say(words, **more))
    assert answer.status_code in (200, 422)
    if answer.is_success:
        return [n for n, seat in enumerate(table) if answer.json()["id"] in {c["id"] for c in seat.get("log").json()}]
    return None


@pytest.mark.parametrize(
    "words",
    [
        "S 裏切り表 犯人は執事",
        "S裏切り表。",
        "ｓ　裏切り表　犯人は執事",
        "S裏切り表犯人は執事",
        "S黒幕　の表",
        "S黒幕の表 執事",
        unicodedata.normalize("NFD", "Sガイド 執事"),
        "Sｶﾞｲﾄﾞ",
        "x2 S 裏切り表 執事",
        "S betrayal: the butler",
        "SWandering  monsters!",
        "\u200bS2D6 trap",
        "/gmroll 2d6 trap",
        "／ｇｍｒｏｌｌ　２ｄ６",
        "/gr 裏切り表",
        "/r S2d6",
        "/selfroll 2d6",
        "/br 2d6",
    ],
)
def test_a_secret_roll_however_typed_is_the_gms_alone(table, words):
    assert readers(table, table[0], words) == [0]
    assert not last_card(table[0])["speech"]


@pytest.mark.parametrize(
    "words",
    [
        "S裏切表 犯人は執事",
        "S裏きり表犯人は執事",
        "SS裏切り表",
        "S Betrayl the butler",
        "S 知らない表",
        "SCCB<=50 目星",
        "SK20+5",
        "S:2d6 trap",
        "secret 2d6 trap",
        "/gmroll the butler did it",
        "/gmrol 2d6 trap",
        "/wAnn he lies",
        "/w Anne he lies",
        "/w Ann",
        "/w Ann, Ben he lies",
        "/w Ben Lee is the traitor",
        "/ooc /w Ann he lies",
        "/ささやく Ann 犯人は執事",
        "The door opens.\nS2D6 trap",
        "The door opens.\n/w Ann he lies",
    ],
)
def test_a_slip_at_a_secret_is_refused(table, words):
    assert readers(table, table[0], words) is None


def test_a_player_is_refused_a_secret_table_in_the_same_words_whether_or_not_it_exists(table):
    answers = [table[1].post(say(words)) for words in ("S裏切り表 犯人は執事", "S恋愛表 犯人は執事")]
    assert [answer.status_code for answer in answers] == [422, 422] and answers[0].text == answers[1].text


@pytest.mark.parametrize(
    ("words", "heard_by"),
    [
        ("/w Ann Ben is the traitor", [0, 1]),
        ("/W ann: Ben is the traitor", [0, 1]),
        ("／ｗ　リナ　Ben is the traitor", [0, 1]),
        ("・ｗ　Ann　Ben is the traitor", [0, 1]),
        ("//whisper @Ann Ben is the traitor", [0, 1]),
        ("/ w Ann Ben is the traitor", [0, 1]),
        ('/w "Ben Lee" Ben is the traitor', [0, 3]),
        ("/w [Ann, Ben] Ben is the traitor", [0, 1, 2]),
    ],
)
def test_a_typed_whisper_goes_to_those_it_names_and_not_to_a_listener_left_chosen(table, words, heard_by):
    assert readers(table, table[0], words, to=[table[3].id]) == heard_by
    assert last_card(table[0])["lines"][0]["details"][0]["text"]["en"] == "Ben is the traitor"


def test_a_player_reaches_the_gm_by_slash(table):
    for words in ("/gm I pocket it", "/w GM I pocket it", "/gmroll 2d6+{DEX}"):
        assert readers(table, table[1], words) == [0, 1]


def test_a_listener_left_from_a_whisper_does_not_see_a_secret_roll(table):
    gm, ann, ben, _ = table
    assert readers(table, gm, "S2D6", to=[ben.id]) == [0]
    assert readers(table, ann, "S2D6", to=[ben.id]) == [0, 1]
    assert readers(table, ann, "2D6", to=[ben.id]) == [1, 2]


@pytest.mark.parametrize(
    "words",
    [
        "Sランクの依頼だ",
        "SAN値が減る",
        "SNSで発表。",
        "Sランクの代表",
        "STR>=10 なら開く",
        "Stones fall.",
        "裏切り表を振ります",
        "/(^o^)\\",
        "・松明\n・ロープ",
        "1/2",
    ],
)
def test_talk_that_is_a_little_like_a_secret_is_still_talk(table, words):
    assert readers(table, table[0], words) == [0, 1, 2, 3] and last_card(table[1])["speech"]


def test_the_usual_open_slash_commands_are_done(table):
    gm, ann, *_ = table
    for sender, words, shown in [
        (ann, "/r 2d6+3 jump", "2D6+3"),
        (ann, "/me waves", "Ann waves"),
        (gm, "/desc Night falls.", "Narration"),
        (ann, "/roll-table\n天気\n1D1\n1:晴れ", "晴れ"),
    ]:
        sender.send(say(words))
        assert shown in str(last_card(gm))
