"""What stands around a company page's content is dropped, and its facts are not."""

from dataclasses import replace

import pytest

from tests.convert.company_pages import PROSE, URL, article, in_main, json_ld, markdown
from web_to_skill.convert.html.footer_once import FooterFacts
from web_to_skill.convert.html.page import without_edges

POST = json_ld("BlogPosting")
MENU = "".join(f'<a href="/{n}">Noise {n}</a><br>' for n in range(4))
TEASERS = "".join(
    f'<div><a href="/{n}"><img src="/{n}.png"></a><h3>Noise {n}</h3><p>A short teaser.</p></div>'
    for n in range(3)
)
FOOTER = (
    f"<div>Shop<br>{MENU}</div><p>12 Wick Lane, Leeds</p><p>Mon-Fri 9am-5pm</p>"
    '<a href="tel:+441134960000">Call us</a>'
)
FACTS = ("12 Wick Lane, Leeds", "Mon-Fri 9am-5pm", "Call us (+441134960000)")


@pytest.mark.parametrize(
    "noise",
    [
        f'<div class="related-posts">{TEASERS}</div>',
        f"<section><h2>You may also like</h2>{TEASERS}</section>",
        '<div class="share-bar">Noise <a href="/a">A</a> <a href="/b">B</a></div>',
        '<div class="facets">Noise <label><input type=checkbox>A</label><button>B</button></div>',
        "<div><h3>Noise</h3><p>Get our newsletter.</p><form><input type=email></form></div>",
        '<div class="modal"><p>Noise</p><button>Close</button></div>',
        '<div id="comments"><p>Noise, says a visitor.</p></div>',
        f'<div class="reviews"><p>12 reviews</p>{"<p>Noise, says a buyer.</p>" * 30}</div>',
    ],
)
def test_noise_is_dropped(noise):
    text = markdown(PROSE * 10 + noise, POST)
    assert "Noise" not in text
    assert text.count("made by hand") == 11


@pytest.mark.parametrize(
    "content",
    [
        '<div class="filter"><p>The fact is that the filter lasts a year.</p></div>',
        '<div class="social"><p>The fact is that we support local schools.</p></div>',
        "<div><p>The fact: call 0113 496 0000, or subscribe.</p><input type=email></div>",
        f'<div><div class="sidebar"><p>The fact is that each of our lamps now costs $65.</p>{MENU}</div></div>',
        '<h2>Related articles</h2><ul><li><a href="/a">The fact</a><li><a href="/b">More</a></ul>',
    ],
)
def test_a_name_or_a_field_alone_drops_no_fact(content):
    assert "The fact" in markdown(PROSE * 10 + content, POST)


def test_a_copy_for_another_screen_width_is_dropped():
    offer = "<p>Every lamp comes with a year of free oil.</p>"
    text = markdown(f'<div class="desktop">{offer}</div><div class="mobile">{offer}</div>')
    assert text.count("free oil") == 1


@pytest.mark.parametrize(
    "body",
    [
        f"<main><h1>Lamps</h1>{PROSE * 4}</main><footer>{FOOTER}</footer>",
        f'<div class="x-header">{MENU}</div><div><h1>Lamps</h1>{PROSE * 4}</div>'
        f'<div class="x-footer">{FOOTER}</div>',
        f"<table><tr><td>{MENU}<td><h1>Lamps</h1>{PROSE * 4}<tr><td colspan=2>{FOOTER}<p>©</table>",
    ],
)
def test_the_menu_and_footer_are_dropped_and_the_footers_facts_are_noted(body):
    page = article(body)
    assert "Noise" not in page.markdown
    assert "Wick Lane" not in page.markdown
    assert page.footer == FACTS


def test_a_footer_is_stated_once_and_follows_a_change():
    page = article(f"<main><h1>Lamps</h1>{PROSE}</main><footer>{FOOTER}</footer>")
    facts = FooterFacts()
    first, second = (facts.state_once(page, URL, "lamps.example") for _ in range(2))
    assert all(fact in first.markdown for fact in FACTS)
    assert "## Contact details: phone number, address, opening hours\n" in first.markdown
    assert second == page
    assert FooterFacts().state_once(first, URL, "lamps.example") == first
    moved = FooterFacts().state_once(replace(first, footer=("1 <b> Road",)), URL, "lamps.example")
    assert moved.markdown.endswith("## Contact details\n\n1 \\<b> Road\n")


