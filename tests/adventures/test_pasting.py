import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.command import refusal, zorome
from tests.support.parties import GAMES
from zorome import games
from zorome.core.refusal import Refused
from zorome.features.adventure.playtest import playtest
from zorome.features.adventure.proofreading import playable, untranslated
from zorome.features.pasting.reading import read

TEXTS = Path(__file__).with_name("texts")
# Words of each text that only its GM may know.
SECRETS = {
    "night_ward.kult.ja.txt": ("写し身", "置き去り", "院長", "筆跡", "毎晩ここ", "鏡の向こう", "自己紹介"),
    "lighthouse.fantasy.ja.txt": ("買収", "どちらを選んでも", "シーサーペント"),
    "orchard.fantasy.en.md": ("husband", "feeding", "blame", "nightfall", "fingers", "Weakness", "runs late"),
    "last_train.kult.en.txt": ("died", "punch"),
    "salt_mine.fantasy.ja.txt": ("置き去り", "隠している", "半分", "命中"),
}


def data_of(text, game_id="fantasy", chosen=None):
    game = games.load(game_id)
    return read(game, game.default_pack, text, chosen).data


def adventure_of(text, game_id="fantasy"):
    game = games.load(game_id)
    adventure = playable(game, game.default_pack, data_of(text, game_id))
    assert not untranslated(adventure)
    return adventure


def sample(name):
    return (TEXTS / name).read_text("utf-8"), name.split(".")[1]


def scenes_of(text, game_id="fantasy"):
    return list(data_of(text, game_id)["scenes"].values())


def for_players(data):
    return repr(data | {"scenes": [scene | {"gm_note": ""} for scene in data["scenes"].values()]})


@pytest.mark.parametrize("name", SECRETS)
def test_the_narrator_plays_a_text_to_its_end_and_reads_out_no_secret(name):
    text, game_id = sample(name)
    data = data_of(text, game_id)
    assert [secret for secret in SECRETS[name] if secret in for_players(data) or secret not in repr(data)] == []
    assert playtest(games.load(game_id), adventure_of(text, game_id), 2, 1).endings.total() == 2


def test_a_horror_scenario_in_the_japanese_manner():
    data = data_of(*sample("night_ward.kult.ja.txt"))
    opening, lobby, room, *endings = data["scenes"].values()
    assert (data["title"], list(data["cast"]), opening["backdrop"]) == ("四〇四号室の呼び出し", ["佐伯"], "office")
    assert [line.get("expression") for line in opening["lines"]] == [None, "afraid", None]
    assert lobby["words"] == "割れた窓から、雨が吹きこんでいる。\n\n受付の壁には「面会は２０時まで」"
    search, listen, _ = lobby["choices"]
    assert (search["check"], search["success"]["words"][:4]) == ({"skill": "search"}, "受付の下")
    assert (listen["check"], listen["failure"]["words"]) == ({"ability": "PER"}, "雨の音しか聞こえない。")
    terror, fight, *exits = room["choices"]
    assert (terror["check"], terror["everyone"]) == ({"terror": True}, True)
    assert fight["fight"]["foes"] == [{"foe": "mannequin", "count": 2}, {"foe": "orderly", "count": 1}]
    assert fight["victory"]["reward"] == {"items": ["car_keys", "old_photograph"]}
    assert [(way["label"], way["needs"]) for way in exits] == [
        (label, fight["defeat"]["set"]) for label in ("受話器を取る", "電話線を抜く")
    ]
    assert [scene["ending"] for scene in endings] == [True, True]


def test_a_fantasy_scenario_in_the_japanese_manner():
    inn, road, cliff, cave, tower, end = scenes_of(*sample("lighthouse.fantasy.ja.txt"))
    assert [one["backdrop"] for one in (inn, road, cave, tower)] == ["tavern", "road", "cave", "belfry"]
    assert inn["choices"][0]["check"] == {"ability": "INT", "specialty": "negotiation", "tn": 13}
    assert [way["to"] for way in road["choices"] + cliff["choices"]] == ["崖の道", "海辺の洞窟", "灯台"]
    dodge = {"ability": "DEX", "specialty": "athletics", "tn": 14}
    assert cliff["trap"] == {"name": "落石", "damage": "2D6", "check": dodge}
    found = cave["choices"][0]["success"]
    assert (found["reward"], found["clue"]) == ({"gold": "2D6×10", "items": ["antidote"] * 2}, ["clue_1"])
    assert [(one["foe"], one["count"], one.get("name")) for one in tower["choices"][0]["fight"]["foes"]] == [
        ("bandit", 1, "山賊の頭目"),
        ("bandit_archer", 2, None),
    ]
    assert (end["ending"], end["reward"]) == (True, {"experience": 150, "gold": 10})


