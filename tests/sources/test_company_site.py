"""A company's site, crawled: switches that only a script works, and the footer's facts."""

import pytest

from tests.help_centre import prose
from tests.support import Site, Work, page

FEATURES = "<ul><li>Wicks for every lamp that you own</li><li>Oil, delivered to your door</li></ul>"
CARDS = "".join(
    f'<div class="card"><h3>{name}</h3><p class="cost">${price}</p>{FEATURES}</div>'
    for name, price in (("Home", 9), ("Shop", 19))
)
SHOW = """<script>const show = (yearly) => document.querySelectorAll(".cost").forEach(
  (cost, n) => { cost.textContent = "$" + [9, 19][n] * (yearly ? 10 : 1); });</script>"""
SWITCHES = {
    "/buttons": '<button onclick="show(0)">Monthly</button><button onclick="show(1)">Yearly</button>',
    "/box": '<label>Monthly <input type=checkbox onchange="show(this.checked)"> Yearly</label>',
    "/box-on": '<label>Monthly <input type=checkbox checked onchange="show(this.checked)"> Yearly'
    "</label><script>addEventListener('DOMContentLoaded', () => show(1))</script>",
}
MARKS = """<style>.list li::before { content: "✓" } .list .a::before { content: "✕" }
.list .b::before { content: "–" } .bullets li::before { content: "–" }</style>
<ul class="list"><li>Wicks<li class="a">Oil<li class="b">Gas</ul><ul class="bullets"><li>Wax</ul>"""
FOOTER = "<footer><p>Phone: 0113 496 0000</p></footer>"


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    routes = {f"/p{n}": page(f"Page {n}", prose(n), head=SHOW) + FOOTER for n in range(4)}
    for number, (path, switch) in enumerate(SWITCHES.items(), 4):
        content = f"{prose(number)}<div>{switch}</div><div>{CARDS}</div>"
        routes[path] = page(f"Prices {number}", content, head=SHOW) + FOOTER
    routes["/marks"] = page("Features", prose(9) + MARKS)
    site = Site(routes)
    yield Work(tmp_path_factory.mktemp("w")).write_list(list(map(site.url, routes))).crawl()
    site.stop()


@pytest.mark.parametrize("path", SWITCHES)
def test_both_sides_of_a_switch_are_kept_with_their_plan(crawled, path):
    home, shop = crawled.markdown[path].partition("### Home")[2].split("### Shop")
    assert "Monthly: $9\n" in home and "Yearly: $90\n" in home
    assert "Monthly: $19\n" in shop and "Yearly: $190\n" in shop


def test_the_footers_facts_are_on_one_page(crawled):
    assert [path for path, text in crawled.markdown.items() if "496 0000" in text] == ["/p0"]


def test_a_cross_that_a_style_sheet_draws_says_no(crawled):
    assert "- Wicks\n- No: Oil\n- No: Gas\n" in (text := crawled.markdown["/marks"])
    assert text.endswith(" Wax\n") and "No: Wax" not in text


@pytest.mark.parametrize(
    "store", ["localStorage.lang = 'zh'", "sessionStorage.lang = 'zh'", "document.cookie = 'l=zh'"]
)
def test_a_choice_that_one_page_stores_does_not_change_the_next(site, tmp_path, store):
    script = f"""<script>const stored = localStorage.lang || sessionStorage.lang || document.cookie;
    document.querySelector("main").append(stored ? "中文价格" : "English prices"); {store}</script>"""
    site.routes = {f"/p{n}": page(f"Page {n}", prose(n)) + script for n in range(4)}
    work = Work(tmp_path).write_list(list(map(site.url, site.routes))).crawl("--render", "always")
    assert [text.endswith("English prices\n") for text in work.markdown.values()] == [True] * 4
