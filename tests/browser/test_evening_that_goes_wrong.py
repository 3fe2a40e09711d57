from playwright.sync_api import expect

from tests.support.browser import live, roll, send, settled, tap, view


def test_the_gm_mends_each_mishap_in_at_most_four_taps(server, screens):
    count = "window.taps = 0; addEventListener('click', (event) => (window.taps += event.isTrusted), true)"
    gm = screens.gm(server, "fantasy", script=count)
    ann, ben = screens.join(gm, "Ann"), screens.join(gm, "Ben")
    tap(gm, "Go to the table")
    tap(ann, "Rina")
    tap(ben, "Toki")
    send(gm, {"type": "add_foe", "foe": "ogre", "count": 2})
    roll(server, gm, "Begin the fight", 6, 6, 5, 4, 1, 1, 1, 1)
    taps = []

    def mended():
        taps.append(gm.evaluate("(() => { const n = window.taps; window.taps = 0; return n; })()"))

    def wounds():
        return settled(gm).locator(".of-foes .token .condition").all_inner_texts()

    mended()
    roll(server, ann, "Attack Ogre A", 5, 6)
    assert [each.strip() for each in wounds()] == ["Serious", ""]

    # The wrong target.
    gm.locator("#log").get_by_role("link", name="Amend").last.click()
    tap(gm, "Ogre B", "#drawer")
    assert [each.strip() for each in wounds()] == ["", "Serious"]
    mended()

    # A forgotten modifier.
    gm.locator("#log").get_by_role("link", name="Amend").last.click()
    tap(gm, "−3", "#drawer")
    assert [each.strip() for each in wounds()] == ["", "Light"]
    mended()

    # A dead phone: the GM acts for Toki, and shows Ben a link for another device.
    ben.close()
    expect(gm.locator("#bar")).to_contain_text("Ben (away)")
    roll(server, gm, "Attack Ogre A", 1, 2)
    gm.locator("#bar .company").click()
    gm.locator("#drawer li", has_text="Ben").get_by_role("link").click()
    ben = live(screens.open(gm.locator("#drawer .copy input").input_value()))
    expect(ben.locator(".token:has(.you)")).to_contain_text("Toki")
    mended()

    # A late arrival.
    tap(gm, "Invite", "#bar")
    chie = screens.join(gm, "ちえ", "ja")
    tap(gm, "Go to the table")
    roll(server, tap(chie, "ゲン", "#stage"), "前衛", 1, 1)
    expect(gm.locator(".of-party")).to_contain_text("Gen")
    mended()

    # Real dice.
    send(gm, {"type": "give_turn", "who": view(chie, "sheet")["tools"]["figure"][0]})
    tap(chie, "メニュー")
    chie.get_by_role("switch", name="手元のダイスを使う").click()
    tap(chie, "閉じる")
    tap(chie, "オーガAを攻撃", "#dock")
    expect(gm.locator("#dock")).to_contain_text("Gen is rolling real dice")
    for die, face in ((0, 3), (1, 4)):
        chie.locator("#dock .faces").nth(die).locator("input").nth(face - 1).click()
    expect(ann.locator("#log")).to_contain_text("Faces entered by hand")
    mended()

    assert max(taps[1:]) <= 4, taps
