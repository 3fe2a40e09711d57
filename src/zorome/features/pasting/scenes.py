"""Making one scene of its pieces, as an adventure's file would have it."""

import re
from dataclasses import dataclass, field
from typing import Any

from zorome.core.files import fold, parse
from zorome.core.game import Game
from zorome.core.letters import searchable
from zorome.core.model import NAME_LIMIT
from zorome.core.packs import Pack
from zorome.core.serialising import restore
from zorome.core.text import Lang, Text
from zorome.features.adventure.proofreading import guide_of
from zorome.features.adventure.script import MOST_CAST, MOST_CHOICES, MOST_PRESENT, RESULTS
from zorome.features.adventure.script.maps import direction_named
from zorome.features.pasting import labels, terms
from zorome.features.pasting.outline import unnumbered
from zorome.features.pasting.own import Own, key_for
from zorome.features.pasting.pieces import Piece, Section
from zorome.features.pasting.rows import NUMBERING
from zorome.features.pasting.terms import as_name

Table = dict[str, Any]
MOST_BANDS = 10
MOST_CLUES = 30
ROOM_FOR_WAYS_ON = 3  # of a scene's choices, kept for those that the text does not write

NO_SUCH_CHECK = Text("This game has no such check.", "このゲームの判定として読み取れませんでした。")
NO_SUCH_THING = Text("Not in this game’s lists: {what}.", "このゲームのデータにありません：{what}")
NO_DAMAGE = Text("A trap needs its damage, such as 2D6.", "罠には、2D6 のようなダメージが必要です。")
NO_SUCH_SCENE = Text("No scene has that name.", "その名前のシーンが見つかりません。")
NO_TRIAL = Text("No check or fight comes before it.", "対応する判定や戦闘が見つかりません。")
UNEARNED = Text("No check finds it, so it is yours to give.", "判定の結果ではないので、GMが渡してください。")
NO_ROOM = Text("The scene has no room for more of these.", "1つのシーンに入る数を超えています。")
NO_KEY = Text("No reward gives what it needs, so it is open.", "必要な品がどの報酬にもないので、そのまま通れます。")
_A_BOSS = re.compile(r"ボス|\bboss\b|(?<![a-z])(?:hp|lif|str)\W{0,3}\d")
_LOCKED = re.compile(r"必要|要[:る]|\(要|あれば|ないと|使|持って|\b(?:needs?|requires?|locked|with)\b")
# What can stand between an arrow and its scene: `北：`, `勝利したら`.
_LEAD_IN = re.compile(r"[:：、,]|(?<=たら|れば|なら)|(?<=場合は)|(?<=[東西南北][へに])")
_GOING = re.compile(r"^(?:go|proceed|continue|return|back)? ?to |[へに](?:進む|戻る|移動(?:する)?|向かう|行く)?$")


def _address(text: str) -> str:
    return re.sub(r"[\W_]+", "", _GOING.sub("", labels.narrow(text).strip(".。"))).removeprefix("the")


@dataclass
class Shared:
    """What all the scenes of one text have in common."""

    game: Game[Any]
    pack: Pack
    lang: Lang
    sections: dict[str, Section]
    cast: dict[str, Table] = field(default_factory=dict)
    clues: dict[str, Table] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)  # the things in its rewards: ids, by name

    def __post_init__(self) -> None:
        self.own = Own(self.pack)
        self._scenes: dict[str, str] = {}
        self._speakers: dict[str, str] = {}
        self._empty_table = restore(self.game, {}, self.pack)
        for key, section in self.sections.items():
            headings = [one.text for one in section.pieces if one.opens_a_scene]
            numbers = [found[0] for text in headings if (found := NUMBERING.match(text))]
            short = [*re.split("[:：]", section.title), *re.findall(r"\d+", labels.narrow("".join(numbers[-1:])))[-1:]]
            for name in (section.title, *headings, *map(unnumbered, headings), *numbers, *short):
                self._scenes.setdefault(_address(name), key)
        self._scenes.pop("", None)

    def scene_called(self, text: str) -> str:
        number = re.fullmatch(r"(?:シーン|scene|room|部屋)(\d+)", _address(text))
        names = (text, unnumbered(text.strip()), re.split("[（(]", text)[0], number[1] if number else "")
        return next(filter(None, (self._scenes.get(_address(name)) for name in names)), "")

    def describe(self, check: Table) -> Text:
        guide = guide_of(self.game)
        return guide.describe(self._empty_table, parse(guide.check, check, self.pack.lists))

    def speaker(self, name: str) -> str:
        if fold(name) not in self._speakers and len(self.cast) < MOST_CAST:
            key = self._speakers[fold(name)] = key_for(name, self.cast)
            self.cast[key] = {"name": as_name(name)}
        return self._speakers.get(fold(name), "")


