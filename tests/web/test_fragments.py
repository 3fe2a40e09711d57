from markupsafe import Markup

from zorome.web import fragments


def drawing(drawn):
    def macro(name):
        drawn.append(name)
        return Markup(f"<b>{name}</b>")

    return macro


def test_an_equal_view_is_drawn_once_and_each_macro_keeps_its_own():
    kept, drawn = fragments.Fragments(), []
    one, other = kept.remembered(drawing(drawn)), kept.remembered(drawing(drawn))
    assert [one("a"), one("b"), one("a"), other("a")] == ["<b>a</b>", "<b>b</b>", "<b>a</b>", "<b>a</b>"]
    assert drawn == ["a", "b", "a"]


def test_the_gms_board_and_the_players_are_each_drawn_once_and_then_forgotten():
    drawn = []
    draw = fragments.common(drawing(drawn))
    assert [draw(name) for name in "gppgqp"] == [f"<b>{name}</b>" for name in "gppgqp"]
    assert drawn == list("gpq")
    draw("g")
    assert drawn[-1] == "g"


def test_the_piece_unused_longest_goes_first(monkeypatch):
    monkeypatch.setattr(fragments, "MOST_KEPT", 30)
    drawn = []
    draw = fragments.Fragments().remembered(drawing(drawn))
    for name in "abacab":
        draw(name)
    assert drawn == list("abcb")
