"""Writing an adventure by hand, in a browser."""

from zipfile import ZipFile

from playwright.sync_api import expect

from tests.support.browser import live, settled, tap


class Hand:
    """Counts a step for each tap, each pick and each box that is typed in."""

    def __init__(self, page):
        self.page, self.steps = page, 0

    def done(self):
        self.steps += 1
        expect(self.page.locator("#saved")).to_have_attribute("data-state", "saved")
        settled(self.page)

    def _in(self, within):
        return self.page.locator(within) if isinstance(within, str) else within

    def tap(self, name, within="body"):
        place = self._in(within)
        place.get_by_role("button", name=name).or_(place.get_by_role("link", name=name)).first.click()
        self.done()

    def type(self, label, words, within="#drawer"):
        box = self._in(within).get_by_label(label, exact=True).last
        box.fill(words)
        box.blur()
        self.done()

    def go_on_typing(self, label, words):
        """In the box that has been given the focus."""
        expect(self.page.locator(f":focus[aria-label='{label}']")).to_have_value("")
        self.page.keyboard.insert_text(words)
        self.page.locator(":focus").dispatch_event("focusout")
        self.done()

    def pick(self, name):
        """Types a name in the picker, which takes it or makes it."""
        self.page.locator("#picker[open] [data-filter]").fill(name)
        self.page.keyboard.press("Enter")
        expect(self.page.locator("#picker")).to_be_hidden()
        self.done()

    def select(self, label, option, within="#drawer"):
        self._in(within).get_by_label(label).last.select_option(label=option)
        self.done()

    def scene(self, title, words):
        self.tap(title, "#outline")
        self.type("Words", words, "[data-key=words] > .typed")

    def choice(self, kind):
        before = self.page.locator(".option").count()
        self.tap(f"Add a choice: {kind}")
        return self.page.locator(".option").nth(before)

    def way(self, to):
        card = self.choice("Way on")
        self.pick(to)
        return card

    def leads(self, card, result, to):
        self.tap(result, card.locator(".results"))
        self.pick(to)

    def line(self, speaker, words):
        self.tap("Add a line")
        self.go_on_typing("Words", words)
        self.tap("Speaker", self.page.locator(".said").last)
        self.pick(speaker)


def begin(screens, server, game_id="fantasy", **how):
    page = screens.open(server.url, **{"size": "desktop", **how})
    page.locator(f"form[action='/tables/editor'] [value={game_id}]").click()
    return live(page)


