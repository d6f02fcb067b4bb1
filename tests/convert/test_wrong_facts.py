"""What a style or an attribute says of a text must not be lost, or the text says something else."""

import pytest

from tests.convert.company_pages import markdown


@pytest.mark.parametrize(
    "old",
    [
        '<span style="text-decoration: line-through">$90</span>',
        '<span style="color:red; TEXT-DECORATION-LINE: underline LINE-THROUGH">$90</span>',
        '<span class="text-sm line-through">$90</span>',
        '<span class="text-decoration-line-through"><del>$90</del></span>',
        '<del><span style="text-decoration:line-through">$90</span></del>',
    ],
)
def test_a_struck_price_is_marked(old):
    assert "It costs ~~$90~~ $65." in markdown(f"<p>It costs {old} $65.</p>")


@pytest.mark.parametrize("tag", ["del", 'div style="text-decoration:line-through"'])
def test_each_struck_block_is_marked(tag):
    html = f"<{tag}><p>Free oil</p><ul><li>Free wicks</li></ul></{tag.split()[0]}>"
    assert "~~Free oil~~\n\n- ~~Free wicks~~" in markdown(html)


def test_a_price_that_is_hidden_only_from_screen_readers_is_kept():
    old = '<del aria-hidden="true">$30</del><span class="sr-only">Was: $30.</span>'
    new = '<ins aria-hidden="true">$21</ins><span class="sr-only">Now: $21.</span>'
    assert markdown(f"<p>{old} {new}</p>").endswith("~~$30~~ $21\n")


def test_a_style_for_the_pointer_strikes_nothing():
    assert "~~" not in markdown('<p><span class="hover:line-through">$90</span></p>')


@pytest.mark.parametrize(
    "hidden",
    [
        '<div class="promo hidden"><p>Half price</p></div>',
        '<div class="promo-content" style="display:none"><p>Half price: $5</p></div>',
        "<div hidden><table><tr><td>Half price<td>$5</table></div>",
    ],
)
def test_an_offer_that_no_reader_can_reveal_is_dropped(hidden):
    assert "Half price" not in markdown(hidden)


@pytest.mark.parametrize(
    "hidden",
    [
        '<div class="hidden md:block"><p>Post is $5.</p></div>',
        '<h3>What does post cost?</h3><div class="hidden"><p>Post is $5.</p></div>',
        '<p><a href="#post">Postage</a></p><div id="post" hidden><p>Post is $5.</p></div>',
        '<div><button>Postage</button><div class="panel" hidden><p>Post is $5.</p></div></div>',
        '<div class="wow fadeInUp" style="visibility:hidden"><p>Post is $5.</p></div>',
    ],
)
def test_text_that_a_reader_can_reveal_is_kept(hidden):
    assert "Post is $5." in markdown(hidden)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<ol><li>a<li value="5">b<li>c<li value="x">d</ol>', "1. a\n5. b\n6. c\n7. d"),
        ("<ol reversed><li>a<li>b<li>c</ol>", "3. a\n2. b\n1. c"),
        ('<ol start="-1"><li>a<li>b</ol>', "- -1. a\n0. b"),
        ('<table><tr><th>A<th>B<tr><td>x<td><ol><li value="4">a<li>b</ol></table>', "4. a<br>5. b"),
    ],
)
def test_an_item_keeps_its_number(html, expected):
    assert expected in markdown(html)


def test_an_answer_keeps_the_question_that_is_written_on_its_button():
    answer = "<div><p>About a year, if you trim the wick and keep the glass clean.</p></div>"
    faq = f"<div><button><span>How long does it last?</span></button>{answer}</div>"
    text = markdown(f"{faq}<div><button>Need help?</button></div>")
    assert "How long does it last?\n\nAbout a year" in text and "Need help" not in text


def test_what_a_form_says_once_it_is_sent_is_left_out():
    form = "<div><h2>Write to us</h2><button>Send</button></div>"
    thanks = (
        '<div class="success-panel" hidden><h3>Thank you</h3><p>Your order is placed.</p></div>'
    )
    assert markdown(f"<div>{form}{thanks}</div>").endswith("## Write to us\n")
