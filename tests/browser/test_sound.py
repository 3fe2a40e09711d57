"""Sound as people reach it. What a page plays is measured where it would leave for the speaker."""

from playwright.sync_api import expect

from tests.browser.test_every_screen import faults
from tests.support.browser import go, live, send, settled, tap, view
from tests.support.music import FILES, wav

# `loudest()` is the pitch that is strongest now, or 0 in silence. As on iOS, an element's volume does nothing.
EAR = """
window.contexts = []; window.elements = []; window.thrown = 0;
Object.defineProperty(HTMLMediaElement.prototype, "volume", { get: () => 1, set() {} });
window.AudioContext = class extends AudioContext {
  ear = new AnalyserNode(this, { fftSize: 8192, smoothingTimeConstant: 0 });
  constructor(...how) { super(...how); this.ear.connect(super.destination); contexts.push(this); }
  get destination() { return this.ear; }
  createMediaElementSource(element) { elements.push(element); return super.createMediaElementSource(element); }
};
window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
  start() { thrown += !this.loop; super.start(); }
};
window.loudest = () => {
  if (contexts[0]?.state !== "running") return 0;
  const bins = new Float32Array(4096);
  contexts[0].ear.getFloatFrequencyData(bins);
  const most = Math.max(...bins);
  return most < -55 ? 0 : (bins.indexOf(most) * contexts[0].sampleRate) / 8192;
};"""


def hears(page, pitch):
    page.wait_for_function("(pitch) => Math.abs(loudest() - pitch) < 15", arg=pitch, polling=50)


def fetched(page, part):
    return page.evaluate("(part) => performance.getEntries().some((one) => one.name.includes(part))", part)


def choose_file(page, name, content):
    page.locator("#drawer [type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})
    expect(page.locator("#toasts")).to_contain_text(name.rpartition(".")[0])
    return settled(page)


def chip(page):
    return page.locator(".sound-chip:visible")


def test_an_evening_with_music(server, screens):
    gm = screens.gm(server, "fantasy", script=EAR)
    ann = screens.join(gm, "Ann", size="small", script=EAR)
    send(ann, {"type": "take_ready", "ready": "mage"})
    send(gm, {"type": "set_scene", "title": "The road"})
    tap(go(gm, "edit_scene"), "Music and ambience")
    choose_file(gm, "夕暮れ & #1.wav", wav(300))
    choose_file(go(gm, "sound"), "Battle.wav", wav(900, seconds=130))
    gm.get_by_role("group", name="When a fight starts").get_by_role("button", name="Battle").click()
    expect(chip(gm)).to_have_accessible_name("夕暮れ & #1 · Sound is off")
    assert not (ann.evaluate("contexts.length") or fetched(ann, "/later/") or fetched(ann, "/music/"))

    chip(ann).click()
    hears(ann, 300)
    send(gm, {"type": "muster", "foes": [{"foe": "goblin"}]})
    hears(ann, 900)
    # A long track is streamed. It goes round, and goes on when the phone wakes.
    ann.evaluate("elements.find((one) => one.src).currentTime = 128.8")
    hears(ann, 0)
    ann.wait_for_function("() => elements.find((one) => one.src).currentTime < 100")
    hears(ann, 900)
    ann.evaluate("elements.forEach((one) => one.pause()), contexts[0].suspend()")
    ann.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    hears(ann, 900)

    chip(ann).click()
    assert not faults(settled(ann), "sound")
    ann.get_by_role("slider", name="Music").fill("0")
    hears(ann, 0)
    ann.get_by_role("slider", name="Music").fill("70")
    send(gm, {"type": "end_fight", "called_off": True})
    ann.reload()
    expect(live(ann).get_by_role("slider", name="Music")).to_have_value("70")
    tap(ann, "Close")
    hears(ann, 300)

    chip(go(gm)).click()
    tap(gm, "Stop", "#drawer")
    hears(ann, 0)
    assert not gm.evaluate("contexts.length") and not faults(gm, "the GM's sound")


def test_a_spectator_hears_each_format_and_only_the_dice_that_are_shown(server, screens):
    gm = screens.gm(server, "kult")
    send(gm, {"type": "add_spectator"})
    seat = view(gm, "people")["people"][-1][0][0]
    tv = live(screens.open(server.url + view(gm, "seat", seat)["link_here"], size="desktop", script=EAR))
    chip(tv).click()
    for file in ("tone.mp3", "tone.m4a", "streamed.m4a", "tone.ogg"):
        choose_file(go(gm, "scene_sound"), file, (FILES / file).read_bytes())
        hears(tv, 440)
        send(gm, {"type": "set_scene_sound", "music": ""})
        hears(tv, 0)
    send(gm, {"type": "say", "words": "S2D6"})
    send(gm, {"type": "say", "words": "Nothing to hear"})
    assert settled(tv).evaluate("thrown") == 0
    send(gm, {"type": "say", "words": "2D6"})
    assert settled(tv).evaluate("thrown") == 1
