"""Fuzzes the dice language. It is no part of the test suite; what it finds is kept in test_properties.py.

uv run --with atheris python -m tests.notation.fuzz -max_total_time=300 -timeout=5 -max_len=200
"""

import sys

import atheris

with atheris.instrument_imports(include=["zorome"]):
    import zorome.notation.odds  # noqa: F401
    from tests.notation import promises
    from tests.notation.commands import PIECES


def check(data):
    """A low byte stands for itself and a high one for a piece of the language; or all of it is UTF-8."""
    mode, rest = data[:1], data[1:]
    if mode < b"\x20":
        line = rest.decode("utf-8", "replace")
    else:
        line = "".join(chr(byte) if byte < 64 else PIECES[byte % len(PIECES)] for byte in rest)
    promises.check_roll(line)
    promises.check_chat(line)
    promises.check_table(f"表\n{line}")
    if mode > b"\xc0":
        promises.check_odds(line)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
