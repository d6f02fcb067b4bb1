"""Platforms whose articles come from an API, on stand-ins."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import wikis
from tests.help_centre import prose
from tests.support import SCRIPTS, Reply, Work, page, redirect
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.sources.parse import parse_page
from web_to_skill.sources.platforms.confluence_macros import storage_as_html, view_as_html

LOG_IN = ("--header", "Authorization: Basic ann@example.com:opensesame")
PDF = (SCRIPTS / "web_to_skill/cli/demo_site/manual.pdf").read_bytes()
ENTRIES = {wikis.Cloud: "/wiki/spaces/SUP", wikis.DataCenter: "/confluence/display/SUP"}
INCLUDE = '<ac:structured-macro ac:name="include"></ac:structured-macro>'
both = pytest.mark.parametrize("kind", ENTRIES)


@pytest.fixture
def build(site, tool):
    def run(wiki, entry="", **options):
        site.routes, url = wiki.routes, site.url(entry or ENTRIES[type(wiki)])
        return tool("build", url, "--name", "kb", *LOG_IN, "--json", **options)

    return run


@pytest.fixture
def texts(tmp_path):
    """Gives the Markdown of the skill's pages, by title."""

    def read():
        skill = SkillZip(tmp_path / "kb.zip")
        return {row["title"]: skill.index.page(row["url"]).markdown for row in skill.rows}

    return read


@pytest.mark.parametrize(
    ("routes", "entry"),
    [
        (wikis.confluence_data_center, "/confluence/display/SUP"),
        (wikis.confluence_cloud, "/wiki/spaces/SUP/overview"),
    ],
)
def test_a_confluence_space(site, tmp_path, routes, entry):
    site.routes = routes()
    work = Work(tmp_path)
    assert len(work.prepare(site.url(entry))) == 5
    assert [row["place"] for row in work.crawl().rows] == [[], *[["Page 0"]] * 4]
    for text in work.markdown.values():
        assert "```sql\nSELECT 1\n  WHERE a < b\n```" in text
        assert "> **Warning" in text and "Careful" in text and "> It cannot be undone." in text


def test_confluence_without_its_api_keeps_pages_named_by_number(site, tmp_path):
    def wiki(title, space, nav=()):
        head = f'<meta name="confluence-request-time"><meta name="ajs-space-key" content="{space}">'
        return page(title, prose(title), nav, head)

    numbered = [f"/pages/viewpage.action?pageId={n}" for n in (1, 2)]
    site.routes = {
        "/display/SUP/Home": wiki("Home", "SUP", ["Other", *numbered]),
        "/display/SUP/Other": wiki("Other", "SUP"),
        numbered[0]: wiki("Q&A", "SUP"),
        numbered[1]: wiki("Salaries", "HR"),
    }
    assert Work(tmp_path).prepare(site.url("/display/SUP/Home")) == list(
        map(site.url, list(site.routes)[:3])
    )


def test_zendesk_by_cursor_while_its_pages_refuse(site, tool, tmp_path):
    site.routes = wikis.zendesk()
    work = Work(tmp_path / "scripts")
    work.prepare(site.url("/hc/en-us"))
    assert len(work.crawl().rows) == 5 and sum("articles" in path for path in site.requests) == 3
    assert len(work.crawl().rows) == 5, "a second crawl asks the API again"
    assert tool("update", work.build().zip, "--json")["counts"]["reused"] == 5


@both
def test_an_update_asks_only_for_pages_that_changed_or_include_others(
    kind, build, tool, site, texts
):
    wiki = kind(60)
    wiki.pages[2] |= {"storage": INCLUDE, "view": prose("included")}
    wiki.pages[3]["file"] = PDF
    assert build(wiki)["verdict"]["complete"] and len(texts()) == 61 and len(site.requests) < 20
    wiki.pages[1] |= {
        "version": 2,
        "storage": prose(1) + "<p>edited</p>",
        "view": prose(1) + "<p>edited</p>",
    }
    wiki.pages[2]["view"] = prose(2) + "<p>elsewhere</p>"
    wiki.pages.pop()
    wiki.bodies_given.clear()
    site.requests.clear()
    tool("update", "kb.zip", *LOG_IN)
    assert set(wiki.bodies_given) == {"1", "2"} and "download" not in str(site.requests)
    now = texts()
    assert "edited" in now["Page 1"] and "elsewhere" in now["Page 2"] and "Page 59" not in now


