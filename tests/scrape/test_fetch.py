"""The `fetch` command, without a browser."""

import asyncio
import os
import stat
import time
from pathlib import Path

import pytest

from tests.support import Reply, page, redirect
from web_to_skill.scrape.fetcher import Fetcher
from web_to_skill.scrape.job import Job
from web_to_skill.scrape.permissions import Permissions

PRICE = {"fields": {"price": {"selector": ".price", "type": "number"}}}


def age(folder, pattern, seconds):
    for path in folder.glob(pattern):
        os.utime(path, (time.time() - seconds,) * 2)


def test_an_article_with_its_metadata(site, fetch):
    html = page("Billing", "<p>Pay <b>now</b>.</p><button>Share</button>", nav=["/other"])
    site.routes |= {"/": redirect("/billing"), "/billing": html}
    result = fetch(site.url())
    assert (result["status"], result["warnings"]) == ("success", [])
    assert result["data"]["title"] == "Billing"
    assert "Pay **now**." in result["data"]["content"]
    assert "Go to" not in result["data"]["content"]
    facts = result["metadata"]
    assert (facts["final_url"], facts["render_mode"]) == (site.url("/billing"), "static")
    assert (facts["size_bytes"], facts["cached"]) == (len(html), False)
    assert Path(facts["snapshot_path"]).read_text("utf-8-sig") == html
    assert all(facts["request_id"] in line for line in fetch.done.stderr.splitlines())
    assert "Pay now." in fetch(site.url(), "--format", "text")["data"]["content"]
    assert "<p>Pay <" in fetch(site.url(), "--format", "html")["data"]["content"]


def test_results_are_cached_for_ten_minutes_and_snapshots_for_a_day(site, fetch, cache):
    site.routes["/"] = [page("A", f"<b class=price>{price}</b>") for price in (1, 2, 3)]
    schema = PRICE | {"target": {"url": site.url()}}
    first, again = fetch(schema=schema), fetch(schema=schema)
    assert first["data"] == again["data"] == {"price": 1}
    assert again["metadata"]["cache_age_seconds"] >= 0
    assert again["metadata"]["request_id"] != first["metadata"]["request_id"]
    assert fetch("--no-cache", schema=schema)["data"] == {"price": 2}
    (cache / "notes.html").write_text("not ours")
    age(cache, "*.json", 601)
    age(cache, "*.html", 24 * 3600 + 1)
    last = fetch(schema=schema)
    assert last["data"] == {"price": 3}
    snapshot = Path(last["metadata"]["snapshot_path"])
    assert set(cache.glob("*.html")) == {snapshot, cache / "notes.html"}
    if os.name == "posix":
        assert [stat.S_IMODE(p.stat().st_mode) for p in (cache, snapshot)] == [0o700, 0o600]


def test_a_failure_is_not_cached(site, fetch):
    site.routes["/"] = [page("A"), page("A", "<b class=price>5</b>")]
    missing = fetch(site.url(), schema=PRICE, code=1)
    assert (missing["status"], missing["data"]) == ("failed", {"price": None})
    assert fetch(site.url(), schema=PRICE)["data"] == {"price": 5}


def test_an_unwritable_cache_costs_only_a_warning(site, fetch, tmp_path):
    site.routes["/"] = page("A")
    (tmp_path / "file").touch()
    result = fetch(site.url(), env={"WEB_TO_SKILL_CACHE": str(tmp_path / "file")})
    assert result["status"] == "success"
    assert "Nothing was cached" in result["warnings"][0]


def test_robots_txt_is_obeyed_even_after_it_was_once_ignored(site, fetch):
    site.routes |= {"/robots.txt": "User-agent: *\nDisallow: /", "/": page("A")}
    assert fetch(site.url(), "--ignore-robots")["status"] == "success"
    assert "--ignore-robots" in fetch(site.url(), code=1)["warnings"][0]
    assert site.requests.count("/") == 1