def test_a_scenario_in_markdown():
    green, cellar, orchard, _ = scenes_of(*sample("orchard.fantasy.en.md"))
    assert "one orchard on the hill" in green["words"]
    assert [line["speaker"] for line in green["lines"]] == ["old_wren"] * 2
    assert [way.get("to") for way in green["choices"]] == [None, "the_orchard", "the_root_cellar"]
    assert cellar["words"] == "Roots have come through the wall."
    assert cellar["reward"] == {"gold": 15, "items": ["potion", "potion", "wedding_ring"]}
    (fight,) = orchard["choices"]
    assert fight["fight"]["foes"] == [{"foe": "wolf", "count": 2}, {"foe": "zombie", "count": 1}]
    assert fight["victory"]["words"].startswith("The tree lets fall")


def test_a_scenario_with_no_markup():
    data = data_of(*sample("last_train.kult.en.txt"))
    platform, tunnel, daylight = data["scenes"].values()
    assert (data["title"], platform["title"], daylight["ending"]) == ("THE LAST TRAIN", "The platform", True)
    assert platform["words"].endswith("23:40. Nobody else is waiting.")
    assert platform["choices"][0]["check"] == {"ability": "PER", "modifier": -2}
    assert tunnel["words"].count("\n\n") == 2


@pytest.mark.parametrize("name", SECRETS)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n\n" + text.replace("\n", " \t\n").rstrip(),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_a_text_reads_the_same_however_it_was_saved(name, saved):
    text, game_id = sample(name)
    assert data_of(saved(text), game_id) == data_of(text, game_id)


@pytest.mark.parametrize(
    "heading", "# {}|＃＃{}|■{}|◆ {} ◆|●{}|【{}】|＜{}＞|１．{}|第一章　{}|**{}**|== {} ==|{}\n---".split("|")
)
def test_each_way_of_writing_a_heading(heading):
    parts = [("森", "暗い。"), ("真相", "罠だ。"), ("洞窟", "寒い。")]
    forest, cave = scenes_of("\n\n".join(f"{heading.format(title)}\n{words}" for title, words in parts))
    assert [(one["title"], one["words"]) for one in (forest, cave)] == [parts[0], parts[2]]
    assert "罠だ。" in forest["gm_note"]
    assert (forest["choices"], cave["ending"]) == ([{"label": "先へ進む", "to": "洞窟"}], True)


@pytest.mark.parametrize(
    "line",
    [
        "※犯人は執事",
        "ＧＭ：犯人は執事",
        "【KP情報】犯人は執事",
        "真相「犯人は執事」",
        "裏の顔：犯人は執事",
        "扉がある。（※犯人は執事）",
        "実は、犯人は執事だ。",
        "ミナ（犯人は執事と知っている）「こんにちは」",
        "判定：知覚力 14（犯人は執事と見抜く）",
        "犯人は執事と見抜いたら→庭",
        "手がかり：犯人は執事",
        "成功：犯人は執事",
        "判定：謎の技能\n成功：犯人は執事",
        "◆GM向け情報\n犯人は執事",
        "■NPC\n◆老人\n犯人は執事",
    ],
)
def test_a_spoiler_is_kept_for_the_gm(line):
    data = data_of(f"■広間\n静かだ。\n{line}\n■庭\n雨だ。")
    assert "犯人は執事" in data["scenes"]["広間"]["gm_note"]
    assert "犯人" not in for_players(data)


def test_the_gm_can_say_what_a_line_or_a_section_is():
    text = "# Hall\nQuiet.\nGald: Go away.\n# Background\nA tapestry.\n# Yard\nRain."
    hall, background, _ = data_of(text, chosen={2: "note", 3: "speech", 4: "words"})["scenes"].values()
    assert (hall["gm_note"], hall["lines"]) == ("Quiet.", [{"speaker": "gald", "words": "Go away."}])
    assert background["words"] == "A tapestry."


