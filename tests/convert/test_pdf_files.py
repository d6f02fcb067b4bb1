"""A PDF's title, what cannot be read, and what holds for any file."""

import re
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.convert.pdf_maker import LOCK, Sheet, blocks_of, make_pdf
from web_to_skill.convert.converted import to_article
from web_to_skill.convert.pdf import pages
from web_to_skill.convert.pdf.read import read_pdf
from web_to_skill.model.unread import UnreadPart
from web_to_skill.runtime.errors import PageError

SENTENCE = "The agent checks each of your sites from three regions."
GLYPH_NUMBERS = "".join(chr(ord(letter) - 29) for letter in SENTENCE)
GOOD = make_pdf(Sheet().lines("Guide", size=20).lines(SENTENCE), outline=[("Guide", 1)])


@pytest.mark.parametrize(
    ("stated", "title"),
    [
        ("Agent: field guide", "Agent: field guide"),
        ("Ohne Titel", "Field Guide"),
        ("<D5FDB7BD>", "Field Guide"),
        ("Price Guide", "Field Guide"),
        ("", "Field Guide"),
        ("Untitled", "Field Guide"),
        ("Microsoft Word - final2.docx", "Field Guide"),
        ("guide.dvi", "Field Guide"),
    ],
)
def test_the_title_is_the_stated_one_if_the_page_bears_it_out(stated, title):
    sheet = Sheet().lines("Field Guide", size=20).lines(SENTENCE)
    assert read_pdf(make_pdf(sheet, title=stated)).title == title


def test_plain_text_has_no_title():
    assert read_pdf(make_pdf(Sheet().lines(SENTENCE))).title == ""


REFUSED = {
    "password": (make_pdf(Sheet().lines(SENTENCE), trailer=LOCK), "locked", "password"),
    "no pages": (make_pdf(), "damaged", "no pages"),
    "scan": (make_pdf(Sheet().scan()), "scanned", "no text layer"),
    "stamped": (make_pdf(Sheet().scan().lines("Scanned by X")), "scanned", "no text layer"),
    "blank": (make_pdf(Sheet()), "scanned", "no text layer"),
    "unmapped": (make_pdf(Sheet().lines(GLYPH_NUMBERS, font="unmapped")), "scanned", "Unicode map"),
    "cut": (GOOD[:200], "damaged", "cut short"),
    "html": (b"<html>Log in</html>", "damaged", "not a PDF"),
    "empty": (b"", "damaged", "not a PDF"),
}


