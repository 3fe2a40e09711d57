"""Uses the Python interface and the routes of release 0.1: python program.py ADDRESS"""

import sys
from fractions import Fraction

import httpx

import zorome

result = zorome.roll("SFA10>=13[2,1,7] at the orc", game="fantasy", dice=[2, 4])
assert (result.outcome, result.comment, result.secret) == ("serious", "at the orc", True)
assert (result.success, result.failure, result.critical, result.fumble) == (True, False, False, False)
assert [result.details[key] for key in ("total", "degree", "damage")] == [16, 3, 4]
assert zorome.roll(command="2D6+3>=10", dice=(5, 3)).text == "(2D6+3>=10) ＞ 8[5,3]+3 ＞ 11 ＞ 成功"
assert dict(zorome.odds("KC12", game="kult")) == {"success": Fraction(3, 5), "failure": Fraction(2, 5)}
try:
    zorome.roll("0D6")
except zorome.Refused as refusal:
    assert str(refusal)
else:
    sys.exit("0D6 was rolled")

with httpx.Client(base_url=sys.argv[1], trust_env=False, timeout=60) as web:
    gm = web.post("/tables", data={"game": "fantasy"}).headers["location"].partition("#")[0]
    invitation = web.get(gm + "views/invite").json()["links"][0]
    ann = web.post(httpx.URL(invitation).path, data={"name": "Ann"}).headers["location"].partition("#")[0]

    def send(seat, key, command, **how):
        return web.post(seat + "commands", json={"id": key, "command": command, **how})

    assert send(ann, "1", {"type": "take_ready", "ready": "swordswoman"}).is_success
    offer = web.get(ann + "views/dock").json()["prompts"][0]["groups"][0]["offers"][0]
    assert offer["label"]["ja"] and not offer["refusal"]["en"]
    rolled = send(ann, "2", offer["command"], at=offer["at"]).json()["id"]
    assert send(ann, "2", offer["command"], at=offer["at"]).json()["id"] == rolled
    card = web.get(gm + "log").json()[-1]
    assert card["id"] == rolled and card["time"] and card["lines"]
    assert rolled not in [card["id"] for card in web.get(gm + "log", params={"before": rolled}).json()]

    refused = send(ann, "3", {"type": "undo"})
    assert refused.status_code == 403 and refused.json().keys() >= {"reason", "rules", "overrulable"}
    for key, command in enumerate([{"type": "undo"}, {"type": "redo"}, {"type": "say", "words": "2D6+3"}]):
        assert send(gm, str(key), command, overrule=False).is_success
    assert web.get("/v2/game_system/Kult2/roll", params={"command": "KC12"}).json()["ok"]
    assert web.delete(gm, params={"confirm": gm.split("/")[2]}).is_success
