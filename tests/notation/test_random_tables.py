import pytest

from zorome import Refused
from zorome.notation.chat import table_name
from zorome.notation.tables import read_bcdice_table, read_table

CLEAN = "天気\n1D4\n1:晴れ\n2:晴れ\n3:雨\n4:霧"
WRITTEN = [
    "天気\n1D4\n1-2:晴れ\n3:雨\n4:霧",
    "天気\n１ｄ４\n１～２：晴れ\n３：雨\n４：霧",
    "天気\nd4\n1, 2: 晴れ\n3: 雨\n4: 霧",
    "天気\t\r\n1D4\t\r\n1 – 2\t晴れ\r\n3\t雨\t\r\n4\t霧\r\n",
    "天気\n出目\t結果\n1〜2\t晴れ\n3\t雨\n4\t霧",
    "d4\t天気\n1-2\t晴れ\n3\t雨\n4\t霧",
    "天気\n1-2. 晴れ\n3) 雨\n4　霧",
    "天気\n晴れ\n晴れ\n雨\n霧",
    "天気\n1D4\n・晴れ\n- 晴れ\n・雨\n・霧",
    f"/roll-table\n{CLEAN}",
]


@pytest.mark.parametrize("source", WRITTEN)
def test_a_table_as_people_write_it_is_the_clean_one(source):
    assert read_table(source) == read_bcdice_table(CLEAN)
    with pytest.raises(Refused):
        read_bcdice_table(source)


@pytest.mark.parametrize(
    ("source", "clean"),
    [
        ("T\n2～6:a\n7-12:b", "T\n2D6\n2-6:a\n7-12:b"),
        ("T\n2D\n2～6:a\n7-12:b", "T\n2D6\n2-6:a\n7-12:b"),
        ("T\n11-36:a\n41-66:b", "T\nD66\n11-36:a\n41-66:b"),
        ("T\nd%\n01-95 a\n96-00 b", "T\n1D100\n1-95:a\n96-100:b"),
        ("T(2D4)\n2-7:a\n8:b", "T(2D4)\n2D4\n2-7:a\n8:b"),
        ("T\n1D2\n1\t: a\n2 : b", "T\n1D2\n1:a\n2:b"),
        ("T\n2 goblins\n1 troll", "T\n1D2\n1:2 goblins\n2:1 troll"),
    ],
)
def test_the_dice_follow_from_the_numbers_or_the_name(source, clean):
    assert read_table(source) == read_table(clean)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("T\n1D6\n1-3:a\n3-6:b", "Line 4: that number has a line"),
        ("T\n1D6\n1-3:a\n4-999999999:b", "Line 4: the dice cannot"),
        ("T\n1D6\n1-3:a\n6-4:b", "Line 4: the dice cannot"),
        ("T\n1-2:a\n4:b", "roll of 3"),
        ("T\n1D6\na\nb", "6 results, and the list has 2"),
        ("T\n1X6\n1:a\n2:b", "Line 2: write it as"),
        ("T\n200D10000\n200-2000000:a", "at most 50,000 results"),
        ("1D2\n1:a\n2:b", "name on the first line"),
        ("1:a\n2:b\n3:c", "name on the first line"),
    ],
)
def test_a_table_that_is_wrong_or_unclear_is_refused_with_the_cause(source, reason):
    with pytest.raises(Refused, match=reason):
        read_table(source)


def test_a_name_may_begin_as_a_command_does_but_not_be_one():
    for name in ("D66名前表", "2D6 encounters"):
        assert table_name(f"{name}\n1D2\n1:a\n2:b") == name
    for name in ("2D6+1", "FC9", "/w"):
        with pytest.raises(Refused, match="another name"):
            table_name(f"{name}\n1D2\n1:a\n2:b")


def test_a_long_d100_is_kept_and_rolled_by_a_name_that_begins_with_dice(site):
    gm = site.open("kult")
    rows = "".join(f"\n{n}:{'長' * 110}{n}番" for n in range(1, 101))
    gm.send({"type": "keep_random_table", "source": f"D100名前表\nd100{rows}"})
    gm.send({"type": "say", "words": "D100名前表"}, [42])
    assert "長42番" in gm.get("log").text
