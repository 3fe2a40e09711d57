"""One tap is one deed, and what is sent is what the screen shows."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.browser import go, live, send, settled, tap, view
from tests.support.parties import FOE, GAMES, READY
from tests.support.pictures import png
from tests.support.server import ROOT


def middle(button):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def taps(button, times=2, apart=380, between=settled):
    """Tap one spot of the glass, whatever comes to be there."""
    page, spot = button.page, middle(button)
    press = page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click
    press(*spot)
    for _ in range(times - 1):
        between(page)
        page.evaluate(f"window.tapsApart = {apart}")
        press(*spot)
    page.evaluate("window.tapsApart = 1000")
    return settled(page)


def button(page, name):
    return page.locator("#drawer").get_by_role("button", name=name).first


@contextmanager
def commands_of(page):
    sent = []
    page.on("request", lambda request: request.url.endswith("/commands") and sent.append(request.post_data_json))
    yield sent
    settled(page)
    sent[:] = [order["command"] for order in sent]


def table(server, screens, game_id, size="phone"):
    gm = go(screens.gm(server, game_id, size=size))
    send(gm, {"type": "take_ready", "ready": READY[game_id][0]})
    return gm, view(gm, "sheet")["others"][0][0]


def test_a_double_tap_buys_sells_and_sleeps_once_whatever_slides_under_it(server, screens):
    gm, who = table(server, screens, "fantasy")
    send(gm, {"type": "award", "gold": 500, "items": ["blanket", "ration"]})
    with commands_of(gm) as sent:
        taps(go(gm, f"shop/{who}").locator("#drawer .price:visible").first)
        taps(tap(gm, "Sell", "#drawer .tab-list").locator("#drawer .price:visible").last, times=3)
        taps(button(go(gm, "rest"), "inn"), apart=220, between=lambda page: None)
    assert [command["type"] for command in sent] == ["buy", "sell", "sleep"]


def test_a_double_tap_wounds_once_and_does_not_answer_its_own_question(server, screens):
    gm, who = table(server, screens, "kult")
    with commands_of(gm) as sent:
        taps(button(go(gm, f"harm/{who}"), "Light"))
        taps(button(gm, "Deal it"))
        delete = button(go(gm, "settings"), "Delete")
        spot = middle(delete)
        delete.click()
        gm.evaluate("window.tapsApart = 300")
        gm.locator("dialog [value=yes]").dispatch_event("click", {"clientX": spot[0], "clientY": spot[1]})
        expect(gm.locator("#confirm")).to_be_visible()
    assert [command["type"] for command in sent] == ["wound", "harm"]


def test_a_table_is_opened_and_joined_once_however_slowly_the_page_comes(server, screens):
    gm = screens.gm(server, "fantasy")
    for url, words in ((server.url, "Open a table"), (gm.invitation, "Join")):
        page = screens.open(url)
        page.locator("[name=title], [name=name]").first.fill("Dana")
        # Playwright would wait for the next page between two taps of its own.
        sent = page.get_by_role("button", name=words).first.evaluate("""(button) => {
          const sent = [];
          addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
          button.click();
          button.click();
          return sent;
        }""")
        assert sent == [True, False]
        live(page)


def test_the_second_half_of_a_double_tap_does_nothing_on_the_next_page(server, screens):
    dana = screens.open(screens.gm(server, "fantasy").invitation)
    dana.locator("[name=name]").fill("Dana")
    join = dana.get_by_role("button", name="Join")
    x, y = middle(join)
    join.click()
    with commands_of(live(dana)) as sent:
        dana.evaluate("window.tapsApart = 300")
        dana.locator(".ready-card .btn").first.dispatch_event("click", {"clientX": x, "clientY": y})
    assert sent == []


@pytest.mark.parametrize("size", ["phone", "desktop"])
@pytest.mark.parametrize("game_id", GAMES)
def test_quick_taps_on_a_foe_or_a_stepper_all_count(server, screens, game_id, size):
    gm, _ = table(server, screens, game_id, size)
    with commands_of(gm) as sent:
        go(gm, "bestiary" if game_id == "fantasy" else "opponents")
        taps(gm.locator(f"#drawer [data-key={FOE[game_id]}] .primary"), times=3, apart=200)
    assert len(sent) == 3 and sent == sent[:1] * 3

    tap(go(gm, "encounters"), "A new encounter")
    taps(gm.locator(f"#drawer button[data-key={FOE[game_id]}]"), times=3, apart=200)
    expect(gm.locator(".band output")).to_have_text(["3"])
    taps(gm.locator(".band [data-repeat]").last, times=3, apart=100, between=lambda page: None)
    expect(gm.locator(".band output")).to_have_text(["6"])

    taps(button(go(gm, "improvise"), "How many: more"), times=3, apart=100)
    expect(gm.locator("[name=count]")).to_have_value("4")


def test_a_handout_is_given_with_the_words_just_typed(server, screens):
    gm = screens.gm(server, "fantasy")
    ann = screens.join(gm, "Ann")
    file = {"name": "map.png", "mimeType": "image/png", "buffer": png()}
    go(gm, "handouts").locator("#drawer [type=file]").set_input_files(file)
    gm.get_by_label("Title").fill("The map")
    gm.get_by_label("Text", exact=True).fill("Bring no light.")
    tap(gm, "Give it to everyone")
    tap(ann, "Read it")
    expect(ann.locator("#drawer")).to_contain_text("The map")
    expect(ann.locator("#drawer")).to_contain_text("Bring no light.")


def test_an_uploads_message_stays(server, screens):
    gm = screens.gm(server, "fantasy")
    go(gm, "sheet").locator("#drawer [type=file]").set_input_files(ROOT / "examples" / "sheet.toml")
    expect(gm.locator("#drawer .sheet-head")).to_be_visible()
    expect(settled(gm).locator("#toasts")).to_contain_text("The sheet was read.")


@pytest.mark.parametrize("arrived", [False, True])
def test_a_line_that_got_no_answer_is_shown_as_unsent_and_said_once_on_reopening(server, screens, arrived):
    gm = go(screens.gm(server, "fantasy"))
    gm.route("**/commands", lambda route: (arrived and route.fetch(), route.abort()))
    with gm.expect_event("requestfailed"):
        gm.locator("#chat [name=words]").fill("Anyone there?")
        gm.keyboard.press("Enter")
    gm.context.set_offline(True)
    expect(gm.get_by_text("Not sent yet: “Anyone there?”")).to_be_visible()
    again, url = gm.context.new_page(), gm.url
    gm.close()
    again.context.set_offline(False)
    again.goto(url)
    expect(live(again).locator("#unsent")).to_be_empty()
    expect(settled(again).locator("#log .speech")).to_have_count(1)
