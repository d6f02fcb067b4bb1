"""The HTTP shortcut gives the articles that the browser would."""

from itertools import pairwise

import pytest

from tests.support import Work, page

APP = '<script src="/app.js"></script>'
FILL = "for (const e of document.querySelectorAll('.price')) e.textContent = '42 euros'"


def serve_thirty(site, odd_one, app=""):
    site.routes = {f"/p{n}": page(f"Page {n}", f"<p>{'Words. ' * 20}</p>{APP}") for n in range(30)}
    site.routes["/p12"] = page("Page 12", f"<p>{'Words. ' * 20}</p>{odd_one}{APP}")
    paths = list(site.routes)
    site.routes["/app.js"] = app
    return map(site.url, paths)


@pytest.mark.parametrize(
    ("odd_one", "app"),
    [
        (f'<p class="price">Ask us</p><script>{FILL}</script>', ""),
        ('<p>Costs <span id="sum"></span></p>', "if (window.sum) sum.textContent = '42 euros'"),
        ('<p>Costs <b id="sum">…</b></p>', "if (window.sum) sum.textContent = '42 euros'"),
        ('<p>Costs <span class="price">40 euros</span></p>', FILL),
    ],
    ids=["own script", "empty mount point", "placeholder", "looked up by the shared script"],
)
def test_one_page_in_thirty_that_fills_in_a_price(site, tmp_path, odd_one, app):
    work = Work(tmp_path).write_list(serve_thirty(site, odd_one, app)).crawl()
    assert "42 euros" in work.markdown["/p12"]
    assert sum(row["fetched_with"] == "browser" for row in work.rows) <= 5
    assert all(site.requests.count(f"/p{n}") == 1 for n in range(30))


def test_always_gives_the_same_articles_one_page_at_a_time(site, tmp_path):
    site.delay = 0.01
    listed = list(serve_thirty(site, '<p class="price"></p>', FILL))[8:16]
    work = Work(tmp_path).write_list(listed)
    auto = work.crawl().markdown
    assert work.crawl("--render", "always").markdown == auto
    assert {row["fetched_with"] for row in work.rows} == {"browser"}
    assert all(before["end"] <= after["start"] for before, after in pairwise(site.log))


def test_an_audit_that_differs_sends_the_whole_template_back(site, tmp_path):
    sly = "if (location.pathname.slice(2) > 5) document.body.children[1].append('Sold out')"
    work = Work(tmp_path).write_list(serve_thirty(site, "", sly)).crawl()
    sold_out = ["Sold out" in text for text in work.markdown.values()]
    assert sold_out == [False] * 6 + [True] * 24
