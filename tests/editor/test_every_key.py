"""Every key of the format has a control. The keys are read from the models, and the controls from the drawn pages."""

import re
from html import unescape
from typing import get_args

import pytest
from pydantic import BaseModel

from tests.support.editor import Writer, controls_in
from tests.support.mine import mine
from tests.support.parties import FOE
from tests.support.pictures import png
from zorome.core.faces import Face
from zorome.features.adventure.held import held
from zorome.features.adventure.script import Adventure, Condition, Goods
from zorome.features.adventure.script.maps import Map, MapWay, Place
from zorome.features.editor.shapes import format_of
from zorome.features.editor.state import id_at
from zorome.features.editor.structure import CHOICE_KINDS


def keys_of(*models):
    """A face has its maker and a map its workshop, which are looked at apart."""
    found, ahead = set(), list(models)
    while ahead:
        one = ahead.pop()
        if isinstance(one, type) and issubclass(one, BaseModel) and one not in (Face, Map):
            found |= {(one, key) for key in one.model_fields}
            ahead += [info.annotation for info in one.model_fields.values()]
        ahead += get_args(one)
    return found


class Explorer:
    """Asks for each key once, as a writer would, and notes those that a page then draws."""

    def __init__(self, writer):
        self.writer, self.format, self.drawn, self.tried = writer, format_of(writer.seat.table.game), set(), set()

    def _key(self, path):
        return self.format.at(path[:-1]).model, path[-1]

    def _is_new(self, path, asked="the key"):
        is_new = (self._key(path), asked) not in self.tried
        self.tried.add((self._key(path), asked))
        return is_new

    def _unfold(self, page, opened):
        """Whether there was anything left to ask for."""
        before = len(self.tried)
        for control in list(controls_in(self.writer.page(page, *opened).page)):
            opened.add(control.id)
            for extra in (one for one in control.more if self._is_new((*control.path, one.key))):
                opened.add(extra.id)
                if extra.adds:
                    self.writer.add((*control.path, extra.key))
            is_empty = control.kind in ("list", "numbered", "keyed") and not control.parts and not control.picks
            if is_empty and control.path[-1] != "choices" and self._is_new(control.path, "an item"):
                self.writer.add(control.path)
        return len(self.tried) > before

    def explore(self, page):
        opened = set()
        while self._unfold(page, opened):
            pass
        for control in controls_in(self.writer.page(page, *opened).page):
            if control.path and (key := self._key(control.path))[0] and key not in self.drawn:
                around = (id_at(control.path[:depth]) for depth in range(len(control.path) + 1))
                if self._is_on(control, self.writer.seat.drawer("\t".join([f"write/{page}", *around]))):
                    self.drawn.add(key)

    def _is_on(self, control, html):
        return any(f'id="{one.id}"' in html for one in controls_in(control))


@pytest.mark.parametrize("game_id", FOE)
def test_every_key_has_a_control(site, game_id):
    writer = Writer.at_home(site, game_id)
    game, shape = writer.seat.table.game, format_of(writer.seat.table.game)
    for kind in CHOICE_KINDS:
        path = writer.choice("start", kind, **({"value": FOE[game_id]} if kind == "fight" else {}))
        if (game_id, kind) == ("kult", "check"):
            writer.set(f"{path}/check/terror", True)  # which alone can have `leaves`
    writer.set(f"scenes/{writer.add('scenes')}/ending", True)
    writer.add("scenes/start/lines")
    writer.set(f"scenes/start/lines/{next(iter(writer.held.scenes['start'].lines))}/speaker", new="Mina")
    for shelf in writer.overview().shelves.values():
        writer.add(shelf.path)
    writer.add("lessons", value=writer.options(["lessons"]).options[0].id)
    writer.seat.connect(writer.adventure)
    explorer = Explorer(writer)
    for page in writer.pages():
        explorer.explore(page)

    entries = [section.item.model for section in shape.fields["pack"].fields.values()]
    keys = keys_of(Adventure, game.guide.check, game.guide.reward, game.guide.trap, *entries)
    # The outline adds to these, and each item has a page. Maps have a workshop.
    listed = {(Adventure, key) for key in ("scenes", "cast", "handouts", "clues", "counters", "pack", "maps")}
    always = {(entry, "unlisted") for entry in entries}
    assert len(keys) > 130 and keys - listed - always - explorer.drawn == set()


def test_every_key_of_a_map_has_a_control_in_the_workshop(site):
    gm = site.open("fantasy")
    gm.send({"type": "open_adventure", "script": mine("fantasy") | {"counters": {"oil": {"name": "Oil"}}}})
    key = held(gm.table.state).id
    gm.connect(key)
    pages = [gm.drawer(f"edit_map/{key}/shaft/{part}") for part in ("place/spring", "way/2", "way/4")]
    gm.upload("uploads/map", png(), adventure=key, map="shaft")
    html = unescape("".join([*pages, gm.drawer(f"edit_map/{key}/shaft/place/spring")]))
    fields = {step for name in re.findall(r'name="(.*?)(?:\[\])?"', html) for step in name.split(".")}
    otherwise = {"picture": "uploads/map?", "places": "add_place", "ways": "remove_way", "between": '"between"'}
    otherwise |= {"at": "move_place", "outline": "data-outlining"}
    keys = {key for model in (Map, Place, MapWay, Condition, Goods) for key in model.model_fields}
    assert keys - fields == {key for key, sign in otherwise.items() if sign in html}
