from playwright.sync_api import expect

from tests.support.browser import go, roll, send, tap, view


def test_a_shock_leaves_a_phobia_and_experience_lifts_it(server, screens):
    gm = screens.gm(server, "kult")
    aki, bea = screens.join(gm, "あき", "ja", "small"), screens.join(gm, "Bea")
    send(aki, {"type": "take_ready", "ready": "ito"})
    send(bea, {"type": "take_ready", "ready": "mara"})
    ito = view(aki, "sheet")["sheet"]["who"]["id"]
    send(go(gm), {"type": "ask_check", "terror": True, "who": [ito], "modifier": -8, "reason": "The lift"})
    roll(server, aki, "ダイスを振る", 20)
    expect(gm.locator("#dock")).to_contain_text("nerve breaks")
    tap(gm, "New", "#dock", exact=True)
    tap(gm, "Phobia 5", "#dock")
    expect(aki.locator("#log")).to_contain_text("−15 → −20")
    roll(server, bea, "Calm Dr Ito", 3)
    expect(bea.locator("#log")).to_contain_text("no longer shaken")
    expect(bea.locator("#log")).not_to_contain_text("Phobia")

    tap(go(aki, f"sheet/{ito}"), "経験点", "#drawer")
    tap(go(gm, "experience"), "5 experience each")
    tap(gm, "Give", "#drawer", exact=True)
    send(go(gm), {"type": "give_experience", "points": 5})
    aki.locator("[data-key=drive_vehicle] button").click()
    expect(aki.locator(".unspent")).to_have_text("10")
    tap(aki, "美点・欠点", "#drawer")
    tap(aki, "恐怖症 10点使う")
    tap(gm, "Allow it")
    expect(aki.locator(".unspent")).to_have_text("0")
    expect(go(aki, f"balance/{ito}").locator("#drawer")).to_contain_text("−20 → −15")

    roll(server, go(bea, "sheet"), "Net of Contacts", 2, within="#drawer")
    go(bea, "sheet").locator(".contact summary").click()
    bea.locator(".contact [name=name]").fill("Uncle Bo")
    tap(bea, "Save", ".contact")
    expect(bea.locator(".contact summary")).to_contain_text("Uncle Bo")
