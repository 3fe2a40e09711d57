from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import go, tap


def test_a_tall_handout_is_whole_on_a_phone_and_opens_to_be_zoomed(screens, server):
    Image.linear_gradient("L").resize((1080, 9000)).save(file := BytesIO(), "PNG")
    gm = go(screens.gm(server, "fantasy", size="phone"), "handouts")
    upload = {"name": "tall.png", "mimeType": "image/png", "buffer": file.getvalue()}
    gm.locator("#drawer [data-upload]").set_input_files(upload)
    small, large = gm.locator("#drawer [data-zoom] img"), gm.locator("#viewer img")
    expect(small).to_have_js_property("naturalWidth", 720)
    box = small.bounding_box()
    assert round(box["height"] / box["width"], 1) == 8.3
    small.click()
    expect(large).to_be_visible()
    assert round(large.bounding_box()["height"]) == 844
    large.click()
    assert round(large.bounding_box()["width"]) == 390
    tap(gm, "Zoom in")
    assert round(large.bounding_box()["width"]) == 780
    touch = gm.context.new_cdp_session(gm)
    for kind, reach in (("touchStart", 150), ("touchMove", 130), ("touchMove", 110), ("touchMove", 65)):
        fingers = [{"x": 195 + side * reach, "y": 400} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert 300 < large.bounding_box()["width"] < 500
    gm.keyboard.press("Escape")
    expect(large).to_be_hidden()
    expect(small).to_be_visible()
