"""The editor as its writer meets it: the controls that are on a page, and a writer who uses them at random."""

from urllib.parse import parse_qs, urlsplit

from tests.support.client import Seat
from zorome.core.panels import ViewContext
from zorome.features.adventure.held import held
from zorome.features.editor import views
from zorome.features.editor.overview import overview
from zorome.features.editor.shapes import TYPED
from zorome.features.editor.state import id_at
from zorome.features.editor.structure import CHOICE_KINDS


class Writer:
    """A GM with an adventure open in the editor. Paths are given as "scenes/start/title"."""

    def __init__(self, seat, adventure):
        self.seat, self.adventure = seat, adventure

    @classmethod
    def at_home(cls, site, game_id, lang="en"):
        arrival = site.request("POST", "/tables/editor", data={"game": game_id})
        return cls(Seat(site, arrival, lang), cls._named_by(arrival))

    @classmethod
    def at_table(cls, gm, like=""):
        return cls(gm, cls._named_by(gm.request("POST", "editor-new", data={"like": like})))

    @staticmethod
    def _named_by(response):
        return parse_qs(urlsplit(response.headers["location"]).query)["adventure"][0]

    def order(self, command, path=None, **fields):
        place = {} if path is None else {"path": path.split("/") if isinstance(path, str) else list(path)}
        return {"type": command, "adventure": self.adventure, **place, **fields}

    def send(self, command, path=None, **fields):
        return self.seat.send(self.order(command, path, **fields))

    def refusal(self, command, path=None, **fields):
        response = self.seat.post(self.order(command, path, **fields))
        assert response.status_code == 422, response.text
        return response.json()["reason"]

    def set(self, path, value=None, **fields):
        return self.send("set_value", path, value=value, **fields)

    def type(self, path, words, other=""):
        return self.set(path, {"en": words, "ja": other})

    def add(self, path, **fields):
        return self.send("add_value", path, **fields)

    def choice(self, scene, kind, **fields):
        """Adds one, and returns its path."""
        self.send("shape_choice", f"scenes/{scene}/choices", kind=kind, **fields)
        return f"scenes/{scene}/choices/{list(self.held.scenes[scene].choices)[-1]}"

    def retrace(self, direction):
        response = self.seat.request(
            "POST", "editor-history", params={"adventure": self.adventure, "direction": direction}
        )
        assert response.status_code == 200, response.text
        self.seat.site.catch_up()

    @property
    def state(self):
        return self.seat.table.state

    @property
    def held(self):
        return held(self.state, self.adventure)

    def page(self, place="", *opened):
        context = ViewContext(self.state, self.seat.table.viewer(self.seat.id), {}, {}, "\t".join([place, *opened]))
        context.editing = self.adventure
        return views.sheet(context)

    def control(self, path):
        """With all that it lies in unfolded."""
        path = tuple(path.split("/"))
        page = self.page("/".join(views.sheet_of(path)), *(id_at(path[:n]) for n in range(len(path) + 1))).page
        return next(one for one in controls_in(page) if one.path == path)

    def export(self):
        answer = self.seat.get(f"adventures/{self.adventure}.zorome-adventure")
        assert answer.status_code == 200, answer.text
        return answer.content

    def overview(self):
        return overview(self.state, self.adventure)

    def faults(self):
        return [fault.headline.en for fault in self.overview().faults]

    def pages(self):
        seen = self.overview()
        shelved = ["/".join([*shelf.path, one.id]) for shelf in seen.shelves.values() for one in shelf.items]
        return ["", *(f"scenes/{key}" for key in seen.scenes), *shelved]

    def options(self, path):
        return views.picker(self.state, self.adventure, tuple(path))


def controls_in(control):
    yield control
    for part in control.parts.values():
        yield from controls_in(part)


_WORDS = ("", "The mill", "水車小屋", 'say "hi" \\ <b>', "two\nlines", "{who} falls", "🎲", " padded ", "x" * 70)
_NUMBERS = ("", "0", "1", "2", "７", "-1", "2.5", "2d6+1", "1D6*10", "2D", "99999999")


