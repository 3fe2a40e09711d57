"""Writing an adventure by hand, in a browser."""

import os

from playwright.sync_api import expect

from tests.support.browser import live, settled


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

    def scene(self, title, backdrop, words):
        self.tap(title, "#outline")
        self.tap("More, or your own")
        self.pick(backdrop)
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


def shot(page, name):
    if os.environ.get("SHOTS"):
        page.screenshot(path=f"/tmp/shots/editor/{name}.png")


def test_a_village_and_a_dungeon_are_written_by_hand_and_tried(screens, server):
    page = begin(screens, server)
    hand = Hand(page)
    hand.go_on_typing("Title", "The Salt Mine of Gull Cove")
    shot(page, "cover")
    hand.tap("Write the scenes")
    hand.go_on_typing("Title", "Gull Cove")
    hand.tap("Village", ".strip")
    hand.type("Words", "The boats are in, but nobody is salting the catch.", "[data-key=words] > .typed")
    hand.line("Mina", "My brother went down the mine three days ago.")
    hand.type("GM note", "Goblins have broken into the old shrine.")
    hand.way("The adit")

    hand.scene("The adit", "Mine", "One lantern still burns. Two goblins doze beneath it.")
    creep = hand.choice("Check")
    hand.go_on_typing("Choice", "Creep past")
    hand.select("Specialty", "Stealth", creep)
    hand.leads(creep, "Success", "The store")
    rush = hand.choice("Fight")
    shot(page, "picker")
    hand.pick("Goblin")
    hand.go_on_typing("Choice", "Rush them")
    hand.type("How many", "3", rush)
    hand.leads(rush, "Victory", "The store")
    hand.leads(rush, "Defeat", "Gull Cove")
    expect(creep.locator(".chance b")).to_contain_text("%")

    hand.scene("The store", "Cellar", "Barrels, and a foreman's coat on a nail.")
    coat = hand.choice("Treasure")
    hand.go_on_typing("Choice", "Search the coat")
    hand.type("Gold", "2D6*10", coat)
    hand.tap("Add: Things", coat)
    hand.pick("Iron key")
    hand.way("The rope bridge")
    shot(page, "treasure")

    hand.scene("The rope bridge", "Cave", "The planks are white with salt.")
    cross = hand.choice("Trap")
    hand.go_on_typing("Choice", "Cross it")
    hand.type("Damage", "2D6", cross)
    hand.leads(cross, "Then", "The iron door")
    shot(page, "trap")

    hand.scene("The iron door", "Dungeon", "Something is hammering on the other side.")
    door = hand.way("The shrine")
    hand.select("Conditions, costs", "Uses up", door)
    hand.tap("Add: Things", door)
    hand.pick("Iron key")
    hand.way("The store")
    shot(page, "door")

    hand.tap("Add: Foes", "#outline")
    page.locator("#picker [data-filter]").fill("Ogre")
    page.locator("#picker [data-value=ogre]").click()
    hand.done()
    hand.type("Name", "The Salt King")
    shot(page, "foe")
    hand.scene("The shrine", "Altar", "A crusted giant turns from the altar.")
    boss = hand.choice("Fight")
    hand.pick("The Salt King")
    hand.go_on_typing("Choice", "Face him")
    hand.leads(boss, "Victory", "The cell")

    hand.scene("The cell", "Crystal", "A boy blinks in the light.")
    hand.line("Tobi", "Did Mina send you?")
    hand.way("Home again")
    expect(page.locator("#proof")).to_contain_text("Home again is a dead end")
    shot(page, "fault")
    hand.tap("Show", "#proof")
    expect(page.get_by_label("Title", exact=True)).to_have_value("Home again")
    hand.type("Words", "The whole cove turns out.", "[data-key=words] > .typed")
    page.get_by_label("This is an ending").check()
    hand.done()
    expect(page.locator("#proof")).to_contain_text("All clear")
    expect(page.locator("#flow .box")).to_have_count(8)
    expect(page.locator("#length")).to_contain_text("minutes")
    print(f"steps: {hand.steps}")

    hand.tap("The adit", "#outline")
    if os.environ.get("SHOTS"):
        expect(page.locator(".forecasts .badge")).to_have_count(3, timeout=150000)
    shot(page, "adit")
    page.locator("#drawer").evaluate("e => e.scrollTop = 9999")
    shot(page, "adit2")
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Play from here").click()
    expect(live(opened.value).locator("#scene")).to_contain_text("One lantern still burns")
    expect(opened.value.locator("#dock")).to_contain_text("Creep past")
    shot(opened.value, "trial")
