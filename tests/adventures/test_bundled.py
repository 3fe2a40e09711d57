import pytest

from zorome.features.adventure import library

LONGEST_PAGE = {"en": 180, "ja": 90}  # two turns of the smallest phone's message window


@pytest.fixture(params=library.IDS)
def adventure(request):
    return library.bundled(request.param).adventure


def test_the_cover_and_every_scene_have_a_backdrop(adventure):
    assert adventure.backdrop
    assert [key for key, scene in adventure.scenes.items() if not scene.backdrop] == []


def test_everyone_in_the_cast_has_a_face_and_speaks(adventure):
    speakers = {line.speaker for _, _, one in adventure.happenings() for line in one.lines.values()}
    assert adventure.cast
    assert speakers - {""} == {key for key, member in adventure.cast.items() if member.face}


def test_what_is_read_out_has_the_same_short_pages_in_both_languages(adventure):
    for _, place, one in adventure.happenings():
        for passage in (one, *one.also, *one.lines.values()):
            pages = {lang: getattr(passage.words, lang).split("\n\n") for lang in LONGEST_PAGE}
            assert len(pages["en"]) == len(pages["ja"]), place
            assert all(len(page) <= most for lang, most in LONGEST_PAGE.items() for page in pages[lang]), place