def test_a_linked_site_name_above_the_title_is_an_outer_block():
    banner, side = '<div><h1><a href="/">Noise</a></h1></div>', "<div><h3>Noise</h3></div>"
    page = article(f"{banner}<div><div><h1>Lamps</h1>{PROSE * 4}</div>{side}</div>")
    assert "Noise" not in without_edges(page, page.edges, URL).markdown


def test_a_long_dialog_is_not_taken_for_the_article():
    dialog = f'<div role="dialog"><div id="consent-content">{"<p>Noise about cookies.</p>" * 50}</div></div>'
    text = article(f"<div><h1>Lamps</h1>{PROSE}</div>{dialog}").markdown
    assert "made by hand" in text and "Noise" not in text


PASSAGE = "The shade is of hand-blown glass, " * 3 + "and no two are quite the same."


@pytest.mark.parametrize(
    ("content", "times"),
    [
        (f"<div><p>{PASSAGE}</p></div><section><div><p>{PASSAGE}</p></div></section>", 1),
        (f'<div><p>{PASSAGE}</p></div><div class="mobile"><h2>Glass</h2><p>{PASSAGE}</p></div>', 1),
        ("".join(f"<div><h2>Lamp {n}</h2><p>{PASSAGE}</p></div>" for n in range(2)), 2),
        (f"<p>{PASSAGE}</p><div><h2>Gold, $90</h2><p>{PASSAGE}</p></div>", 2),
        (f"<p>{PASSAGE}</p><div><p><b>Gold:</b>{PASSAGE}</p></div>", 2),
        (f"<p>{PASSAGE}</p><table><tr><td>Gold<td>{PASSAGE}</table>", 2),
    ],
)
def test_a_repeated_passage_stays_only_where_it_describes_another_thing(content, times):
    assert markdown(content).count(PASSAGE) == times


def test_a_card_gives_its_title_once():
    text = markdown('<div><div><a href="/gold">The gold lamp</a></div><h2>The gold lamp</h2></div>')
    assert text.count("The gold lamp") == 1 and "## The gold lamp" in text


def test_dated_teasers_are_dropped_after_a_long_text_and_kept_as_a_list_of_posts():
    teasers = cards('<img src="/{n}.png">' + LINKED_TITLE + "<p>May {n}, 2026</p>")
    assert "Noise" not in markdown(PROSE * 30 + teasers)
    assert "lamp 3" in markdown(teasers)


def test_a_line_that_is_hidden_from_screen_readers_alone_is_kept():
    words = "Lamps that last for a lifetime"
    twice = f'<span class="sr-only">{words}</span><span aria-hidden="true">{words}</span>'
    assert markdown(f"<h2>{twice}</h2>").endswith(f"## {words}\n")


def test_a_line_break_in_a_heading_parts_the_words_of_the_sections_name():
    page = article(f"<main><h1>Lamps</h1>{PROSE}<h2>Light your home<br>and garden</h2>{PROSE}")
    assert page.marks[-1][2] == "Light your home and garden"


def test_a_phone_number_that_only_the_header_has_is_noted():
    header = f'<header>{MENU}<p>Noise slogan</p><a href="#">Phone: +44 113 496 0000</a></header>'
    page = article(f"{header}<main><h1>Lamps</h1>{PROSE}</main>")
    assert page.footer == ("Phone: +44 113 496 0000",)


def test_a_byline_above_the_article_is_kept_and_a_breadcrumb_is_not():
    hero = "<div><h1>Lamps</h1><div><span>Ann</span> <span>April 2026</span></div></div>"
    trail = '<div aria-label="Breadcrumb"><a href="/">Noise</a> › A long name of this page</div>'
    text = article(f"{hero}<article>{trail}{PROSE * 20}</article>").markdown
    assert text.startswith("# Lamps\n\nAnn April 2026\n") and "Noise" not in text


