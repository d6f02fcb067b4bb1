"""On a pricing page, each price, period and feature stays with its plan."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from tests.convert.company_pages import in_main, json_ld, markdown
from web_to_skill.convert.html.money import amounts_in
from web_to_skill.convert.html.plain_text import plain_text
from web_to_skill.convert.html.tick_shapes import shape_of

TICK, CROSS = '<i class="fa fa-check"></i>', '<i class="fa fa-times"></i>'
SWITCH = "<div><button>Monthly</button><button>Yearly</button></div>"


def card(name, price, more=""):
    features = f"<h4>Includes</h4><ul><li>{TICK} Wicks</li><li>{CROSS}<span>Oil</span></li></ul>"
    return f'<div class="card">{more}<div>{name}</div>{price}{features}</div>'


def cards(first, second):
    badge = '<div class="badge">Our choice</div>'
    return f"<div>{card('Home', first)}{card('Shop', second, badge)}</div>"


def test_a_card_is_one_section_under_the_name_of_its_plan():
    text = markdown(cards("<h2>$9/month</h2>", "<h2>$19/month</h2>"))
    features = "**Includes**\n\n- Yes: Wicks\n- No: Oil\n"
    assert text.endswith(
        f"### Home\n\n**$9/month**\n\n{features}\n### Shop\n\nOur choice\n\n**$19/month**\n\n{features}"
    )


@pytest.mark.parametrize(
    "price",
    [
        "<div><sup>$</sup>9<sup>50</sup><sub>/month</sub></div>",
        "<div><div>$</div><div>9.50</div><div>/month</div></div>",
        '<p>$9<span class="cents">50</span>/month</p>',
    ],
)
def test_a_price_in_pieces_is_one_text(price):
    assert "### Home\n\n$9.50/month" in markdown(cards(price, "<p>$19/month</p>"))


@pytest.mark.parametrize(
    "sides",
    [
        '<p class="price-monthly">$9</p><p class="price-yearly" style="display:none">$90</p>',
        '<p x-show="!annual">$9</p><p x-show="annual" class="hidden">$90</p>',
        '<p>$<span data-monthly="9" data-yearly="90">9</span></p>',
    ],
)
def test_both_sides_of_a_switch_are_kept_under_their_labels(sides):
    home = markdown(SWITCH + cards(sides, "<p>$19</p>")).partition("### Shop")[0]
    assert "Monthly: $9\n\nYearly: $90" in home.partition("### Home")[2]


def test_cards_that_a_switch_replaces_have_its_label_in_their_headings():
    monthly, yearly = cards("<p>9元</p>", "<p>19元</p>"), cards("<p>90元</p>", "<p>190元</p>")
    text = markdown(
        "<div><span>按月付费</span><span>按年付费</span></div>"
        f'<div id="monthly">{monthly}</div><div id="yearly" hidden>{yearly}</div>'
    )
    assert "### Home (按月付费)\n\n9元" in text
    assert "### Home (按年付费)\n\n90元" in text


def test_one_offer_put_in_two_ways_gets_no_labels():
    price = '<p class="month">$8 a month</p><p class="year">$96 billed once a year</p>'
    assert "Monthly" not in markdown(cards(price, "<p>$19</p>"))


@pytest.mark.parametrize(
    ("icon", "expected"),
    [
        (TICK, "Yes"),
        (CROSS, "No"),
        ('<i class="bi bi-x-lg"></i>', "No"),
        ('<i class="material-icons">check</i>', "Yes"),
        ('<img src="/img/CheckCircle.svg" alt="">', "Yes"),
        ('<img src="/img/1.png" alt="Not included">', "No"),
        ('<span aria-hidden="true"><svg><use href="#icon-close"></use></svg></span>', "No"),
        ('<i class="icon-check icon-disabled"></i>', "No"),
        ('<svg class="space-x-2"><path d="M4 12l5 6L20 5"></path></svg>', "Yes"),
        ('<svg><path d="M5 5L19 19M19 5L5 19"></path></svg>', "No"),
        ('<svg><path d="M12 5v14M5 12h14"></path></svg>', ""),
        (f"<span hidden>{TICK}</span>{CROSS}", "No"),
    ],
)
def test_an_icon_in_a_cell_is_yes_or_no(icon, expected):
    table = f"<table><tr><th>Feature<th>Home<tr><td>Oil<td>{icon}</table>"
    assert f"| Oil | {expected} |" in markdown(table)


def test_ticks_that_are_mere_bullets_add_no_words():
    assert "- Wicks\n- Oil" in markdown(f"<ul><li>{TICK} Wicks<li>{TICK} Oil</ul>")


def test_rows_of_blocks_become_a_table_under_the_plans_names():
    def row(*cells):
        return f"<div>{''.join(f'<div>{cell}</div>' for cell in cells)}</div>"

    rows = row("Lamps", "1", "5") + row("Oil", CROSS, TICK) + row("Wicks", "✓", "✓")
    later = row("Phone", CROSS, TICK) + row("Visits", "-", TICK)
    text = markdown(
        f"<div>{row('', 'Home', 'Shop')}<div>{rows}</div><div><h3>Help</h3>{later}</div></div>"
    )
    head = "|  | Home | Shop |\n| --- | --- | --- |\n"
    assert f"{head}| Lamps | 1 | 5 |\n| Oil | No | Yes |\n| Wicks | ✓ | ✓ |" in text
    assert f"### Help\n\n{head}| Phone | No | Yes |" in text


def product(price):
    offer = {"price": price, "priceCurrency": "USD", "availability": "https://schema.org/InStock"}
    return json_ld("Product", name="Lamps", offers=offer)


def test_an_offer_is_used_only_if_the_page_shows_its_price_as_current():
    page = "<p><del>$90</del> $65.00</p>"
    assert "Lamps: 65 USD, in stock" in markdown(page, product(65))
    assert "USD" not in markdown(page, product(90))
    assert "in stock" not in markdown(page + "<p>Sold out</p>", product(65))


def test_an_answer_is_used_only_for_a_question_that_the_page_shows_unanswered():
    questions = [
        {"@type": "Question", "name": name, "acceptedAnswer": {"text": f"<p>From data: {name}</p>"}}
        for name in ("Post?", "Refunds?", "Gone?")
    ]
    text = markdown(
        "<h3>Post?</h3><h3>Refunds?</h3><p>Within a week.</p>",
        json_ld("FAQPage", mainEntity=questions),
    )
    assert text.endswith("### Post?\n\nFrom data: Post?\n\n### Refunds?\n\nWithin a week.\n")


@given(st.integers(0, 10**9), st.sampled_from([",.", ".,"]))
def test_an_amount_is_read_with_either_separator(cents, marks):
    number = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert amounts_in(f"${number}.") == amounts_in(f"{number} €") == {cents / 100}


@given(st.text("MmLlHhVvCcAaZz0123456789.-e, ", max_size=60))
def test_any_path_can_be_read(path):
    svg = LexborHTMLParser(f'<svg><path d="{path}"></path></svg>').css_first("svg")
    assert shape_of(svg) in ("tick", "cross", "dash", "")


def test_two_plans_with_the_same_features_each_keep_them():
    same = "<div><h2>Service</h2><p>We come to your door each spring to clean and refill every lamp.</p></div>"
    assert markdown(cards(f"<p>$9/month</p>{same}", f"<p>$19/month</p>{same}")).count("refill") == 2


def test_a_grid_without_rows_becomes_a_table():
    cells = ["", "Home", "Shop", "Lamps", "1", "5", "Oil", CROSS, TICK, "Wicks", TICK, TICK]
    text = markdown(f"<div>{''.join(f'<div>{cell}</div>' for cell in cells)}</div>")
    assert "|  | Home | Shop |\n| --- | --- | --- |\n| Lamps | 1 | 5 |\n| Oil | No | Yes |" in text


def test_a_feature_that_is_struck_out_is_not_included_despite_its_tick():
    items = f'<li>{TICK}<span>Wicks</span><li>{TICK}<span class="line-through">Oil</span>'
    assert "- Yes: Wicks\n- No: ~~Oil~~" in markdown(f"<ul>{items}</ul>")


def test_a_cross_in_a_wrapped_row_says_no():
    rows = "".join(
        f"<div><div>{icon}<span>{feature}</span></div></div>"
        for icon, feature in ((TICK, "Wicks"), (CROSS, "Oil"), (CROSS, "Repairs"))
    )
    assert markdown(f"<div>{rows}</div>").endswith("Yes: Wicks\n\nNo: Oil\n\nNo: Repairs\n")


def test_the_head_and_the_features_of_one_card_are_not_two_plans():
    def plan(name, price):
        head = f'<div class="part"><div>{name}</div><div>{price}</div><div>适合家庭</div></div>'
        features = "<div><div>基础配置</div><ul><li>灯芯</li><li>灯油</li></ul></div>"
        return f'<div class="plan">{head}<div class="part">{features}</div></div>'

    text = markdown(f"<div>{plan('家用版', '¥48/月')}{plan('旗舰版', '专家定制')}</div>")
    assert [line for line in text.split("\n") if "###" in line] == ["### 家用版", "### 旗舰版"]


@pytest.mark.parametrize("price", ["2500 MDL", "HKD 90", "₱450", "30 元/席位"])
def test_plans_in_other_currencies_get_their_headings(price):
    assert f"### Home\n\n{price}" in markdown(cards(f"<p>{price}</p>", f"<p>{price}</p>"))


def test_plain_text_marks_a_struck_price():
    assert plain_text(in_main("<p>Now <s>$90</s> $65</p>")).endswith("Now ~~$90~~ $65")


def test_a_price_is_not_said_again_for_screen_readers():
    price = '<span aria-hidden="true">$9</span><span class="price__sr-text">Price $ 9</span>'
    assert markdown(f"<p>{price}</p>").endswith("\n\n$9\n")


def test_prices_from_attributes_get_the_currency_and_follow_the_whole_line():
    amount = '<b><span data-price-monthly="6" data-price-annually="5">5</span></b>'
    text = markdown(cards(f"<div><span>$</span>{amount}<span>/month</span></div>", "<p>$19</p>"))
    assert "/month\n\nMonthly: $6\n\nYearly: $5\n" in text


@pytest.mark.parametrize(
    ("cells", "last_row"),
    [
        (("Free", "$9/month"), "|  | Free | $9/month |"),
        (("Repairs for $5", "Refills for $9"), "| Wicks | Yes | Yes |"),
    ],
)
def test_prices_under_a_grid_stand_in_the_columns_of_their_plans(cells, last_row):
    def row(*texts):
        return "<div>" + "".join(f"<div>{text}</div>" for text in texts) + "</div>"

    rows = row("", "Home", "Shop") + row("Oil", CROSS, TICK) + row("Wicks", TICK, TICK)
    lines = markdown(f"<div><div>{rows}</div><div>{row(*cells)}</div></div>").split("\n")
    assert [line for line in lines if line.startswith("|")][-1] == last_row


@pytest.mark.parametrize(
    "item",
    [
        '<li><svg viewBox="0 0 24 24"><path d="M5 12h14"></path></svg> Oil',
        '<li><svg viewBox="0 0 20 20"><path d="M4 9h12v2H4z"></path></svg> Oil',
        '<li><i class="fa fa-minus"></i> Oil',
        '<li><i data-lucide="x"></i> Oil',
        '<li><span aria-hidden="true">✕</span> Oil',
        '<li><span aria-hidden="true">—</span> Oil',
        f'<li class="feature--off">{TICK} Oil',
    ],
)
def test_a_feature_that_a_plan_lacks_says_no(item):
    assert markdown(f"<ul><li>{TICK} Wicks{item}</ul>").endswith("- Yes: Wicks\n- No: Oil\n")


def test_dashes_without_ticks_are_mere_bullets():
    dash = '<i class="fa fa-minus"></i>'
    text = markdown(f"<p>$9/month</p><ul><li>{dash} Wicks<li>{dash} Oil</ul>")
    assert text.endswith("- Wicks\n- Oil\n")


def test_a_tick_above_a_heading_is_decoration():
    text = markdown(f"<p>$9/month</p><div><div>{TICK}</div><h3>Quick</h3><p>In a day.</p></div>")
    assert text.endswith("### Quick\n\nIn a day.\n")


@pytest.mark.parametrize(
    ("parts", "yearly"),
    [
        ('$<b class="monthly">9</b><b class="yearly" hidden>7</b>/mo', "$**7**/mo"),
        ('<span class="monthly">$9</span><span class="yearly" hidden>$7</span>/mo', "$7/mo"),
        ('$<span data-billing="Monthly">9</span><span data-billing="Yearly">7</span>/mo', "$7/mo"),
        (
            '$<span class="monthly">9</span><span class="yearly" hidden>70</span>'
            '<span class="monthly">/mo</span><span class="yearly" hidden>/yr</span>',
            "$70/yr",
        ),
    ],
)
def test_each_side_of_a_switch_gets_the_currency_and_the_period(parts, yearly):
    text = markdown(SWITCH + cards(f"<div>{parts}</div>", "<p>$19</p>"))
    assert "### Home\n\nMonthly: $9/mo\n\nYearly: " in text.replace("**", "")
    assert f"Yearly: {yearly}\n" in text


def plans(*lists):
    return "<div>{}</div>".format(
        "".join(
            f'<div class="plan-{n}">{"<p>Popular</p>" * n}<h3>Plan {n}</h3><p>${n}/month</p>'
            f"<ul>{items}</ul></div>"
            for n, items in enumerate(lists)
        )
    )


@pytest.mark.parametrize(
    ("has", "lacks"),
    [
        ('<li class="item item--active">', '<li class="item">'),
        ("<li>", '<li class="text-muted">'),
        (f"<li>{TICK}", f'<li style="opacity: .4">{TICK}'),
    ],
)
def test_a_feature_that_only_one_plan_greys_out_says_no(has, lacks):
    text = markdown(plans(f"{has}Wicks{lacks}Oil", f"{has}Wicks{has}Oil")).replace("Yes: W", "W")
    first, second = text.split("### Plan 1")
    assert first.endswith("- Wicks\n- No: Oil\n\n") and "No:" not in second


def test_a_grey_note_that_no_plan_has_as_a_feature_is_no_lack():
    items = '<li>Wicks<li class="text-muted">Delivered weekly'
    assert "No:" not in markdown(plans(items, items))


def test_a_plan_with_classes_of_its_own_keeps_its_badge():
    assert "### Plan 1\n\nPopular\n\n$1/month" in markdown(plans("<li>Oil", "<li>Gas"))


def test_sentences_with_amounts_are_no_plans():
    items = (f"<li><span>•</span><span>{w}每月<b>{n}美元</b></span>" for w, n in ("租1", "油2"))
    assert "###" not in markdown(f"<ul>{''.join(items)}</ul>")


@pytest.mark.parametrize("tabs", ["", '<a role="tab" id="t1">Now</a><a role="tab" id="t2">Old</a>'])
def test_prices_in_a_closed_panel_are_kept_only_if_it_has_a_tab(tabs):
    panels = (
        '<div role="tabpanel" class="pane pane--active" aria-labelledby="t1"><p>$9 now</p></div>'
        '<div role="tabpanel" class="pane" aria-labelledby="t2"><p>$249 once</p></div>'
    )
    text = markdown(f"<div>{tabs}</div><div>{panels}</div>")
    assert "$9 now" in text and ("$249" in text) == bool(tabs)


def test_a_cell_with_a_label_for_narrow_screens_is_still_a_tick():
    def row(feature, *ticks):
        cells = "".join(f"<div><p hidden>Plan</p>{TICK * tick}</div>" for tick in ticks)
        return f"<div><h4>{feature}</h4><div>{cells}</div></div>"

    head = "<div><h3>Features</h3><div><p>Home</p><p>Shop</p></div></div>"
    text = markdown(f"<section>{head}{row('Wicks', 1, 1)}{row('Oil', 0, 1)}</section>")
    assert text.endswith("| Wicks | Yes | Yes |\n| Oil |  | Yes |\n")
