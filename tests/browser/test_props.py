"""A GM's props, and an adventure's file, by taps."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import go, live, roll, send, tap
from tests.support.parties import GAMES, READY
from tests.support.vault import FACES, vault


@pytest.mark.parametrize("game_id", GAMES)
def test_a_gm_with_no_script_keeps_a_trap_and_springs_it(server, screens, game_id):
    gm = go(screens.gm(server, game_id))
    ann = screens.join(gm, "Ann")
    send(ann, {"type": "take_ready", "ready": READY[game_id][0]})
    go(ann)
    tap(gm, "Add", "#script")
    gm.locator("[name='form.name']").fill("Rotten bridge")
    gm.locator("[name='form.damage']").fill("１ｄ４")
    gm.locator("[name='form.check.ability']").select_option({"fantasy": "DEX", "kult": "CON"}[game_id])
    tap(gm, "Keep in this scene")
    tap(gm, "Spring it", "#script")
    expect(ann.locator("#dock")).to_contain_text("Rotten bridge")
    roll(server, ann, "Roll", *FACES[game_id]["failure"], 2)
    expect(gm.locator("#log")).to_contain_text("1D4")


def test_an_exported_adventure_opens_from_the_home_page(server, screens, tmp_path):
    gm = go(screens.gm(server, "fantasy"))
    send(gm, {"type": "open_adventure", "script": vault("fantasy")})
    with go(gm, "adventure").expect_download() as download:
        gm.locator("#drawer section:has(h3:text('The Vault'))").get_by_role("link", name="Export").click()
    assert download.value.suggested_filename == "The-Vault.zorome-adventure"
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    host = screens.open(server.url)
    host.locator("[data-upload='/uploads/table-from-adventure']").set_input_files(path)
    send(live(host), {"type": "take_ready", "ready": READY["fantasy"][0]})
    tap(go(host), "Begin the adventure")
    expect(host.locator(".tally")).to_contain_text("Tide")
