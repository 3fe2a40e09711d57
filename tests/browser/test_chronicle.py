"""The chronicle on two phones."""

from playwright.sync_api import expect

from tests.browser.test_every_screen import faults
from tests.support.browser import go, send, settled, tap


def test_two_players_mend_one_entry_at_once_then_one_finds_it_and_the_gm_ends_the_evening(server, screens):
    gm = screens.gm(server, "kult")
    ann, ben = screens.join(gm, "Ann", size="small"), screens.join(gm, "Ben")
    send(gm, {"type": "set_scene", "title": "The quay", "words": "Fog."})
    for page, more in ((ann, "A red umbrella."), (ben, "No gulls.")):
        tap(tap(tap(page, "Chronicle", "#places"), "The quay", "#drawer"), "Add to it")
        page.get_by_label("What is known").fill(f"Fog.\n{more}")
    tap(ann, "Save")
    tap(settled(ben), "Save")
    expect(ann.locator(".entry-words")).to_contain_text("No gulls.")
    expect(ben.locator(".entry-words")).to_contain_text("A red umbrella.")

    go(ann, "chronicle").get_by_label("Search the chronicle").fill("GULLS")
    ann.keyboard.press("Enter")
    expect(ann.locator("#drawer [data-key=search] .memory")).to_contain_text("The quay")

    go(gm, "end_evening").get_by_label("The recap").fill("We missed the boat.")
    tap(gm, "End the evening", "#drawer")
    assert not faults(go(ann, "chronicle"), "chronicle")
    expect(go(ann).locator("#scene .leaf.open")).to_have_text("We missed the boat.")
    tap(gm, "Begin evening 2")
    expect(ann.locator("#scene .billing")).to_have_text("The quay")
