from hypothesis import given, settings
from hypothesis import strategies as st

from tests.notation import promises
from tests.notation.commands import PIECES, commands

lines = st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=20)


@settings(max_examples=400)
@given(lines)
def test_any_line_rolls_the_same_again_or_is_refused_with_a_reason(line):
    promises.check_roll(line)
    promises.check_chat(line)
    promises.check_table(f"表\n{line}")


def test_generated_commands_of_every_family_keep_those_promises_and_can_happen_by_their_odds():
    generated = commands(400, 1)
    for line in generated:
        promises.check_roll(line)
    for line in generated[:120]:
        promises.check_odds(line)
    assert sum(promises.rolled(line)[0] is not None for line in generated) > 200
