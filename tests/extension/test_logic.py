"""The extension's pure parts, run in the browser."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.benchmarks import stability
from tests.support import ROOT, Reply

EXTENSION = ROOT / "extension"
PRICES = {
    "¥1,299.00": 1299,
    "1.299,00 €": 1299,
    "1.299 €": 1299,
    "1\u202f299,50\xa0€": 1299.5,
    "CHF 1'299.00": 1299,
    "￥１，２９９": 1299,
    "R$ 1.299": 1299,
    "₹1,29,999": 129999,
    "$1.250 / 1M tokens": 1.25,
    "0,125 €": 0.125,
    "1.25万元": 12500,
    "2 for $5": 5,
    "iPhone 15 128GB 5999元": 5999,
    "Save $20, now $79.99.": 79.99,
    "原价¥599 满300减30 到手¥499": 499,
    "Kettle - $19": 19,
    "-20% 80": 80,
    "¥0.00": None,
    "Sold out": None,
    "3 of 12": None,
}


@pytest.mark.parametrize(("text", "amount"), PRICES.items())
def test_price_is_read(call, text, amount):
    assert (call("lib/price.js", "parsePrice", text) or {}).get("amount") == amount


@settings(max_examples=40)
@given(st.integers(1, 10**11), st.sampled_from([",.", ".,", " ,", "'."]), st.booleans())
def test_any_amount_is_read_back_in_any_notation(call, cents, marks, sign_first):
    number = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    text = f"€{number}" if sign_first else f"{number} €"
    assert call("lib/price.js", "parsePrice", text) == {"amount": cents / 100, "currency": "€"}


@settings(max_examples=40)
@given(st.text('=+-@＝\t\r\n ",;价a', max_size=6))
def test_a_csv_cell_keeps_its_text_and_is_no_formula(call, text):
    row = dict.fromkeys(("text", "href", "src", "html", "xpath", "url", "time"), text)
    [read] = csv.DictReader(io.StringIO(call("lib/exports.js", "csvFile", [row]), newline=""))
    assert read["html"].replace("'", "") == text
    for cell in re.split("[;\t\r\n]", read["html"]):
        assert not cell.lstrip(' "').startswith(tuple("=+-@＝"))


@pytest.mark.parametrize(
    ("trigger", "states", "before", "after", "event"),
    [
        ("drop", "ok ok", {"": "¥9"}, {"": "¥10"}, None),
        ("drop", "ok ok", {"": "¥70"}, {"": "$10"}, None),
        ("drop", "ok ok", {"a": "¥9", "b": "¥5"}, {"b": "¥5", "a": "¥9", "c": "¥1"}, None),
        ("drop", "ok ok", {"a": "¥9", "b": "¥5"}, {"b": "¥5", "a": "¥8"}, "drop"),
        ("drop", "missing ok", {"": "¥9"}, {"": "¥8"}, "drop"),
        ("drop", "ok fallback", {"": "¥9"}, {"": "¥8"}, "fallback"),
        ("drop", "fallback ok", {"": "¥9"}, {"": "¥8"}, None),
        ("change", "ok ok", {"": "有货"}, {"": "售罄"}, "change"),
        ("change", "ok ok", {"a": "x", "b": "y"}, {"b": "y", "a": "x"}, None),
        ("change", "ok ok", {"a": "x", "b": "y"}, {"a": "x"}, "change"),
        ("change", "missing missing", {"": "x"}, {}, None),
    ],
)
def test_what_is_worth_an_alert(call, trigger, states, before, after, event):
    old, new = (
        [{"item": item, "text": text, "current": text} for item, text in values.items()]
        for values in (before, after)
    )
    was, now = states.split()
    watch = {"trigger": trigger, "state": was, "values": old}
    alert = call("worker/compare.js", "alertFor", watch, now, new or None)
    assert (alert or {}).get("event") == event


@pytest.fixture(scope="module")
def on_html(shared):
    """Runs a script on some HTML, with the page modules' exports as `m`."""
    page = shared.open("ui/data.html")
    page.get_by_text("No rules yet").wait_for()

    def evaluate(html, script):
        return page.evaluate(
            f"""async (html) => {{
              const m = {{ ...await import("/page/propose.js"), ...await import("/page/read.js") }};
              document.body.innerHTML = html;
              const picked = document.querySelector("[data-picked]");
              return {script};
            }}""",
            html,
        )

    return evaluate


