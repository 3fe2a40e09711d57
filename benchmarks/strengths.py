"""Each foe's measured strength, beside the one that its pack states.

uv run python -m benchmarks.strengths
"""

from zorome import games
from zorome.simulation.strength import strength


def main() -> None:
    for game in map(games.load, games.REGISTRY):
        print(f"{game.id:24}{'measured':>10}{'stated':>8}")
        for key, foe in game.default_pack.foes.items():
            print(f"  {key:22}{strength(game, key):10.2f}{foe.strength:8g}")


if __name__ == "__main__":
    main()
