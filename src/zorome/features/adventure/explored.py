"""What play has done to an adventure's maps. A way is named "map/id"."""

from zorome.core.model import Model


class Explored(Model):
    seen: list[str] = []  # the places that have come onto the map, in that order
    revealed: list[str] = []  # those of them that the GM showed before the party got there
    hidden: list[str] = []  # by the GM, until the party next arrives
    last: str = ""  # where the marker stays during a scene that is on no map
    walked: list[str] = []
    found: dict[str, bool] = {}  # the GM's word on a secret way, whatever its condition says
    unlocked: dict[str, bool] = {}  # and on a lock

    def see(self, place: str, from_afar: bool = False) -> None:
        self.hidden = [other for other in self.hidden if other != place]
        if place not in self.seen:
            self.seen.append(place)
            self.revealed += [place] * from_afar
