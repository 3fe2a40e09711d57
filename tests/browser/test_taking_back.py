"""Looking at a ready character, amending a roll, undoing it, and putting writing back."""

from playwright.sync_api import expect

from tests.support.browser import go, send, settled, tap, view


def test_chosen_faces_and_a_modifier_are_sent_together_and_undo_says_what_it_took_back(server, screens):
    gm = go(screens.gm(server, "fantasy"))
    ann = screens.join(gm, "Ann")
    ann.locator(".ready-card summary").first.click()
    expect(ann.locator(".ready-card .stats").first).to_be_visible()
    assert view(settled(gm), "undo")["step"] is None
    tap(tap(ann, "Rina"), "Strength", "#dock")

    gm.locator("#log a[href^='#amend']").last.click()
    for die, face in enumerate((3, 4)):
        gm.locator(f"#drawer [name='faces.0[{die}]'][value='{face}']").check()
    tap(gm, "+2", "#drawer")
    amended = view(gm, "history")["steps"][0]["id"]
    ((_, _, draw),) = view(gm, "amend", amended)["draws"]
    assert (draw["faces"], draw["modifier"]["value"]) == ([3, 4], 2)

    tap(gm, "Undo", "#bar")
    expect(gm.locator("#drawer .notice").first).to_contain_text("Amended: Rina checks")
    tap(gm, "Take it back", "#drawer")
    expect(gm.locator("#toasts")).to_contain_text("GM’s step was undone: Amended")


def test_notes_that_were_wiped_are_put_back(server, screens):
    gm = screens.gm(server, "kult", "ja", "phone")
    send(gm, {"type": "save_notes", "notes": "執事が怪しい"})
    go(gm, "notes").locator("#drawer textarea").fill("")
    tap(go(gm, "menu"), "書いたものを復元", "#drawer")
    tap(tap(gm, "執事が怪しい", "#drawer"), "復元する", "#drawer")
    expect(go(gm, "notes").locator("#drawer textarea")).to_have_value("執事が怪しい")
