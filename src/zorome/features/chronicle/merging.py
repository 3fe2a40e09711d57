"""Changing words that another has changed meanwhile, or reads in the other language."""

from difflib import SequenceMatcher

from zorome.core.text import NEWLINE, Text


def in_both_languages(typed: str, old: Text) -> Text:
    """A line that was left as it stood in `old` keeps its translation."""
    en, ja = old.en.splitlines(), old.ja.splitlines()
    if list(map(bool, en)) != list(map(bool, ja)):
        # They are divided differently, so only the whole can be told again.
        begun = (one for one in (old.en, old.ja) if one and f"{typed}\n".startswith(f"{one}\n"))
        rest = next(map(typed.removeprefix, begun), None)
        return Text.same(typed) if rest is None else Text(old.en + rest, old.ja + rest)
    twins = {line: Text(*pair) for pair in zip(en, ja, strict=True) for line in pair}
    return NEWLINE.join(twins.get(line, Text.same(line)) for line in typed.splitlines())


def merged(was: str, mine: str, theirs: str) -> str:
    """Each one's new lines are kept, so a line that both have reworded stands twice. What either removed is gone."""
    if theirs in (was, mine):
        return mine
    if mine == was:
        return theirs
    old, my_lines, their_lines = set(was.splitlines()), mine.splitlines(), theirs.splitlines()
    removed, have = old - set(their_lines), old | set(my_lines)
    lines: list[str] = []
    for _, start, end, my_start, my_end in SequenceMatcher(None, their_lines, my_lines).get_opcodes():
        lines += [line for line in their_lines[start:end] if line not in have]
        lines += [line for line in my_lines[my_start:my_end] if line not in removed]
    return "\n".join(lines)
