"""Reading an encounter for the commands that play one, and printing how it went."""

from pathlib import Path
from typing import Annotated, Any

import typer
from rich.cells import cell_len

from zorome.cli.chart import Bar, draw
from zorome.cli.terminal import plain, read_file, say, t
from zorome.core.battles import MOST_ROUNDS
from zorome.core.files import parse
from zorome.core.game import Game
from zorome.exchange.toml_files import read_game_file
from zorome.features.encounters.encounter_file import EncounterFile
from zorome.features.packs import commands, pack_file
from zorome.simulation.encounters import State, set_up, simulator_of
from zorome.simulation.outlook import DIFFICULTIES, Outlook

File = Annotated[Path, typer.Argument(metavar="FILE", help=t("An encounter in TOML.", "TOML 形式の敵編成ファイル。"))]
PackOption = Annotated[
    Path | None,
    typer.Option("--pack", metavar="FILE", help=t("A table’s own pack, as exported.", "卓から書き出したパック。")),
]
Seed = Annotated[
    int | None,
    typer.Option(metavar="S", help=t("The same seed gives the same result.", "同じシードなら、同じ結果になります。")),
]
MOST_BARS = 20


def read_encounter(file: Path, pack_path: Path | None) -> tuple[Game[Any], State, EncounterFile]:
    game, data = read_game_file(read_file(file), "encounter")
    pack = game.default_pack
    if pack_path:
        pack = commands.with_entries(pack, pack_file.read(game, pack, read_file(pack_path)))
    encounter = parse(EncounterFile, data)
    return game, set_up(game, pack, encounter.party, encounter.foes, encounter.options), encounter


def facts(outlook: Outlook) -> dict[str, Any]:
    rates = {
        key: getattr(outlook, key) for key in ("win_rate", "death_rate", "undecided_rate", "unscathed_rate", "risk")
    }
    return {
        "battles": outlook.battles,
        **rates,
        "mean_rounds": outlook.mean_rounds,
        "difficulty": outlook.difficulty,
        "margins": {**{key: outlook.margin(rate) for key, rate in rates.items()}, "mean_rounds": outlook.rounds_margin},
        "heroes": [{"name": hero.name.en, "wounds": hero.fates, **hero.marks} for hero in outlook.heroes],
    }


def _columns(rows: list[list[str]]) -> None:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        padded = (" " * (width - cell_len(cell)) + cell for cell, width in zip(cells, widths[1:], strict=True))
        say("  ".join([name + " " * (widths[0] - cell_len(name)), *padded]))


def report(game: Game[Any], outlook: Outlook) -> None:
    def bar(label: str, rate: float) -> Bar:
        return Bar(label, rate, f"± {max(outlook.margin(rate), 0.0001):.2%}")

    played = t("{word}, over {n:,} fights.", "{word}（{n:,}回の戦闘による）")
    say(played.format(word=plain(DIFFICULTIES[outlook.difficulty]), n=outlook.battles))
    say(plain(outlook.assumes) + "\n")
    bars = [
        bar(t("The party wins", "勝利"), outlook.win_rate),
        bar(t("with all standing", "誰も倒れずに勝利"), outlook.unscathed_rate),
        bar(t("Someone dies", "死者が出る"), outlook.death_rate),
    ]
    draw(bars + [bar(t("No end", "決着せず"), outlook.undecided_rate)] * bool(outlook.undecided_rate), tallest=1)
    if outlook.undecided_rate > 0.5:
        stuck = t(
            "Most fights are still undecided after {n} rounds.", "大半の戦闘が、{n}ラウンドたっても決着しません。"
        )
        say(stuck.format(n=MOST_ROUNDS))

    simulator = simulator_of(game)
    marks = [key for key in simulator.marks if any(hero.marks[key] for hero in outlook.heroes)]
    heading = ["", *map(plain, simulator.fates.values()), *(plain(simulator.marks[key]) for key in marks)]
    rows = [
        [plain(hero.name), *(f"{rate:.1%}" for rate in (*hero.fates.values(), *map(hero.marks.__getitem__, marks)))]
        for hero in outlook.heroes
    ]
    say()
    _columns([heading, *rows])

    say(
        "\n"
        + t("Rounds: {:.2f} ± {:.2f}", "ラウンド数：{:.2f} ± {:.2f}").format(outlook.mean_rounds, outlook.rounds_margin)
    )
    likely = [rounds for rounds, share in enumerate(outlook.lengths) if share >= 0.002]
    first, last = likely[0], min(likely[-1], likely[0] + MOST_BARS - 1)
    lengths = [Bar(str(rounds), outlook.lengths[rounds], "") for rounds in range(first, last + 1)]
    longer = sum(outlook.lengths[last + 1 :])
    draw(lengths + [Bar(f"{last + 1}+", longer, "")] * bool(longer))
