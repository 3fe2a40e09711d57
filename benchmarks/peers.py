"""Other people's dice libraries, each installed on first need in a folder of its own outside the project."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(tempfile.gettempdir()) / "zorome-peers"


def python_with(*packages: str) -> str:
    """An interpreter that has the packages. They may clash with ours: d20 brings an old parser called `lark`."""
    home = FOLDER / "-".join(package.split("==")[0] for package in packages)
    python = home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, str(home)], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", str(python), *packages], check=True)
    return str(python)


def with_python(python: str, script: str, given: str, timeout: float | None = None) -> str:
    """What a script prints when `given` is its input."""
    run = [python, "-c", script]
    return subprocess.run(run, input=given, stdout=subprocess.PIPE, text=True, check=True, timeout=timeout).stdout


def with_bcdice(script: str, given: str) -> str:
    """What a Node script prints when `given` is its input and the npm package `bcdice` is at hand."""
    home = FOLDER / "bcdice"
    if not (home / "node_modules" / "bcdice").exists():
        home.mkdir(parents=True, exist_ok=True)
        npm = shutil.which("npm") or sys.exit("This needs Node and npm.")
        subprocess.run([npm, "install", "--silent", "--prefix", str(home), "bcdice@4.9.0"], check=True)
    node = ["node", "-e", script]
    return subprocess.run(node, cwd=home, input=given, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
