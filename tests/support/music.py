"""Music for tests. The files in tests/sound/files are a sine tone or silence, encoded by FFmpeg."""

import wave
from io import BytesIO
from pathlib import Path

import numpy as np

FILES = Path(__file__).parents[1] / "sound" / "files"


def wav(pitch=440, seconds=1.5, rate=8000, level=0.5):
    """A cosine, so that it starts with a jump unless it is faded in."""
    samples = level * np.cos(2 * np.pi * pitch * np.arange(round(seconds * rate)) / rate)
    with wave.open(file := BytesIO(), "wb") as out:
        out.setparams((1, 2, rate, 0, "NONE", ""))
        out.writeframes((samples * 32767).astype("<i2").tobytes())
    return file.getvalue()


def add_track(gm, name, content, **params):
    """Returns its id."""
    before = set(tracks(gm))
    answer = gm.upload("uploads/music", content, name=name, **params)
    assert answer.status_code == 200, answer.text
    gm.site.catch_up()
    (track,) = set(tracks(gm)) - before
    return track


def tracks(gm):
    return {key: one["name"] for key, one in gm.view("sound")["desk"]["choices"]["tracks"].items()}


def heard(seat):
    """The music and the ambience. A connected screen must have been told the same."""
    view = seat.view("playing")
    if seat in seat.site.connected:
        assert f'data-ambience="{view["ambience"]}" data-music="{view["music"]}"' in seat.panels["playing"]
    return view["music"], view["ambience"]
