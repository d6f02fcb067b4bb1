"""--grep and --pages."""

import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from web_to_skill.index.writer import write_index
from web_to_skill.runtime.errors import Failure, WrongCall
from web_to_skill.runtime.search.grep import grep
from web_to_skill.runtime.search.index import Index
from web_to_skill.runtime.search.listing import without_footer
from web_to_skill.runtime.search.pages import pages

ERRORS = """# Errors

## Disk

ERROR: could not write to `pg_wal`: **No space** left. Raise max\\_size.

## Access

You don’t have [the right](https://docs.example/rights) to do that. 请先**登录**后台。

```
FATAL: role
  does not exist
f(**kwargs) || a[0]
```
"""


@pytest.fixture(scope="module")
def site(page, indexed):
    return indexed(
        page("guide/errors", ERRORS, place=("Guides", "Help")),
        page("guide/start", "# Start\n\nNo space is needed. Pass kwargs.\n", place=("Guides",)),
        page("api/users", "# Users\n\nGET /users\n"),
        page("api/teams", "GET /teams\n", title="Working groups"),
        page("api-keys", "# Keys\n\nGET /keys\n"),
    )


def test_each_line_comes_under_its_section_after_the_count(site):
    assert grep(site, "NO SPACE") == (
        "2 lines on 2 pages.\n"
        "https://docs.example/guide/errors#disk Errors > Disk\n"
        "  ERROR: could not write to `pg_wal`: **No space** left. Raise max\\_size.\n"
        "https://docs.example/guide/start#start Start\n"
        "  No space is needed. Pass kwargs.\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        "could not write to pg_wal: no space left",
        "max_size",
        "don't have the right to do",
        "请先登录后台",
        "FATAL: role does not exist",
        "**kwargs",
        "||",
        "a[0]",
        "docs.example/rights",
        "working groups",
    ],
)
def test_text_is_found_as_a_reader_sees_it(site, text):
    assert grep(site, text).startswith("1 line on 1 page.")


@pytest.mark.parametrize("text", ["no.*left", "rights", "a0", "spaces"])
def test_nothing_but_the_exact_text_is_found(site, text):
    assert grep(site, text).startswith("0 lines. No page has this text")


@pytest.mark.parametrize("text", ["GET | kubernetes", "GET\\|kubernetes"])
def test_each_of_several_texts_has_its_count(site, text):
    assert grep(site, text).startswith("3 lines on 3 pages (GET: 3; kubernetes: 0).")


def test_a_prefix_narrows_the_search(site):
    assert grep(site, "GET", prefix="/api").startswith("2 lines on 2 pages.")


@pytest.mark.parametrize("text", [" ", "a" * 2001, "|".join(map(str, range(21)))])
def test_a_text_past_the_limits_is_refused(site, text):
    with pytest.raises(WrongCall):
        grep(site, text)


def test_a_rare_text_comes_with_its_section(page, indexed):
    remedy = "The disk is full. Remove old logs, and then start the server again."
    text = (
        "# Errors\n\n- No room left\n\n## No room left\n\n`fatal: no room left`\n\n"
        f"{remedy}\n\n[correction: true] It is free.\n\n## Other\n\nUnrelated.\n"
    )
    printed = grep(indexed(page("a", text)), "no room left")
    assert "The whole section: https://docs.example/a#no-room-left" in printed
    assert f"\n  {remedy}\n" in printed
    assert "Unrelated" not in printed and "correction: true" not in printed


def test_a_long_line_is_cut_around_the_text(page, indexed):
    line = grep(indexed(page("a", "x " * 900 + "penguin" + " y" * 900)), "penguin").splitlines()[2]
    assert re.fullmatch(r"  …[x ]{100,}penguin[ y]{100,}…", line) and len(line) < 250


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.integers(0, 30), min_size=1, max_size=6), st.integers(200, 2000))
def test_the_parts_are_bounded_and_together_hold_every_line(page, indexed, sizes, max_chars):
    lines = [[f"Item {p}-{n}" for n in range(size)] for p, size in enumerate(sizes)]
    index = indexed(*(page(f"{p}", "\n\n".join(each)) for p, each in enumerate(lines)))
    seen, offset = [], 0
    while offset is not None:
        part = grep(index, "item", offset=offset, max_chars=max_chars)
        assert len(part) <= max_chars and part.startswith(f"{sum(sizes)} line")
        seen += re.findall(r"Item \d+-\d+", part)
        offset = without_footer(part)[1]
    assert sorted(seen) == sorted(line for each in lines for line in each)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("ab*`[]\\>^-. '字ß", min_size=1, max_size=12).filter(str.strip))
def test_any_text_of_a_page_is_found(page, indexed, text):
    assert grep(indexed(page("a", f"x{text}x")), text).startswith("1 line")


def test_pages_alone_gives_the_top_groups(site):
    assert pages(site).splitlines() == [
        "5 pages in all. Give a group's name as the prefix to list its pages.",
        "- Guides (2 pages)",
        "- docs.example/api/ (2 pages)",
        "- Keys: https://docs.example/api-keys",
    ]


@pytest.mark.parametrize(
    ("prefix", "titles"),
    [
        ("guides", ["Errors", "Start"]),
        ("Guides>Help", ["Errors"]),
        ("Help", ["Errors"]),
        ("/api/", ["Users", "Working groups"]),
        ("https://docs.example/api/*", ["Users", "Working groups"]),
        ("guide/st", ["Start"]),
    ],
)
def test_pages_are_listed_by_group_or_path(site, prefix, titles):
    assert re.findall(r"(?m)^- (.+): http", pages(site, prefix)) == titles


def test_an_unknown_prefix_says_how_to_find_one(site):
    with pytest.raises(Failure, match="top groups"):
        pages(site, "nowhere")


def test_a_source_on_request_is_left_out_until_it_is_named(page):
    file = io.BytesIO()
    sources = [("v2", 0, 1, False), ("v1", 1, 2, True)]
    write_index([page("v2", "Limit: 5"), page("v1", "Limit: 3")], [], file, sources)
    index = Index(file)
    assert "Limit: 3" not in grep(index, "limit") and "/v1" not in pages(index)
    assert "[source: v1]\n  Limit: 3" in grep(index, "limit", source="v1")


def test_a_group_with_nearly_every_page_is_opened_and_found_by_its_title(page, indexed):
    made = [page(f"docs/{kind}/{n}.md", "Text.") for kind in ("api", "tips") for n in range(4)]
    index = indexed(page("", "# Home"), page("docs/api/_index.md", "# 参考"), *made)
    assert "- docs.example/docs/api/ (5 pages)" in pages(index)
    assert pages(index, "参考").startswith("5 pages")
    assert pages(index, "参").startswith("1 page")


def test_the_section_that_has_the_text_in_its_heading_is_the_one_shown(page, indexed):
    markdown = (
        "# Log\n\n## News\n\nWe mended LEASE_LOST.\n\nAnd LEASE_LOST again, in a later release.\n\n"
        "## LEASE_LOST\n\nThe server forgot the lease. Restart the client to get a new one.\n"
    )
    assert "Restart the client" in grep(indexed(page("log", markdown)), "LEASE_LOST")