@pytest.mark.parametrize(
    ("attributes", "best"),
    [
        ('id="total" class="price"', "#total"),
        ('id=":r3:" class="css-1q2w3e price mt-4 active"', ".price"),
        ('id="ember1234" class="sc-bdVaJa iKoPqx" data-testid="total"', '[data-testid="total"]'),
        ('class="Card_price__3fJ9a"', '[class*="Card_price__"]'),
        ('class="card__price"', ".card__price"),
        ('class="价格"', ".价格"),
    ],
)
def test_lasting_names_come_first(on_html, attributes, best):
    html = f"<p><b>¥1</b><b data-picked {attributes}>¥2</b></p>"
    assert on_html(html, "m.proposeOne(picked)[0].selector") == best


@pytest.mark.parametrize(
    "html",
    [
        "<ul><li>Pot <b class=cost>¥1</b><li>Kettle <b class=cost data-picked>¥222</b></ul>",
        '<table><tr><th>Width<td>1<tr><th>Joe\'s "height"<td data-picked>222</table>',
        "<svg><text>1</text><text data-picked>222</text></svg>",
        "<o:p>a</o:p><o:p data-picked title='\"\\\n'>Only 222 left</o:p>",
    ],
)
def test_every_proposal_matches_and_none_rests_on_the_value(on_html, html):
    found = on_html(
        html, "m.proposeOne(picked).map((p) => [p.selector, m.find(p.selector)[0] === picked])"
    )
    assert found
    assert all(matches and "222" not in selector for selector, matches in found)


@pytest.mark.parametrize(
    ("html", "texts"),
    [
        ("<table><tr><td>a<td data-picked>1<tr><td>b<td>2</table>", "12"),
        ("<nav><ul><li><a data-picked>1</a><li><a>2</a></ul></nav><p><a>x</a>", "12"),
        ("<ul id=news><li class=active data-picked>1<li>2</ul><ul><li>x</ul>", "12"),
    ],
)
def test_all_like_it(on_html, html, texts):
    script = "m.find(m.proposeMany(picked)[0].selector).map((e) => e.textContent).join('')"
    assert on_html(html, script) == texts


def test_a_fallback_reads_the_price_that_is_not_struck_out(on_html):
    html = "<b>a</b><b>b</b><p><del>$30</del> $19<sup>99</sup></p>"
    reading = on_html(html, "m.read({ selectors: ['.gone', 'b', '//p'], many: false })")
    assert (reading["used"], reading["matches"][0]["current"]) == (2, "$19.99")


def test_a_list_entry_is_known_by_its_title_whatever_its_link_and_counters(on_html):
    html = """<li><a href="/1?spm=x"><i>已售 12</i><i>铸铁汤锅</i><b>¥1</b></a>
      <li><h3>Pan</h3><i>Free delivery</i><b>¥2</b><li>Lid <b>¥3</b>"""
    assert on_html(html, "m.describe(m.find('b')).map((b) => b.item)") == ["铸铁汤锅", "Pan", "Lid"]


def test_a_push_follows_no_redirect(call, shared, site):
    site.routes["/hook"] = Reply(status=307, headers={"Location": "/elsewhere"})
    assert "not granted" in call("worker/push.js", "send", site.url("/hook"), {})
    shared.allow(site.origin)
    with shared.open("ui/data.html") as page:
        page.evaluate(
            "(origin) => chrome.permissions.request({ origins: [origin] })", site.url("/*")
        )
    assert call("worker/push.js", "send", site.url("/hook"), {}) == "no valid answer"
    assert site.requests == ["/hook"]


def test_selectors_outlast_a_rebuild_of_the_shop(shared):
    with shared.context.new_page() as page:
        counts = stability.tally(stability.trials(page, Path(__file__).parent, elements=999))
    assert counts["elements"] > 25
    assert counts["first"] / counts["elements"] >= stability.TARGET


def test_both_languages_have_every_message():
    english, chinese = (
        json.loads((EXTENSION / "_locales" / name / "messages.json").read_bytes())
        for name in ("en", "zh_CN")
    )
    blanks = [
        {key: re.findall(r"\$\d", entry["message"]) for key, entry in messages.items()}
        for messages in (english, chinese)
    ]
    assert blanks[0] == blanks[1]
    source = "".join(file.read_text("utf-8") for file in EXTENSION.glob("[lpuw]*/*.js"))
    assert set(re.findall(r'\b(?:t|button)\("(\w+)"', source)) <= english.keys()