def test_three_tries(site, fetch):
    site.routes |= {"/a": [Reply(status=503)] * 2 + [page("A")], "/b": Reply(status=500)}
    assert fetch(site.url("/a"))["status"] == "success"
    assert "HTTP 500" in fetch(site.url("/b"), code=1)["warnings"][0]
    assert site.requests.count("/b") == 3


def test_each_failure_is_json_that_names_the_cause(site, new_site, fetch):
    other = new_site({"/": page("Private")})
    site.routes |= {"/slow": Reply(page("A"), delay=30), "/away": redirect(other.url())}
    site.routes["/gone"] = "<h1>Page not found</h1>"
    for args, code, why in [
        (["ftp://a.example/"], 1, "Invalid URL"),
        ([site.url("/slow"), "--timeout", "0.5"], 1, "timed out"),
        ([site.url("/away")], 1, "private address"),
        ([site.url("/gone")], 1, "not found"),
        ([site.url(), "--fields", "none.yaml"], 1, "Cannot read none.yaml"),
        (["--dry-run", "--input", "none.html"], 1, "Cannot read none.html"),
        ([], 2, "No page is named"),
        (["--dry-run"], 2, "go together"),
        ([site.url(), "--timeout", "nan"], 2, "--timeout"),
    ]:
        result = fetch(*args, code=code)
        assert result["status"] == "failed"
        assert why in result["warnings"][0]
    assert not other.requests


@pytest.mark.parametrize(
    "outer",
    [
        page("A", '<iframe src="/in/frame"></iframe><iframe srcdoc="<i>inline</i>"></iframe>'),
        '<frameset><frame src="/in/frame"><frame src="/inline"></frameset>',
    ],
    ids=["iframe", "frameset"],
)
def test_fields_in_frames_are_found_without_a_browser(site, fetch, outer):
    site.routes |= {"/": outer, "/in/frame": "<a class=x href=more>7</a>", "/inline": "<i>inline"}
    schema = {"link": {"selector": "a.x", "type": "url"}, "word": "i"}
    result = fetch(site.url(), "--render", "static", schema=schema)
    assert result["data"] == {"link": site.url("/in/more"), "word": "inline"}


def test_a_dry_run_shows_matches_and_loads_no_network_code(fetch, tmp_path):
    saved = tmp_path / "page.html"
    html = '<meta charset=gbk><h1>价格</h1><b class=prices>9</b><p>甲<iframe srcdoc="<i>乙</i>">'
    saved.write_bytes(html.encode("gbk"))
    barred = "sys.modules.update(dict.fromkeys(['aiohttp', 'playwright', 'dateparser']))"
    schema = {"name": "h1", "framed": "i", "price": {"selector": ".price", "required": False}}
    result = fetch("--dry-run", "--input", saved, schema=schema, prelude=barred)
    assert result["status"] == "partial"
    assert result["data"] == {"name": "价格", "framed": "乙", "price": None}
    matches = result["metadata"]["matches"]["fields"]
    assert matches["name"] == {"count": 1, "first": [{"selector": "h1", "text": "价格"}]}
    assert matches["price"]["similar"][0]["selector"] == "b.prices"
    assert "甲" in fetch("--dry-run", "--input", saved, prelude=barred)["data"]["content"]


def test_a_page_whose_address_has_a_token_is_not_left_on_disk(site, tmp_path, monkeypatch):
    """The MCP server passes an address as its client gave it."""
    monkeypatch.setenv("WEB_TO_SKILL_CACHE", str(tmp_path / "own"))
    site.routes["/"] = page("A")

    async def fetch():
        fetcher = Fetcher(Permissions(urls=(site.url(),)))
        result = await fetcher.fetch(Job(url=site.url("/?access_token=opensesame")))
        await fetcher.close()
        return result

    assert asyncio.run(fetch())["status"] == "success" and not (tmp_path / "own").exists()
