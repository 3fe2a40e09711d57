"""Input at and past the limits, sent to a server that may take 1 GB. Linux only.

uv run python -m benchmarks.limits
"""

import tempfile
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import httpx
import psutil
from PIL import Image
from pillow_heif import register_heif_opener

from tests.support.server import Server

CAP = 10**9
GAME = b'game = "fantasy"\n'


def picture(kind: str, mode: str, *size: int, **how) -> bytes:
    register_heif_opener()
    Image.new(mode, size).save(saved := BytesIO(), kind, **how)
    return saved.getvalue()


def animation(frames: int, side: int) -> bytes:
    rest = [Image.new("L", (side, side), number % 256) for number in range(1, frames)]
    return picture("GIF", "L", side, side, save_all=True, append_images=rest)


def archive(members: dict[str, bytes]) -> bytes:
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED) as packed:
        for name, data in {"table.json": b'{"zorome_table":1}', **members}.items():
            packed.writestr(name, data)
    return saved.getvalue()


def cases(seat: str):
    """What it is, where it goes, and the request."""
    files = {
        "uploads/handout": {
            "a 64 megapixel JPEG": picture("JPEG", "RGB", 9248, 6936),
            "a 25 megapixel PNG": picture("PNG", "RGBA", 5000, 5000),
            "a 24 megapixel HEIC": picture("HEIF", "RGB", 5712, 4284, enc_params={"preset": "ultrafast"}),
            "an animation of 100 megapixels": animation(300, 577),
            "a 400 megapixel PNG": picture("PNG", "1", 20_000, 20_000),
            "a 30 MB picture": bytes(30_000_000),
        },
        "uploads/pack": {
            "2 MB of TOML": b"#" * 2_000_000,
            "100,000 brackets": b"a = " + b"[" * 100_000,
            "a key of 100,000 parts": b"a." * 100_000 + b"a = 1",
            "a number of 900,000 digits": b"a = " + b"9" * 900_000,
            "a foe with 60,000 keys": GAME + b"[foes.a]\n" + b"".join(b"k%d = 1\n" % n for n in range(60_000)),
        },
        "uploads/sheet": {"80,000 unknown keys": GAME + b"".join(b"k%d = 1\n" % n for n in range(80_000))},
        "uploads/adventure": {"40,000 scenes": GAME + b"".join(b"[scenes.s%d]\n" % n for n in range(40_000))},
        "uploads/encounter": {"a billion foes": GAME + b'[[foes]]\nfoe = "goblin"\ncount = 1000000000'},
        "commands": {"100,000 JSON brackets": b"[" * 100_000, "a 2 MB command": b" " * 2_000_000},
        "/uploads/table": {
            "a zip of 500 MB of zeros": archive({"history.jsonl": bytes(500_000_000)}),
            "a zip of 200,000 files": archive({f"pictures/{n}.webp": b"" for n in range(200_000)}),
            "130 MB that is no table": bytes(130_000_000),
        },
    }
    for route, bodies in files.items():
        for name, body in bodies.items():
            request = {"content": body, "headers": {"content-type": "application/json"}}
            yield name, route if route.startswith("/") else seat + route, request
    for command in ("999999999D999999999", "x100 200D10000", "(" * 400 + "1D6" + ")" * 400, "1D6+" * 9999 + "1"):
        yield f"rolling {command[:20]}", "/v2/game_system/DiceBot/roll", {"data": {"command": command}}


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False, headers={"accept-language": "en"}) as client,
    ):
        psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_DATA, (CAP, CAP))
        seat = client.post("/tables", data={"game": "fantasy"}).headers["location"].partition("#")[0]
        for name, path, request in cases(seat):
            answer = client.post(path, **request)
            print(f"{name:30}{answer.status_code:4}{answer.elapsed.total_seconds():6.2f} s  {answer.text[:110]}")
        status = Path(f"/proc/{server.process.pid}/status").read_text("utf-8")
        print("Peak memory:", status.partition("VmHWM:")[2].split()[0], "kB")


if __name__ == "__main__":
    main()
