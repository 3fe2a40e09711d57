"""Backups, restoring, and importing what people have done to an export."""

import shutil
import tracemalloc
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from tests.support.client import Site
from tests.support.command import zorome
from tests.support.pictures import png
from zorome.storage import assets, disk, sizes
from zorome.storage.journal import Change
from zorome.table.files import backups
from zorome.table.files.backups import back_up, backups_of
from zorome.table.files.table_export import export, write_export
from zorome.table.files.table_import import import_table
from zorome.web import upkeep

DAY = 24 * 3600


def say(seat, words):
    seat.send({"type": "say", "words": words})


def bring(site, file):
    return site.request("POST", "/uploads/table", content=file)


def zipped(members, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def unzipped(file):
    with ZipFile(BytesIO(file)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def within(folder, members):
    return {folder + name: data for name, data in members.items()}


@pytest.fixture
def gm(site):
    gm = site.open("fantasy", title="Mine")
    say(gm, "first")
    assert gm.upload("uploads/handout", png()).status_code == 200
    return gm


@pytest.mark.parametrize("narrated", [False, True])
def test_a_table_is_backed_up_by_itself_as_an_ordinary_export_once_it_is_due(site, narrated, monkeypatch):
    seat = site.adventure("first_errand") if narrated else site.open("kult")
    say(seat, "keep this")
    site.client.portal.call(site.app.state.upkeep.back_up)
    assert not backups_of(site.shelf, seat.table_id)
    monkeypatch.setattr(upkeep, "FIRST_BACKUP_SECONDS", 0)
    monkeypatch.setattr(upkeep, "BACKUP_SECONDS", 0)
    for _ in range(2):
        site.client.portal.call(site.app.state.upkeep.back_up)
    (backup,) = backups_of(site.shelf, seat.table_id)
    assert backup.path.read_bytes() == export(seat.table)
    if narrated:
        assert seat.get("export").status_code == 403


def test_a_table_is_backed_up_before_it_is_put_away_and_when_the_server_stops(tmp_path):
    with Site(tmp_path) as site:
        idle, busy = site.open("fantasy"), site.open("kult")
        say(idle, "good night")
        say(busy, "still here")
        site.client.portal.call(site.app.state.rooms.get, idle.table_id).used -= 1000
        site.client.portal.call(site.app.state.upkeep.back_up)
        assert len(site.app.state.rooms) == 1 and site.shelf.backed_up() == [idle.table_id]
    assert [len(backups_of(site.shelf, seat.table_id)) for seat in (idle, busy)] == [1, 1]


def test_the_newest_three_and_three_earlier_days_are_kept_within_the_size(site, gm, monkeypatch):
    def play_and_back_up(day):
        site.shelf.sources.clock = lambda: 1_700_000_000 + day * DAY
        say(gm, "more")
        back_up(site.shelf, gm.table)
        return [backup.number for backup in backups_of(site.shelf, gm.table_id)]

    play_and_back_up(0)
    (mine := site.shelf.backups(gm.table_id) / "before the dragon.zorome-table").touch()
    assert [play_and_back_up(day) for day in (7, 7, 14, 21, 28, 28, 28, 28)][-1] == [9, 8, 7, 5, 4, 3]
    assert play_and_back_up(-400)[0] == 10
    monkeypatch.setattr(backups, "SIZE_LIMIT", 1)
    assert play_and_back_up(29) == [11] and mine.exists()


def test_a_backup_leaves_the_last_of_the_disk_for_play(site, gm, monkeypatch, caplog):
    monkeypatch.setattr(disk, "KEPT_FREE", shutil.disk_usage(site.folder).total)
    monkeypatch.setattr(upkeep, "FIRST_BACKUP_SECONDS", 0)
    site.client.portal.call(site.app.state.upkeep.back_up)
    assert "could not be backed up: The disk is too full" in caplog.text and not site.shelf.backed_up()
    say(gm, "play goes on")


def test_restoring_overwrites_nothing_and_revives_no_link(site, gm):
    back_up(site.shelf, gm.table)
    say(gm, "later")
    (backup,) = backups_of(site.shelf, gm.table_id)
    listed = zorome("restore", "--data", site.folder).stdout
    assert f"Mine: zorome restore {gm.table_id}" in listed and str(backup.path) in listed
    for which in (gm.table_id, backup.path):
        link = zorome("restore", which, "--data", site.folder).stdout.split()[-1]
        arrival = site.request("GET", link)
        cookie = {"cookie": arrival.headers["set-cookie"].partition(";")[0]}
        log = site.request("GET", arrival.headers["location"] + "log.txt", headers=cookie).text
        assert "first" in log and "later" not in log
        for token in gm.table.links.values():
            assert site.request("GET", f"{link.rpartition('/')[0]}/{token}").status_code == 404
    assert len(site.shelf.ids()) == 3 and "later" in gm.get("log.txt").text
    unknown = zorome("restore", "nothing", "--data", site.folder)
    assert unknown.returncode == 1 and "lists the backups" in unknown.stderr


def test_deleting_a_table_says_that_its_backups_go_too_and_they_do(site, gm):
    back_up(site.shelf, gm.table)
    assert "and its backups" in gm.connect().drawer("settings")
    gm.disconnect()
    assert gm.request("DELETE", f"?confirm={gm.table_id}").status_code == 204
    assert not [path for path in site.folder.rglob("*") if gm.table_id in str(path)]


REPACKED = {
    "by a Mac": lambda m: {"T/": b"", **within("T/", m), **within("__MACOSX/T/._", m), "T/.DS_Store": b"x"},
    "by Windows": lambda m: {n.replace("/", "\\"): d for n, d in m.items()} | {"pictures/Thumbs.db": b"x"},
    "two folders deep": lambda m: within("卓/backup (1)/", m) | {"read me.txt": b"hello"},
    "whole": lambda m: {"mail/Mine.zorome-table": zipped(m), "__MACOSX/mail/._Mine.zorome-table": b"x"},
    "by an editor": lambda m: {
        n: d if "/" in n else b"\xef\xbb\xbf" + d.replace(b"\n", b"\r\n") + b"\r\n\r\n" for n, d in m.items()
    },
}


@pytest.mark.parametrize("how", REPACKED)
def test_an_export_that_was_zipped_again_imports_the_same(site, gm, how):
    file = export(gm.table)
    copy = import_table(site.shelf, zipped(REPACKED[how](unzipped(file))))
    assert export(copy) == file
    copy.close()


def test_what_cannot_be_imported_is_refused_for_its_own_cause(site, gm):
    file = export(gm.table)
    members, flipped = unzipped(file), bytearray(file)
    flipped[400] ^= 1
    causes = [
        (file[: len(file) // 2], "cut short"),
        (bytes(flipped), "damaged (history.jsonl"),
        (zipped({"table.json": members["table.json"]}), "damaged (history.jsonl"),
        (zipped(within("a/", members) | within("b/", members)), "several tables"),
        (zipped(members, ZIP_BZIP2), "unusual compression"),
        (zipped({"letter.txt": b"hello"}), "not an exported table"),
        (zipped({str(number): b"" for number in range(25_000)}), "too many files"),
        (zipped(members | {"pictures/0123456789ab.webp": b"<svg/>"}), "damaged (pictures/0123456789ab.webp"),
    ]
    before = set(site.folder.iterdir())
    for body, cause in causes:
        assert cause in bring(site, body).json()["reason"]
    assert set(site.folder.iterdir()) == before


def test_a_history_that_packs_very_well_imports(site, gm):
    """Large steps, and more of them than memory is allowed to hold."""
    entry, journal = next(gm.table.journal.log()), gm.table.journal
    for number in range(5):
        entry.id, entry.forward = f"{number:012}", [[["writing", "spare"], {"notes": "x" * 5_000_000}]]
        journal.append(Change([entry]))
    file = export(gm.table)
    assert len(file) < 100_000 and bring(site, file).status_code == 200


@pytest.mark.parametrize(("limit", "named"), [("STEP_LIMIT", "One step"), ("DOCUMENT_LIMIT", "What the table holds")])
def test_a_table_stores_nothing_that_it_could_not_import(site, limit, named, monkeypatch):
    monkeypatch.setattr(sizes, limit, 100_000)
    gm = site.open("fantasy")
    words = "あ" * 10_000
    monkeypatch.setattr(sizes, "STEP_LIMIT", 1_000 if limit == "STEP_LIMIT" else 1_000_000)
    answers = [gm.post({"type": "add_handout", "title": "Letter", "words": words}) for _ in range(5)]
    assert named in answers[-1].json()["reason"]
    monkeypatch.setattr(sizes, "STEP_LIMIT", 100_000)
    assert bring(site, gm.get("export").content).status_code == 200


def test_a_large_asset_of_another_kind_is_exported_imported_and_read_from_the_middle_in_little_memory(
    site, gm, tmp_path, monkeypatch
):
    shelf = assets.Shelf("sounds", 5, 100_000_000, assets.PICTURES.full)
    monkeypatch.setitem(assets.FORMATS, ".ogg", assets.Format(shelf, ".ogg", "audio/ogg", lambda _: True, 50_000_000))
    gm.table.journal.append(Change(pictures={"0123456789ab.ogg": bytes(20_000_000) + b"the end"}))
    import_table(site.shelf, export(site.open("fantasy").table)).close()
    tracemalloc.start()
    with (tmp_path / "export").open("w+b") as file:
        write_export(gm.table, file)
        copy = import_table(site.shelf, file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert list(copy.journal.asset("0123456789ab.ogg", 20_000_000)) == [b"the end"] and peak < 10_000_000
    copy.close()
    gm.request("DELETE", f"?confirm={gm.table_id}")


def test_a_table_that_has_loaded_a_large_adventure_twice_imports(site, gm):
    scenes = "".join(
        f'[scenes.s{n}]\ntitle = "Room"\nwords = "{"word " * 1900}"\n'
        + (f'choices = [{{ label = "On", to = "s{n + 1}" }}]\n' if n < 79 else "ending = true\n")
        for n in range(80)
    )
    for title in ("Long", "Longer"):
        answer = gm.upload("uploads/adventure", f'game = "fantasy"\ntitle = "{title}"\n{scenes}'.encode())
        assert answer.status_code == 200, answer.text
    assert bring(site, gm.get("export").content).status_code == 200
