from contextlib import closing

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.table import Sitting
from zorome.core.refusal import Refused
from zorome.features.talk.markup import as_html
from zorome.features.talk.meaning import Manner, meaning_of
from zorome.features.talk.preview import preview

PIECES = [*'/／・S　 \n[]"|《》:,{}ßİ', *"w gm gmroll me roll-table x2 2D6 Ann 裏切り表 https://a.b 1:a".split()]


def test_any_line_is_refused_or_understood_and_a_slash_with_a_word_is_never_talk(
    tmp_path,
):
    with closing(Sitting(tmp_path, "fantasy")) as sitting:
        sitting.join("Ann")
        sitting.do(sitting.gm, {"type": "keep_random_table", "source": "裏切り表\na\nb"})

        @settings(max_examples=300)
        @given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
        def check(line):
            seen = preview(sitting.state, sitting.gm, line, Manner())
            assert "<script" not in as_html(f"{line}<script>")
            try:
                meant = meaning_of(sitting.state, sitting.gm, line, Manner())
            except Refused:
                assert seen.typing_in is None
                return
            assert seen.rolls == bool(meant.roll)
            assert not (seen.typing_in and (meant.to or (meant.roll and meant.roll.secret)))
            assert not (meant.words[0] in "/／" and meant.words[1:2].isalnum())

        check()
