"""What becomes of links that lead out of the scope, and of links that have a query."""

import pytest

from tests.help_centre import prose
from tests.support import Work, page


def anchors(*hrefs):
    return "".join(f'<p>Read more about <a href="{href}">this</a> there.</p>' for href in hrefs)


def test_pages_outside_the_scope_are_named_with_their_step(site, tool):
    posts = [f"/news/2024/{number}" for number in range(6)]
    linked = anchors("/pricing.html", "/pricing", "/", "/shop/terms", "/en/cloud", *posts)
    site.routes = {
        "/zh/": page("Home", prose(1), nav=["cloud", "/shop/cart", "/about.html"]),
        "/zh/cloud": page("Cloud", prose(2) + linked),
        "/pricing": page("Pricing", prose(3)),
    }
    build = ("build", "--entry", site.url("/zh/"), "--name", "cloud", "--out", "cloud.zip")

    def left_out(*command):
        verdict = tool(*command, "--json")["verdict"]
        assert verdict["complete"]
        return {finding["reason"]: finding for finding in verdict["left_out"]}

    for found in (left_out(*build), left_out("update", "cloud.zip")):
        assert found["outside_page"]["examples"] == [site.url("/pricing")]
        assert found["outside_page"]["command"].endswith(f"--page {site.url('/pricing')}")
        assert sorted(found["outside"]["examples"]) == [site.url("/news/"), site.url("/shop/")]
    assert "/pricing" not in site.requests
    assert "outside_page" not in left_out(*build, "--page", site.url("/pricing"))


CANONICAL = '<link rel="canonical" href="https://live.example/contact">'


@pytest.mark.parametrize(
    ("head", "later_links", "plain_text", "listed", "plain_requests"),
    [
        (CANONICAL, [], 2, "/contact", 1),
        ("", ["/contact"], 2, "/contact", 1),
        (CANONICAL, [], 9, "/contact?plan=pro", 1),
        (CANONICAL, [], None, "/contact?plan=pro", 1),
        ("", [], 2, "/contact?plan=pro", 0),
    ],
    ids=["canonical", "linked-later", "wrong-canonical", "dead-canonical", "unknown"],
)
def test_a_page_is_listed_without_a_query_that_changes_nothing(
    site, tmp_path, head, later_links, plain_text, listed, plain_requests
):
    site.routes = {
        "/": page("Home", prose(1), nav=["/contact?plan=pro", "/about"]),
        "/contact?plan=pro": page("Contact", prose(2), head=head),
        "/about": page("About", prose(3), nav=later_links),
    }
    if plain_text:
        site.routes["/contact"] = page("Contact", prose(plain_text), head=head)
    work = Work(tmp_path)
    assert work.prepare(site.url()) == list(map(site.url, ["/", listed, "/about"]))
    assert list(work.crawl().markdown) == ["/", listed, "/about"]
    assert site.requests.count("/contact") == plain_requests


def test_an_update_moves_a_page_to_its_plain_address(site, tool):
    site.routes = {
        "/": page("Home", prose(1), nav=["/contact?plan=pro"]),
        "/contact": page("Contact", prose(2)),
    }
    tool("build", site.url(), "--name", "shop", "--out", "shop.zip")
    site.routes["/contact"] = page("Contact", prose(2), head=CANONICAL)
    for _ in range(2):
        verdict = tool("update", "shop.zip", "--json")["verdict"]
        assert verdict["complete"] and verdict["saved"] == 2
    found = tool("search", "shop.zip", "Contact")
    assert site.url("/contact") in found.stdout and "plan=pro" not in found.stdout
