"""A page whose scripts crash keeps its served text. A script that rightly changes it still wins."""

import json
import zipfile

import pytest

from tests.help_centre import prose
from tests.support import Site, Work, page

PRICES = f"<p>The plan costs $480.</p>{prose('plans', 200)}"
MAIN = "document.querySelector('main')"
SORRY = "<h2>Something went wrong</h2><p>Try again.</p>"
LOG = "console.error(new TypeError('x'))"
OTHER_ERROR = "</script><script>counter()"

CRASHES = {
    "screen": f"document.body.innerHTML = '{SORRY}'; throw new Error('x')",
    "screen-then-error": f"document.body.innerHTML = '{SORRY}'; Promise.reject(new Error('x'))",
    "article-only": f"{MAIN}.innerHTML = '{SORRY}'; reportError(new Error('x'))",
    "boundary": f"{LOG}; {MAIN}.innerHTML = '{SORRY}'",
    "boundary-under-title": f"{MAIN}.innerHTML = '<h1>Plans</h1>{SORRY}'; {LOG}",
    "blank": f"{MAIN}.remove(); document.body.innerHTML = ''; setTimeout(() => counter())",
    "in-a-timer": f"setTimeout(() => {{ {MAIN}.innerHTML = '{SORRY}'; counter(); }}, 1000)",
}
ENDED = "<p>This offer has ended.</p>"
WITHDRAWALS = {
    "no-error": f"document.body.innerHTML = '{ENDED}'",
    "other-script-fails": f"{MAIN}.innerHTML = '{ENDED}'{OTHER_ERROR}",
    "other-script-logs": f"{MAIN}.innerHTML = '{ENDED}'</script><script>{LOG}",
    "fails-afterwards": f"{MAIN}.innerHTML = '<h1>Plans</h1>{ENDED}'; counter()",
    "long-new-text": f"{MAIN}.innerHTML = `{ENDED}{prose('new', 200)}`; {LOG}",
}


def plans(script):
    return page("Plans", PRICES, nav=["/"]) + f"<script>{script}</script>"


def shell(script):
    return f"<title>App</title><main></main><script>{script}</script>"


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    routes = {f"/{name}": plans(script) for name, script in (CRASHES | WITHDRAWALS).items()}
    routes["/shell"] = shell(CRASHES["boundary"])
    routes["/sound-shell"] = shell(WITHDRAWALS["other-script-fails"])
    routes["/gate"] = plans(f"{MAIN}.innerHTML = '<h1>Access denied</h1>'; {LOG}")
    site = Site(routes)
    work = Work(tmp_path_factory.mktemp("w")).write_list(list(map(site.url, routes)))
    yield work.crawl("--render", "always")
    site.stop()


@pytest.mark.parametrize("name", CRASHES)
def test_a_crash_leaves_the_served_article(crawled, name):
    text = crawled.markdown[f"/{name}"]
    assert "$480" in text and "went wrong" not in text


@pytest.mark.parametrize("name", [*WITHDRAWALS, "sound-shell"])
def test_a_script_that_withdraws_the_text_wins(crawled, name):
    text = crawled.markdown[f"/{name}"]
    assert "has ended" in text and "$480" not in text


def test_a_crash_without_a_served_article_is_a_gap_and_a_gate_is_no_crash(crawled):
    assert crawled.failures == {"/shell": "empty", "/gate": "not_public"}


def test_the_verdict_names_a_crash_until_the_page_works(site, tool):
    site.routes = {"/": plans("") + '<script src="/app.js"></script>', "/app.js": CRASHES["screen"]}
    verdict = tool("build", site.url(), "--name", "shop", "--out", "shop.zip", "--json")["verdict"]
    assert [gap["reason"] for gap in verdict["gaps"]] == ["script_crash"]
    site.routes["/app.js"] = "let works = true"
    assert tool("update", "shop.zip", "--json")["verdict"]["complete"]


def test_an_update_keeps_the_good_page(site, tool, tmp_path):
    add_price = f"{MAIN}.insertAdjacentHTML('beforeend', '<p>Support costs $7.</p>')"
    site.routes = {f"/{number}.txt": f"Steady page {number}" for number in range(8)}
    site.routes |= {"/plans": plans(add_price), "/app": shell(add_price)}
    tool("build", *map(site.url, site.routes), "--name", "shop", "--out", "shop.zip")
    site.routes |= {"/plans": plans(CRASHES["screen"]), "/app": shell(CRASHES["screen"])}
    done = tool("update", "shop.zip")
    assert done.stdout.count("Unconfirmed pages") + done.stderr.count("Unconfirmed pages") == 2
    with zipfile.ZipFile(tmp_path / "shop.zip") as skill:
        text = b"".join(skill.read(name) for name in skill.namelist() if name.endswith(".html"))
    assert text.count(b"Support costs $7.") == 2 and b"went wrong" not in text


def test_fetch_says_so_and_caches_nothing(site, tool, tmp_path):
    site.routes = {"/plans": [plans(CRASHES["screen"]), plans("")]}
    site.routes["/app"] = shell(CRASHES["screen"])
    env = {"WEB_TO_SKILL_CACHE": str(tmp_path)}
    crashed, mended = (json.loads(tool("fetch", site.url("/plans"), env=env).stdout) for _ in "12")
    assert crashed["status"] == "partial" and "$480" in crashed["data"]["content"]
    assert mended["status"] == "success"
    assert "scripts crashed" in tool("fetch", site.url("/app"), env=env, code=1).stdout