# Lines of every kind, each @ standing for a word that is used once.
SHAPES = (
    "@;@。;@. (GM: @);# @;## @;### @;■@;◆@;【@】;3. @;# Ending @;# Background;■真相;■登場人物;【描写】;【戦闘】;"
    'GM:;@:;※@;> @;- @;　@;@: @;@「@」;@（@）「@;@: "@";GM: @;Check: PER 14 @;判定：@;〈目星〉;〈目星〉→@;'
    "探索判定に成功すると、@;Success: @;失敗：@ → 庭;Victory: @;Foes: 2 cultists, @;敵：@;Foes: goblin (@);"
    "Reward: rope, @;報酬：金貨2枚 @;Trap: @ 2d6;罠：@;Clue: @;-> @;→庭;@ → 庭;■庭;---;```;;| @ |"
).split(";")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SHAPES), min_size=1, max_size=40), st.sampled_from(GAMES))
def test_every_line_lands_somewhere_and_the_narrator_can_run_the_result(shapes, game_id):
    words = (f"q{a}{b}z" for a in "abcdefghij" for b in "abcdefghij")
    text = re.sub("@", lambda _: next(words), "\n".join([*shapes, "@"]))
    landed = adventure_of(text, game_id).model_dump_json().lower()
    assert [word for word in re.findall("q..z", text) if word not in landed] == []


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (" \n", "no text"),
        ("a" * 100_001, "100,000 characters"),
        ("a\n" * 3001, "3,000 lines"),
        ("a" * 10_001, "A line is over"),
        ("# a\nb.\n" * 301, "more than 299 scenes"),
        ("# Hall\n" + 'Mina: "Hello."\n' * 101, "“Hall” is too long"),
    ],
    ids=lambda value: value[:12],
)
def test_a_text_past_a_limit_is_refused_by_name(text, why):
    with pytest.raises(Refused, match=why):
        data_of(text)


@pytest.mark.parametrize("name", SECRETS)
def test_import_prints_a_file_that_check_accepts(name, tmp_path):
    file = tmp_path / "imported.toml"
    file.write_text(zorome("adventure", "import", TEXTS / name, "--game", sample(name)[1]).stdout, "utf-8")
    assert "nothing wrong" in zorome("adventure", "check", file).stdout


def test_import_refuses_what_is_not_utf8(tmp_path):
    (tmp_path / "old.txt").write_bytes("■村\n静かだ。".encode("cp932"))
    assert "not UTF-8" in refusal("adventure", "import", tmp_path / "old.txt", "--game", "fantasy")


def test_a_dungeon_keeps_its_title_boss_key_and_the_check_that_avoids_its_trap():
    data = data_of(*sample("salt_mine.fantasy.ja.txt"))
    scenes = data["scenes"]
    assert data["title"] == "霧笛の塩坑" and list(data["cast"]) == ["村長ゲンゾウ", "ミオ"]
    assert {name: list(own) for name, own in data["pack"].items()} == {"items": ["真鍮の鍵"], "foes": ["塩の巨人トキ"]}
    assert [(one["label"], one["to"], one.get("has")) for one in scenes["トロッコ置き場"]["choices"][1:]] == [
        ("東", "坑夫の詰所", None),
        ("西", "崩れた通路", None),
        ("北", "塩の大広間", "真鍮の鍵"),
    ]
    assert scenes["地底湖"]["choices"] == [{"label": "引き返す", "to": "崩れた通路"}]
    assert scenes["崩れた通路"]["trap"]["check"]["tn"] == 9


@pytest.mark.parametrize("game_id", GAMES)
def test_a_key_behind_a_check_can_be_looked_for_until_it_is_found(game_id):
    text = (
        "## Hall\nDust.\nCheck: Perception\nSuccess: It glints.\n  Treasure: Bone whistle\n"
        "North: Vault (needs the bone whistle)\n## Vault\nBoss: Moth queen\n## Home\nDawn."
    )
    search, door = adventure_of(text, game_id).scenes["hall"].choices.values()
    assert not search.is_once and search.unless == search.success.set != []
    assert door.has.items == ["bone_whistle"]


def test_a_door_whose_key_nothing_gives_stays_open():
    assert "has" not in scenes_of("■広間\n暗い。\n→奥（銀の鍵が必要）\n■奥\n明るい。")[0]["choices"][0]


def test_a_result_is_read_out_as_a_sentence():
    (hall, _) = scenes_of("## Hall\nDust.\n- Perception check: you see footprints.\n## Out\nDawn.", "kult")
    assert hall["choices"][0]["success"]["words"] == "You see footprints."