@both
def test_one_broken_page_is_the_only_one_missing(kind, build, texts):
    wiki = kind(30)
    wiki.broken = {"3"}
    assert not build(wiki)["verdict"]["complete"]
    assert set(texts()) == {f"Page {n}" for n in range(30) if n != 3}


@both
def test_an_expired_token_or_a_failing_list_removes_no_page(kind, build, tool, texts):
    wiki = kind(30)
    wiki.restricted = {"3"}
    build(wiki)
    wiki.knows_log_in = False
    assert "sign in again" in tool("update", "kb.zip", *LOG_IN, code=1).stderr
    wiki.knows_log_in = True
    wiki.first = lambda path: "status=current" in path and Reply(status=500)
    tool("update", "kb.zip", *LOG_IN, code=1)
    assert len(texts()) == 30


@pytest.mark.parametrize("status", [403, 404, 500])
def test_a_failing_list_of_posts_or_files_removes_none_of_them(build, tool, texts, status):
    wiki = wikis.Cloud(2)
    wiki.pages[1]["file"] = PDF
    wiki.pages += [wikis.wiki_page(2, type="blogpost"), wikis.wiki_page(3)]
    build(wiki)
    before = texts()
    del before[wiki.pages.pop()["title"]]  # The list of pages is whole, so this one is gone.
    wiki.first = lambda path: (
        ("attachments?" in path or "blogposts?" in path) and Reply(status=status)
    )
    verdict = tool("update", "kb.zip", *LOG_IN, "--json")["verdict"]
    assert texts() == before and len(before) == 4 and not verdict["complete"]


def test_a_list_is_not_trusted_if_the_log_in_cannot_be_confirmed(build):
    wiki = wikis.DataCenter(2)
    wiki.first = lambda path: "user/current" in path and Reply(status=403)
    assert "sign in again" in build(wiki, code=1).stderr


def test_a_token_without_the_scope_for_attachments_is_not_asked_for_each_page(build, site):
    wiki = wikis.Cloud(40)
    wiki.first = lambda path: "attachments" in path and Reply(status=401)
    assert not build(wiki)["verdict"]["complete"] and len(site.requests) < 20


@both
def test_text_attachments_and_pages_without_text(kind, build, texts):
    wiki = kind(3)
    wiki.pages[0] |= {"storage": "", "view": ""}
    wiki.pages[1] |= {"file": b"# Rota\n\nAnn has the night desk.", "file_name": "rota.md"}
    wiki.pages[2] |= {"file": b"Bo has the day desk.", "file_name": "day.txt"}
    assert build(wiki)["verdict"]["complete"]
    assert "night desk" in texts()["Rota"] and "day desk" in str(texts())


def test_a_linked_attachment_of_another_space_comes_through_the_api(build, site, texts):
    wiki = wikis.Cloud(2)
    wiki.pages[1] |= {"type": "of another space", "file": PDF}
    link = site.url("/wiki/download/attachments/1/terms.pdf?version=1&amp;api=v2")
    wiki.pages[0]["storage"] += f'<p><a href="{link}">The terms</a></p>'
    assert build(wiki)["verdict"]["complete"] and "Lantern On-Call Manual" in texts()


def test_a_picture_on_cloud_is_asked_for_through_the_api(build, site):
    pytest.importorskip("rapidocr")
    wiki = wikis.Cloud(1)
    picture = '<ac:image><ri:attachment ri:filename="rota.png" /></ac:image>'
    wiki.pages[0] |= {"storage": picture, "file": b"no picture", "file_name": "rota.png"}
    build(wiki)
    assert "/media/0?token=signed" in site.requests and "/wiki/download/" not in str(site.requests)


def test_a_page_whose_view_is_not_given_keeps_its_own_text(build, texts):
    wiki = wikis.Cloud(2)
    wiki.pages[1] |= {"storage": prose(1) + "<p>Its own words.</p>" + INCLUDE, "view": None}
    assert not build(wiki)["verdict"]["complete"]
    assert (
        "Its own words." in texts()["Page 1"] and "Not read: the macro include" in texts()["Page 1"]
    )


def test_a_name_is_asked_for_once_and_else_taken_from_the_view(build, site, texts):
    wiki = wikis.Cloud(4)
    for wiki_page, account in zip(wiki.pages, "1112", strict=True):
        wiki_page["storage"] += f'<p><ac:link><ri:user ri:account-id="{account}" /></ac:link></p>'
    wiki.pages[3]["view"] += "<p>Bo Chen</p>"
    assert build(wiki)["verdict"]["complete"] and "Bo Chen" in texts()["Page 3"]
    assert sum("accountId=1" in path for path in site.requests) == 1


