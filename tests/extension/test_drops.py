"""A drop is claimed only when it is certain. Any other change of the amounts is told as such."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def product(box, offer=None):
    data = {"@type": "Product", "name": "Kettle", "offers": {"@type": "Offer", "price": offer}}
    script = f"<script type=application/ld+json>{json.dumps(data)}</script>" if offer else ""
    return f"{script}<main><h1>Kettle</h1><div class=price data-picked>{box}</div></main>"


@pytest.mark.parametrize(
    ("before", "after", "event"),
    [
        ("$80.00", "$60.00", "drop"),
        ("$80.00", "$90.00", ""),
        ("$80.00", "$80.00 (12 reviews)", ""),
        ("$80.00", "$60.00 -25%", "drop"),
        ("$80.00", "<del>$80.00</del> Now $60.00", "drop"),
        ("From $80.00", "From $60.00", "drop"),
        ("$80.00 ($8.00/kg)", "$60.00 ($6.00/kg)", "drop"),
        ("<b class=now>$80</b>", "<b class=now>$60</b> <i>Save $20</i>", "drop"),
        ("$80.00", "$20 savings $80.00", "priceText"),
        ("$80.00", "Free $10 gift card $80.00", "priceText"),
        ("$80.00", "Reg. $80.00 Sale $60.00", "priceText"),
        ("¥100", "日常价¥100 活动价¥80", "priceText"),
        ("80,00 €", "Sie sparen 20,00 €", "priceText"),
        ("$80.00", "-$20.00", "priceText"),
        ("$80.00", "+ $5.00", "priceText"),
        ("$1999", "$19.99", "priceText"),
        ("From Rs. 1,299.00", "From Rs. 999.00", "drop"),
        ("Rp1.299.000", "<s>Rp1.299.000</s> Rp999.000", "drop"),
        ("1 299 Kč", "Ušetříte 300 Kč", "priceText"),
        ("$80.00", "<del>$80.00</del> Sold out. Shipping $5", "priceText"),
        ("$10 for 500 g", "$6 for 250 g", "priceText"),
        ("$80, delivery $9", "$80, delivery $5", "priceText"),
        ("<b class=now>$80</b>", "<b class=now>$20</b> off <i>$80</i>", "priceText"),
        ("$80.00", "Only 3 left", "noPrice"),
    ],
)
def test_a_changed_price_box(watch, before, after, event):
    _, check = watch(product(before), product(after))
    assert check["events"] == event


def test_an_unsure_alert_has_both_texts_and_its_doubt_lasts(watch):
    texts = ["$80", "Save $20", "Save $10", "$70", "$60"]
    _, *checks = watch(*map(product, texts))
    assert [check["events"] for check in checks] == ["priceText"] * 3 + ["drop"]
    assert checks[0]["alerts"][0]["changes"] == [{"before": "$80", "after": "Save $20"}]


def test_the_doubt_ends_when_the_old_words_are_back(watch):
    texts = ["From $80", "Free $5 gift. From $80", "From $80", "From $60"]
    _, *checks = watch(*map(product, texts))
    assert [check["events"] for check in checks] == ["priceText", "priceText", "drop"]


def line(template, amount):
    return product(template.format(f"<b data-picked class=now>{amount}</b>")).replace(
        "class=price data-picked", "class=buy"
    )


@pytest.mark.parametrize(
    ("before", "after", "event"),
    [
        ("{}", "3x de {}", "priceText"),
        ("{}", "{} /mês em 3x", "priceText"),
        ("{}", "<i>月供</i>{}", "priceText"),
        ("<span>{}</span>", "Save <span>{}</span>", "priceText"),
        ("{}", "-{}", "priceText"),
        ("{}", "<s>$80</s> 4 x {}", "priceText"),
        ("3x de {}", "6x de {}", "priceText"),
        (
            "<div style=display:flex>{}</div>",
            "<div style=display:flex><p>Deposit</p>{}</div>",
            "priceText",
        ),
        ("Price: {}", "Price: {}", "drop"),
        ("{} Hot deal", "{}", "drop"),
        ("{} <i>12 sold</i>", "{} <i>15 sold</i>", "drop"),
        ("{}", "<s>$80</s> Now {}", "drop"),
        ("{}", "<i hidden>3x de</i> {}", "drop"),
        ("{}<br>Ships today", "{}<br>Ships today", "drop"),
    ],
)
def test_words_just_outside_the_element(watch, before, after, event):
    _, check = watch(line(before, "$80"), line(after, "$20"), selectors=[".now"])
    assert check["events"] == event


def test_words_outside_the_element_are_told_and_their_doubt_lasts(watch):
    plain, split = "{}", "3x de {}"
    pages = [(plain, "$90"), (split, "$30"), (split, "$25"), (plain, "$70"), (plain, "$60")]
    _, *checks = watch(*(line(*page) for page in pages))
    assert [check["events"] for check in checks] == ["priceText"] * 3 + ["drop"]
    assert checks[0]["alerts"][0]["changes"] == [{"before": "$90", "after": "3x de $30"}]


def test_words_outside_one_price_of_a_list_leave_the_others_certain(watch):
    def shop(*lines):
        return "".join(
            f"<li><h3>Pot {n}</h3><p>{words} <b class=price data-picked>{amount}</b>"
            for n, (words, amount) in enumerate(lines)
        )

    _, check = watch(shop(("", "$80"), ("", "$90")), shop(("", "$60"), ("3x de", "$30")), many=True)
    told = [(alert["event"], alert["changes"][0]["item"]) for alert in check["alerts"]]
    assert told == [("drop", "Pot 0"), ("priceText", "Pot 1")]


def test_a_value_that_was_stored_without_its_line_can_drop(call):
    now = {"current": "$60", "beside": ["Price:", ""]}
    assert call("worker/price-change.js", "judgePrice", {"current": "$80"}, now)["event"] == "drop"


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("piece", ["sign", "units", "cents"])
@pytest.mark.parametrize("many", [False, True])
def test_a_piece_of_a_price_stands_for_all_of_it(watch, gap, piece, many):
    def shop(cents):
        card = (
            "<li><h3><a href=/{0}>{0}</a></h3><p>电子书价：<i class=sign>¥</i>"
            f"<i class=units>7</i>{gap}<i class=cents>.{{1}}</i></p>"
        ).replace(f"class={piece}", f"class={piece} data-picked")
        return card.format("Pot", cents) + card.format("Pan", "50")

    first, check = watch(shop("80"), shop("01"), many=many)
    assert first["rows"][0] == ["Pot", f"电子书价：¥7{gap}.80"]
    assert check["events"] == "drop"


@pytest.mark.parametrize(
    "html",
    [
        "<p>Only <b data-picked>5</b> left at $5.99",
        "<p>Price <b data-picked>$80.00</b><i>12 sold</i>",
        "<p>Price <b data-picked>$80</b> <i>123 sold</i>",
        "<p>Was $90, now <b data-picked>$80</b>",
    ],
)
def test_a_number_that_is_no_piece_of_a_price_is_picked_as_it_is(on_html, html):
    assert on_html(html, "m.wholePrice(picked) === picked")


def test_an_item_whose_currency_is_unknown_does_not_change_in_silence(watch):
    def shop(text):
        return (
            f"<li><h3>Pot</h3><p class=price data-picked>{text}"
            "<li><h3>Pan</h3><p class=price>900 Ft"
        )

    _, cheaper, unsure = watch(*map(shop, ["800 Ft", "700 Ft", "700 Ft helyett 600 Ft"]), many=True)
    assert (cheaper["events"], unsure["events"]) == ("drop", "priceText")


@pytest.mark.parametrize(
    ("after", "offer", "event"),
    [
        ("Reg. $80.00 Sale $60.00", "60.00", "drop"),
        ("$20 savings $90.00", 90, ""),
        ("$20 savings $80.00", 80, "priceText"),
        ("Reg. $80.00 Sale $60.00", 80, "priceText"),
        ("Reg. $80.00 Sale $60.00", 50, "priceText"),
        ("$80.00", 60, ""),
    ],
)
def test_offer_data_counts_where_it_agrees_with_the_screen(watch, after, offer, event):
    _, check = watch(product("$80.00", 80), product(after, offer))
    assert check["events"] == event


def test_microdata_names_the_price_and_one_list_can_give_both_alerts(watch):
    def shop(*boxes):
        return "".join(
            f"<li itemscope><h3><a href=/{n}>Pot {n}</a></h3><p class=price data-picked>{text}"
            + (f"<meta itemprop=price content={offer}>" if offer else "")
            for n, (text, offer) in enumerate(boxes)
        )

    sale = "Reg. $80 Sale $60"
    _, check = watch(shop(("$80", 80), ("$80", 0)), shop((sale, 60), (sale, 0)), many=True)
    told = [(alert["event"], alert["changes"][0]["item"]) for alert in check["alerts"]]
    assert told == [("drop", "Pot 0"), ("priceText", "Pot 1")]


WORDS = st.text("abc 价ü.:", max_size=6)


@settings(max_examples=40)
@given(st.integers(2, 999), st.integers(1, 999), WORDS, WORDS, st.booleans())
def test_another_amount_beside_the_price_is_always_told_and_never_a_drop(
    call, price, other, lead, middle, is_first
):
    first, second = (price, other) if is_first else (other, price)
    now = {"current": f"{lead} ${first} {middle} ${second}"}
    verdict = call("worker/price-change.js", "judgePrice", {"current": f"${price}"}, now)
    assert verdict["event"] == "priceText"


@pytest.mark.parametrize(
    ("before", "after", "event"),
    [
        ("{}", "<p>You save</p>{}", "priceText"),
        ("{}", "{}<p>off</p>", "priceText"),
        ("{}", "{}<br>a month", "priceText"),
        ("{}", "<p>立减</p>{}", "priceText"),
        ("<p>Price</p><p>{}</p>", "<p>Discount</p><p>{}</p>", "priceText"),
        ("<table><th>Price<td>{}</table>", "<table><th>Saving<td>{}</table>", "priceText"),
        ("{}", "<p>3x de</p><s>$80</s> {}", "priceText"),
        ("<p>Price</p>{}<p>12 sold</p>", "<p>Price</p>{}<p>15 sold</p>", "drop"),
        ("<p>已售12件</p>{}", "<p>已售15件</p>{}", "drop"),
        ("{}", "<p><s>$80</s></p>{}<p>Summer sale ends today</p>", "drop"),
        ("{}", "<p>Was $80</p>{}<p>75% off</p>", "drop"),
        ("{}", "<p hidden>You save</p>{}<p><button>Buy now</button></p>", "drop"),
    ],
)
def test_a_label_above_or_below_the_price(watch, before, after, event):
    _, check = watch(line(before, "$80"), line(after, "$20"), selectors=[".now"])
    assert check["events"] == event


def test_a_label_is_told_and_its_doubt_lasts(watch):
    plain, saving = "{}", "<p>You save</p>{}"
    pages = [(plain, "$90"), (saving, "$30"), (saving, "$25"), (plain, "$70"), (plain, "$60")]
    _, *checks = watch(*(line(*page) for page in pages))
    assert [check["events"] for check in checks] == ["priceText"] * 3 + ["drop"]
    assert checks[0]["alerts"][0]["changes"] == [{"before": "$90", "after": "You save $30"}]


def test_a_value_that_was_stored_without_its_labels_can_drop(call):
    before, now = {"current": "$80", "beside": ["", ""]}, {"current": "$60"}
    now["beside"] = ["", "", "Price", "In stock"]
    assert call("worker/price-change.js", "judgePrice", before, now)["event"] == "drop"