@pytest.mark.parametrize(("data", "reason", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_file_that_cannot_be_read_names_the_cause(data, reason, cause):
    with pytest.raises(PageError, match=cause) as raised:
        read_pdf(data)
    assert raised.value.reason == reason


@pytest.mark.parametrize("limit", ["MAX_PAGES", "MAX_CHARACTERS", "MAX_PAGE_CHARACTERS"])
def test_a_file_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(pages, limit, 1)
    with pytest.raises(PageError, match=r"limit for a PDF is 1$") as raised:
        read_pdf(make_pdf(Sheet().lines("One."), Sheet().lines("Two.")))
    assert raised.value.reason == "too_large"


def test_a_file_with_too_many_characters_is_refused_before_a_page_is_laid_out(monkeypatch):
    monkeypatch.setattr(pages, "MAX_CHARACTERS", 100)
    monkeypatch.setattr(pages, "read_words", None)
    with pytest.raises(PageError, match="characters or more"):
        read_pdf(make_pdf(*(Sheet().lines("A page of a long book.") for _ in range(8))))


def test_scanned_pages_are_named_in_their_place():
    sheets = (Sheet().lines("Before."), Sheet().scan(), Sheet().scan(), Sheet().lines("After."))
    before, notice, after = blocks_of(*sheets)
    assert (before, after) == ("Before.", "After.")
    assert "Not read: pages 2-3, each of which is a picture, with no text layer" in notice
    assert read_pdf(make_pdf(*sheets)).unread == (UnreadPart("scanned_page", 2, "pages 2-3"),)


def test_a_picture_is_counted_and_marked_between_its_paragraphs():
    sheet = Sheet().at(72, 100, "Before.").at(72, 400, "After.")
    converted = read_pdf(make_pdf(sheet.picture(72, 250, 300, 100).picture(72, 350, 300, 100)))
    assert "<p>Before.</p><p>[Not read: a picture]</p><p>After.</p>" in converted.html
    assert converted.unread == (UnreadPart("picture", 1, "page 1"),)


def test_icons_logos_and_backgrounds_are_not_counted():
    sheets = [Sheet().lines(SENTENCE).lines(SENTENCE).picture(400, 90, 150, 60) for _ in range(3)]
    sheets[0].picture(72, 300, 24, 24)
    sheets[1].scan()
    assert read_pdf(make_pdf(*sheets)).unread == ()


def test_one_font_with_no_map_is_marked_and_the_rest_is_read():
    sheet = Sheet().lines(SENTENCE).lines(GLYPH_NUMBERS[:30], font="unmapped").lines(SENTENCE)
    converted = read_pdf(make_pdf(sheet))
    assert f"{SENTENCE} [Not read: text in a font with no Unicode map] The" in converted.html
    assert converted.unread == (UnreadPart("unmapped_font", 1, "page 1"),)


def test_an_attached_file_is_named():
    names = "/Names << /EmbeddedFiles << /Names [(a) << /Type /Filespec /F (prices.xlsx) >>] >> >>"
    converted = read_pdf(make_pdf(Sheet().lines(SENTENCE), catalog=names))
    assert "[Not read: the attached file prices.xlsx]" in converted.html
    assert converted.unread == (UnreadPart("embedded_part", 1, "attached to the PDF"),)


def test_a_scan_with_a_text_layer_is_read():
    sheet = Sheet(content="3 Tr ").scan().lines(SENTENCE).lines(SENTENCE)
    assert blocks_of(sheet) == [SENTENCE, SENTENCE]


def test_the_demo_manual_is_read():
    converted = read_pdf((files("web_to_skill.cli") / "demo_site/manual.pdf").read_bytes())
    markdown = to_article(converted, "manual.pdf").markdown
    assert converted.title == "Lantern On-Call Manual"
    assert "| 2 | Text message | 5 minutes | The person on call |" in markdown
    assert "```\nmaintenance:\n  - site: https://shop.example\n" in markdown


XS, YS = st.sampled_from(range(60, 500, 20)), st.sampled_from(range(40, 260, 6))
TEXTS = st.tuples(
    XS,
    YS,
    st.sampled_from(["plain", "plain", "bold", "mono"]),
    st.sampled_from([6, 10, 10, 10, 18]),
    st.sampled_from(["", "", "• ", "1. ", "- ", "# ", "(a) "]),
    st.sampled_from(["", ".", " on-", ":", " and so on, and so on, for a long time"]),
)


@given(
    st.lists(TEXTS, min_size=1, max_size=30, unique_by=lambda text: text[:2]),
    st.lists(st.tuples(XS, YS, XS, YS), max_size=6),
)
def test_no_word_is_lost_or_doubled_wherever_it_stands(texts, boxes):
    sheet = Sheet()
    for number, (x, y, font, size, before, after) in enumerate(texts):
        sheet.at(x, y, (font, f"{before}W{number}W{after}"), size=size)
    for x0, y0, x1, y1 in boxes:
        sheet.rule(x0, y0, x1, y0).rule(x0, y1, x1, y1).rule(x0, y0, x0, y1).rule(x1, y0, x1, y1)
    found = re.findall(r"W(\d+)W", re.sub("</?del>", "", read_pdf(make_pdf(sheet)).html))
    assert sorted(map(int, found)) == list(range(len(texts)))


@given(st.dictionaries(st.integers(0, len(GOOD) - 1), st.integers(0, 255), max_size=12))
def test_a_corrupt_file_is_read_or_refused(changes):
    data = bytes(changes.get(place, byte) for place, byte in enumerate(GOOD))
    try:
        assert read_pdf(data).html
    except PageError as error:
        assert error.reason in {"damaged", "scanned"}