def test_an_update_with_many_new_pages_asks_for_them_in_batches(build, tool, site, texts):
    wiki = wikis.Cloud(2)
    wiki.pages[0] |= {"storage": INCLUDE}
    build(wiki)
    wiki.bodies_given.clear()
    tool("update", "kb.zip", *LOG_IN)
    assert set(wiki.bodies_given) == {"0"}
    wiki.pages += map(wikis.wiki_page, range(2, 120))
    site.requests.clear()
    tool("update", "kb.zip", *LOG_IN)
    assert len(texts()) == 120 and len(site.requests) < 70


def test_a_listing_goes_on_after_discoverys_limit_of_time(site, tmp_path):
    wiki = wikis.Cloud(6)
    wiki.most_results, site.routes = 2, wiki.routes
    wiki.first = lambda path: "cursor=4" in path and Reply(delay=60)
    # The third part of the list never comes, so the run is cut short there.
    work = Work(tmp_path, limits={"DISCOVERY_SECONDS": 5})
    work.prepare(site.url(ENTRIES[wikis.Cloud]), *LOG_IN, code=1)
    wiki.first = lambda path: None
    assert len(work.prepare(site.url(ENTRIES[wikis.Cloud]), *LOG_IN, limits={})) == 6
    assert sum("cursor=2" in path for path in site.requests) == 1


def test_cloud_with_folders_posts_mentions_and_a_busy_api(build, tmp_path, texts):
    wiki = wikis.Cloud(3)
    wiki.pages[1] |= {"parentId": "50", "parentType": "folder", "file": PDF}
    wiki.folders["50"] = {"title": "Version 2", "parentId": "0", "parentType": "page"}
    wiki.pages[2]["storage"] += '<p>Ask <ac:link><ri:user ri:account-id="1" /></ac:link>.</p>'
    wiki.pages.append(wikis.wiki_page(3, type="blogpost", title="Release 9"))
    wiki.other_files = 2000  # More parts of the site's list than the space has pages.
    busy = [Reply(status=429, headers={"Retry-After": "0"})] * 2
    wiki.first = lambda path: "/1/attachments" in path and busy and busy.pop()
    build(wiki)
    places = {row["title"]: row["place"] for row in SkillZip(tmp_path / "kb.zip").rows}
    assert places["Page 1"] == ["Page 0", "Version 2"] and places["Release 9"] == ["Blog"]
    assert places["Lantern On-Call Manual"] == ["Page 0", "Version 2", "Page 1"]
    assert "Ask @Ann Lee." in texts()["Page 2"]


def test_a_list_or_a_macro_that_cannot_be_read_is_a_gap(build):
    wiki = wikis.Cloud(2)
    wiki.pages[1]["storage"] += '<ac:structured-macro ac:name="drawio" />'
    wiki.first = lambda path: "blogposts" in path and Reply(status=403)
    verdict = build(wiki)["verdict"]
    assert not verdict["complete"] and "blogposts" in str(verdict) and "drawio" in str(verdict)


def test_a_token_with_scopes_is_sent_to_the_gateway(build, texts):
    wiki = wikis.Cloud(5)
    # hunyadi/md2conf#113: the site answers it with 404 in version 2, and 403 in version 1.
    refusals = {"/v2/": Reply(status=404), "/rest/": Reply(status=403), "_edge": {"cloudId": "c1"}}
    wiki.first = lambda path: next((refusals[part] for part in refusals if part in path), None)
    assert "api.atlassian.com/ex/confluence/c1/wiki/spaces/SUP" in build(wiki, code=1).stderr
    wiki = wikis.Cloud(5, gateway="/ex/confluence/c1")
    wiki.most_results = 2
    build(wiki, "/ex/confluence/c1/wiki/spaces/SUP")
    assert len(texts()) == 5


@pytest.mark.parametrize(
    "path", ["/spaces/viewspace.action?key=SUP", "/collector/pages.action?key=SUP"]
)
def test_the_other_addresses_of_a_space(site, tmp_path, path):
    site.routes = wikis.confluence_data_center()
    assert len(Work(tmp_path).prepare(site.url(f"/confluence{path}"), *LOG_IN)) == 5