def test_a_local_file_that_is_cited_by_its_path_gets_its_footer():
    page = article(f"<main><h1>Lamps</h1>{PROSE}</main><footer>{FOOTER}</footer>")
    assert "Wick Lane" in FooterFacts().state_once(page, "lamps.html", "").markdown


def cards(inside: str, count: int = 3) -> str:
    """Return a row of cards. In `inside`, {n} is each card's number."""
    return (
        "<div>" + "".join(f"<div>{inside.format(n=n + 1)}</div>" for n in range(count)) + "</div>"
    )


LINKED_TITLE = '<h3><a href="/{n}">Noise: how we made lamp {n}</a></h3>'
LONG_TEXT = f"<div class=text>{PROSE * 30}</div>"


@pytest.mark.parametrize(
    ("noise", "head"),
    [
        (cards(LINKED_TITLE + "<p>{n} days ago</p>") + PROSE * 20, ""),
        (cards(LINKED_TITLE) + PROSE * 20, POST),
        (f"<div><h2>More topics from this board</h2>{TEASERS}</div>{PROSE * 20}", ""),
        (f"<div><h2>Others like you also bought</h2>{TEASERS}</div>{PROSE * 20}", ""),
        (f"<div class=box>{MENU}</div>", ""),
        (cards("<b>Verified purchase</b><p>Noise, says buyer {n}.</p>"), ""),
        ('<div class="fixed inset-0"><p>Noise: thank you for signing up.</p></div>', ""),
        ("<ul role=listbox><li role=option>Noise<li role=option>More</ul>", ""),
        (f"<div class=cookie-box>{'<p>Noise on a cookie.</p>' * 3}<input type=checkbox></div>", ""),
        ("<div class=ad-note>Advertisement - Noise goes on below</div>", ""),
        ("<p>7<span class=v-visible-sr>Noise</span></p>", ""),
    ],
)
def test_noise_after_a_long_text_is_dropped(noise, head):
    text = markdown(LONG_TEXT + noise, head)
    assert "Noise" not in text and text.count("made by hand") >= 30


@pytest.mark.parametrize(
    ("content", "head"),
    [
        (cards('<h3><a href="/{n}">The fact: service {n}</a></h3>') + PROSE * 20, ""),
        (cards('<a href="/{n}"><h3>The fact: plan {n}</h3>${n} per month</a>'), POST),
        (cards('<h3>The fact, on May {n}, 2026</h3><p>See <a href="/{n}">it</a> here.</p>'), POST),
        (
            cards(
                '<img src="/a.png"><h4><a href="/u/{n}">Ann</a></h4><div>May {n}, 2026</div><p>The fact.</p>'
            ),
            POST,
        ),
        ('<div class=box><a href="/sheet.pdf">The fact sheet</a></div>', ""),
        ('<div class=text><h2>See also</h2><a href="/a">The fact, in full</a></div>', ""),
        (
            cards('<b>Lamp {n}</b><p><a href="https://maker{n}.example/">The fact</a></p>', 4)
            + PROSE * 20,
            "",
        ),
        (cards('<div class="signature">The fact(lamp, {n})</div><p>Lights it.</p>'), ""),
        (
            cards('<div class=profile><img src="/{n}.png"><a href="/{n}">Ann</a> The fact</div>')
            + PROSE * 20,
            "",
        ),
        ('<div class="fixed inset-0">The fact: two lamps for $90</div>', ""),
    ],
)
def test_what_only_looks_like_noise_stays_after_a_long_text(content, head):
    assert "The fact" in markdown(LONG_TEXT + content, head)


def test_a_blogs_front_page_keeps_every_row_of_its_posts():
    post = LINKED_TITLE + "<p>May {n}, 2026. " + "A summary of the post. " * 15 + "</p>"
    rows = "".join(cards(post.replace("lamp", kind), 4) for kind in ("lamp", "shade", "wick"))
    assert markdown(rows, POST).count("Noise") == 12


