import pytest

from tests.support.parties import GAMES, check, ids, seat_party


def present(gm):
    return {name: here for (_, name, _, here), _ in gm.view("people")["people"]}


def test_field_case_10_a_sleeping_phone_is_away_and_wakes_to_each_event_once(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    ann.disconnect()
    for number in range(3):
        gm.send({"type": "say", "words": f"line {number}"})
    assert present(gm)["P0"] is False
    ann.connect()
    assert present(gm)["P0"] is True
    assert [ann.log.count(f"line {number}") for number in range(3)] == [1, 1, 1]


def test_field_case_11_the_personal_link_gives_the_same_character_and_the_name_does_not(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    laptop = ann.device_of(ann.id).connect()
    assert laptop.view("sheet") == ann.view("sheet")
    with pytest.raises(AssertionError, match="personal link"):
        gm.invite("ｐ０")


def test_a_renewed_link_a_removed_player_and_a_closed_invitation_shut_people_out(site):
    gm, (ann, ben) = seat_party(site, "fantasy", live=False)
    invitation = gm.view("invite")["links"][0]
    for command in (
        {"type": "renew_link", "seat": ann.id},
        {"type": "remove_seat", "seat": ben.id},
        {"type": "close_invitation"},
    ):
        gm.send(command)
    assert [ann.get("log").status_code, ben.get("log").status_code, site.request("GET", invitation).status_code] == [
        404
    ] * 3
    assert gm.device_of(ann.id).view("sheet")["sheet"]


@pytest.mark.parametrize("game_id", GAMES)
def test_characters_and_the_gms_seat_can_be_handed_over_and_a_deleted_character_brought_back(site, game_id):
    gm, (ann, ben) = seat_party(site, game_id)
    first, second = ids(gm.table.state, False)
    gm.send({"type": "remove", "who": second})
    gm.send({"type": "bring_back", "who": second})
    gm.send({"type": "hand_over_character", "who": second, "seat": ann.id})
    assert [seat.post(*check(game_id, second)).status_code for seat in (ann, ben)] == [200, 403]
    gm.send({"type": "hand_over_table", "seat": ben.id})
    assert [seat.post({"type": "remove", "who": first}).status_code for seat in (gm, ben)] == [403, 200]


def test_a_host_takes_no_character_and_so_no_secret_from_someone_at_the_table(site):
    host = site.adventure("night_ferry")
    ann = host.invite("Ann")
    ann.send({"type": "take_ready", "ready": "tess"})
    (tess,) = ids(host.table.state, False)
    taking = {"type": "hand_over_character", "who": tess, "seat": host.id}
    assert host.post(taking).status_code == 403 and not host.view("sheet", tess)["tools"]["heirs"]
    ann.connect()
    assert host.post({"type": "renew_link", "seat": ann.id}).status_code == 403
    ann.disconnect()
    host.send({"type": "remove_seat", "seat": ann.id})
    host.send(taking)
    assert host.table.state.owners == {tess: host.id}


def test_the_home_page_lists_this_browsers_tables_which_can_be_archived_and_deleted(site):
    gm = site.open("kult", title="Night Ward")
    site.open("kult", title="Another")
    gm.send({"type": "archive", "archived": True})
    home = site.request("GET", "/", headers=gm.headers).text
    assert "Night Ward" in home and "archived" in home and "Another<" not in home
    assert gm.post({"type": "say", "words": "hello"}).status_code == gm.request("DELETE", "").status_code == 422
    assert gm.request("DELETE", "", params={"confirm": gm.table_id}).status_code == 204
    assert len(site.shelf.ids()) == 1
