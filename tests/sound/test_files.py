"""Music files: what is taken, how it is kept, and how it is served."""

import unicodedata
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.files.test_exports import imported
from tests.support.music import FILES, add_track, heard, tracks, wav
from tests.support.pictures import png
from zorome.features.sound.state import playing
from zorome.storage import assets, music
from zorome.table.files.backups import back_up, backups_of
from zorome.web.files import music as routes


@pytest.mark.parametrize(
    ("file", "kind"),
    [("tone.mp3", "mpeg"), ("tone.m4a", "mp4"), ("streamed.m4a", "mp4"), ("tone.ogg", "ogg"), ("tone.opus", "ogg")],
)
def test_a_file_is_known_by_its_content_and_comes_back_as_it_was(site, file, kind):
    gm, content = site.open("fantasy"), (FILES / file).read_bytes()
    answer = gm.get(f"music/{add_track(gm, 'misnamed.wav', content)}")
    assert (answer.headers["content-type"], answer.content) == (f"audio/{kind}", content)


WRONG = {
    "empty": b"",
    "a picture": png(),
    "a page": b"<svg><script>alert(1)</script></svg>",
    "UTF-16, whose mark is like an MP3's": ("曲のメモ\n" * 500).encode("utf-16"),
    "a tag alone": b"ID3\3\0\0\0\0\0\0",
    "a header alone": wav()[:30],
    "a click": wav(seconds=0.2),
    "Apple Lossless": (FILES / "lossless.m4a").read_bytes(),
    "FLAC": (FILES / "lossless.flac").read_bytes(),
}


@pytest.mark.parametrize("what", WRONG)
def test_a_wrong_file_is_refused_with_what_would_do_and_nothing_changes(site, what):
    gm = site.open("kult")
    track = add_track(gm, "theme.wav", wav())
    gm.send({"type": "set_scene_sound", "music": track})
    length = gm.table.journal.length
    answer = gm.upload("uploads/music", WRONG[what], name="song.mp3", scene="_opening_")
    assert answer.status_code >= 400 and "Choose an MP3" in answer.json()["reason"]
    assert (gm.table.journal.length, heard(gm)[0]) == (length, track)


def test_a_huge_file_is_refused_before_it_is_read_and_so_is_one_that_gives_no_length(site, monkeypatch):
    gm = site.open("fantasy")
    answer = gm.request("POST", "uploads/music", {"content-length": str(music.UPLOAD_LIMIT + 1)}, content=b"")
    assert answer.status_code == 413 and "40 MB" in answer.text
    monkeypatch.setattr(music, "UPLOAD_LIMIT", 10_000)
    assert gm.upload("uploads/music", iter([wav()])).status_code == 413
    assert not tracks(gm)


@pytest.mark.parametrize(
    ("name", "title"),
    [
        (unicodedata.normalize("NFD", "ボス戦.ver2.mp3"), "ボス戦.ver2"),
        ("", "♫"),
        ("長" * 99 + ".wav", "長" * 60),
        ("👩‍👩‍👧" * 30, "👩‍👩‍👧" * 12),
        ('"><i>x.wav', '"><i>x'),
    ],
)
def test_a_track_is_named_after_its_file(site, name, title):
    gm = site.open("fantasy").connect()
    gm.send({"type": "play_sound", "music": add_track(gm, name, wav())})
    assert list(tracks(gm).values()) == [title]
    assert "<i>" not in gm.panels["playing"] + gm.drawer("sound") + gm.drawer("scene_sound")


def test_the_same_file_is_stored_once_and_keeps_its_name(site):
    gm = site.open("fantasy")
    track, scene = add_track(gm, "Dusk.wav", wav()), gm.send({"type": "add_scene"})
    assert "as “Dusk”" in gm.upload("uploads/music", wav(), name="Dusk (1).wav", scene=scene).json()["said"]
    assert list(gm.table.journal.picture_sizes()) == [track] and gm.view("scene_sound", scene)["music"] == track


def test_a_full_shelf_refuses_until_a_track_is_deleted_and_the_same_file_brings_that_back(site, monkeypatch):
    gm = site.open("fantasy")
    monkeypatch.setitem(assets.MUSIC.__dict__, "size", 2 * len(wav()))
    first, second = (add_track(gm, "a", wav(pitch), scene="_opening_") for pitch in (200, 300))
    assert "Delete one first" in gm.upload("uploads/music", wav(400)).text and list(tracks(gm)) == [first, second]
    gm.send({"type": "drop_track", "track": second})
    third = add_track(gm, "c", wav(400))
    assert set(gm.table.journal.picture_sizes()) == {first, third} and heard(gm)[0] == ""
    gm.send({"type": "drop_track", "track": third})
    assert add_track(gm, "b", wav(300)) == heard(gm)[0] == second and gm.get(f"music/{second}").content == wav(300)


@pytest.mark.parametrize(
    ("asked", "status", "part"),
    [
        ("bytes=0-1", 206, slice(2)),
        ("bytes=0-", 206, slice(None)),
        ("bytes=4999-15000", 206, slice(4999, 15001)),
        ("bytes=24000-99999", 206, slice(24000, None)),
        ("bytes=-100", 206, slice(-100, None)),
        ("bytes=-99999", 206, slice(None)),
        ("bytes=0-1,5-6", 200, slice(None)),
        ("seconds=1-", 200, slice(None)),
        ("bytes=24044-", 416, slice(0)),
        ("bytes=-0", 416, slice(0)),
    ],
)
def test_a_range_is_served_in_pieces(site, monkeypatch, asked, status, part):
    monkeypatch.setattr(routes, "PIECE", 5000)
    gm, content = site.open("fantasy"), wav()
    answer = gm.request("GET", f"music/{add_track(gm, 'a', content)}", {"range": asked})
    assert (answer.status_code, answer.content) == (status, content[part])
    places = range(len(content))[part]
    if status == 206:
        assert answer.headers["content-range"] == f"bytes {places[0]}-{places[-1]}/{len(content)}"


def test_an_export_and_a_backup_hold_the_music_and_an_import_checks_it(site):
    gm = site.open("fantasy")
    track = add_track(gm, "Dusk.wav", wav(), scene="_opening_")
    back_up(site.shelf, gm.table)
    for file in (gm.get("export").content, backups_of(site.shelf, gm.table_id)[0].path.read_bytes()):
        copy = imported(site, file)
        assert playing(copy.state).music == track and b"".join(copy.journal.asset(track)) == wav()
    with ZipFile(BytesIO(file)) as sound, ZipFile(spoiled := BytesIO(), "w") as archive:
        for name in sound.namelist():
            archive.writestr(name, b"<html>" if name.startswith("music/") else sound.read(name))
    assert f"music/{track}" in imported(site, spoiled.getvalue())
