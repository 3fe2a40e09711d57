from playwright.sync_api import expect

from tests.support.browser import go, roll, send, settled, tap, view


def test_two_rounds_with_every_kind_of_defence_and_a_secret_kept(server, screens):
    gm = screens.gm(server, "kult")
    aki, bea = screens.join(gm, "あき", "ja"), screens.join(gm, "Bea")
    tap(gm, "Go to the table")
    tap(aki, "サンプルから選ぶ")
    tap(aki, "黒沢", "#drawer")

    tap(bea, "Make your own")
    bea.locator("[name=name]").fill("Vera")
    bea.locator(".choice", has_text="Private Investigator").click()
    tap(bea, "Next: Secret")
    bea.locator(".choice", has_text="Victim of Crime").click()
    bea.locator("textarea:visible").fill("MARKER in the cellar")
    tap(bea, "Next: Traits")
    tap(bea, "Next: Abilities")
    expect(bea.locator(".budget")).to_contain_text("20 / 100")
    tap(bea, "Agility: more")
    expect(bea.locator(".budget")).to_contain_text("19 / 100")
    tap(bea, "Choose for me")
    tap(bea, "Next: Skills")
    tap(bea, "Spend the rest")
    tap(bea, "Next: Finish")
    tap(bea, "Join the story")
    expect(gm.locator("#side")).to_contain_text("MARKER in the cellar")

    tap(gm, "Terror check", "#dock")
    tap(gm, "Ask for it")
    roll(server, aki, "ダイスを振る", 2)
    roll(server, bea, "Roll the die", 20)
    expect(aki.locator("#log")).to_contain_text("恐怖")

    vera = view(bea, "sheet")["sheet"]["who"]["id"]
    worn_down = {"abilities": {"AGL": 10, "CON": 12}, "wounds": {"scratch": 3, "light": 2}}
    send(gm, {"type": "adjust", "who": vera, **worn_down})
    tap(gm, "Opponents", "#dock")
    tap(gm, "Cultist Add", exact=True)
    # The cultist, then Ren, who has four actions, then Vera.
    roll(server, gm, "Begin the fight", 5, 2, 20, within="#drawer")
    tap(aki, "I → III")
    expect(aki.locator(".phases .place").nth(1).locator(".phase").last.locator(".dot")).to_have_count(2)

    def wait(page, *faces):
        words = ("パス", "見送る") if page is aki else ("Pass", "Let this action go")
        roll(server, tap(settled(page), words[0], "#dock"), words[1], *faces)

    roll(server, gm, "Attack Ren", 5)
    roll(server, aki, "回避", 2)
    wait(bea)
    roll(server, gm, "Attack Ren", 9)
    roll(server, aki, "とっさの受け", 3)
    expect(gm.locator("#log .entry").last).to_contain_text("Free parry")
    for page in (aki, bea, aki):
        wait(page)
    wait(aki, 5, 2, 20)

    expect(gm.locator("#bar")).to_contain_text("Round 2")
    roll(server, gm, "Attack Vera", 9)
    roll(server, bea, "Take it", 2)
    expect(bea.locator("#log .entry").last).to_contain_text("Armour save")
    wait(aki)
    wait(bea)
    roll(server, gm, "Attack Vera", 9)
    expect(bea.locator("#dock")).to_contain_text("that makes a serious wound")
    roll(server, bea, "Take it", 19, 1)
    expect(gm.locator(".phases")).to_contain_text("Serious")
    for page in (aki, bea, aki, aki):
        wait(page)
    expect(gm.locator("#bar")).to_contain_text("Round 3")

    go(aki, f"sheet/{vera}")
    assert "MARKER" in "".join(bea.heard) and "MARKER" not in "".join(aki.heard)
