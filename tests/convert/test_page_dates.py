"""The days on which a page says that it was published or that its offer ends."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.convert.company_pages import PROSE, in_main, json_ld
from web_to_skill.convert.html.dates import read_day

PUBLISHED, ENDS = {"published": "2026-03-04"}, {"offer_ends": "2026-03-31"}
OFFER = json_ld("Product", name="Lamps", offers={"price": "65", "priceValidUntil": "2026-03-31"})


@pytest.mark.parametrize(
    ("content", "head", "expected"),
    [
        ("", '<meta property="article:published_time" content="2026-03-04T23:00:00Z">', PUBLISHED),
        ("", json_ld("BlogPosting", datePublished="2026-03-04"), PUBLISHED),
        ("", json_ld("WebPage", dateModified="2026-03-05"), {"updated": "2026-03-05"}),
        ('<p><time datetime="2026-03-04">Last week</time></p>', "", PUBLISHED),
        ("<p>Posted on Wednesday, March 4, 2026 by Ann</p>", "", PUBLISHED),
        ("<p><span>March 4, 2026</span><br>by Ann Lee</p>", "", PUBLISHED),
        ('<div class="author">Ann Lee</div><div>March 4, 2026</div>', "", PUBLISHED),
        ("<p>March 4, 2026</p><p>A webinar hosted by Ann Lee</p>", "", {}),
        ("<p>最后更新：2026-03-05</p>", "", {"updated": "2026-03-05"}),
        ("<p>发布时间：2026年3月4日</p>", "", PUBLISHED),
        ("<p>This offer is valid until 31st March 2026.</p>", "", ENDS),
        ("<p>活动时间：2026年3月1日至2026年3月31日</p>", "", ENDS),
        ("<p>$65</p>", OFFER, ENDS),
        ("<p>$70</p>", OFFER, {}),
        ("<p>Published 03/04/2026</p>", "", {}),
        ("<p><time>2026-03-04</time></p><p><time>2026-03-05</time></p>", "", {}),
        ("<p>Support for the old burner ends 31 March 2026.</p>", "", {}),
        ("<p>One sale ends 1 May 2026. Another sale ends 2 May 2026.</p>", "", {}),
        ("<p hidden>The sale ends 1 May 2026.</p>", "", {}),
        ("", '<script type="application/ld+json">{broken</script>', {}),
    ],
)
def test_only_a_date_that_the_page_plainly_states_is_read(content, head, expected):
    assert in_main(content, head).dates == expected


@given(
    st.dates(date(1971, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%B %d, %Y", "%d %b %Y"]),
)
def test_a_day_is_read_as_it_was_written(day, form):
    assert read_day(day.strftime(form)) == day.isoformat()


@pytest.mark.parametrize("line", ['<p class="updated">{}</p>' + PROSE, PROSE * 9 + "<p>{}</p>"])
def test_a_line_that_says_when_the_page_was_updated_is_not_lost(line):
    for unclear in ("Last updated: June 2026", "Last updated: 03/04/2026"):
        assert in_main(line.format(unclear)).markdown.count(unclear) == 1
    assert in_main(line.format("Last updated: 5 March 2026")).dates == {"updated": "2026-03-05"}


def test_a_list_of_posts_does_not_get_the_date_of_its_first():
    posts = (f'<div>{PROSE * 4}<p class="date">2026-03-0{day}</p></div>' for day in (4, 5, 6))
    assert in_main("".join(posts)).dates == {}
