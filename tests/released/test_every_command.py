"""Released tables that between them hold every command and event, left in awkward states.

What was played at each is in `1/every_command/evenings.py`.
"""

import tomllib
from itertools import groupby
from pathlib import Path

import pytest

from tests.released import frozen
from tests.released.frozen import facts, figures, lost_from, read_json, repeat, whole_log
from tests.support.parties import GAMES

FOLDER = Path(__file__).parent / "1" / "every_command"
TABLES = [f"{game_id}-{kind}" for game_id in GAMES for kind in ("evening", "death", "scripted", "narrated")]
# A table with no GM has no export.
FILES = [f"{name}.zorome.xz" for name in TABLES] + [f"{name}.zorome-table" for name in TABLES if "narr" not in name]

# Writing is not play's to undo: the commands that do it.
WRITES = {"put_entries", "save_entry", "write_notes", "write"}


class Saved:
    """An open table, beside what the release read from it."""

    def __init__(self, site, file):
        self.then = read_json(FOLDER / f"{file.partition('.')[0]}.json.xz")
        bring = frozen.from_the_folder if file.endswith(".xz") else frozen.from_an_export
        self.seats = bring(site, FOLDER / file, self.then["seats"])
        self.leader = frozen.leader_of(self.seats, self.then["seats"])
        self.table = self.leader.table

    def lost_from_play(self, state=None):
        document = self.then["document"]
        places = lost_from(self.table, {**document, "state": state or document["state"]})
        return [place for place in places if place.startswith((".state", ".play"))]


def changes(boards):
    return [board for board, _ in groupby(map(sorted, boards))]


@pytest.mark.parametrize("file", FILES)
def test_a_table_holds_every_value_each_seat_reads_the_same_and_play_goes_on(site, file):
    saved = Saved(site, file)
    assert lost_from(saved.table, saved.then["document"]) == []
    for key, then in saved.then["seats"].items():
        seat = saved.seats[key]
        assert [facts(card) for card in whole_log(seat)] == [facts(card) for card in then["cards"]]
        assert frozen.lost_from_sheets(seat, {who: tomllib.loads(text) for who, text in then["sheets"].items()}) == []
        shown = {picture: seat.get(f"pictures/{picture}") for picture in saved.then["pictures"]}
        sizes = {picture: len(answer.content) for picture, answer in shown.items() if answer.is_success}
        assert sizes == {picture: saved.then["pictures"][picture] for picture in then["pictures"]}
        seat.connect().disconnect()
    frozen.play_on(list(saved.seats.values())[::-1], saved.leader)


@pytest.mark.parametrize("file", FILES)
def test_a_table_undoes_to_its_start_and_redoes_to_its_end(site, file):
    saved = Saved(site, file)
    then, table = saved.then, saved.table
    boards = [then["figures"], *(step["figures"] for step in then["undos"])]
    assert changes([figures(table), *(figures(table) for _ in repeat(saved.leader, "undo"))]) == changes(boards)
    assert figures(table) == [] and saved.lost_from_play(then["undos"][-1]["state"]) == []

    boards = [*boards[::-1], *(step["figures"] for step in then["redos"])]
    assert changes([[], *(figures(table) for _ in repeat(saved.leader, "redo"))]) == changes(boards)
    assert saved.lost_from_play(then["redos"][-1]["state"] if then["redos"] else None) == []


@pytest.mark.parametrize("name", TABLES)
def test_undoing_to_any_old_step_brings_back_the_play_of_then(site, name):
    saved = Saved(site, f"{name}.zorome.xz")
    for step in saved.then["undos"]:
        if step["type"] not in WRITES:
            saved.leader.send({"type": "undo", "to": step["entry"]})
            assert saved.lost_from_play(step["state"]) == [], step["type"]


@pytest.mark.parametrize("game_id", GAMES)
def test_an_undone_pack_entry_and_the_foe_made_from_it_can_be_redone(site, game_id):
    saved = Saved(site, f"{game_id}-evening.zorome.xz")
    assert list(repeat(saved.leader, "redo"))
    assert figures(saved.table) == sorted(saved.then["redos"][-1]["figures"])
    assert "MARK-undone-foe" in saved.leader.get("pack.toml").text


