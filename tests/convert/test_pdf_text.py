"""The text of a PDF comes out as its author wrote it, not as it was broken into lines."""

import pytest

from tests.convert.pdf_maker import LEFT, Sheet, blocks_of, make_pdf, markdown_of
from web_to_skill.convert.converted import to_article
from web_to_skill.convert.pdf.read import read_pdf

FULL = "The agent checks each of your sites from three regions and reports what it has found to"
PROSE = (FULL, "the team.")
JOINED = " ".join(PROSE)


def test_lines_are_joined_and_a_gap_starts_a_paragraph():
    assert blocks_of(Sheet().lines(*PROSE).lines(*PROSE)) == [JOINED, JOINED]


def test_an_indent_or_a_short_line_starts_a_paragraph_without_a_gap():
    sheet = Sheet().lines(FULL, FULL, "us.", gap=0).lines(FULL[:-3], x=LEFT + 15, gap=0)
    assert blocks_of(sheet.lines("them.", "Port: 80", "Host: a")) == [
        f"{FULL} {FULL} us.",
        f"{FULL[:-3]} them.",
        "Port: 80",
        "Host: a",
    ]


def test_a_paragraph_runs_past_a_footnote_a_footer_and_a_header():
    first, second = Sheet(y=600), Sheet()
    first.lines(FULL, FULL).at(LEFT, 700, "1", size=5).at(LEFT + 4, 703, "Or four.", size=8)
    second.lines("the team.").lines(*PROSE)
    for number, sheet in enumerate((first, second), 7):
        sheet.at(LEFT, 40, "Lantern manual").at(300, 770, f"Page {number}")
    assert blocks_of(first, second) == ["Lantern manual", f"{FULL} {JOINED}", "^1 Or four.", JOINED]


def test_code_that_happens_to_open_two_pages_is_no_header():
    pages = [Sheet(y=60).lines("done", font="mono", gap=30).lines(*PROSE) for _ in range(2)]
    assert markdown_of(*pages).count("done") == 2


def test_numbered_headings_that_open_pages_are_no_header():
    pages = [Sheet(y=60).lines(f"Step {n}", size=16, gap=30).lines(*PROSE) for n in (1, 2, 3)]
    assert blocks_of(*pages)[::2] == ["# Step 1", "# Step 2", "# Step 3"]


