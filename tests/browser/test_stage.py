"""The stage in a browser: preparing a scene by hand, reading at one's own pace, and what fits where."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.first_load import measure
from tests.browser.test_every_screen import faults
from tests.stage.test_scenes import TWO_ROOMS
from tests.support.browser import go, live, send, settled, tap, view
from tests.support.parties import READY
from tests.support.pictures import png

OPEN = "#scene .leaf.open"
SMALL_TARGETS = """(within) => [...document.querySelectorAll(`:is(${within}) :is(a, button, summary, select)`)]
  .filter((one) => one.offsetWidth && Math.min(one.offsetWidth, one.offsetHeight) < 44).map((one) => one.outerHTML)"""


def narrated(server, screens, script, size="small"):
    host = screens.open(server.url, size=size)
    host.locator("main button").first.click()
    send(live(host), {"type": "take_ready", "ready": "mage"})
    send(host, {"type": "open_adventure", "script": script})
    return host


def test_a_gm_prepares_a_scene_on_the_screen_and_plays_it(server, screens):
    gm = go(screens.gm(server, "kult"))
    ann = screens.join(gm, "Ann")
    tap(gm, "Add a scene")
    form = gm.locator("#drawer")
    form.get_by_label("Title").fill("The quay")
    form.get_by_label("Opening words").fill("Fog lies on the water.")
    form.get_by_label("Ferry deck").check()
    form.get_by_label("A new person’s name").fill("Saeki")
    tap(gm, "Add", "#drawer", exact=True)
    new_line = form.locator(".line-form.new")
    for words in ("Tickets, please.", "You are not on my list."):
        new_line.get_by_label("Speaker").select_option(label="Saeki")
        new_line.get_by_label("A new line").fill(words)
        tap(gm, "Add the line")
    expect(form.locator(".leaf.open")).to_have_text("Fog lies on the water.")
    tap(gm, "Read on", "#drawer")
    expect(form.locator(".stand.lit")).to_have_attribute("aria-label", "Saeki")
    assert faults(gm, "preparing") + gm.evaluate(SMALL_TARGETS, "#drawer") == []
    assert not any(words in "".join(settled(ann).heard) for words in ("quay", "Saeki", "ferry.svg"))

    tap(gm, "Go there now")
    expect(ann.locator("#scene .scenery img")).to_have_attribute("src", re.compile("ferry.svg"))
    tap(gm, "Tickets, please.", "#prompter")
    expect(ann.locator(OPEN)).to_contain_text("Tickets, please.")
    expect(ann.locator("#scene .stand.lit")).to_be_visible()
    expect(ann.locator("#spoken")).to_contain_text("Tickets, please.")
    assert "my list" not in "".join(ann.heard)
    for page in (gm, ann):
        assert faults(page, "playing") + page.evaluate(SMALL_TARGETS, "#scene, #scenes, #prompter, #exits") == []

    go(gm, "edit_scene").locator("#drawer [type=file]").set_input_files(
        {"name": "map.png", "mimeType": "image/png", "buffer": png()}
    )
    expect(ann.locator("#scene .own img:not(.wash)")).to_have_css("object-fit", "contain")
    tap(ann, "Enlarge the picture")
    expect(ann.locator("#viewer img")).to_be_visible()


def test_with_the_narrator_each_reads_at_their_own_pace(server, screens):
    host = narrated(server, screens, TWO_ROOMS)
    host.invitation = view(host, "invite")["links"][0]
    ann = screens.join(host, "Ann")
    send(ann, {"type": "take_ready", "ready": "scout"})
    send(host, {"type": "begin_adventure"})
    tap(host, "Skip to the end")
    expect(host.locator(OPEN)).to_contain_text("Who is there?")
    expect(ann.locator(OPEN)).to_have_text("A fire burns.")

    ann.locator(OPEN).click()
    send(host, {"type": "say", "words": "Only me.", "speaker": view(host, "speakers")["speakers"][0]["id"]})
    expect(host.locator(OPEN)).to_contain_text("Only me.")
    expect(settled(ann).locator(OPEN)).to_have_text("Someone coughs.")
    ann.reload()
    expect(live(ann).locator(OPEN)).to_have_text("Someone coughs.")
    expect(tap(ann, "Read back").locator(OPEN)).to_have_text("A fire burns.")

    for page in (host, ann):
        tap(page, "Ring", "#dock")
    expect(host.locator(OPEN)).to_contain_text("Coming!")
    expect(settled(ann).locator(OPEN)).to_have_text("A fire burns.")
    for page in (host, ann):
        tap(page, "Go down", "#dock")
    expect(ann.locator(OPEN)).to_have_text("The stairs creak.")
    expect(ann.locator("#scene h2")).to_be_hidden()
    expect(tap(ann, "Read on").locator("#scene h2")).to_be_visible()


def test_what_a_player_could_do_lies_low_until_they_reach_for_it(server, screens):
    ann = screens.join(screens.gm(server, "fantasy"), "Ann", size="small")
    send(ann, {"type": "take_ready", "ready": "mage"})

    def height():
        return settled(ann).locator("#dock").bounding_box()["height"]

    low = height()
    ann.locator("#dock .tab").first.click()
    assert low < 140 < height()
    ann.locator("#scene").click()
    assert height() == low


def test_every_word_of_a_long_passage_is_on_one_of_its_pages(server, screens):
    words = [f"word{n}" for n in range(150)]
    script = {"title": "Long", "scenes": {"one": {"title": "One", "words": " ".join(words), "ending": True}}}
    host = send(narrated(server, screens, script), {"type": "begin_adventure"})
    in_sight = """(box) => {
      const [text, edge, range] = [box.firstChild.firstChild, box.getBoundingClientRect(), new Range()];
      return [...text.data.matchAll(/\\w+/g)].filter(({ 0: word, index }) => {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const { left, right, bottom } = range.getBoundingClientRect();
        return left >= edge.left - 1 && right <= edge.right + 1 && bottom <= edge.bottom + 1;
      }).map(([word]) => word);
    }"""
    pages = [host.locator(f"{OPEN} .leaf-words").evaluate(in_sight)]
    while host.locator("[data-goes-on]").count():
        pages.append(tap(host, "Read on").locator(f"{OPEN} .leaf-words").evaluate(in_sight))
    assert len(pages) > 3 and [word for page in pages for word in page] == words


@pytest.mark.parametrize("game_id", READY)
def test_at_360_px_the_story_the_question_and_the_field_share_the_screen_with_a_keyboard_too(server, screens, game_id):
    gm = screens.gm(server, game_id)
    ann = send(screens.join(gm, "あん", "ja", "small"), {"type": "take_ready", "ready": READY[game_id][0]})
    check = {"ability": "STR"}
    choice = {"label": "Push", "check": check, "success": "cellar", "failure": "cellar"}
    scenes = {**TWO_ROOMS["scenes"], "hall": {**TWO_ROOMS["scenes"]["hall"], "lines": [], "choices": [choice]}}
    send(gm, {"type": "open_adventure", "script": {**TWO_ROOMS, "scenes": scenes}})
    send(gm, {"type": "begin_adventure"})
    send(gm, view(gm, "script")["helm"]["cues"][0]["offers"][0]["command"])
    for height in (640, 340):
        ann.set_viewport_size({"width": 360, "height": height})
        for part in (f"{OPEN} .leaf-words", "[data-urgent] h2", "[data-urgent] .offer", "#chat-words"):
            expect(ann.locator(part).first).to_be_in_viewport(ratio=0.99)
        ann.locator("#chat-words").click()


def test_a_spectator_has_the_stage_alone_and_it_turns_its_own_pages(server, screens):
    gm = tap(screens.gm(server, "fantasy"), "Add a spectator’s view", "#drawer")
    link = gm.get_by_role("link", name="Open it on this computer").get_attribute("href")
    tv = live(screens.open(server.url + link, size="desktop"))
    tv.clock.install()
    send(gm, {"type": "set_scene", "title": "The hall", "words": "A fire burns.\n\nSomeone coughs."})
    expect(tv.locator("#scene h2")).to_have_text("The hall")
    assert tv.locator("#scene").bounding_box() == {"x": 0, "y": 0, "width": 1440, "height": 900}
    tv.clock.run_for(3000)
    expect(tv.locator(OPEN)).to_have_text("Someone coughs.")
    assert faults(tv, "tv") == []
    expect(tap(tv, "Log", "#bar").locator("#log")).to_be_visible()


def test_no_button_covers_the_face_of_whoever_speaks_at_length_on_a_small_phone(server, screens):
    gm = screens.gm(server, "kult")
    ann = send(screens.join(gm, "Ann", size="small"), {"type": "take_ready", "ready": "mara"})
    send(gm, {"type": "open_adventure", "script": TWO_ROOMS})
    send(gm, {"type": "begin_adventure"})
    send(ann, {"type": "say", "words": "On and on. " * 60, "speaker": view(ann, "speakers")["speakers"][0]["id"]})
    in_the_way = """(bust) => {
      const { left, top, width } = bust.getBoundingClientRect();
      return [0.3, 0.5, 0.7].map((across) => document.elementFromPoint(left + width * across, top + width * 0.45))
        .filter((one) => one.closest("a, button, .window")).map((one) => one.outerHTML);
    }"""
    assert ann.locator("#scene .right .lit .bust").evaluate(in_the_way) == []


def test_the_gms_row_of_speakers_shows_the_chosen_one_and_starts_over_for_a_fight(server, screens):
    gm = send(go(screens.gm(server, "fantasy")), {"type": "take_ready", "ready": "mage"})
    cast = {f"p{n}": {"name": f"Person {n}"} for n in range(24)}
    send(gm, {"type": "open_adventure", "script": {**TWO_ROOMS, "cast": {**TWO_ROOMS["cast"], **cast}}})
    tap(gm, "Person 23", "#speakers")
    gm.reload()
    expect(live(gm).locator("#speakers [aria-pressed=true]")).to_be_in_viewport(ratio=0.9)
    tap(gm, "Narration", "#speakers").locator("#speakers .picks").evaluate("(row) => row.scrollTo(0, 999)")
    send(gm, {"type": "muster", "foes": [{"foe": "goblin"}]})
    expect(gm.locator("#speakers [data-speaker=foe]")).to_be_in_viewport(ratio=0.9)


def test_a_phones_first_load_is_under_150_kb(server, screens):
    assert 50_000 < measure(server, screens, "fantasy").total() < 150_000
