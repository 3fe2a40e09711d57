"""Nobody has listened to these sounds. They are rendered by the page's own modules, and measured."""

import base64

import numpy as np
import pytest

from tests.support.browser import Screens
from tests.support.music import wav
from zorome.features.adventure.script import AMBIENCES
from zorome.web.static_files import static_files

RATE = 48_000
# `cues` are [second, what, argument]. Chance is seeded, and every volume is at its highest.
RENDER = """async ([folder, rate, seconds, cues]) => {
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const { Mixer, Voice } = await import(`${folder}/mixer.js`);
  const { hold } = await import(`${folder}/music.js`);
  const context = new OfflineAudioContext(2, rate * seconds, rate);
  const mixer = new Mixer(context);
  let music;
  const actions = {
    surround: (name) => mixer.surround(name),
    roll: (count) => mixer.roll(count),
    mix: (volume) => mixer.mix(() => volume),
    music(file) {
      music?.fadeOut();
      const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
      if (file) return hold((music = new Voice(mixer.buses.music, "")), bytes.buffer);
    },
  };
  mixer.mix(() => 1);
  for (const [at, what, argument] of cues) {
    context.suspend(at).then(() => actions[what](argument)).then(() => context.resume());
  }
  const left = (await context.startRendering()).getChannelData(0);
  const reader = new FileReader();
  await new Promise((done) => { reader.onload = done; reader.readAsDataURL(new Blob([left])); });
  return reader.result.split(",")[1];
}"""


@pytest.fixture(scope="module")
def render(browser, shared_server):
    screens = Screens(browser)
    page, folder = screens.open(shared_server.url), static_files().address("features/sound/later")

    def rendered(seconds, *cues):
        return np.frombuffer(base64.b64decode(page.evaluate(RENDER, [folder, RATE, seconds, cues])), "<f4")

    yield rendered
    screens.close()
    assert not screens.errors


@pytest.fixture(scope="module")
def ambiences(render):
    """Each past its fade, and for longer than its longest loop."""
    return {name: cut(render(22, [0, "surround", name]), 3) for name in AMBIENCES}


def cut(samples, start, end=None):
    return samples[round(start * RATE) : end and round(end * RATE)]


def rms(samples):
    return float(np.sqrt(np.mean(np.square(samples, dtype=float))))


def spectrum(samples):
    return np.fft.rfftfreq(len(samples), 1 / RATE), np.abs(np.fft.rfft(samples.astype(float))) ** 2 * 2 / len(
        samples
    ) ** 2


def loudness(samples):
    """In dB, weighted about as the ear is: the deep bass counts less, and the treble 4 dB more."""
    pitch, power = spectrum(samples)
    weight = pitch**2 / (pitch**2 + 100**2) * (1 + 1.5 * pitch**2 / (pitch**2 + 1500**2))
    return 10 * np.log10(np.sum(power * weight))


def middle_pitch(samples):
    pitch, power = spectrum(samples)
    return pitch[np.searchsorted(np.cumsum(power), power.sum() / 2)]


