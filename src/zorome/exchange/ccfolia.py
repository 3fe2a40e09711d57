"""A character for CCFOLIA, which takes it from the clipboard."""

import json

from zorome.exchange.pieces import Piece


def clipboard_text(piece: Piece) -> str:
    data = {
        "name": piece.name,
        "memo": piece.memo,
        "initiative": piece.initiative,
        "externalUrl": "",
        "color": "#888888",
        "status": [{"label": label, "value": value, "max": most} for label, (value, most) in piece.counters.items()],
        "params": [{"label": label, "value": str(value)} for label, value in piece.numbers.items()],
        "commands": piece.palette,
    }
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False)
