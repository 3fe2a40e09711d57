"""What real phones and keyboards do."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import go, live, send, settled, tap, view

# Whether the Enter was kept from sending the form.
PRESS = """(input, how) => !input.dispatchEvent(
  new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true, ...how }))"""


@pytest.fixture
def gm(server, screens):
    return tap(screens.gm(server, "fantasy"), "Go to the table")


def test_field_case_1_the_enter_that_confirms_a_conversion_sends_nothing(screens, gm):
    joining = screens.open(gm.invitation, "ja")
    for field in (joining.locator("[name=name]"), gm.locator("#chat [name=words]")):
        field.fill("たかはし")
        held = [field.evaluate(PRESS, how) for how in ({"isComposing": True}, {"keyCode": 229}, {"keyCode": 13})]
        assert held == [True, True, False]
        field.press("Enter")
    expect(live(joining).locator("#log .speech")).to_have_count(1)


def test_field_case_14_a_half_built_sheet_and_a_half_typed_name_survive_a_roll_and_a_reload(screens, gm):
    ann = go(screens.join(gm, "Ann"), "builder")
    before = int(ann.locator("[name='abilities.STR']").input_value())
    tap(ann, "Strength STR: more")
    tap(ann, "Kit", "#drawer")
    name = ann.locator("#drawer [name=name]")
    name.click()
    ime = ann.context.new_cdp_session(ann)
    ime.send("Input.imeSetComposition", {"text": "たか", "selectionStart": 2, "selectionEnd": 2})
    send(gm, {"type": "say", "words": "2D6"})
    expect(ann.locator("#log .die")).to_have_count(2)
    ann.wait_for_timeout(500)
    expect(settled(ann).locator(":focus")).to_have_value("たか")
    ime.send("Input.insertText", {"text": "髙橋"})
    expect(name).to_have_value("髙橋")
    ann.reload()
    expect(name).to_have_value("髙橋")
    expect(ann.locator("[name='abilities.STR']")).to_have_value(str(before + 1))


def test_field_case_17_plain_http_has_no_random_uuid_and_no_clipboard(server, screens):
    bare = """delete Crypto.prototype.randomUUID; delete Navigator.prototype.clipboard;
      addEventListener("copy", () => (window.copied = document.activeElement.value))"""
    gm = screens.gm(server, "fantasy", script=bare)
    tap(gm, "Copy")
    assert gm.evaluate("[window.copied, navigator.clipboard ?? null]") == [gm.invitation, None]
    ann = screens.join(gm, "Ann", script=bare)
    tap(tap(ann, "Rina"), "Strength", "#dock")
    expect(gm.locator("#log .entry").last).to_contain_text("Strength")


def test_a_command_sent_while_the_server_is_down_is_done_once_when_it_is_back(server, gm):
    server.kill()
    gm.locator("#chat [name=words]").fill("Anyone there?")
    gm.keyboard.press("Enter")
    expect(gm.locator("#offline")).to_be_visible()
    server.start()
    expect(gm.locator("#log .speech")).to_have_count(1)
    expect(gm.locator("#offline")).to_be_hidden()


def test_a_turn_is_announced_and_can_be_taken_by_keyboard_alone(server, screens, gm):
    ann = tap(screens.join(gm, "Ann", size="desktop"), "Rina")
    send(gm, {"type": "add_foe", "foe": "ogre"})
    server.load_dice([6, 6, 1, 1])
    send(gm, {"type": "next_turn"})
    expect(ann.locator("#announcer")).to_have_text("Your turn, Rina")
    assert ann.title().startswith("▶ Your turn")
    ann.reload()
    live(ann).keyboard.press("Tab")
    ann.keyboard.press("Enter")
    for _ in range(8):
        if not ann.evaluate("document.activeElement.matches('#dock .offer')"):
            ann.keyboard.press("Tab")
    ann.keyboard.press("Enter")
    expect(ann.locator("#announcer")).to_have_text("Ogre is acting")


def test_a_player_is_told_of_a_handout_and_of_an_undo(screens, gm):
    ann = tap(screens.join(gm, "Ann"), "Rina")
    tap(ann, "Strength", "#dock")
    send(gm, {"type": "undo"})
    expect(ann.locator("#toasts")).to_contain_text("taken back")
    send(gm, {"type": "open_adventure", "adventure": "drowned_bell"})
    send(gm, {"type": "begin_adventure"})
    gift = view(gm, "adventure")["handouts"][0]
    send(gm, gift["command"])
    expect(ann.locator("#toasts")).to_contain_text(gift["label"]["en"])
    tap(ann, "Read it")
    expect(ann.locator("#drawer").get_by_text("three for water")).to_be_in_viewport()


def test_a_tv_opens_a_handout_by_itself(screens, gm):
    send(gm, {"type": "add_spectator"})
    (seat, *_), _ = view(gm, "people")["people"][-1]
    tv = live(screens.open(view(gm, "seat", seat)["link"], size="desktop"))
    go(gm, "handout").get_by_label("Title").fill("A letter")
    gm.get_by_label("Text", exact=True).fill("Bring no light.")
    tap(tap(gm, "Next"), "Give it to everyone")
    expect(tv.get_by_text("Bring no light.")).to_be_in_viewport()


def test_a_half_built_character_is_not_thrown_away_by_one_tap(server, screens):
    ann = go(screens.join(screens.gm(server, "kult"), "Ann"), "builder/archetype")
    ann.locator("[name=name]").fill("Vera")
    ann.locator(".choice", has_text="Private Investigator").click()
    tap(go(ann, "builder/finish"), "Another at random")
    tap(ann, "Cancel", "dialog")
    expect(ann.locator("#drawer h2")).to_contain_text("Vera")


def test_unspent_skill_points_are_pointed_out_before_a_character_joins(server, screens):
    ann = go(screens.join(screens.gm(server, "kult"), "Ann"), "builder/archetype")
    ann.locator("[name=name]").fill("Vera")
    ann.locator(".choice", has_text="Private Investigator").click()
    expect(go(ann, "builder/finish").locator("#drawer")).to_contain_text("Skill points not yet spent: 150")
    tap(ann, "Spend them for me")
    expect(ann.locator("#drawer")).not_to_contain_text("Skill points not yet spent")


def test_a_foes_blow_that_follows_ones_own_is_shown_in_its_turn(server, screens):
    gm = screens.gm(server, "fantasy")
    ann = tap(screens.join(gm, "Ann", size="small"), "Rina")
    send(gm, {"type": "muster", "foes": [{"foe": "orc"}]})
    server.load_dice([6, 6, 1, 1])
    send(gm, {"type": "next_turn"})
    send(gm, {"type": "automate"})
    server.load_dice([1, 2, 1, 2, 6, 6, 1, 1])
    send(go(ann, "rules"), view(ann, "dock")["prompts"][0]["groups"][0]["offers"][0]["command"])
    expect(ann.locator("#drawer-frame .tray")).to_contain_text("Rina attacks Orc")
    expect(ann.locator("#drawer-frame .tray")).to_contain_text("Orc attacks Rina")


def test_a_refused_field_is_named_by_its_label(screens, gm):
    ann = screens.join(gm, "あん", "ja")
    go(ann, "seat").get_by_label("あなたの名前").fill("　")
    tap(ann, "名前を変える")
    expect(ann.locator("#toasts p")).to_have_text("あなたの名前：空欄にはできません。")


def test_a_whisper_stays_one_through_a_reload_and_is_held_back_if_its_listener_leaves(screens, gm):
    _, ben = screens.join(gm, "Ann"), screens.join(gm, "Ben")
    gm.get_by_label("Send to").select_option(label="Whisper to Ann")
    ann = gm.get_by_label("Send to").input_value()
    gm.locator("#chat [name=words]").fill("MARKER")
    gm.reload()
    expect(live(gm).get_by_label("Send to")).to_have_value(ann)
    send(gm, {"type": "remove_seat", "seat": ann})
    gm.locator("#chat [name=words]").fill("MARKER!")
    gm.keyboard.press("Enter")
    expect(gm.locator("#toasts")).to_contain_text("was not sent")
    expect(gm.locator("#chat [name=words]")).to_have_value("MARKER!")
    assert "MARKER" not in "".join(settled(ben).heard)