def levels(samples, seconds):
    size = round(seconds * RATE)
    return np.sqrt(np.mean(samples[: len(samples) // size * size].reshape(-1, size) ** 2, axis=1))


def track(*how, **more):
    return base64.b64encode(wav(*how, **more)).decode()


def test_the_ambiences_are_alike_in_loudness_and_neither_clip_nor_lean(ambiences):
    for name, samples in ambiences.items():
        assert -35 < loudness(samples) < -32, name
        assert np.abs(samples).max() < 0.3 and abs(samples.mean()) < 1e-4, name


def test_the_ambiences_differ_as_their_names_say(ambiences):
    middle = {name: middle_pitch(samples) for name, samples in ambiences.items()}
    assert middle["drone"] < 150 < middle["fire"] < middle["wind"] < middle["water"] < 1500 < middle["rain"]
    gusts = {name: np.ptp(np.log10(levels(samples, 1))) for name, samples in ambiences.items()}
    assert max(gusts, key=gusts.get) == "wind"
    cracks = {name: np.abs(np.diff(samples)).max() / rms(np.diff(samples)) for name, samples in ambiences.items()}
    assert max(cracks, key=cracks.get) == "fire"


@pytest.mark.parametrize(
    ("name", "seams"), [("rain", (7.3, 9, 13)), ("wind", (8.9, 17.8)), ("fire", (7.9, 11, 17)), ("water", (6.7, 7, 11))]
)
def test_an_ambience_has_neither_a_click_nor_a_gap_where_its_loops_start_over(ambiences, name, seams):
    samples = ambiences[name]
    bends = np.abs(np.diff(samples, 2))
    for seam in seams:
        assert cut(bends, seam - 3.001, seam - 2.999).max() < np.quantile(bends, 0.9999)
        around = levels(cut(samples, seam - 3.1, seam - 2.9), 0.01)
        assert around.min() > np.median(around) / 3


def test_dice_clatter_and_die_away(render):
    samples = render(4, [0.5, "roll", 1], [2, "roll", 200], [2.1, "roll", 2])
    for start in (0.5, 2):
        assert 0.1 < np.abs(cut(samples, start, start + 0.3)).max() <= 0.281
        assert rms(cut(samples, start, start + 0.3)) > 3 * rms(cut(samples, start + 0.45, start + 0.75))
        assert not cut(samples, start + 0.9, start + 1.4).any()
    assert abs(samples.mean()) < 1e-4


@pytest.mark.parametrize("rate", [RATE, 44_100])
def test_a_track_that_is_cut_off_in_mid_wave_loops_without_a_click_or_a_gap(render, rate):
    samples = render(6, [0, "music", track(200.5, 1, rate)])
    # Its ends are a whole swing apart. No step may be much more than the wave's own steepest.
    assert np.abs(np.diff(samples)).max() < 1.5 * 0.225 * 2 * np.pi * 200.5 / RATE
    assert levels(cut(samples, 3), 0.01).min() > 0.1


def test_music_fades_in_across_and_out(render):
    samples = render(14, [0, "music", track(200, 5, RATE)], [4, "music", track(1000, 9, RATE)], [9, "music", ""])

    def strength(pitch):
        pieces = (spectrum(piece) for piece in samples.reshape(-1, RATE // 2))
        return np.array([np.sqrt(2 * power[abs(at - pitch) < 50].sum()) for at, power in pieces]) / 0.225

    first, second = strength(200), strength(1000)
    assert first[0] < 0.4 and all(np.diff(first[:8]) > 0) and first[7] > 0.98
    assert all(np.diff(first[7:13]) < 0) and all(abs(first[8:16] + second[8:16] - 1) < 0.1)
    assert all(np.diff(second[17:26]) < 0) and not cut(samples, 13.3).any()
    assert np.abs(np.diff(samples)).max() < 1.05 * 0.225 * 2 * np.pi * 1000 / RATE


def test_an_ambience_that_is_stopped_as_it_begins_fades_from_where_it_is(render):
    samples = render(6, [0, "surround", "drone"], [0.5, "surround", ""])
    assert rms(cut(samples, 0, 0.05)) < rms(cut(samples, 0.4, 0.6)) / 5 > rms(cut(samples, 2.5, 3))
    assert np.abs(np.diff(samples)).max() < 0.005 and not cut(samples, 4.8).any()


def test_everything_at_once_does_not_clip_and_a_volume_of_nothing_is_silent(render):
    loud = [0, "music", track(200, 1, level=1)], [0.1, "surround", "fire"], [3, "roll", 5], [4, "mix", 0]
    samples = render(5, *loud)
    assert 0.45 < np.abs(samples).max() < 1 and rms(cut(samples, 4.5)) < 1e-6
