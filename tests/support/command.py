"""The `zorome` command, in this process or, where the process itself is under test, in one of its own."""

import json
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from pathlib import Path
from unittest.mock import patch

from zorome import cli

ROOT = Path(__file__).parents[2]
ENGLISH = {"LC_ALL": "C.UTF-8", "PYTHONIOENCODING": "utf-8"}


def zorome(*args, cwd=ROOT):
    """In this process, which loads the games, Numba and the compiled fights only once."""
    out, err = (TextIOWrapper(BytesIO(), "utf-8", write_through=True) for _ in range(2))
    status = 0
    with (
        patch.object(sys, "argv", ["zorome", *map(str, args)]),
        patch.dict(os.environ, ENGLISH),
        chdir(cwd),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            cli.main()
        except SystemExit as end:
            status = end.code or 0
    return subprocess.CompletedProcess(args, status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def spawn(*args, cwd=ROOT, **env):
    """In a process of its own. `env` is added to an English, UTF-8 environment."""
    return subprocess.run(
        [sys.executable, "-m", "zorome", *map(str, args)],
        cwd=cwd,
        env={**os.environ, **ENGLISH, **env},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )


def as_json(*args, run=zorome, **env):
    done = run(*args, "--json", **env)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def refusal(*args, run=zorome, **env):
    done = run(*args, **env)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    return done.stderr
