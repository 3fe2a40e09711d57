import pytest

import zorome


@pytest.mark.parametrize(
    ("typed", "outcome", "comment"),
    [
        ("２ｄ６＋８＞＝１５　罠①", "success", "罠①"),
        ("2D6−1", 6, ""),
        ("2d6ー1 ダガー", 6, "ダガー"),
        ("2d6+4 3体目", 11, "3体目"),
        ("2d6 dodge", 7, "dodge"),
        ("2d6+-1", 6, ""),
        ("2D6 + 3 攻撃", 10, "攻撃"),
        ("2D6×2≧15", "failure", ""),
    ],
)
def test_field_cases_2_to_4_commands_as_people_type_them(typed, outcome, comment):
    result = zorome.roll(typed, dice=[3, 4])
    assert (result.outcome, result.comment) == (outcome, comment)


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("99999999d6", "200 dice"),
        ("0d6", "200 dice"),
        ("2d6+" + "9" * 5000, "1,000"),
        ("(" * 60 + "1D6" + ")" * 60, "50"),
        ("x100 200D6", "10,000"),
    ],
    ids=lambda value: value[:12],
)
def test_field_case_5_a_command_past_a_limit_is_refused_with_the_limit(typed, limit):
    with pytest.raises(zorome.Refused, match=limit):
        zorome.roll(typed)


@pytest.mark.parametrize(("dice", "reason"), [([3], "Too few"), ([3, 4, 5], "Too many"), ([3, 7], "cannot show")])
def test_given_faces_must_fit(dice, reason):
    with pytest.raises(zorome.Refused, match=reason):
        zorome.roll("2D6", dice=dice)


@pytest.mark.parametrize(
    ("command", "dice", "outcome", "details"),
    [
        ("FC8", [3, 4], "success", {"total": 15, "degree": 0}),
        ("FC13>=15", [1, 1], "failure", {"total": 15}),
        ("FA8+1+1>=13[2,1,7]", [2, 4], "serious", {"total": 16, "degree": 3, "damage": 4}),
        ("FA10>=13[2]", [2, 4], "hit", {"total": 16, "degree": 3, "damage": 5}),
        ("FM9>=14[5,0,8]@9", [4, 5], "fatal", {"total": 18, "degree": 4, "damage": 9, "drained": True}),
        ("FM9@11", [1, 2], "failure", {"total": 12, "drained": False}),
        ("KC12", [1], "success", {"effect": 21}),
        ("KA13[11]", [5], "serious", {"effect": 8, "damage": 13}),
        ("KA13[11,10]@12", [5, 4], "defended", {"effect": 8}),
        ("KA13[11,10]@12", [5, 5, 10], "saved", {"effect": 8}),
        ("KA13[11,10]@12", [14], "miss", {}),
    ],
)
def test_the_game_commands_follow_the_worked_examples(command, dice, outcome, details):
    result = zorome.roll(command, dice=dice)
    assert (result.outcome, result.details) == (outcome, details)


def test_flags_tell_of_the_first_roll_and_a_game_knows_only_its_own_commands():
    defended = zorome.roll("SKA13[11]@30", game="kult", dice=[1, 2])
    assert (defended.outcome, defended.success, defended.critical, defended.secret) == ("defended", True, True, True)
    with pytest.raises(zorome.Refused):
        zorome.roll("KC12", game="fantasy")
