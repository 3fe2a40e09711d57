"""A fight is played on the stage: faces, a roll that covers nothing, and no waiting for any of it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import go, live, roll, send, settled, view
from tests.support.parties import FOE, GAMES, READY

# A flash lasts a second, so those that come are noted.
NOTE_FLASHES = """window.flashed = [];
new MutationObserver((changes) => changes.flatMap((change) => [...change.addedNodes])
  .filter((node) => node.parentElement?.matches(".flashes"))
  .forEach((node) => flashed.push([node.className, !!node.closest(".of-foe"), node.getAnimations().length]))
).observe(document, { childList: true, subtree: true })"""
OVERLAPS = """() => {
  const tray = document.querySelector(".board .roll").getBoundingClientRect();
  return [...document.querySelectorAll(".board .token, #dock, #bar")].filter((one) => {
    const box = one.getBoundingClientRect();
    return box.left < tray.right && box.right > tray.left && box.top < tray.bottom && box.bottom > tray.top;
  }).length;
}"""


@pytest.fixture(params=GAMES)
def fight(request, server, screens):
    """The game, the GM, and on the smallest phone a player whose turn it is."""
    game_id = request.param
    gm = go(screens.gm(server, game_id))
    ann = screens.join(gm, "Ann", size="small", script=NOTE_FLASHES)
    send(ann, {"type": "take_ready", "ready": READY[game_id][0]})
    foes = [{"foe": FOE[game_id], "count": 3}]
    if game_id == "kult":
        server.load_dice([20, 1, 2, 3])
        send(gm, {"type": "add_foes", "start": True, "foes": foes})
    else:
        send(gm, {"type": "muster", "foes": foes})
        server.load_dice([6, 6, 1, 1, 1, 2, 1, 3])
        send(gm, {"type": "next_turn"})
    expect(ann.locator(".acting .you")).to_be_visible()
    return game_id, gm, settled(ann)


def test_an_attack_is_one_tap_on_a_face_and_its_roll_lands_clear_of_everything(server, fight):
    game_id, gm, ann = fight
    first = ann.locator("#dock .offer").first
    expect(first).to_be_in_viewport(ratio=1)
    assert first.locator(".avatar").get_attribute("src") == ann.locator(".of-foe .avatar").first.get_attribute("src")
    roll(server, ann, "Attack ", *{"fantasy": (6, 5), "kult": (2,)}[game_id], within="#dock .offers")
    expect(ann.locator(".board .roll .die").first).to_be_in_viewport(ratio=1)
    assert ann.evaluate(OVERLAPS) == 0
    if game_id == "kult":
        server.load_dice([20, 20])
        send(gm, view(gm, "dock")["prompts"][0]["groups"][0]["offers"][0]["command"])
    # These browsers ask for reduced motion, and so the hit is shown as a still picture.
    ann.wait_for_function("() => flashed.some(([kind, foe, moving]) => kind === 'flash-hit' && foe && !moving)")
    expect(ann.locator(".flashes > *")).to_have_count(0)
    assert ann.evaluate("document.documentElement.scrollWidth") == 360


def test_the_tray_follows_a_reload_and_an_undo_and_shows_talk_on_a_phone(server, fight):
    game_id, gm, ann = fight
    roll(server, ann, "Attack ", *{"fantasy": (1, 1), "kult": (20,)}[game_id], within="#dock .offers")
    ann.reload()
    expect(live(ann).locator(".board .roll")).to_contain_text("Miss")
    assert ann.evaluate("flashed") == []
    send(gm, {"type": "undo"})
    expect(ann.locator(".board .roll")).to_have_count(0)
    send(gm, {"type": "say", "words": "<b>Behind you!</b>"})
    expect(ann.locator(".board .roll")).to_contain_text("<b>Behind you!</b>")


def test_on_a_phone_whoever_waits_can_talk_and_keeps_the_field_when_their_turn_comes(server, fight):
    game_id, gm, ann = fight
    field = ann.locator("#chat-words")
    expect(field).to_be_hidden()
    roll(server, ann, "Attack ", *{"fantasy": (1, 1), "kult": (20,)}[game_id], within="#dock .offers")
    field.click()
    ann.keyboard.type("Look out")
    ann.set_viewport_size({"width": 360, "height": 340})
    expect(ann.locator(".board .roll")).to_be_in_viewport()
    send(gm, {"type": "undo"})
    expect(ann.locator("[data-urgent] h2")).to_be_in_viewport()
    ann.keyboard.press("Enter")
    expect(gm.locator("#log")).to_contain_text("Look out")
