"""The face maker on a small phone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import go, send, settled, tap, view
from tests.support.pictures import png


def test_a_player_makes_a_face_then_uploads_one_and_drags_its_crop(server, screens):
    ann = screens.join(screens.gm(server, "fantasy"), "Ann", size="small")
    send(ann, {"type": "take_ready", "ready": "mage"})
    tap(go(ann, "sheet"), "Change the face")
    who = ann.url.partition("#face/")[2]

    def face():
        return view(settled(ann), "face", who)["maker"]["face"]

    tap(ann, "Ponytail")
    tap(tap(ann, "Extras"), "Crown")
    assert (face()["hair"], face()["hat"]) == ("ponytail", "crown")
    expect(ann.locator(".face-preview")).to_be_in_viewport()
    assert not Axe().run(ann).violations_count

    tap(ann, "Upload", exact=True)
    ann.locator(".face-uploads input").first.set_input_files({"name": "me.png", "mimeType": "", "buffer": png()})
    ann.get_by_label("Size").fill("40")
    ann.wait_for_selector(".face-crop .avatar[src$='-40']")
    area = ann.locator(".face-crop-picture div")
    box = area.bounding_box()
    area.drag_to(area, target_position={"x": box["width"] - 2, "y": box["height"] - 2})
    ann.wait_for_selector(".face-crop .avatar[src$='/100-100-40']")
    ring = area.locator("i").bounding_box()
    assert round(ring["x"] + ring["width"]) == round(box["x"] + box["width"]) and ring["width"] < box["width"] / 2
    assert not Axe().run(ann).violations_count
