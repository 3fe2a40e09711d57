"""The GM's steps of play on a map. The party is moved by `go_to_scene`."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from zorome.core.commands import Command
from zorome.core.model import Id
from zorome.core.parts import Part
from zorome.core.play import Play, short_id
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.features.adventure.held import Present, held
from zorome.features.adventure.story import State, living, story_so_far, survey
from zorome.features.adventure.ways import Route, routes_of

NO_SUCH_PLACE = Text("That place is not on the map.", "その場所は、地図にありません。")
NO_SUCH_WAY = Text("That way is not on the map.", "その道は、地図にありません。")
_ALREADY = Text("The map already has it so.", "地図は、すでにそうなっています。")


class RevealPlace(Command[Any]):
    """A place that is hidden comes back when the party next arrives there."""

    type: Literal["reveal_place"] = "reveal_place"
    scene: Id
    shown: bool = True

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        maps = survey(state)
        if not maps.is_place(self.scene):
            raise Refused(NO_SUCH_PLACE)
        if self.shown == any(self.scene in maps.seen_on(chart) for chart in maps.maps.values()):
            raise Refused(_ALREADY)
        return ()

    def run(self, play: Play[State]) -> None:
        explored, title = play.state.parts[Present].explored, held(play.state).scene(self.scene).title
        if self.shown:
            explored.see(self.scene, from_afar=True)
            play.note(Text("Added to the map: {place}", "地図に「{place}」が加わりました。"), place=title)
        else:
            explored.hidden.append(self.scene)
            play.note(Text("Hidden on the map: {place}", "地図の「{place}」を隠しました。"), gm_only=True, place=title)


class _OnAWay(Command[Any]):
    map: Id
    way: int

    def route(self, state: State) -> Route:
        for route in survey(state).routes():
            if (route.map_id, route.id) == (self.map, self.way):
                return route
        raise Refused(NO_SUCH_WAY)

    def note(self, play: Play[State], words: Text) -> None:
        one, other = (held(play.state).scene(end).title for end in self.route(play.state).way.between)
        play.note(words, gm_only=True, one=one, other=other)


class RevealWay(_OnAWay):
    type: Literal["reveal_way"] = "reveal_way"
    found: bool = True

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if self.route(state).way.secret is None:
            raise Refused(Text("That way is no secret.", "その道は、隠し通路ではありません。"))
        if survey(state).is_found(self.route(state)) == self.found:
            raise Refused(_ALREADY)
        return ()

    def run(self, play: Play[State]) -> None:
        play.state.parts[Present].explored.found[self.route(play.state).key] = self.found
        found = Text("The secret way is found: {one} – {other}", "隠し通路が見つかりました：{one}〜{other}")
        hidden = Text("The way is secret again: {one} – {other}", "隠し通路に戻しました：{one}〜{other}")
        self.note(play, found if self.found else hidden)


class UnlockWay(_OnAWay):
    type: Literal["unlock_way"] = "unlock_way"
    unlocked: bool = True

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if self.route(state).way.lock is None:
            raise Refused(Text("That way has no lock.", "その道に鍵はありません。"))
        if survey(state).is_open(self.route(state)) == self.unlocked:
            raise Refused(_ALREADY)
        return ()

    def run(self, play: Play[State]) -> None:
        play.state.parts[Present].explored.unlocked[self.route(play.state).key] = self.unlocked
        opened = Text("Unlocked: {one} – {other}", "鍵を開けました：{one}〜{other}")
        locked = Text("Locked: {one} – {other}", "鍵をかけました：{one}〜{other}")
        self.note(play, opened if self.unlocked else locked)


class Company(Part):
    """Changes when the game's state does in a way that shows on a map, so that no other action redraws one."""

    key: ClassVar[str] = "map"
    digest: str = ""


def watch_the_company(play: Play[State], command: Command[Any]) -> None:
    state = play.state
    if maps := held(state).cover.maps:
        story, party = story_so_far(state), living(state)
        untils = (until for route in routes_of(maps) for until in (route.way.lock, route.way.secret))
        keys = [story.can_find(state, until.has) for until in untils if until and until.has]
        named = [(one.id, one.name) for one in state.figures() if one.id in party]
        state.parts[Company].digest = short_id(repr((named, keys)))


COMMANDS = (RevealPlace, RevealWay, UnlockWay)