def test_a_link_that_each_item_repeats_is_dropped_whatever_its_words():
    item = '<h3><a href="/{n}">Lamp {n}</a></h3><a href="/{n}#form">Noise us a line</a><label>Qty:</label>'
    text = markdown(cards(item, 4))
    assert "Lamp 4" in text and "Noise" not in text and "Qty" not in text


def test_a_heading_whose_teasers_never_loaded_is_dropped():
    text = markdown(f"<h2>You may also like</h2><h2>Care</h2>{PROSE}<h2>Recently viewed</h2>")
    assert [line for line in text.split("\n") if line.startswith("##")] == ["## Care"]


def test_a_forums_posts_keep_their_authors_names_and_lose_their_figures_and_signatures():
    author = '<div class=user-info><img src="/{n}.png"><a href="/u/{n}">Ann{n}</a> Noise: 12</div>'
    post = f"<div class=message>{author}{PROSE * 3}<div class=signature>Noise</div></div>"
    text = markdown(cards(post))
    assert "Ann3" in text and "Noise" not in text and text.count("made by hand") == 10


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ('<p><span class="md:hidden">Sale</span><span class="hidden md:block">Sale</span>', "Sale"),
        ("<p><span class=a>Unlimited</span> <span class=b>Unlimited</span>", "Unlimited Unlimited"),
        ("<p><span class=name>Ann Lee</span><span class=role>Sales</span>", "Ann Lee Sales"),
        ("<p><span class=c>i</span><span class=c>P</span><span class=c>ad</span>", "iPad"),
        ("<p><span>Java</span><span>Script</span>", "JavaScript"),
        ('<p><a href="/a">oil</a><a href="/b">gas</a>', "[oil](https://lamps.example/a) [gas]"),
    ],
)
def test_labels_that_stand_side_by_side_read_as_they_look(content, line):
    last = markdown(content).split("\n")[-2]
    assert last.removesuffix("(https://lamps.example/b)") == line


PIXEL = "data:image/gif;base64,R0lGODlh"


@pytest.mark.parametrize(
    "picture",
    [
        f'<img src="{PIXEL}" any-lazy-src="/gold.png" alt="Gold">',
        f'<img src="{PIXEL}" alt="Gold"><noscript><img src="/gold.png" alt="Gold"></noscript>',
        '<img width=0 height=0 srcset="/gold.png 640w" alt="Gold">',
    ],
)
def test_a_picture_that_loads_late_keeps_its_address(picture):
    assert markdown(f"<div>{picture}</div>").endswith("![Gold](https://lamps.example/gold.png)\n")


def test_a_picture_with_no_address_is_described_unless_its_card_says_the_same():
    page = in_main(f'<div><img src="{PIXEL}" alt="A lit porch"></div>')
    assert page.markdown.endswith("A lit porch\n") and '<img alt="A lit porch">' in page.html
    assert markdown(f'<div><img src="{PIXEL}" alt="Gold"><b>Gold</b></div>').count("Gold") == 1


CENTS = '<span>$</span><span>148</span><span style="vertical-align:0.7ex">02</span>'


@pytest.mark.parametrize("spoken", ["", "<span class=x1>now $148.02</span>"])
def test_raised_cents_do_not_join_the_dollars(spoken):
    text = markdown(f"<div><div aria-hidden=true>{CENTS}</div>{spoken}</div>")
    assert text.count("$148.02") == 1 and "14802" not in text


@pytest.mark.parametrize(
    "content",
    [
        '<div class="field--label-visually_hidden"><b class=sr-only>Noise</b><p>The fact</p></div>',
        '<p class="sr-only md:not-sr-only">The fact</p>',
        '<div class=box><ol><li>The fact: <a href="https://a.example/">a study of lamps</a></ol></div>',
        f"<div class=meta>The fact: <span class=sku>L-30</span>{MENU.replace('Noise', 'Tag')}</div>",
        f'<div class="fixed inset-0">The fact{"<div>26 cm</div>" * 6}<button>Close</button></div>',
        f"<div class=modal>The fact<table>{'<tr><td>8<td>26' * 3}</table><button>X</button></div>",
    ],
)
def test_a_fields_value_a_source_a_product_number_and_a_size_chart_stay(content):
    text = markdown(LONG_TEXT + content)
    assert "The fact" in text and "Noise" not in text


