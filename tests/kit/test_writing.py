"""What is typed on a sheet is apart from play."""

import sqlite3
from contextlib import closing

import pytest

from tests.kit.party import Party
from tests.support.parties import READY, check
from zorome.core.model import PROSE_LIMIT
from zorome.core.refusal import Forbidden
from zorome.features.drafts.state import draft_of


def test_undo_takes_back_the_roll_and_passes_the_notes_by(party):
    party.do(party.ann, *check(party.game_id, party.anns))
    party.write(party.ann, party.anns, "The butler limps")
    party.rule("undo")
    assert [card.undone for card in party.cards(party.gm) if card.can_amend or card.undone] == [True]
    party.ask(party.bens)
    party.reopen()
    assert party.sheet(party.anns)["notes"] == "The butler limps"


def test_undo_passes_by_a_dark_secret_and_belongings(tmp_path):
    party = Party(tmp_path, "kult")
    secret = party.state.actor(party.anns).past.secrets[0]
    for page in (secret, "belongings"):
        party.do(party.ann, {"type": "write", "who": party.anns, "page": page, "words": f"My {page}"})
    party.rule("undo")
    sheet = party.sheet(party.anns)
    assert party.bens not in party.state.actors
    assert (sheet["secrets"][secret], sheet["belongings"]) == (f"My {secret}", "My belongings")
    party.close()


def test_only_its_player_and_the_gm_write_on_a_sheet(party):
    party.write(party.gm, party.anns, "From the GM")
    with pytest.raises(Forbidden):
        party.write(party.ben, party.anns, "From Ben")
    assert party.sheet(party.anns)["notes"] == "From the GM"


def test_picking_a_ready_character_leaves_the_draft(party):
    cal = party.join("Cal")
    party.do(cal, {"type": "suggest_draft"})
    draft = draft_of(party.state, cal.seat)
    party.do(cal, {"type": "take_ready", "ready": READY[party.game_id][2]})
    assert draft and draft_of(party.state, cal.seat) == draft


def test_changing_a_purse_or_a_number_stores_under_a_kilobyte_whatever_the_notes_hold(party):
    for who in (party.anns, party.bens):
        party.write(party.gm, who, "長" * PROSE_LIMIT)
    if party.game_id == "fantasy":
        party.rule("set_numbers", who=party.anns, gold=77)
    else:
        party.rule("adjust", who=party.anns, abilities={"AGL": 3})
    (file,) = party.shelf.folder.glob("*.zorome")
    with closing(sqlite3.connect(file)) as journal:
        stored = journal.execute("SELECT body, forward, back FROM entries ORDER BY seq DESC").fetchone()
    assert party.anns.encode() in stored[1] and sum(map(len, stored)) < 1000
