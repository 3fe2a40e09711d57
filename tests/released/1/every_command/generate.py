"""Made the files beside it. It runs only against ff9d721: in a checkout of that, `PYTHONPATH=. python THIS_FILE`.

For each table there is NAME.zorome.xz, its export if it has a GM, and NAME.json.xz with what the release read from it.
Whatever was typed begins with MARK-.
"""

import json
import lzma
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from evenings import TABLES
from zorome.adventures.script import Adventure
from zorome.adventures.story import Story
from zorome.core.engine import dump, read_one_of
from zorome.table.commands.chat import Said
from zorome.table.entries import Body
from zorome.table.journal import SCHEMA, STANDS
from zorome.table.record import Record

from tests.support.client import Seat, Site
from zorome import games
from zorome.notation.rolled import Rolled
from zorome.table import log
from zorome.table.commands import TABLE_COMMANDS
from zorome.table.commands.seating import Join
from zorome.table.playing import game_commands, game_events

HERE = Path(__file__).parent


def by_type(models):
    return {model.model_fields["type"].default: model for model in models}


def commands_of(game):
    return (*game_commands(game), *TABLE_COMMANDS)


def events_of(game):
    return (*game_events(game), Said, Rolled)


def freeze(name, data):
    raw = data if isinstance(data, bytes) else json.dumps(data, ensure_ascii=False).encode()
    (HERE / f"{name}.xz").write_bytes(lzma.compress(raw, preset=9))


def whole_log(seat):
    cards = []
    while page := seat.get("log", before=cards[0]["id"] if cards else "").json():
        cards = page + cards
    table = seat.table
    for card, drawn in zip(cards, reversed(list(log.cards(table, table.viewer(seat.id)))), strict=True):
        card["words"] = [{"en": line.words.en, "ja": line.words.ja} for line in drawn.lines]
    return cards


def figures(state):
    return [[one.id, one.name.en, one.is_foe, one.hidden, one.dead] for one in state.figures()]


def read(site, table_id):
    """This ends by undoing everything, so it is given a copy."""
    table = site.client.portal.call(site.app.state.rooms.get, table_id).table
    found = {"id": table_id, "document": table.position.document(), "figures": figures(table.state), "seats": {}}
    found["pictures"] = table.journal.picture_sizes()
    for seat_id in table.record.seated():
        link = f"/t/{table_id}/link/{table.links[seat_id]}"
        seat = Seat(site, site.request("GET", link), "en")
        sheets = {one.id: seat.get(f"sheets/{one.id}.toml") for one in table.state.figures()}
        found["seats"][seat_id] = {
            "link": link,
            "leads": seat_id == table.record.leader(),
            "cards": whole_log(seat),
            "sheets": {who: answer.text for who, answer in sheets.items() if answer.is_success},
            "pictures": [key for key in found["pictures"] if seat.get(f"pictures/{key}").is_success],
        }
    leader = Seat(site, site.request("GET", found["seats"][table.record.leader()]["link"]), "en")
    found["redos"], found["undos"] = [], []
    while leader.post({"type": "redo"}, id=f"redo{len(found['redos'])}").is_success:
        found["redos"].append({"figures": figures(table.state), "state": dump(table.state)})
    for number in range(len(found["redos"])):
        leader.send({"type": "undo"}, id=f"back{number}")
    for entry in table.journal.history(STANDS, 100_000):
        if entry.kind == "play":
            leader.send({"type": "undo"}, id=f"undo{entry.id}")
            step = {"entry": entry.id, "type": entry.body.order.command["type"]}
            found["undos"].append({**step, "figures": figures(table.state), "state": dump(table.state)})
    return found


def make(name, game_id, play, folder, seed):
    """Returns the commands that the table accepted, and the types of its events."""
    with Site(folder / name, seed) as site:
        leader, sent = play(site, game_id)
        if (export := leader.get("export")).is_success:
            (HERE / f"{name}.zorome-table").write_bytes(export.content)
    path = folder / name / f"{leader.table_id}.zorome"
    freeze(f"{name}.zorome", path.read_bytes())
    with closing(sqlite3.connect(path)) as file:
        bodies = [json.loads(body) for (body,) in file.execute("SELECT body FROM entries")]
    with Site(folder / name) as site:
        freeze(f"{name}.json", read(site, leader.table_id))
    stored = [body["order"]["command"] for body in bodies if body.get("order")]
    return stored + sent, {event["type"] for body in bodies for event in body.get("events", [])}


def schemas(models):
    return {name: model.model_json_schema() for name, model in models.items()}


def main(folder):
    types, examples = {}, {}
    shapes = schemas({"record": Record, "body": Body, "story": Story, "adventure": Adventure, "join": Join})
    for game in map(games.load, games.PACKAGES):
        commands, events = [], set()
        for seed, (kind, play) in enumerate(TABLES.items()):
            sent, told = make(f"{game.id}-{kind}", game.id, play, folder, seed)
            commands, events = commands + sent, events | told
        known, kinds = by_type(commands_of(game)), by_type(events_of(game))
        missing = (known.keys() - {command["type"] for command in commands}) | (kinds.keys() - events)
        assert not missing, f"no {game.id} table holds {missing}"
        types[game.id] = {"commands": sorted(known), "events": sorted(kinds)}
        # The last of each type, with every field spelled out.
        last = {command["type"]: read_one_of(commands_of(game), command) for command in commands}
        examples[game.id] = {kind: last[kind].model_dump(mode="json", by_alias=True) for kind in sorted(last)}
        stored = schemas({"state": game.state, "pack": game.pack, "draft": game.draft})
        shapes[game.id] = {**stored, "commands": schemas(known), "events": schemas(kinds)}
    (HERE / "types.json").write_text(json.dumps(types, indent=1) + "\n", "utf-8")
    (HERE / "schema.sql").write_text(SCHEMA.lstrip(), "utf-8")
    freeze("commands.json", examples)
    freeze("schemas.json", shapes)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
