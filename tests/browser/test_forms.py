"""A form sends what it shows, and what matters is shown where it is seen."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_one_tap import button, commands_of, table, taps
from tests.support.browser import go, send, settled, tap, view


def test_time_passes_with_the_care_and_the_days_that_are_shown(server, screens):
    gm, who = table(server, screens, "kult")
    send(gm, {"type": "adjust", "who": who, "wounds": {"fatal": 1}, "steadied": True})
    go(gm, "time").get_by_role("switch").uncheck()
    gm.locator("input[name=days]").fill("5")
    with commands_of(gm) as sent:
        tap(gm, "A week")
        taps(button(gm, "Let them pass"), times=3, apart=600)
        gm.locator("input[name=days]").press("Enter")
    assert sent == [{"type": "pass_time", "care": False, "days": days} for days in (7, 5, 5, 5, 5)]
    expect(gm.locator("#drawer")).to_contain_text("Fatal")


def test_a_trait_is_worth_what_its_line_says_unless_other_points_are_typed(server, screens):
    gm, who = table(server, screens, "kult")
    form = go(gm, f"past/{who}").locator("[data-key=advantages] form")
    with commands_of(gm) as sent:
        for points in ("", "7", None):
            form.locator("select").select_option(label="Altruism (5)")
            if points is not None:
                form.locator("[name=points]").fill(points)
            tap(gm, "Add", "[data-key=advantages] form")
    assert [(one["key"], one["points"]) for one in sent] == [("altruism", 5), ("altruism", 7), ("altruism", 5)]


def test_setting_numbers_sends_only_those_that_were_changed(server, screens):
    gm, _ = table(server, screens, "kult")
    send(gm, {"type": "add_foes", "start": True, "foes": [{"foe": "thug", "count": 2}]})
    thug = gm.locator("#stage a.token", has_text="Thug A").first.get_attribute("href").partition("/")[2]
    with commands_of(gm) as sent:
        tap(go(gm, f"adjust/{thug}"), "Set", "#drawer .foot")
        go(gm, f"adjust/{thug}").locator("[name='abilities.AGL']").fill("14")
        tap(gm, "Set", "#drawer .foot")
    assert sent == [{"type": "adjust", "who": thug}, {"type": "adjust", "who": thug, "abilities": {"AGL": 14}}]
    assert view(gm, "sheet", thug)["sheet"]["who"]["name"]["ja"] != "Thug A"


def test_a_field_that_was_sent_follows_the_table_again(server, screens):
    gm, who = table(server, screens, "fantasy")
    notes = go(gm, f"sheet/{who}").locator("[name=notes]")
    notes.fill("Mine")
    tap(gm, "Save the notes")
    send(gm, {"type": "write_notes", "who": who, "notes": "From another device"})
    expect(notes).to_have_value("From another device")


def test_a_number_outside_the_builders_range_is_told_that_range(server, screens):
    gm = go(screens.gm(server, "fantasy"), "builder")
    with commands_of(gm) as sent:
        gm.locator("[name='abilities.STR']").fill("100")
        tap(tap(gm, "Finish"), "Start adventuring")
    expect(gm.locator("#toasts p")).to_have_text("Strength STR: enter a whole number from 5 to 10.")
    assert sent == []


def test_the_chances_follow_the_target_number_as_it_is_typed(server, screens):
    gm, _ = table(server, screens, "fantasy")
    go(gm, "ask").locator("[name=reason]").fill("The door")
    tap(gm, "Target number: more")
    expect(gm.locator("#drawer")).to_contain_text("chances against 16")
    expect(gm.locator("[name=reason]")).to_have_value("The door")


def test_gusts_odds_follow_the_ticks_and_its_verdicts_stand_with_their_targets(server, screens):
    gm = go(screens.gm(server, "fantasy", size="small"))
    send(gm, {"type": "take_ready", "ready": "mage"})
    who = view(gm, "sheet")["others"][0][0]
    send(gm, {"type": "set_numbers", "who": who, "spells": ["light_bolt", "gust"]})
    send(gm, {"type": "muster", "foes": [{"foe": "orc", "count": 2}, {"foe": "ogre"}, {"foe": "zombie"}]})
    send(gm, {"type": "next_turn"})
    send(gm, {"type": "give_turn", "who": who})
    dock = tap(gm, "Magic", "#dock").locator("#dock")
    expect(dock).to_have_attribute("data-more", "More below")
    dock.evaluate("(dock) => dock.scrollTo(0, dock.scrollHeight)")
    expect(gm.locator("#dock[data-more]")).to_have_count(0)

    pick, named = dock.locator(".pick"), dock.locator(".aim:visible b")
    for name in ("Orc A", "Orc B"):
        pick.get_by_role("checkbox", name=name).uncheck()
    expect(named).to_have_count(0)
    expect(pick.get_by_text("Nobody is ticked")).to_be_visible()
    for name in ("Ogre", "Zombie"):
        pick.get_by_role("checkbox", name=name).check()
    send(gm, {"type": "modify", "who": who, "value": 1})
    expect(named).to_have_text(["Ogre", "Zombie"])
    pick.locator("button").click()

    for name in ("Ogre", "Zombie"):
        row = go(settled(gm), "log").locator("#log .sum", has=gm.locator(".whose", has_text=name)).last
        whose, verdict = (row.locator(part).bounding_box() for part in (".whose", "> .badge"))
        assert verdict["y"] < whose["y"] + whose["height"] / 2 < verdict["y"] + verdict["height"]


def test_a_pause_shows_on_every_tab_until_play_goes_on(server, screens):
    gm = screens.gm(server, "kult")
    ann = screens.join(gm, "Ann")
    send(gm, {"type": "pause"})
    for place in ("", "sheet", "log", "rules", "menu"):
        expect(
            go(ann, place).locator("#bar, #dock").get_by_text("The scene is paused").locator("visible=true")
        ).to_be_in_viewport()
    send(gm, {"type": "resume"})
    expect(ann.locator("#bar, #dock").get_by_text("The scene is paused")).to_have_count(0)


@pytest.mark.parametrize("game_id", ["fantasy", "kult"])
def test_whoever_is_given_something_is_told_where_they_are_looking(server, screens, game_id):
    gm = screens.gm(server, game_id)
    ann = screens.join(gm, "Ann")
    send(ann, {"type": "take_ready", "ready": "mage" if game_id == "fantasy" else "mara"})
    who = view(ann, "sheet")["others"][0][0]
    if game_id == "fantasy":
        send(gm, {"type": "take_ready", "ready": "scout"})
        giver = next(other[0] for other in view(gm, "sheet")["others"] if other[0] != who)
        send(gm, {"type": "give", "who": giver, "to": who, "gold": 1})
    else:
        send(gm, {"type": "gain", "who": who, "gear": "rifle"})
    expect(ann.locator("#toasts")).to_contain_text("gives Mira" if game_id == "fantasy" else "now has: Rifle")
    expect(settled(gm).locator("#toasts")).to_be_empty()
