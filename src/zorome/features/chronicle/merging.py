"""Two people have changed the same words at once."""

from difflib import SequenceMatcher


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
