"""The `zorome` command, in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def zorome(*args, cwd=ROOT, **env):
    """`env` is added to an English, UTF-8 environment."""
    return subprocess.run(
        [sys.executable, "-m", "zorome", *map(str, args)],
        cwd=cwd,
        env={**os.environ, "LC_ALL": "C.UTF-8", "PYTHONIOENCODING": "utf-8", **env},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )


def as_json(*args, **env):
    done = zorome(*args, "--json", **env)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def refusal(*args, **env):
    done = zorome(*args, **env)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    return done.stderr