APP = '<ac:adf-node><ac:adf-attribute key="extension-key">a/tabs</ac:adf-attribute>{}</ac:adf-node>'


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (
            '<ac:emoticon ac:name="tick" /> <ac:emoticon ac:name="cross" ac:emoji-fallback=":x:" />',
            "✅ ❌",
        ),
        ('<ac:emoticon ac:name="blue-star" ac:emoji-fallback="🚀" />', "🚀"),
        (
            '<ac:image ac:alt="Ports"><ri:attachment ri:filename="a b.png" />'
            "<ac:caption><p>The red port.</p></ac:caption></ac:image>",
            "![Ports](https://a.example/files/a%20b.png)\n\nThe red port.",
        ),
        (
            '<ac:structured-macro ac:name="profile"><ac:parameter ac:name="user">'
            '<ri:user ri:account-id="1" /></ac:parameter></ac:structured-macro>',
            "@Ann",
        ),
        (
            '<ac:structured-macro ac:name="math"><ac:parameter ac:name="body">a^2</ac:parameter></ac:structured-macro>',
            "`a^2`",
        ),
        (
            "<ac:adf-extension>{0}<ac:adf-fallback>{0}</ac:adf-fallback></ac:adf-extension>".format(
                APP.format("<ac:adf-content><p>Restart it.</p></ac:adf-content>")
            ),
            "Restart it.",
        ),
        (f"<ac:adf-extension>{APP.format('')}</ac:adf-extension>", "[Not read: the macro tabs]"),
        (
            '<ac:structured-macro ac:name="new"><ac:rich-text-body><p>Kept.</p></ac:rich-text-body>'
            '</ac:structured-macro><ac:structured-macro ac:name="toc" />',
            "Kept.",
        ),
        ('<ac:link><ri:user ri:account-id="2" /></ac:link>', "[Not read: a person's name]"),
        (
            '<p>Shown.</p><ac:structured-macro ac:name="excerpt"><ac:parameter ac:name="hidden">'
            "true</ac:parameter><ac:rich-text-body>No.</ac:rich-text-body></ac:structured-macro>",
            "Shown.",
        ),
        ('<img class="emoticon" data-emoticon-name="tick" src="a.svg">', "✅"),
        (
            '<div data-macro-name="drawio"><script>draw()</script></div>',
            "[Not read: the macro drawio]",
        ),
    ],
)
def test_confluences_markup(html, markdown):
    converted = (
        storage_as_html(html, "/wiki", "/files", {"1": "Ann"})
        if "<ac:" in html
        else view_as_html(html)
    )
    article = parse_page(
        f"<main>{converted}</main>", "https://a.example/", "text/x-api-article"
    ).article
    assert article.markdown.replace("\\", "").strip() == markdown
    assert len(article.unread) == markdown.count("Not read")


HOLDERS = [
    "<p>WORD</p>{}",
    "<ul><li><p>WORD</p>{}</li></ul>",
    "<table><tbody><tr><th>WORD</th></tr><tr><td>{}</td></tr></tbody></table>",
    "<ac:layout><ac:layout-section><ac:layout-cell>{}</ac:layout-cell></ac:layout-section></ac:layout>",
    "<ac:task-list><ac:task><ac:task-id>1</ac:task-id><ac:task-body>WORD {}</ac:task-body></ac:task></ac:task-list>",
    '<ac:image><ri:url ri:value="https://a.example/a.png" /><ac:caption>WORD</ac:caption></ac:image>{}',
    '<ac:link><ri:page ri:content-title="A" /><ac:plain-text-link-body><![CDATA[WORD]]></ac:plain-text-link-body></ac:link>{}',
    '<ac:structured-macro ac:name="code"><ac:plain-text-body><![CDATA[<b>WORD]]></ac:plain-text-body></ac:structured-macro>{}',
    f"<ac:adf-extension>{APP.format('<ac:adf-content><p>WORD</p>{}</ac:adf-content>')}</ac:adf-extension>",
    *(
        f'<ac:structured-macro ac:name="{name}"><ac:parameter ac:name="title">WORD</ac:parameter>'
        "<ac:rich-text-body>{}</ac:rich-text-body></ac:structured-macro>"
        for name in ("info", "expand", "toc-zone", "unknown")
    ),
]