@pytest.mark.parametrize(
    ("end", "start", "expected"),
    [
        ("re-", "gions", "regions"),
        ("moni-", "toring", "monitoring"),
        ("on-", "call", "on-call"),
        ("non-", "English", "non-English"),
        ("pre-", "and post-flight", "pre- and post-flight"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_stays_only_if_it_is_the_words_own(end, start, expected):
    sheet = Sheet().lines(f"{FULL} {end}", f"{start} now.")
    sheet.lines(f"{FULL} re-", "ports on-call staff.")
    assert blocks_of(sheet)[0] == f"{FULL} {expected} now."


def test_hyphens_stay_in_a_document_that_never_hyphenates():
    assert blocks_of(Sheet().lines(f"{FULL} well-", "run teams.")) == [f"{FULL} well-run teams."]


def test_fonts_and_links_become_inline_markup():
    sheet = Sheet().lines(["Run ", ("mono", "a<b"), " ", ("bold", "now"), ", ", ("italic", "ok")])
    sheet.lines("portal").link(LEFT, 200, sheet.y - 10, "https://example.com/p")
    sheet.lines("trap").link(LEFT, 200, sheet.y - 10, "javascript:go")
    assert blocks_of(sheet) == [
        "Run `a<b` **now**, *ok*",
        "[portal](https://example.com/p)",
        "trap",
    ]


def test_markup_in_the_text_stays_text():
    converted = read_pdf(make_pdf(Sheet().lines("<script>go()</script> & more")))
    assert "<p>&lt;script&gt;go()&lt;/script&gt; &amp; more</p>" in converted.html


def test_an_underscore_that_is_drawn_as_a_rule_is_read():
    sheet = Sheet().at(72, 100, "max").rule(91.5, 100, 95.5, 100).at(96, 100, "age")
    assert blocks_of(sheet) == ["max_age"]


def test_code_keeps_its_indentation_and_blank_lines_over_a_page_break():
    first = Sheet().lines(*PROSE).lines("if ready:", font="mono", x=90, gap=0)
    first.lines("start(”a”)   # now", font="mono", x=114, gap=12).lines("a = 1", font="mono", x=90)
    second = Sheet().lines("stop()", font="mono", x=90).lines(*PROSE)
    code = '```\nif ready:\n    start("a")   # now\n\na = 1\nstop()\n```'
    assert markdown_of(first, second) == f"{JOINED}\n\n{code}\n\n{JOINED}\n"


def test_a_name_that_wraps_to_a_line_of_its_own_is_no_listing():
    sheet = Sheet().lines(FULL, [("mono", "/var/log/lantern")])
    assert blocks_of(sheet) == [f"{FULL} `/var/log/lantern`"]


def test_lists_nest_and_keep_their_numbers():
    sheet = Sheet().lines(*PROSE).lines("3. Open it.", gap=0).lines("• Left", x=90, gap=0)
    sheet.lines("Right", x=96, gap=0).patch(90, sheet.y - 2, 3, 3).lines("4. Save it.")
    assert blocks_of(sheet)[1] == "3. Open it.\n   - Left\n   - Right\n4. Save it."


def test_a_number_that_a_sentence_wraps_before_starts_no_list():
    assert blocks_of(Sheet().lines(FULL, "12. That is all.")) == [f"{FULL} 12. That is all."]


def test_chinese_has_no_stray_spaces_and_headings_in_another_face():
    line = "探针每分钟从三个地区检查一次您的网站并且把结果发送给值班的同事以便他们及时处"
    sheet = Sheet().lines("安装探针", font="hei").lines(line, line, "理。", font="song")
    for place, character in enumerate("两端对齐"):
        sheet.at(LEFT + 13 * place, 300, ("song", character))
    assert blocks_of(sheet) == ["# 安装探针", f"{line}{line}理。", "两端对齐"]


def test_headings_are_ranked_by_their_fonts():
    sheet = Sheet().lines("Guide", size=20).lines(*PROSE).lines("Alerts", size=14).lines(*PROSE)
    sheet.lines("By phone", font="bold").lines(*PROSE).lines("Note", font="bold").lines(*PROSE)
    assert blocks_of(sheet)[::2] == ["# Guide", "## Alerts", "### By phone", "**Note**"]


def test_the_outline_finds_a_heading_that_looks_like_text():
    sheet = Sheet().lines(*PROSE).lines("2 Quiet hours").lines(*PROSE)
    assert blocks_of(sheet, outline=[("Quiet hours", 1), ("Gone", 1)])[1] == "# 2 Quiet hours"


def test_a_table_of_contents_goes_and_a_price_list_stays():
    names = ("Alerts", "Billing", "Checks")
    contents = Sheet().lines(*(f"{name} {'. ' * 30}2" for name in names))
    body = Sheet()
    for name in names:
        body.lines(name, size=14).lines(*PROSE)
    body.lines(*(f"{plan} {'. ' * 30}29" for plan in ("Solo", "Team", "Firm")))
    blocks = blocks_of(contents, body)
    assert blocks[0] == "# Alerts"
    assert blocks[-3:] == ["Solo … 29", "Team … 29", "Firm … 29"]


def test_every_page_is_cited_by_its_own_number():
    pages = (
        Sheet().lines("Guide", size=20).lines("1. One."),
        Sheet().lines("2. Two."),
        Sheet(),
        Sheet().lines("Alerts", size=14).lines(*PROSE),
    )
    article = to_article(read_pdf(make_pdf(*pages)), "manual.pdf")
    starts = {mark[3]: article.markdown[mark[0] :].partition("\n")[0] for mark in article.marks}
    assert starts == {"page=1": "# Guide", "page=2": "2. Two.", "page=4": "## Alerts"}


def test_a_footer_with_a_roman_page_number_is_kept_once():
    pages = [Sheet().lines(*PROSE).at(LEFT, 770, f"Lantern {n}") for n in ("iii", "iv", "v")]
    assert markdown_of(*pages).count("Lantern") == 1


def test_a_line_in_the_headers_place_stays_if_it_does_not_repeat():
    tops = ["Lantern manual"] * 4 + ["Prices rise by 5% in May"]
    markdown = markdown_of(*(Sheet().at(LEFT, 40, top).lines(*PROSE) for top in tops))
    assert markdown.count("Lantern manual") == 1 and "Prices rise by 5% in May" in markdown


def test_lines_that_count_up_stay_if_their_words_differ():
    tops = ["Room 1 is closed", "Room 2 has a piano", "Room 3 seats forty"]
    markdown = markdown_of(*(Sheet().at(LEFT, 40, top).lines(*PROSE) for top in tops))
    assert all(top in markdown for top in tops)


def test_small_print_at_the_edge_of_a_single_page_stays_unless_a_browser_put_it_there():
    sheet = Sheet().lines(*PROSE).at(LEFT, 780, "Prices include tax.", size=8)
    assert blocks_of(sheet.at(LEFT, 20, "3/4/26, 9:15 AM", size=8)) == [
        JOINED,
        "Prices include tax.",
    ]


def test_a_price_list_stays_although_its_items_are_also_headings():
    prices = {"Solo": 9, "Team": 29, "Firm": 149}
    sheet = Sheet().lines(*(f"{plan} {'. ' * 30}{price}" for plan, price in prices.items()))
    for plan in prices:
        sheet.lines(plan, size=14).lines(*PROSE)
    assert blocks_of(sheet)[:3] == ["Solo … 9", "Team … 29", "Firm … 149"]


def test_letters_that_are_set_wide_apart_make_words():
    sheet = Sheet(content="3 Tc ").lines("PRICE LIST")
    assert blocks_of(sheet) == ["PRICE LIST"]


def test_a_bold_heading_may_have_a_tab_after_its_number():
    sheet = (
        Sheet().lines(*PROSE).at(LEFT, 150, ("bold", "7")).at(LEFT + 36, 150, ("bold", "Alerts"))
    )
    sheet.y = 160
    assert blocks_of(sheet.lines(*PROSE))[1] == "# 7 Alerts"


def test_the_source_is_counted_without_what_is_left_out_on_purpose():
    pages = [Sheet().lines(text).at(LEFT, 40, "Lantern manual") for text in ("One.", "Four.")]
    assert read_pdf(make_pdf(*pages)).source_characters == len("LanternmanualOneFour")


def test_a_chinese_sentence_in_a_narrow_box_is_not_cut_inside_a_word():
    lines = ["活动期间下单，每满三百元可减五十元，优", "惠不可叠加。"]
    sheet = Sheet().lines(FULL, *PROSE).lines(*lines, font="song")
    assert blocks_of(sheet)[1] == "".join(lines)