class RandomWriter:
    """Uses only what the pages offer. A refusal is an answer, and anything else that is not a 200 fails."""

    def __init__(self, writer, chance):
        self.writer, self.chance, self.taken = writer, chance, 0

    def _pick(self, path):
        picker = self.writer.options(path)
        if picker.makes and (not picker.options or self.chance.random() < 0.3):
            return {"new": self.chance.choice(("Iron key", "ミナ", "Old Tom"))}
        return {
            "value": self.chance.choice(
                [one.id for one in picker.options] + [""] * (picker.clears or not picker.options)
            )
        }

    def _shape_choice(self, path, one):
        kind = self.chance.choice(list(CHOICE_KINDS))
        among = {"fight": ("fight", "foes", "0", "entry", "foe"), "way": ("to",)}.get(kind)
        return self.writer.order("shape_choice", path, kind=kind, **(self._pick((*one, *among)) if among else {}))

    def _use(self, control):
        order, choose, path = self.writer.order, self.chance.choice, control.path
        if control.kind in ("name", "prose"):
            return order("set_value", path, value={"en": choose(_WORDS), "ja": choose(("", "", "ことば"))})
        if control.kind in (*TYPED, "sizes"):
            return order("set_value", path, value=choose(_NUMBERS))
        if control.kind in ("switch", "maybe"):
            return order("set_value", path, value=choose((True, False)))
        if control.kind == "choice":
            return order("set_value", path, **self._pick(path))
        if control.kind == "face":
            return order("draw_face", path, change=choose(({"emblem": "wolf"}, {"parts": {"hair": "wavy"}})))
        if path[::2] == ("scenes", "choices"):
            return self._shape_choice(path, path if control.kind == "row" else (*path, "0"))
        if control.kind in ("row", "picture"):
            return order("remove_value", path) if control.rare or len(path) > 3 else None
        return order("add_value", path, **(self._pick(path) if control.picks else {}))

    def _on_a_page(self):
        writer, choose = self.writer, self.chance.choice
        pages = writer.pages()
        place = choose([*pages, *[one for one in pages if one.startswith("scenes/")][:3] * 4])
        control = choose(list(controls_in(writer.page(place).page)))
        if control.more and self.chance.random() < 0.8:
            extra = choose(control.more)
            if extra.adds:
                return writer.order("add_value", (*control.path, extra.key))
            control = choose(list(controls_in(writer.control("/".join((*control.path, extra.key))))))
        return self._use(control)

    def _in_the_outline(self):
        writer, choose = self.writer, self.chance.choice
        seen = writer.overview()
        scene, shelf = choose([*seen.scenes] or [""]), choose(list(seen.shelves.values()))
        orders = [
            writer.order("add_value", ("scenes",)),
            writer.order("add_value", shelf.path, **(self._pick(shelf.path) if shelf.path[0] == "pack" else {})),
            writer.order("copy_scene", scene=scene),
            writer.order("move_scene", scene=scene, above=choose(["", *seen.scenes])),
            self._shape_choice(("scenes", scene, "choices"), ("scenes", scene, "choices", "0")),
            self._shape_choice(("scenes", scene, "choices"), ("scenes", scene, "choices", "0")),
            *[writer.order("delete_scene", scene=scene)] * (len(seen.scenes) > 2),
        ]
        chart, places = next(((key, one.every_place()) for key, one in writer.held.cover.maps.items()), ("", {}))
        if chart:
            orders.append(writer.order("add_place", map=chart, scene=scene, beside=choose([*places] or [""])))
        else:
            orders.append(writer.order("add_map", from_exits=True))
        for one in shelf.items[:1]:
            is_cast = shelf.path == ("cast",)
            orders.append(
                writer.order("delete_cast", who=one.id)
                if is_cast
                else writer.order("remove_value", (*shelf.path, one.id))
            )
        return choose(orders)

    def step(self):
        if command := self._in_the_outline() if self.chance.random() < 0.25 else self._on_a_page():
            response = self.writer.seat.post(command)
            assert response.status_code in (200, 422), (command, response.text)
            self.taken += response.status_code == 200
            self.writer.seat.site.catch_up()