@given(st.lists(st.sampled_from(HOLDERS), max_size=4))
def test_no_word_is_lost_however_confluences_markup_is_nested(holders):
    storage = "<p>word0x</p>"
    for number, holder in enumerate(holders, 1):
        storage = holder.replace("WORD", f"word{number}x").format(storage)
    html = storage_as_html(storage, "/wiki", "/files", {})
    parsed = parse_page(f"<main>{html}</main>", "https://a.example/", "text/x-api-article")
    assert all(word in parsed.article.markdown for word in re.findall(r"word\dx", storage))


def test_an_apps_macro_that_the_view_lacks_is_taken_from_the_source():
    storage = f"<ac:adf-extension>{APP.format('<ac:adf-content>Restart it.</ac:adf-content>')}</ac:adf-extension>"
    for view in ("<p>Intro</p>", "<p>Restart\nit.</p>"):
        assert view_as_html(view, storage).count("Restart") == 1


@pytest.mark.parametrize(
    ("path", "home"),
    [
        ("/", redirect("/hc/en-us")),
        ("/hc", redirect("/hc/en-us")),
        ("/", Reply(status=403)),
        ("/", redirect("/hc/en-us/signin?return_to=x")),
    ],
)
def test_zendesk_from_its_bare_address(site, tmp_path, path, home):
    site.routes = wikis.zendesk() | {"/": home}
    assert len(Work(tmp_path).prepare(site.url(path))) == 5


def test_zendesk_must_know_the_log_in(site, tmp_path):
    # [zendesk] Show Self: a visitor gets a user without an id.
    site.routes = wikis.zendesk() | {"/api/v2/users/me.json": {"user": {"id": None}}}
    work = Work(tmp_path)
    work.prepare(site.url("/hc/en-us"), *LOG_IN, code=1)
    assert "sign in again" in work.done.stderr


@pytest.mark.parametrize(
    ("entry", "header"), [("/hc/en-us", "Authorization"), ("/acme/help", "X-Auth-Token")]
)
def test_a_refused_token_does_not_fall_back_on_the_public_pages(site, tmp_path, entry, header):
    site.routes = {entry: page("Home", prose(1)), "/robots.txt": "", "*": Reply(status=401)}
    work = Work(tmp_path)
    work.prepare(site.url(entry), "--header", f"{header}: expired-token", code=1)
    assert "sign in again" in work.done.stderr


def test_a_zendesk_section_is_not_widened_when_the_sections_are_refused(site, tmp_path):
    site.routes = wikis.zendesk() | {"/api/v2/help_center/en-us/sections.json": Reply(status=403)}
    site.routes["/hc/en-us/sections/1"] = Reply(status=403)
    assert not Work(tmp_path).prepare(site.url("/hc/en-us/sections/1"), code=1)


def test_yuques_sheets_tables_and_unlisted_documents(site, tool, texts):
    sheet = {
        "data": [{"name": "Plans", "table": [["Plan", "Seats", ""], ["Team", "42", ""], [""]]}]
    }
    state = {"name": "State", "options": [{"id": "AUb7", "value": "Open"}]}
    cells = [(["AUb7"], {"text": "2026-08-14"}), ("Closed", [{"name": "Ann"}])]
    records = [{"values": [{"value": value} for value in row]} for row in cells]
    table = {"meta": {"columns": [state, {"name": "Note"}]}, "records": records}
    more = {
        "prices": {"title": "Prices", "type": "Sheet", "body_sheet": json.dumps(sheet)},
        "tasks": {"title": "Tasks", "type": "Table", "body_table": table},
        "loose": {"title": "Loose", "body_html": prose("first")},
        "plan": {"title": "Plan", "body_html": prose("plan"), "status": 0},
    }
    site.routes, log_in = wikis.yuque(more=more), ("--header", "X-Auth-Token: opensesame")
    summary = tool("build", site.url("/acme/help"), "--name", "kb", *log_in, "--json")
    assert "Plan" not in texts() and "/acme/help/plan" in str(summary["verdict"]["left_out"])
    assert "| Team | 42 |\n" in texts()["Prices"] + "\n"
    assert "| Open | 2026-08-14 |\n| Closed | Ann |" in texts()["Tasks"]
    more["loose"] |= {"body_html": prose(2) + "<p>second</p>", "content_updated_at": "2026-02-02"}
    site.requests.clear()
    tool("update", "kb.zip", *log_in)
    assert "second" in texts()["Loose"] and "/docs/d" not in str(site.requests)
