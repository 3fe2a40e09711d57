"""The talk column, by taps and keys."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_screen import faults
from tests.support.browser import go, live, send, settled, tap, view
from tests.support.parties import FOE, READY


def seated(server, screens, game_id, lang="en"):
    gm = go(screens.gm(server, game_id, lang))
    ann = screens.join(gm, "Ann", lang, "small")
    send(ann, {"type": "take_ready", "ready": READY[game_id][0]})
    return gm, go(ann, "log")


def say(page, words):
    page.locator("#chat-words").fill(words)
    page.keyboard.press("Enter")
    expect(page.locator("#chat-words")).to_have_value("")
    return settled(page)


def last(page, where="#log"):
    return page.locator(f"{where} .entry").last


def test_a_player_talks_in_character_in_paragraphs_and_takes_it_back(server, screens):
    gm, ann = seated(server, screens, "fantasy")
    field = ann.locator("#chat-words")
    expect(field).to_have_attribute("placeholder", "Speak as Rina…")
    field.press_sequentially("Who goes there?")
    expect(gm.locator("#typing")).to_have_text("Ann is typing…")
    tap(ann, "Angry", "#chat")
    for key in ("Shift+Enter", "Shift+Enter", "!", "Enter"):
        ann.keyboard.press(key)
    expect(last(gm).locator(".saying-words p")).to_have_text(["Who goes there?", "!"])
    expect(last(gm).locator(".saying-by")).to_contain_text("Rina Ann")
    angry = ann.locator("[data-expression=angry] img").get_attribute("src")
    expect(last(gm).locator("img")).to_have_attribute("src", angry)
    expect(gm.locator("#typing")).to_be_empty()

    tap(ann, "Edit or remove", "#log")
    ann.locator("#reword textarea").fill("S2D6")
    tap(ann, "Save", "#reword")
    expect(ann.locator("#reword [role=alert]")).to_contain_text("cannot be edited into a roll")
    ann.locator("#reword textarea").fill("Halt!")
    ann.keyboard.press("Enter")
    expect(last(gm)).to_contain_text("Halt! (edited)")
    tap(tap(ann, "Edit or remove", "#log"), "Remove", "#reword")
    expect(gm.locator("body")).not_to_contain_text("Halt!")


def test_asides_are_counted_until_read_and_read_out_meanwhile_and_search_finds_them(server, screens):
    gm, ann = seated(server, screens, "kult")
    say(say(tap(ann, "Asides", "#channels"), "Pizza?"), "Anyone?")
    count = gm.locator("button[data-channel=aside] .count")
    expect(count).to_have_text("2 unread")
    expect(gm.locator("#heard")).to_have_text("Ann Anyone?")
    gm.reload()
    expect(count).to_have_text("2 unread")
    tap(gm, "Asides", "#channels")
    expect(count).to_be_empty()
    go(ann)
    say(gm, "Yes")
    expect(ann.locator("[data-place=log]")).to_contain_class("unread")
    expect(ann.locator("#chat [name=channel]")).to_have_value("story")
    tap(gm, "Search", "#channels").keyboard.type("pizza")
    expect(gm.locator("#search-found .saying-words")).to_have_text(["Pizza?"])


@pytest.mark.parametrize(("game_id", "lang"), [("fantasy", "ja"), ("kult", "en")])
def test_the_gm_changes_speaker_in_a_tap_and_every_part_passes_axe(server, screens, game_id, lang):
    gm, ann = seated(server, screens, game_id, lang)
    foes = [{"foe": FOE[game_id], "name": "Lurker", "hidden": True}]
    send(gm, {"type": "muster" if game_id == "fantasy" else "add_foes", "foes": foes})
    say(gm, "|坑道《こうどう》 https://example.org/")
    expect(last(ann).locator(".narration ruby")).to_be_visible()
    say(tap(gm, "Lurker", "#chat"), "Turn back")
    expect(last(ann).locator(".saying-by b")).to_have_text({"en": "???", "ja": "？？？"}[lang])
    ann.locator("#chat-words").focus()
    ann.locator("#chat select").select_option(index=1)
    say(say(ann, "Psst"), "1D20<=12")
    ann.locator("#chat-more").click()
    found = faults(ann, "phone") + faults(gm, "desktop")
    for channel in ("aside", "search"):
        gm.locator(f"#channels [data-channel={channel}]").click()
        found += faults(gm, channel)
    ann.locator("#log [data-reword]").click()
    assert found + faults(ann, "editing") == []


def test_with_the_keyboard_open_the_talk_field_is_two_rows(server, screens):
    for page in seated(server, screens, "fantasy"):
        page.set_viewport_size({"width": 360, "height": 330})
        chat = go(page, "log").locator("#chat")
        assert chat.bounding_box()["height"] <= 60
        page.locator("#chat-words").click()
        expect(chat.locator("[data-speaker]").first).to_be_in_viewport()
        assert chat.bounding_box()["height"] <= 108
        expect(last(page)).to_be_in_viewport()


def test_the_gm_makes_up_a_person_with_a_name_and_one_more_tap(server, screens):
    gm, ann = seated(server, screens, "kult")
    tap(gm, "New person", "#chat").keyboard.type("Mina")
    tap(gm, "Speak as them", "#new-person")
    expect(gm.locator("#chat-as")).to_have_text("As Mina")
    expect(gm.locator("#chat-words")).to_be_focused()
    say(gm, "My brother is in there.")
    expect(last(ann).locator(".saying-by b")).to_have_text("Mina")
    expect(last(ann).locator("img.avatar")).to_be_visible()


def test_the_die_writes_a_roll_and_a_secret_is_never_left_as_talk(server, screens):
    _, ann = seated(server, screens, "fantasy")
    field = ann.locator("#chat-words")
    field.fill("the trap")
    tap(tap(ann, "Dice and more", "#chat"), "Secret", "#chat")
    expect(field).to_have_value("/gmroll the trap")
    for button, line in [("2D6", "S2D6 the trap"), ("1D20", "S1D20 the trap"), ("Secret", "1D20 the trap")]:
        tap(ann, button, "#chat", exact=True)
        expect(field).to_have_value(line)
    expect(ann.locator("#preview")).to_have_text("Rolls 1D20")


def test_the_files_panel_exports_the_log_as_its_switches_say(server, screens):
    gm = screens.gm(server, "fantasy")
    send(gm, {"type": "say", "words": "Pizza?", "channel": "aside"})
    go(gm, "files").get_by_label("With the asides").uncheck()
    with gm.expect_download() as saved:
        tap(gm, "As text", "#drawer")
    assert "Pizza?" not in saved.value.path().read_text() and "asides=false" in saved.value.url


def test_a_spectator_has_a_talk_field_only_in_the_asides_once_the_settings_allow_it(server, screens):
    gm = send(screens.gm(server, "kult"), {"type": "add_spectator"})
    seat = go(gm, "people").locator("#drawer [href^='#seat/']")
    link = view(gm, "seat", seat.last.get_attribute("href").partition("/")[2])["link_here"]
    tv = tap(go(live(screens.open(urljoin(server.url, link))), "log"), "Asides", "#channels")
    expect(tv.locator("#chat")).to_be_hidden()
    go(gm, "settings").get_by_label("Spectators may talk in the asides").check()
    say(tv, "Good luck!")
    expect(last(gm, "#asides")).to_contain_text("Good luck!")
    expect(tap(tv, "Story", "#channels").locator("#chat")).to_be_hidden()