class SceneMaker:
    def __init__(self, shared: Shared, section: Section) -> None:
        self._shared, self._notes = shared, list[str]()
        self.scene: Table = {"title": as_name(section.title), "subtitle": section.subtitle, "backdrop": ""}
        self.trials: list[Table] = []  # its checks and fights, in order
        self.exits: list[Table] = []
        self._last: Piece | None = None
        self._locked: list[tuple[Piece, Table]] = []
        # A foe that the game lacks is made only where the text dwells on it.
        self._has_a_boss = any(_A_BOSS.search(labels.narrow(piece.row.text)) for piece in section.pieces)
        for piece in section.pieces:
            self._add(piece)
            self._last = piece
        speakers = (line["speaker"] for line in self.scene.get("lines", ()) if "speaker" in line)
        self.scene |= {"present": list(dict.fromkeys(speakers))[:MOST_PRESENT], "gm_note": "\n".join(self._notes)}

    @property
    def room(self) -> int:
        """For more choices."""
        return MOST_CHOICES - len(self.trials) - len(self.exits)

    def lock_exits(self) -> set[str]:
        """Once every reward is known. Returns the ids of the keys."""
        keys = set()
        for piece, way in self._locked:
            text = searchable(piece.text)
            if named := [name for name in self._shared.given if searchable(name) in text]:
                way["has"] = self._shared.given[name := max(named, key=len)]
                keys.add(way["has"])
                needs = Text("{place} (needs {key})", "{place}（{key}が必要）")
                piece.understood = needs.format(place=piece.understood, key=name)
            elif re.search(r"鍵|カギ|\bkey", labels.narrow(piece.text)):
                piece.guess = NO_KEY
        return keys

    def _add(self, piece: Piece) -> None:
        holder = self._holder(piece)
        if piece.kind in ("heading", "title"):
            self._notes += [piece.text] * (len(piece.text) > NAME_LIMIT)
        elif holder is None and piece.kind != "note":
            piece.give_up(NO_TRIAL)
        elif piece.kind in ("check", "foes", "exit") and not piece.result and self.room <= ROOM_FOR_WAYS_ON:
            self._disown(piece, NO_ROOM)
        elif piece.kind != "note":
            getattr(self, f"_{piece.kind}")(piece, holder)
        self._notes += filter(None, [piece.text if piece.kind == "note" else "", piece.aside])

    def _holder(self, piece: Piece) -> Table | None:
        """The scene, or a result of its latest check or fight."""
        if not piece.result or piece.kind in ("check", "foes", "note"):
            return self.scene
        trial = "fight" if piece.result in RESULTS["fight"] else "check"
        if not self.trials or trial not in self.trials[-1] or self.trials[-1].get("given up"):
            return None
        result: Table = self.trials[-1].setdefault(piece.result, {})
        return result

    def _tell(self, piece: Piece, holder: Table, line: Table) -> None:
        """A line that was only wrapped goes on from the one before."""
        last, lines = self._last, holder.get("lines", [])
        is_alike = last and (last.kind, last.label, last.result) == (piece.kind, piece.label, piece.result)
        is_new = piece.row.apart or piece.row.listed or labels.labelled(piece.row.text).label
        if not piece.text:
            return
        if last and last.text and is_alike and not is_new and last.is_cut:
            (lines[-1] if lines else holder)["words"] += " " * last.text[-1].isascii() + piece.text
        elif line or lines:
            holder["lines"] = [*lines, {**line, "words": piece.text}]
        else:
            holder["words"] = "\n\n".join(filter(None, [holder.get("words"), piece.text]))

    def _words(self, piece: Piece, holder: Table) -> None:
        self._tell(piece, holder, {})

    def _speech(self, piece: Piece, holder: Table) -> None:
        if not (speaker := self._shared.speaker(piece.label)):
            piece.give_up(NO_ROOM)
            return
        feeling = labels.expression_of(piece.aside)
        self._tell(piece, holder, {"speaker": speaker} | ({"expression": feeling} if feeling != "calm" else {}))

    def _check(self, piece: Piece, holder: Table) -> None:
        game, pack = self._shared.game, self._shared.pack
        if not (check := game.read_check(pack, piece.text)):
            self._disown(piece, NO_SUCH_CHECK)
            return
        is_for_all = check.get("terror") or re.search(r"全員|everyone|\ball\b", labels.narrow(piece.text))
        # What the text calls a check can give its answer away, so the players see only what is rolled.
        piece.understood = self._shared.describe(check)
        choice = {"label": as_name(piece.understood(self._shared.lang)), "check": check}
        self.trials.append(choice | ({"everyone": True} if is_for_all else {}) | {"success": {}, "failure": {}})
        piece.aside = piece.text

    def _disown(self, piece: Piece, why: Text) -> None:
        """The results of a trial that cannot be played must not fall to the one before it."""
        piece.give_up(why)
        for trial in self.trials[-1:]:
            trial["given up"] = True

    def _listed(self, piece: Piece, found: terms.Found) -> None:
        piece.understood = found.summary
        piece.aside = piece.row.text if found.unknown or found.says_more else ""
        lacking = [NO_SUCH_THING.format(what=", ".join(found.unknown))] if found.unknown else []
        piece.guess = Text(" ", "").join([*found.made, *lacking]) if found.made or lacking else piece.guess

    def _foes(self, piece: Piece, holder: Table) -> None:
        found = terms.foes(self._shared.pack, piece.text, self._shared.own if self._has_a_boss else None)
        joins = self._last and self._last.kind == "foes"
        bands = (self.trials[-1]["fight"]["foes"] if joins else []) + found.data
        if not found.data and joins:
            piece.give_up(NO_SUCH_THING.format(what=piece.text))
        elif not found.data or len(bands) > MOST_BANDS:
            self._disown(piece, NO_ROOM if found.data else NO_SUCH_THING.format(what=piece.text))
        else:
            if not joins:
                label = Text("Fight", "戦う")(self._shared.lang)
                self.trials.append({"label": label, "fight": {}} | {key: {"mend": True} for key in RESULTS["fight"]})
            self.trials[-1]["fight"]["foes"] = bands
            self._listed(piece, found)

    def _reward(self, piece: Piece, holder: Table) -> None:
        game, pack, before = self._shared.game, self._shared.pack, holder.get("reward", {})
        found = terms.reward(game, pack, piece.text, own := self._shared.own)
        items = before.get("items", []) + found.data.get("items", [])
        whole = before | found.data | ({"items": items} if items else {})
        if not found.data:
            piece.give_up(NO_SUCH_THING.format(what=piece.text))
        elif (before.keys() & found.data.keys()) - {"items"} or not terms.fits(guide_of(game).reward, pack, whole, own):
            piece.give_up(NO_ROOM)
        else:
            holder["reward"] = whole
            self._shared.given |= found.things
            self._listed(piece, found)

    def _trap(self, piece: Piece, holder: Table) -> None:
        trap = terms.trap(self._shared.game, self._shared.pack, piece.text)
        if not trap or "trap" in holder:
            piece.give_up(NO_ROOM if trap else NO_DAMAGE)
        else:
            holder["trap"], piece.aside = trap, piece.row.text

    def _clue(self, piece: Piece, holder: Table) -> None:
        clues = self._shared.clues
        if holder is self.scene or len(clues) >= MOST_CLUES:
            piece.give_up(UNEARNED if holder is self.scene else NO_ROOM)
            return
        key, title = f"clue_{len(clues) + 1}", as_name(piece.text)
        clues[key] = {"title": title} | ({"words": piece.text} if title != piece.text else {})
        holder.setdefault("clue", []).append(key)

    def _way(self, text: str) -> tuple[str, str, str]:
        """What an exit is called, how its place is written, and that scene if there is one."""
        *before, place = labels.ARROW.split(text)
        for cut in (0, *(found.end() for found in _LEAD_IN.finditer(place[:NAME_LIMIT]))):
            if to := self._shared.scene_called(place[cut:]):
                remark = re.search(r"[(（]([^()（）]+)[)）]", place[cut:])
                bearing = remark[1] if remark and direction_named(remark[1]) else ""
                return " ".join([*before, place[:cut]]).strip(" \u3000:：、,") or bearing, place[cut:], to
        return " ".join(before).strip(), place, ""

    def _exit(self, piece: Piece, holder: Table) -> None:
        label, place, to = self._way(piece.text)
        if not to and piece.result and not label:
            # After a check, an arrow also points to what is found.
            piece.kind, piece.text, piece.can_change = "words", place.strip(), False
            self._words(piece, holder)
        elif not to or "to" in holder:
            piece.give_up(NO_ROOM if to else NO_SUCH_SCENE)
        else:
            piece.understood = Text.same(self._shared.sections[to].title)
            # A condition, such as 嘘を見抜いたら, is for the GM to judge.
            is_offered = not (piece.result or len(label) >= NAME_LIMIT or labels.CONDITION.search(labels.narrow(label)))
            if piece.result:
                holder["to"] = to
            else:
                self.exits.append({"label": label if is_offered else "", "to": to})
                self.exits[-1]["goes back"] = bool(re.search(r"戻|\b(?:back|return)\b", labels.narrow(place)))
                if _LOCKED.search(labels.narrow(piece.text)):
                    self._locked.append((piece, self.exits[-1]))
            if (label and not is_offered) or "(" in labels.narrow(place):
                piece.aside = piece.row.text
