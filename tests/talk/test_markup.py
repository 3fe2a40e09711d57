import pytest

from zorome.features.talk.markup import as_html


def link(address):
    return f'<a href="{address}" target="_blank" rel="noopener noreferrer">{address}</a>'


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("one\ntwo\n \n\nthree", "one<br>two</p><p>three"),
        ("|坑道《こうどう》へ", "<ruby>坑道<rp>（</rp><rt>こうどう</rt><rp>）</rp></ruby>へ"),
        ("あの｜<b>《<i>》", "あの<ruby>&lt;b&gt;<rp>（</rp><rt>&lt;i&gt;</rt><rp>）</rp></ruby>"),
        ("特技《剣術》と a|b", "特技《剣術》と a|b"),
        ("地図はhttps://example.org/mapを見て。", f"地図は{link('https://example.org/map')}を見て。"),
        ("(see https://example.org/a_(b)).", f"(see {link('https://example.org/a_(b)')})."),
        ("https://example.org/?a=1&b=2", link("https://example.org/?a=1&amp;b=2")),
        ("javascript:alert(1) https:// example.org", "javascript:alert(1) https:// example.org"),
        ("<script>*a*</script> <!--x-->", "&lt;script&gt;*a*&lt;/script&gt; &lt;!--x--&gt;"),
    ],
)
def test_paragraphs_links_and_ruby_are_marked_up_and_all_else_stays_text(typed, html):
    assert as_html(typed) == f"<p>{html}</p>"


def test_an_address_cannot_leave_its_attribute():
    assert '"onclick' not in as_html('https://example.org/"onclick="x"<b>') and "<b>" not in as_html("https://a.b/<b>")
