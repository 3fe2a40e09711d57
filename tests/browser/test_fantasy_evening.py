from playwright.sync_api import expect

from tests.support.browser import go, live, roll, settled, tap


def test_from_an_empty_folder_to_a_new_level_in_mixed_languages(server, screens):
    gm = screens.gm(server, "fantasy")
    aki, bea, chie = screens.join(gm, "あき", "ja"), screens.join(gm, "Bea"), screens.join(gm, "ちえ", "ja")
    tap(gm, "Go to the table")

    # A name and two taps, to the first roll.
    tap(aki, "リナ")
    roll(server, aki, "筋力", 3, 4)
    expect(gm.locator("#log .entry").last).to_contain_text("Rina")
    tap(chie, "ミラ")

    tap(bea, "Make your own", "#dock")
    tap(bea, "Finish")
    tap(bea, "Start adventuring")
    expect(bea.locator("#toasts")).to_contain_text("specialties")
    tap(tap(bea, "Dismiss"), "Abilities")
    tap(bea, "Choose for me")
    tap(bea, "Specialties →")
    for specialty in ("Archery", "Lore"):
        bea.locator(".choice", has_text=specialty).click()
    tap(bea, "Kit →")
    bea.locator("[name=name]").fill("Robin")
    bea.locator(".choice", has_text="Short bow").click()
    tap(bea, "Look it over")
    tap(bea, "Start adventuring")
    expect(gm.locator("#side")).to_contain_text("Robin")

    tap(gm, "Ask for a check", "#dock")
    tap(gm, "Ask", "#drawer", exact=True)
    for page, words in ((aki, "サイコロを振る"), (bea, "Roll the dice"), (chie, "サイコロを振る")):
        roll(server, page, words, 5, 5)
    expect(aki.locator("#log")).to_contain_text("クリティカル")
    expect(bea.locator("#log")).to_contain_text("Critical")

    tap(gm, "Add foes", "#dock")
    for _ in range(2):
        tap(gm, "Orc Add")
    tap(gm, "Done", "#drawer")
    tap(aki, "前衛", "#dock")
    tap(bea, "Back", "#dock")
    tap(chie, "中衛", "#dock")
    # Rina, Mira, Robin, then the orcs: Orc A first, then Rina, Mira, Robin and Orc B.
    roll(server, gm, "Begin the fight", 4, 5, 4, 4, 1, 2, 6, 6, 1, 1)
    roll(server, gm, "Attack Rina", 3, 4)
    expect(aki.locator("#stage .of-party")).to_contain_text("重傷")

    tap(aki, "その他", "#dock")
    tap(aki, "飲む", "#dock")
    expect(gm.locator("#stage .of-party")).to_contain_text("Light")
    tap(chie, "魔法", "#dock")
    roll(server, chie, "オークA", 1, 1)
    tap(tap(gm, "Undo", "#bar"), "Take it back", "#drawer")
    tap(chie, "魔法", "#dock")
    roll(server, chie, "オークA", 5, 4)
    expect(bea.locator("#stage .fallen")).to_contain_text("Orc A")

    server.kill()
    expect(bea.locator("#offline")).to_be_visible()
    server.start()
    for page in (gm, aki, bea, chie):
        expect(page.locator("#offline")).to_be_hidden()
    expect(live(bea).locator("#dock h2")).to_have_text("Your turn, Robin")
    roll(server, bea, "Attack Orc B", 6, 6)

    tap(gm, "Rest and time", "#dock")
    tap(gm, "inn", "#drawer")
    expect(chie.locator("#log")).to_contain_text("魔力が回復")
    go(gm, "award")
    gm.locator("[name=experience]").fill("200")
    tap(gm, "Hand it out")
    tap(settled(bea), "level 2", "#dock")
    tap(bea, "Dexterity", "#drawer")
    bea.locator("#drawer .foot .primary").click()
    expect(aki.locator("#log")).to_contain_text("レベル2になりました")
