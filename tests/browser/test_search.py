import pytest
from playwright.sync_api import expect

from tests.support.browser import go, send


@pytest.mark.parametrize("game_id", ["fantasy", "kult"])
def test_the_rules_are_found_by_the_words_that_people_know_and_say_when_nothing_is(server, screens, game_id):
    gm = go(screens.gm(server, game_id, "ja"), "rules")
    search, status = gm.locator("#drawer [data-filter]"), gm.locator("#drawer [data-found]")
    for word in ("経験値", "ポーション", "ファンブル", "HP", "armor", "defense", "ｲﾆｼｱﾁﾌﾞ"):
        search.fill(word)
        assert 0 < gm.locator("#drawer .rule:visible").count() < 10 and not status.inner_text(), word
    search.fill("xyzzy")
    expect(status).to_contain_text("見つかりませんでした")
    expect(gm.locator("#drawer [data-item]:visible")).to_have_count(0)


def test_a_foe_is_found_in_either_language_and_without_its_accents(server, screens):
    gm = screens.gm(server, "fantasy", "ja")
    send(gm, {"type": "put_entries", "entries": {"foes": {"skinless": {"name": "Écorché"}}}})
    go(gm, "bestiary")
    for word, name in (("goblin", "ゴブリン"), ("ecorche", "Écorché")):
        gm.locator("#drawer [data-filter]").fill(word)
        expect(gm.locator("#drawer .beast:visible").first).to_contain_text(name)
