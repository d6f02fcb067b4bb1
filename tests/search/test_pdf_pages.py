"""A PDF: marks that only say where a page begins, and a path in place of a URL."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from web_to_skill.convert.converted import Converted, to_article
from web_to_skill.convert.pdf.machine_read import PAGE_MARK, between_marks
from web_to_skill.index.passages import cut
from web_to_skill.runtime.errors import Failure
from web_to_skill.runtime.search.answer import answer
from web_to_skill.runtime.search.index import IndexedPage
from web_to_skill.runtime.search.read import read, sections

HTML = (
    '<h1 id="page=1">Pumps</h1><p>简介 intro.</p><h2 id="page=1">Fitting</h2><p>Bolt it down.</p>'
    '<hr id="page=2"><p>Connect the hose.</p><h2 id="page=2">Cleaning</h2>'
    '<hr id="page=3"><p>Rinse the filter.</p><hr id="page=5"><p>Dry it.</p>'
)


def pdf(html, url="manuals/guide.pdf"):
    article = to_article(Converted(title="Pumps", html=html), url)
    return IndexedPage(url, "Pumps", (), "1.html", "", article.markdown, article.marks)


def test_a_page_break_does_not_cut_a_section(indexed):
    made = pdf(HTML)
    assert len(list(cut(made.markdown, made.marks))) == 3
    best = answer(indexed(made), "hose")["results"][0]
    assert "Bolt it down.\n\nConnect the hose." in best["passage"]
    assert best["url"] == "manuals/guide.pdf#page=2"


def test_text_is_cited_where_it_begins_and_not_where_its_heading_is(indexed):
    best = answer(indexed(pdf(HTML)), "filter")["results"][0]
    assert (best["url"], best["section"]) == ("manuals/guide.pdf#page=3", "Cleaning")


def test_pages_are_not_listed_as_sections(indexed):
    assert sections(indexed(pdf(HTML)), "manuals/guide.pdf").splitlines()[2:] == [
        "- Pumps: #page=1",
        "  - Fitting: #page=1",
        "  - Cleaning: #page=2",
    ]
    bare = indexed(pdf('<hr id="page=1"><p>A.</p><hr id="page=2"><p>B.</p>'))
    assert sections(bare, "manuals/guide.pdf") == "This page has no sections.\n"


@pytest.mark.parametrize("url", ["manuals/guide.pdf", "Guide.pdf", "https://a.example/m.pdf"])
def test_reading_goes_on_from_a_page(indexed, url):
    index = indexed(pdf("<p>Other.</p>", "other.pdf"), pdf(HTML, url))
    text = "Connect the hose.\n\n## Cleaning\n\nRinse the filter.\n\nDry it.\n"
    assert read(index, f"{url}#page=2") == text
    assert read(index, f"{url}#page=4").startswith("Rinse")
    assert read(index, f"{url}#Fitting") == "## Fitting\n\nBolt it down.\n\nConnect the hose.\n\n"
    with pytest.raises(Failure, match="page 5"):
        read(index, f"{url}#page=6")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(st.sampled_from("hsLP"), min_size=1, max_size=5), min_size=1, max_size=12))
def test_every_result_cites_a_page_that_has_the_asked_word(indexed, pages):
    def block(kind, page, n):
        word = f"w{page}x{n}"
        if kind == "h":
            return f'<h2 id="page={page}">Head {word}</h2>'
        text = f"Thé {word} is said. " * {"s": 1, "L": 45, "P": 20}[kind]
        return f"<p>{text}{f'A {word} penguin is here.' * (kind == 'P')}</p>"

    html = "".join(
        f'<hr id="page={page}">' + "".join(block(kind, page, n) for n, kind in enumerate(kinds))
        for page, kinds in enumerate(pages, 1)
    )
    for result in answer(indexed(pdf(html)), "penguin", max_chars=2500)["results"]:
        shown = re.findall(r"w(\d+)x\d+ penguin", result["passage"])
        assert result["url"].partition("#page=")[2] in (
            shown or re.findall(r"w(\d+)x", result["passage"])
        )
        assert " >  > " not in result["section"] and not result["section"].endswith(" ")


@pytest.mark.parametrize(
    ("word", "is_marked"),
    [("scanned", True), ("typed", False), ("pictured", True), ("last", False)],
)
def test_a_result_says_that_it_is_machine_read_where_the_mark_is_not_shown(
    indexed, word, is_marked
):
    def section(word):
        return f"<h2>On {word}</h2><p>The {word} price is 5. {'Other words follow. ' * 15}</p>"

    html = (
        f'<hr id="page=1"><p>{PAGE_MARK}</p>{section("scanned")}<hr id="page=2">{section("typed")}'
        f"<h2>Poster</h2>{between_marks(section('pictured'), 1)}{section('last')}"
    )
    best = answer(indexed(pdf(html)), word)["results"][0]
    assert f"The {word} price" in best["passage"]
    assert best.get("machine_read", False) is is_marked
