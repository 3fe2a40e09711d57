"""Maps on real screens: voting, the GM's taps, pointing, panning, and drawing one up."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_every_screen import faults
from tests.support.browser import go, live, send, settled, tap, view
from tests.support.mine import mine
from tests.support.parties import READY

NO_WAIT = "{ let now = 0; performance.now = () => (now += 1000); }"  # so that no two taps on the map count as one


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def open_map(page):
    page.locator(".map-chip").click()
    expect(page.locator("#map .place-name").first).to_be_in_viewport()
    return page


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def narrated(server, screens, game_id, lang="en", size="phone"):
    host = screens.open(server.url, lang, size, NO_WAIT)
    adventure = {"fantasy": "first_errand", "kult": "night_ferry"}[game_id]
    host.goto(host.request.post(f"{server.url}/tables/adventure", form={"adventure": adventure}).url)
    send(live(host), {"type": "open_adventure", "script": mine(game_id)})
    send(host, {"type": "take_ready", "ready": READY[game_id][0]})
    return send(go(host), {"type": "begin_adventure"})


def test_with_the_narrator_a_tap_on_an_exit_is_a_vote_and_a_new_place_is_read_on_the_stage(server, screens):
    host = narrated(server, screens, "kult", size="small")
    loaded = "performance.getEntriesByType('resource').some((one) => one.name.includes('map/later'))"
    assert not host.evaluate(loaded)
    open_map(host).touchscreen.tap(*middle(host.locator(".sign").first))
    expect(host.locator(".billing h2")).to_have_text("Spring")
    expect(host.locator("#map")).to_be_hidden()
    tap(open_map(host), "Entrance", "#dock")
    expect(host.locator("#map .sign")).to_have_count(2)
    expect(host.locator("#map")).to_be_visible()
    assert not faults(host, "map")

    name, touch = host.locator(".place-name").first, host.context.new_cdp_session(host)
    before, (x, y) = name.bounding_box()["width"], middle(host.locator("#map"))
    for kind, apart in (("touchStart", 20), ("touchMove", 40), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"x": x + side * apart, "y": y} for side in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(host.locator(".ping")).to_have_count(0)
    assert name.bounding_box()["width"] > 2 * before


def test_the_gm_moves_the_party_by_the_map_and_a_player_points(server, screens):
    gm = go(screens.gm(server, "fantasy", script=NO_WAIT))
    ann = screens.join(gm, "Ann", script=NO_WAIT)
    send(ann, {"type": "take_ready", "ready": "mage"})
    send(gm, {"type": "open_adventure", "script": mine("fantasy")})
    expect(ann.locator(".map-chip")).to_be_hidden()
    send(gm, {"type": "begin_adventure"})
    open_map(ann).touchscreen.tap(*middle(ann.locator(".place-name")))
    expect(gm.locator("#toasts")).to_contain_text("Ann is pointing at the map.")
    tap(gm, "Look", "#toasts")
    expect(gm.locator(".ping")).to_have_text("Ann")
    gm.locator(".handle[data-title=Spring]").click()
    tap(gm, "Move the party here", "#toasts")
    expect(ann.locator(".place-name")).to_have_text(["Entrance", "Spring"])
    expect(ann.locator("#map")).to_be_hidden()
    open_map(ann)
    send(gm, {"type": "say", "words": "Something drips.", "speaker": view(gm, "speakers")["speakers"][0]["id"]})
    expect(ann.locator("#map")).to_be_hidden()
    expect(gm.locator("#map")).to_be_visible()
    assert not faults(go(ann, "map_list"), "list")
    before = middle(gm.locator(".marker"))
    drag(gm, before, (before[0] + 50, before[1] + 30))
    assert [round(now - then) for now, then in zip(middle(gm.locator(".marker")), before, strict=True)] == [50, 30]


def test_a_gm_draws_up_a_map_drags_a_place_and_outlines_two_on_a_picture(server, screens):
    gm = tap(go(screens.gm(server, "kult"), "edit_map"), "Start a blank map")
    for title in ("Hall", "Cellar"):
        gm.locator("[data-key=add] [name=title]").fill(title)
        tap(gm, "Add", "[data-key=add]")

    def written():
        return view(gm, "edit_map")["board"]["chart"]

    hall, cellar = (middle(one) for one in gm.locator("#drawer [data-at]").all())
    drag(gm, cellar, (hall[0] + abs(hall[1] - cellar[1]), hall[1]))
    expect(gm.get_by_text("Lay it out automatically")).to_be_visible()
    assert [place["at"] for place in written()["places"].values()] == [[0, 0], [1, 0]]
    tap(gm, "Hall – Cellar", "#drawer").get_by_label("Locked").check()
    expect(gm.locator("#drawer .seal.locked")).to_be_visible()

    Image.new("RGB", (400, 200), "teal").save(file := BytesIO(), "PNG")
    gm.locator("#drawer [type=file]").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": file.getvalue()}
    )
    expect(gm.get_by_text("“Hall” has no outline yet.")).to_be_visible()

    def spot(x, y):
        box = gm.locator("#drawer .whole-picture").bounding_box()
        return box["x"] + box["width"] * x / 100, box["y"] + box["height"] * y / 100

    drag(tap(gm, "Hall", "#drawer", exact=True), spot(10, 20), spot(40, 80))
    expect(gm.locator("#drawer .outline")).to_have_count(1)
    tap(gm, "Cellar", "#drawer", exact=True)
    for corner in ((60, 20), (90, 20), (70, 80), (60, 20)):
        gm.mouse.click(*spot(*corner))
    expect(settled(gm).locator("#drawer .outline")).to_have_count(2)
    outlines = [[[round(n) for n in one] for one in place["outline"]] for place in written()["places"].values()]
    assert outlines == [[[10, 20], [40, 80]], [[60, 20], [90, 20], [70, 80]]]