@pytest.mark.parametrize("game_id", GAMES)
def test_rolls_that_waited_for_real_dice_can_be_finished(site, game_id):
    saved = Saved(site, f"{game_id}-evening.zorome.xz")
    waiting = saved.then["document"]["record"]["waiting"]
    assert len(waiting) == 2
    for key, roll in waiting.items():
        seat, faces = saved.seats[roll["asked"]], [3, 4][: roll["need"]["count"]]
        seat.send({"type": "enter_faces", "waiting": key, "faces": faces})
        card = whole_log(seat)[-1]
        assert card["entered"] and [face for face, _ in frozen.dice(card)] == faces


@pytest.mark.parametrize("game_id", GAMES)
def test_a_scripted_check_that_was_half_answered_leads_on(site, game_id):
    saved = Saved(site, f"{game_id}-scripted.zorome.xz")
    ben = list(saved.seats.values())[-1]
    assert "MARK-bank" not in frozen.marks(whole_log(ben))
    ben.send(next(offer for offer in ben.offers() if offer["command"]["type"] == "answer"))
    assert "MARK-bank" in frozen.marks(whole_log(ben))


@pytest.mark.parametrize("back", [1, 2, 3])
@pytest.mark.parametrize("name", [name for name in TABLES if name.endswith(("evening", "death"))])
def test_an_old_roll_that_is_amended_with_no_change_keeps_its_faces(site, name, back):
    saved = Saved(site, f"{name}.zorome.xz")

    def standing():
        return [frozen.dice(card) for card in whole_log(saved.leader) if card["can_amend"]]

    def asked():
        return [(check.question, check.to_roll) for check in saved.table.state.asked.values()]

    before = standing(), asked()
    rolls = [card["id"] for card in saved.then["seats"][saved.leader.id]["cards"] if card["can_amend"]]
    saved.leader.send({"type": "amend", "entry": rolls[-back]})
    assert (standing(), asked()) == before
    # A check that is asked again gets an id of today's kind.
    changed = [path for path in saved.lost_from_play() if not path.startswith(".state.asked.")]
    assert [path for path in changed if not path.endswith(".letter")] == []  # a namesake who joins again is lettered


def is_understood(seat, command):
    """Whatever is wrong with a command's shape is still named when one more thing is. What a rule says is not."""
    spoiled = seat.post({**command, "no_such_field": 1})
    assert spoiled.status_code == 422, f"{command['type']}: {spoiled.text}"
    answer = seat.post(command)
    return answer.is_success or answer.json()["reason"].splitlines()[0] not in spoiled.json()["reason"]


@pytest.mark.parametrize("game_id", GAMES)
def test_every_released_command_is_understood_with_all_its_fields(site, game_id):
    gm = Saved(site, f"{game_id}-evening.zorome.xz").leader
    commands = read_json(FOLDER / "commands.json.xz")[game_id]
    assert list(commands) == read_json(FOLDER / "types.json")[game_id]["commands"]
    for wrong in ({"type": "speak"}, {"type": "say"}, {"type": "say", "words": "Hello", "aloud": True}):
        assert not is_understood(gm, wrong)
    assert [kind for kind, command in commands.items() if not is_understood(gm, command)] == []


@pytest.mark.parametrize("game_id", GAMES)
def test_the_single_scene_is_the_first_of_the_tables_own(site, game_id):
    saved = Saved(site, f"{game_id}-evening.zorome.xz")
    then, seen = saved.then["document"]["state"]["scene"], saved.leader.view("scene")
    assert {key: seen[key] for key in then} == then
    assert [row["standing"] for row in saved.leader.view("scenes")["rows"]] == ["now"]


@pytest.mark.parametrize("game_id", GAMES)
def test_a_narrated_table_has_what_was_last_told_in_its_window(site, game_id):
    saved = Saved(site, f"{game_id}-narrated.zorome.xz")
    told, seen = saved.then["document"]["state"]["story"]["telling"][-1], saved.leader.view("scene")
    assert told["en"].endswith(seen["stage"]["pages"][-1]["words"]["en"]) and seen["title"]["en"]
