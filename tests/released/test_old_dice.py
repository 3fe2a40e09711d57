"""The first release knew a die by its label alone. Upgraded, each is the die that today's rules ask for."""

import pytest

from tests.released.test_every_command import TABLES, Saved
from tests.support.client import Site
from tests.support.parties import GAMES
from zorome.core.dice import UNNAMED
from zorome.core.play import Play
from zorome.core.seats import Viewer
from zorome.storage.journal import STANDS
from zorome.table.catalogue import read_command, upgrader_of
from zorome.table.rewinding import before

PURPOSES = {
    "fantasy": {"initiative", "attack", "spell", "check", "starting_gold"},
    "kult": {"initiative", "attack", "defence", "armour_save", "faint", "first_aid", "flight", "check"},
}


class StoredDice:
    """Gives a step its stored dice in their order, each only if it is what the rules ask for."""

    def __init__(self, draws):
        self.left = list(draws)

    def roll(self, count, sides, by="", purpose=UNNAMED):
        draw = self.left.pop(0)
        assert draw.need.key == (purpose.id, by, count, sides)
        return draw.faces


def roll_every_step_again(table):
    """Returns the purposes that were met."""
    met, position = set(), table.position
    for entry in list(table.journal.walk(STANDS)):
        position = before(position, table.journal, [entry])
        if entry.body.draws:
            state, dice = position.state_for_step(), StoredDice(entry.body.draws)
            state.modifiers.update(entry.body.modifiers)
            play = Play(state, Viewer(entry.body.seat, "gm"), dice, entry.body.seed)
            read_command(table.game, entry.body.order).perform(play, overrule=True)
            assert dice.left == []
            met |= {draw.need.purpose_id for draw in entry.body.draws}
    return met


@pytest.mark.parametrize("game_id", GAMES)
def test_every_stored_die_has_the_purpose_and_the_roller_that_the_rules_give_it(tmp_path, game_id):
    met = set()
    for name in (name for name in TABLES if name.startswith(game_id)):
        with Site(tmp_path / name) as site:
            met |= roll_every_step_again(Saved(site, f"{name}.zorome.xz").table)
    assert met == PURPOSES[game_id]


def test_the_dice_of_the_chat_are_named_too():
    labels = ["KA13[11,10]@12", "Defence", "Armour save", ""]
    body = {"draws": [{"need": {"by": "ann", "purpose": {"en": label}}} for label in labels]}
    named = [draw["need"]["purpose_id"] for draw in upgrader_of("kult").body(body)["draws"]]
    assert named == ["typed", "defence", "armour_save", "choice"]
