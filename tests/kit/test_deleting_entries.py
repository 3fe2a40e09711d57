import pytest

from tests.support.parties import FOE, GAMES, ids, seat_party
from zorome.table.commands.putting_back import readable

THING = {"type": "put_entries", "entries": {"items": {"lucky_coin": {"name": "Lucky coin"}}}}
DROP = {"type": "drop_entry", "section": "items", "key": "lucky_coin"}


def carry(game_id, who, carried=True):
    if game_id == "fantasy":
        return {"type": "set_item", "who": who, "item": "lucky_coin", "count": int(carried)}
    return {"type": "gain" if carried else "discard", "who": who, "gear": "lucky_coin"}


@pytest.mark.parametrize("game_id", GAMES)
def test_an_added_entry_is_deleted_and_can_be_put_back(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    gm.send(THING)
    assert "drop_entry" in gm.drawer("pack/items/lucky_coin")
    assert ann.post(DROP).status_code == 403
    gm.send(DROP)
    assert "Lucky coin" not in gm.drawer("pack/items") + gm.get("pack.toml").text + ann.log
    (version,) = readable(gm.table.position, gm.table.viewer(gm.id))
    gm.send({"type": "put_back", "version": version})
    assert "Lucky coin" in gm.drawer("pack/items")


@pytest.mark.parametrize("game_id", GAMES)
def test_a_built_in_entry_stays(site, game_id):
    gm = site.open(game_id).connect()
    assert "drop_entry" not in gm.drawer(f"pack/foes/{FOE[game_id]}")
    assert "was added" in gm.post({"type": "drop_entry", "section": "foes", "key": FOE[game_id]}).json()["reason"]


@pytest.mark.parametrize("game_id", GAMES)
def test_an_entry_in_use_is_not_deleted_and_an_undo_that_needs_it_brings_it_back(site, game_id):
    gm, _ = seat_party(site, game_id)
    hero = next(iter(gm.table.state.figures()))
    gm.send(THING)
    gm.send(carry(game_id, hero.id))
    assert f"in use: {hero.name.en}" in gm.post(DROP).json()["reason"]
    gm.send(carry(game_id, hero.id, False))
    gm.send(DROP)
    gm.send({"type": "undo"})
    assert "Lucky coin" in gm.drawer(f"sheet/{hero.id}")
    assert "lucky_coin" in gm.table.journal.document()["pack"]["items"]
    gm.send({"type": "undo"})
    gm.send(DROP)
    gm.send({"type": "redo"})
    assert "Lucky coin" in gm.drawer(f"sheet/{hero.id}")
    assert site.request("POST", "/uploads/table", content=gm.get("export").content).status_code == 200


@pytest.mark.parametrize("game_id", GAMES)
def test_a_foe_on_the_board_outlives_its_entry_and_holds_on_to_its_weapon(site, game_id):
    gm, _ = seat_party(site, game_id)
    pack = gm.table.state.pack
    weapon = pack.weapons["club" if game_id == "kult" else "dagger"].model_dump(mode="json") | {"name": "Oar"}
    foe = pack.foes[FOE[game_id]].model_dump(mode="json") | {"name": "Ferryman", "equipped": ["oar"]}
    gm.send({"type": "put_entries", "entries": {"weapons": {"oar": weapon}, "foes": {"ferryman": foe}}})
    drop_oar = {"type": "drop_entry", "section": "weapons", "key": "oar"}
    assert "in use: Ferryman" in gm.post(drop_oar).json()["reason"]
    gm.send(gm.table.game.muster(gm.table.state.pack, [{"foe": "ferryman"}]))
    (ferryman,) = ids(gm.table.state, True)
    gm.send({"type": "drop_entry", "section": "foes", "key": "ferryman"})
    assert "Oar" in gm.drawer(f"sheet/{ferryman}")
    assert "in use: Ferryman" in gm.post(drop_oar).json()["reason"]