def test_a_list_of_quantities_to_choose_from_is_no_chart():
    options = "".join(f"<li role=option>{n} Noise" for n in range(9))
    assert "Noise" not in markdown(f"{LONG_TEXT}<ul role=listbox>{options}</ul>")


@pytest.mark.parametrize(
    "section",
    [
        '<div id="cookies-3"><h2>Sessions</h2><p>{}</p><a href="/more">More on this</a></div>',
        '<div id="s-cookie-rules"><h2>Cookie rules</h2><p>{}</p><button>Copy</button></div>',
    ],
)
def test_a_section_about_cookies_is_not_taken_for_their_settings(section):
    assert "The fact" in markdown(section.format("The fact about a cookie. " * 3) + LONG_TEXT)


def test_a_table_of_contents_keeps_the_entries_that_each_chapter_has():
    chapter = '<li><a href="/{0}">Lamp {0}</a><ul><li><a href="/{0}#examples">Examples</a></ul>'
    assert markdown(f"<ul>{''.join(map(chapter.format, range(4)))}</ul>").count("[Examples]") == 4


def test_a_version_number_does_not_make_a_card_a_dated_teaser():
    releases = cards('<h3><a href="/{n}">The fact: lamp driver 2.{n}.10</a></h3>')
    assert markdown(LONG_TEXT + releases + PROSE * 20).count("The fact") == 3


@pytest.mark.parametrize(
    "address",
    [
        '<a href="https://maps.example/?q=1">Dacia 23, Chisinau</a>',
        '<a href="/visit"><span itemprop="streetAddress">Dacia 23, Chisinau</span></a>',
    ],
)
def test_an_address_in_a_link_is_a_fact_of_the_footer(address):
    page = article(f"<main><h1>Lamps</h1>{PROSE}</main><footer>{MENU}<div>{address}</div></footer>")
    assert page.footer == ("Dacia 23, Chisinau",)


def test_an_outer_block_is_among_the_contact_details_only_once_it_has_left_the_page():
    offer = "<div><p>Gold plan: call 0113 496 0001</p></div>"
    page = article(f"<div><h1>Lamps</h1>{PROSE * 4}</div>{offer}<footer>{FOOTER}</footer>")
    for stored in (page, without_edges(page, page.edges, URL)):
        text = FooterFacts().state_once(stored, URL, "lamps.example").markdown
        assert text.count("Gold plan") == 1 and "Wick Lane" in text


@pytest.mark.parametrize(
    "content",
    [
        f"<h2>Gold</h2><div>{PASSAGE}</div><h2>Silver</h2><p>{PASSAGE}</p>",
        f"<p>{PASSAGE}</p><dl><dt>Silver<dd>{PASSAGE}</dl>",
        f'<ul><li><a href="#q">{PASSAGE}</a></ul><p><a id=q><b>{PASSAGE}</b></a></p><p>Yes.</p>',
        f"<ul><li><b>{PASSAGE}</b><li>{PASSAGE}</ul>",
    ],
)
def test_a_passage_stays_in_each_section_definition_or_entry_that_has_it(content):
    assert markdown(content + PROSE).count(PASSAGE) == 2


def test_a_manual_with_a_variable_and_a_period_far_apart_is_no_pricing_page():
    manual = f"<pre>echo $1</pre>{LONG_TEXT}<p>Run it once a day.</p><div>{MENU}</div>"
    assert "Noise 3" in markdown(manual)


def test_a_link_that_ends_a_sentence_of_the_footer_keeps_its_words():
    footer = '<footer><p>Write to a@lamps.example, or ask <a href="/a">Acme</a>.</p></footer>'
    lines = article(f"<main><h1>Lamps</h1>{PROSE * 4}</main>{footer}").footer
    assert "ask Acme" in lines[0]