def write_the_salt_mine(page):
    """A village, six rooms and an ending, with a check, two fights, a boss, a trap, a key and a map."""
    hand = Hand(page)
    hand.go_on_typing("Title", "The Salt Mine of Gull Cove")
    hand.tap("Write the scenes")
    hand.go_on_typing("Title", "Gull Cove village")
    hand.type("Words", "The boats are in, but nobody is salting the catch.", "[data-key=words] > .typed")
    hand.line("Mina", "My brother went down the mine three days ago.")
    hand.type("GM note", "Goblins have broken into the old shrine.")
    hand.way("The mine shaft")

    hand.scene("The mine shaft", "One lantern still burns. Two goblins doze beneath it.")
    creep = hand.choice("Check")
    hand.go_on_typing("Choice", "Creep past")
    hand.select("Specialty", "Stealth", creep)
    hand.leads(creep, "Success", "The storeroom")
    rush = hand.choice("Fight")
    hand.pick("Goblin")
    hand.go_on_typing("Choice", "Rush them")
    hand.type("How many", "3", rush)
    hand.leads(rush, "Victory", "The storeroom")
    hand.leads(rush, "Defeat", "Gull Cove village")
    expect(creep.locator(".chance b")).to_contain_text("%")

    hand.scene("The storeroom", "Barrels, and a foreman's coat on a nail.")
    coat = hand.choice("Treasure")
    hand.go_on_typing("Choice", "Search the coat")
    hand.type("Gold", "2D6*10", coat)
    hand.tap("Add: Things", coat)
    hand.pick("Iron key")
    hand.way("The salt cavern")

    hand.scene("The salt cavern", "The planks are white with salt.")
    cross = hand.choice("Trap")
    hand.go_on_typing("Choice", "Cross it")
    hand.type("Damage", "2D6", cross)
    hand.leads(cross, "Then", "The long passage")

    hand.scene("The long passage", "Something is hammering on the other side.")
    door = hand.way("The altar")
    hand.select("Conditions, costs", "Uses up", door)
    hand.tap("Add: Things", door)
    hand.pick("Iron key")
    hand.way("The storeroom")

    hand.tap("Add: Foes", "#outline")
    page.locator("#picker [data-filter]").fill("Ogre")
    page.locator("#picker [data-value=ogre]").click()
    hand.done()
    hand.type("Name", "The Salt King")
    hand.scene("The altar", "A crusted giant turns from the altar.")
    boss = hand.choice("Fight")
    hand.pick("The Salt King")
    hand.go_on_typing("Choice", "Face him")
    hand.leads(boss, "Victory", "The crystal cell")
    hand.leads(boss, "Defeat", "Gull Cove village")

    hand.scene("The crystal cell", "A boy blinks in the light.")
    hand.line("Tobi", "Did Mina send you?")
    hand.way("Back in the village")
    expect(page.locator("#proof")).to_contain_text("Back in the village is a dead end")
    hand.tap("Show", "#proof")
    expect(page.get_by_label("Title", exact=True)).to_have_value("Back in the village")
    hand.type("Words", "The whole cove turns out.", "[data-key=words] > .typed")
    page.get_by_label("This is an ending").check()
    hand.done()
    expect(page.locator("#proof")).to_contain_text("All clear")
    expect(page.locator("#flow .box")).to_have_count(8)
    expect(page.locator("#length")).to_contain_text("minutes")
    hand.tap("Map", ".manuscript-head")
    hand.tap("Draw one from")
    expect(page.locator(".map-workshop .handle[data-at]")).to_have_count(7)
    return hand


def test_a_village_and_a_dungeon_are_written_by_hand_and_tried(screens, server):
    page = begin(screens, server)
    hand = write_the_salt_mine(page)
    assert hand.steps == 76
    hand.tap("The mine shaft", "#outline")
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Play from here").click()
    expect(live(opened.value).locator("#scene")).to_contain_text("One lantern still burns")
    expect(opened.value.locator("#dock")).to_contain_text("Creep past")


TEXT = """終電
■地下鉄のホーム
誰もいない。
駅員「もう終わりましたよ」
→倉庫
■倉庫
〈目星〉
成功：鍵がある。
■朝の街
夜が明ける。
"""


def test_on_a_tablet_a_text_is_pasted_changed_taken_back_and_exported(screens, server):
    page = begin(screens, server, "kult", lang="ja", size="tablet")
    scenes = page.locator("#outline li .label")
    tap(page, "手持ちのシナリオを貼りつける")
    page.locator("[name=text]").fill(TEXT)
    tap(page, "シーンに分ける")
    tap(page, "このシーンを取りこむ")
    expect(scenes).to_have_text(["地下鉄のホーム", "倉庫", "朝の街"])

    tap(page, "音", ".manuscript-head")
    tap(page, "雨", "#drawer", exact=True)
    tap(page, "編集に戻る")
    expect(page.locator(".manuscript-head")).to_contain_text("雨")

    page.locator("#outline [data-grip]").first.press("ArrowDown")
    expect(scenes).to_have_text(["倉庫", "地下鉄のホーム", "朝の街"])
    tap(page, "元に戻す")
    expect(scenes).to_have_text(["地下鉄のホーム", "倉庫", "朝の街"])

    tap(page, "ほかの背景")
    last = page.locator("#picker [data-value]").last
    assert page.locator("#picker .pickable").bounding_box()["height"] > 400 and last.bounding_box()["height"] > 76
    page.keyboard.press("Escape")

    note = page.get_by_label("GMメモ", exact=True)
    note.fill("駅員は死んでいる。")
    page.reload()
    expect(note).to_have_value("駅員は死んでいる。")
    note.fill("駅員は、まだ生きている。")
    with page.expect_download() as download:
        tap(page, "書き出す", "#editor-head")
    with ZipFile(download.value.path()) as archive:
        assert "まだ生きている" in archive.read("adventure.toml").decode()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
