"""Joining the scenes up, so that the narrator can reach each one and always come to an ending."""

import re
from collections import defaultdict

from zorome.core.text import Lang, Text
from zorome.features.adventure.script import RESULTS
from zorome.features.pasting import labels
from zorome.features.pasting.own import key_for
from zorome.features.pasting.scenes import SceneMaker, Table

GO_ON = Text("Go on", "先へ進む")
GO_BACK = Text("Go back", "引き返す")
# The GM reads these in the editor and the booklet.
FOUGHT = Text("{scene}_fought{n}", "{scene}の戦闘後{n}")
FOUND = Text("{scene}_key_found{n}", "{scene}で鍵を入手{n}")
THE_END = Text("The end", "おしまい")


def _results(trial: Table) -> list[Table]:
    return [trial[result] for result in labels.RESULTS if result in trial]


def _reach(starts: set[str], links: dict[str, set[str]]) -> set[str]:
    found, ahead = set(starts), list(starts)
    while ahead:
        new = links[ahead.pop()] - found
        found |= new
        ahead += new
    return found


class Flow:
    """`added` has the ways on that the text did not write, by scene."""

    def __init__(self, makers: dict[str, SceneMaker], lang: Lang) -> None:
        self._makers, self._lang, self._order = makers, lang, list(makers)
        self._keys = {key for maker in makers.values() for key in maker.lock_exits()}
        self._close = key_for(THE_END(lang), makers)  # for a last scene that still has something to do
        self._onward: dict[str, set[str]] = defaultdict(set)
        self._backward: dict[str, set[str]] = defaultdict(set)
        self.added: dict[str, list[str]] = defaultdict(list)
        for key, maker in makers.items():
            for way in (*maker.exits, *(result for trial in maker.trials for result in _results(trial))):
                self._link(key, way.get("to", key))
        self._endings = {self._close}
        self._follow_in_order()
        self._reach_every_scene()
        self._leave_every_loop()

    def _link(self, key: str, to: str) -> None:
        self._onward[key].add(to)
        self._backward[to].add(key)

    def _add(self, key: str, to: str) -> None:
        self._endings.discard(key)
        self.added[key].append(to)
        self._link(key, to)

    def _is(self, kind: re.Pattern[str], key: str) -> bool:
        scene = self._makers[key].scene
        return bool(kind.search(labels.narrow(scene["title"])) or kind.search(labels.narrow(scene["subtitle"])))

    def _always_leaves(self, key: str) -> bool:
        maker = self._makers[key]
        return bool(maker.exits) or any(all("to" in way for way in _results(trial)) for trial in maker.trials)

    def _has_room(self, key: str) -> bool:
        return self._makers[key].room - len(self.added[key]) > 1

    def _follow_in_order(self) -> None:
        for n, key in enumerate(self._order):
            later = self._order[n + 1 :]
            if self._is(labels.ENDING, key):
                later = [other for other in later if self._is(labels.EPILOGUE, other)]
            if self._always_leaves(key):
                continue
            if later or self._makers[key].trials:
                self._add(key, [*later, self._close][0])
            else:
                self._endings.add(key)

    def _reach_every_scene(self) -> None:
        """One that nothing leads to follows the last before it that is not an ending."""
        for n, key in enumerate(self._order):
            if key not in _reach({self._order[0]}, self._onward):
                earlier = [one for one in self._order[:n] if not self._is(labels.ENDING, one) and self._has_room(one)]
                self._add((earlier or self._order[:n])[-1], key)

    def _leave_every_loop(self) -> None:
        for key, following in reversed(list(zip(self._order, [*self._order[1:], self._close], strict=True))):
            if key not in _reach(self._endings, self._backward):
                self._add(key, following)

    def _title(self, key: str) -> str:
        return str(self._makers[key].scene["title"]) if key in self._makers else THE_END(self._lang)

    def _choices(self, key: str) -> list[Table]:
        """A fight bars the way to all that is written after it, however it ends."""
        maker = self._makers[key]
        exits = maker.exits + [{"label": "", "to": to} for to in self.added[key]]
        trials = [{name: part for name, part in trial.items() if name != "given up"} for trial in maker.trials]
        if len(exits) == 1 and not maker.exits and trials and "fight" in trials[-1]:
            for result in RESULTS["fight"]:
                trials[-1][result].setdefault("to", exits[0]["to"])
            exits = []
        for way in exits:
            # A title can tell what is to come, so it is shown only where there is a choice to make.
            way["label"] = way["label"] or (re.split("[:：]", self._title(way["to"]))[0] if exits[1:] else "")
            plainly = GO_BACK if way.pop("goes back", False) else GO_ON
            way["label"] = way["label"].strip() or plainly(self._lang)
        choices, barred = trials + exits, ""
        for n, choice in enumerate(choices, 1):
            named = {"scene": key, "n": f"_{n}" if trials[1:] else ""}
            if barred:
                choice["needs"] = barred
            if "fight" in choice and choices[n:]:
                barred = FOUGHT.format(**named)(self._lang)
                for result in RESULTS["fight"]:
                    choice[result]["set"] = barred
            self._keep_within_reach(choice, FOUND.format(**named)(self._lang))
        return choices

    def _keep_within_reach(self, trial: Table, found: str) -> None:
        """A check or a fight that gives a key can be tried until it has, or one bad roll would end the adventure."""
        for result in _results(trial):
            if self._keys.intersection(result.get("reward", {}).get("items", ())):
                result["set"] = [*filter(None, [result.get("set")]), found]
                trial |= {"once": False, "unless": found}

    def scenes(self) -> dict[str, Table]:
        scenes = {
            key: maker.scene | {"ending": key in self._endings, "choices": self._choices(key)}
            for key, maker in self._makers.items()
        }
        if self._backward[self._close]:
            backdrop = scenes[self._order[-1]]["backdrop"]
            scenes[self._close] = {"title": THE_END(self._lang), "backdrop": backdrop, "ending": True}
        return {key: {name: part for name, part in scene.items() if part} for key, scene in scenes.items()}
