"""Long tables that a release saved, which are kept outside the repository, in ../shared/released."""

from pathlib import Path

import pytest

from tests.released import frozen

FOLDER = Path(__file__).parents[3] / "shared" / "released"
FILES = sorted([*FOLDER.glob("*/*/*.zorome.xz"), *FOLDER.glob("*/*.zorome-table")])


@pytest.mark.skipif(not FOLDER.is_dir(), reason="../shared/released is not here")
@pytest.mark.parametrize("file", FILES, ids=lambda file: str(file.relative_to(FOLDER)))
def test_a_long_table_reads_the_same_undoes_redoes_and_plays_on(site, file):
    exported = file.suffix == ".zorome-table"
    then = frozen.read_json((file if exported else file.parent).with_suffix(".json"))
    seats = (frozen.from_an_export if exported else frozen.from_the_folder)(site, file, then)
    for key, seat in seats.items():
        assert [card["id"] for card in frozen.whole_log(seat)] == then[key]["cards"]
        assert frozen.lost_from_sheets(seat, then[key]["sheets"]) == []
        assert frozen.marks(frozen.whole_log(seat)) == set(then[key]["marks"])

    leader = frozen.leader_of(seats, then)
    table = leader.table
    board, steps = frozen.figures(table), len(list(frozen.repeat(leader, "undo")))
    assert steps and frozen.figures(table) == []
    for _ in range(steps):
        leader.send({"type": "redo"})
    assert frozen.figures(table) == board
    for key, seat in seats.items():
        assert frozen.lost_from_sheets(seat, then[key]["sheets"]) == []
    frozen.play_on(list(seats.values()), leader)
