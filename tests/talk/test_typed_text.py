import unicodedata
from urllib.parse import unquote

import pytest

from tests.support.parties import seat_party
from tests.talk.saying import last_card, say
from zorome.core.letters import file_stem, first_letters, searchable, shortened

GA = unicodedata.normalize("NFD", "ガ")


def test_a_comment_in_signs_is_a_comment_though_it_is_a_values_name(site):
    _, (ann, _) = seat_party(site, "kult", live=False)
    for comment in ("<回避>", "＜回避＞", "-回避-", "*Dodge*", "<回避> 二回目"):
        ann.send(say(f"1D20<=12 {comment}"), [5])
        assert last_card(ann)["lines"][0]["names"]["comment"]["en"] == comment
    for unbraced in ("1D20<=回避", "1D20 + 回避 + 1", "1D20 - 回避 - 1"):
        assert "{回避}" in ann.post(say(unbraced)).json()["reason"]


def test_the_preview_warns_of_dice_that_would_go_as_talk(site):
    gm = site.open("fantasy").connect()
    for words in (
        "2d 平目",
        "２Ｄ　命中",
        "3d ダメージ",
        "CCB<=50",
        "CC(1)<=60 目星",
        "K20+5",
        "5dx@7",
        "RES(12-8)",
        "KC12",
    ):
        assert "goes as talk" in gm.catch_up(preview=words)[0]["preview"]["words"], words
    for words in ("3D プリンター", "HP+3", "I <3 it", "B2 へ行く"):
        assert not gm.catch_up(preview=words)[0]["preview"]["words"], words


@pytest.mark.parametrize(
    ("name", "first"), [(f"{GA}ルド", GA), ("🇯🇵 Ken", "🇯🇵"), ("सीता", "सी"), ("👨‍👩‍👧s", "👨‍👩‍👧")]
)
def test_nothing_is_cut_inside_a_letter(site, name, first):
    assert (first_letters(name, 1), shortened(name, 1), shortened(name, 9)) == (first, f"{first}…", name)
    gm = site.open("fantasy").connect()
    gm.invite(name).send(say("Hello"))
    assert f'aria-hidden="true">{first}</span>' in gm.log
    gm.send({"type": "retitle", "title": name})
    saved_as = unquote(gm.get("log.txt").headers["content-disposition"].partition("''")[2])
    assert saved_as == unicodedata.normalize("NFC", name).replace(" ", "-") + "-log.txt"


def test_a_long_file_name_ends_on_a_whole_letter():
    assert file_stem("🇯🇵" * 60) == "🇯🇵" * 22 and file_stem('../a\\b:"c"\r\n') == "a-b-c"


def test_search_sets_aside_case_width_accents_and_kana_but_not_voicing():
    assert searchable("Écorché ｺﾞﾌﾞﾘﾝ") == searchable("ECORCHE ごぶりん") != searchable("ecorche こふりん")
