import pytest

from tests.support.parties import GAMES, attack, check, ids, seat_party, start_fight

both_games = pytest.mark.parametrize("game_id", GAMES)


def say(words, **more):
    return {"type": "say", "words": words, **more}


@both_games
def test_real_dice_are_asked_for_checked_and_marked_as_entered(site, game_id):
    gm, (ann, ben) = seat_party(site, game_id)
    command, faces = check(game_id, ids(gm.table.state, False)[0])
    ann.send({"type": "use_own_dice", "own": True})
    ann.send(command)
    (request,) = ann.view("dock")["dice"]
    enter = {"type": "enter_faces", "waiting": request["key"], "faces": faces}
    assert request["need"]["count"] == len(faces)
    assert ben.post(enter).status_code == ann.post(enter | {"faces": [21] * len(faces)}).status_code == 422
    ann.send(enter)
    assert gm.get("log").json()[-1]["entered"] and not ann.view("dock")["dice"]
    gm.send({"type": "allow_real_dice", "allowed": False})
    ann.send(command, faces)
    assert not gm.get("log").json()[-1]["entered"]


def test_each_die_of_a_blow_is_asked_of_the_seat_that_rolls_it(site):
    gm, (ann, _) = seat_party(site, "kult")
    (mara, _), (thug, _) = start_fight(gm)
    ann.send({"type": "use_own_dice", "own": True})
    gm.send({"type": "give_turn", "who": thug})
    gm.send(attack("kult", thug, mara), [3])
    ann.send({"type": "defend", "who": mara, "defence": "dodge"})
    asked = []
    while requests := ann.view("dock")["dice"]:
        asked.append(requests[0]["need"]["purpose"]["en"])
        ann.send({"type": "enter_faces", "waiting": requests[0]["key"], "faces": [19]})
    assert asked == ["Dodge", "Armour save"] and gm.table.state.actor(mara).wounds.light == 1


def test_field_case_22_the_chart_counts_open_rolls_beside_what_is_expected(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    for faces in ([3, 4], [3, 4], [6, 6]):
        ann.send(say("2D6"), faces)
    ann.send(say("S2D6"), [1, 1])
    (chart,) = gm.view("luck")
    bars = {total: (seen, expected) for total, seen, expected in chart["bars"]}
    assert (chart["rolls"], bars[7], bars[2][0]) == (3, (2, 0.5), 0)


@both_games
def test_field_case_23_each_reads_the_whole_log_in_their_own_language(site, game_id):
    gm, (ann, ben) = seat_party(site, game_id)
    start_fight(gm)
    for who in ("foes", *ids(gm.table.state, False)):
        gm.send({"type": "automate", "who": who})
    english, japanese = (seat.get("log.txt").text for seat in (ann, ben))
    assert len(english.splitlines()) > 20
    assert not any("ぁ" <= letter <= "龠" for letter in english)
    assert not any(word in japanese for word in ("attack", "joins", "fight", "wound"))


def test_field_case_8_a_mistyped_secret_roll_is_an_error_for_its_sender_alone(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    heard = len(ann.heard)
    assert gm.post(say("S2d6+ trap")).status_code == 422
    site.catch_up()
    assert len(ann.heard) == heard


@pytest.mark.parametrize(
    "words", ["3D プリンター", "choice is yours", "x2 speed", "Sure", "2 goblins", "FM802 を聴く", "d"]
)
def test_ordinary_talk_is_never_taken_for_a_roll(site, words):
    gm = site.open("fantasy")
    gm.send(say(words))
    assert gm.get("log").json()[-1]["speech"]


def test_chat_rolls_take_a_sheets_values_and_show_a_preview(site):
    _, (ann, _) = seat_party(site, "fantasy")
    assert ann.catch_up(preview="2D+8 攻撃")[0]["preview"]["rolls"]
    assert not ann.catch_up(preview="3D プリンター")[0]["preview"]["rolls"]
    ann.send(say("2D6+{筋力}>=16"), [3, 4])
    assert "Success" in ann.log.rpartition("<article")[2]
    assert "nothing" in ann.post(say("2D6+{nothing}")).json()["reason"]


@pytest.mark.parametrize(
    ("game_id", "words", "braced"),
    [
        ("fantasy", "2D6+筋力", "{筋力}"),
        ("fantasy", "２ｄ６＋１＋筋力＞＝１５　扉", "{筋力}"),
        ("fantasy", "2D6 +筋力", "{筋力}"),
        ("fantasy", "2d6+str>=15", "{STR}"),
        ("kult", "1D20+ダメージ", "{ダメージ}"),
    ],
)
def test_a_sheets_value_without_its_braces_is_pointed_out_and_not_posted(site, game_id, words, braced):
    gm, (ann, _) = seat_party(site, game_id)
    length = gm.table.journal.length
    assert braced in ann.catch_up(preview=words)[0]["preview"]["words"]
    assert braced in ann.post(say(words)).json()["reason"]
    assert gm.table.journal.length == length


def test_a_values_name_in_a_comment_or_a_sentence_needs_no_braces(site):
    _, (ann, _) = seat_party(site, "fantasy")
    for words, is_talk in (("2D6+3 攻撃+筋力", False), ("2D6+筋力で判定だよね？", True), ("攻撃+筋力", True)):
        ann.send(say(words))
        assert ann.get("log").json()[-1]["speech"] == is_talk


def test_the_preview_warns_of_a_roll_that_would_go_as_talk(site):
    _, (ann, _) = seat_party(site, "kult")
    assert "goes as talk" in ann.catch_up(preview="1d20<=15捜索")[0]["preview"]["words"]
    assert not ann.catch_up(preview="3D プリンター")[0]["preview"]["words"]


def test_a_gm_keeps_a_random_table_and_rolls_on_it_by_name(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    assert gm.post({"type": "keep_random_table", "source": "天気\n1D3\n1:晴れ\n2:雨"}).status_code == 422
    gm.send({"type": "keep_random_table", "source": "天気\n1D2\n1:晴れ\n2:雨"})
    gm.send(say("天気"), [2])
    assert "雨" in ann.log
