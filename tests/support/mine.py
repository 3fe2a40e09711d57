"""A small mapped adventure for either game, with a loop, a lock, a secret way and a fight."""

from tests.support.parties import FOE


def _room(en, ja, **more):
    return {"title": {"en": en, "ja": ja}, "words": {"en": f"This is the {en.lower()}.", "ja": f"{ja}に出た。"}, **more}


def mine(game_id):
    search = {"label": {"en": "Search the bunks", "ja": "寝台を調べる"}, "reward": {"items": ["iron_key"]}}
    fight = {"foes": [{"foe": FOE[game_id]}]}
    return {
        "title": {"en": "Shaft Three", "ja": "三番坑"},
        "backdrop": "mine",
        "pack": {"items": {"iron_key": {"name": {"en": "Iron key", "ja": "鉄の鍵"}}}},
        "scenes": {
            "entrance": _room("Entrance", "入口"),
            "spring": _room("Spring", "地底の泉", choices=[{"label": "Feel the wall", "set": "crack"}]),
            "bunks": _room("Miners’ quarters", "坑夫の詰所", choices=[search]),
            "winch": _room("Winch hall", "巻き上げ場"),
            "gallery": _room("Gallery", "細い坑道"),
            "shrine": _room("Shrine", "地底の祠"),
            "lair": _room(
                "Lair",
                "巣穴",
                choices=[{"label": "Attack", "fight": fight, "victory": "home", "flight": "winch", "defeat": "home"}],
            ),
            "home": _room("Way home", "帰り道", ending=True),
        },
        "maps": {
            "shaft": {
                "title": {"en": "Shaft Three", "ja": "三番坑"},
                "places": {
                    "spring": {"shape": "cave", "symbol": "water"},
                    "bunks": {"symbol": "chest"},
                    "winch": {"shape": "cave"},
                    "shrine": {"shape": "round", "symbol": "altar"},
                },
                "ways": [
                    {"between": ["entrance", "spring"], "direction": "north"},
                    {"between": ["entrance", "bunks"], "kind": "door"},
                    {"between": ["spring", "shrine"], "secret": "crack"},
                    {"between": ["bunks", "winch"]},
                    {
                        "between": ["winch", "lair"],
                        "kind": "door",
                        "lock": {"has": "iron_key"},
                        "label": {"en": "The iron door", "ja": "鉄の扉"},
                        "hint": {"en": "A hammer rings beyond it", "ja": "奥から槌の音がする"},
                    },
                    {"between": ["winch", "gallery"], "kind": "stairs"},
                    {"between": ["gallery", "spring"], "one_way": True},
                ],
            }
        },
    }
