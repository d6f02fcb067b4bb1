"""A rule reads what it was made for, or says that it cannot."""

import pytest

from tests.extension.shops import CATALOGUE, MAKES

PRICES = {"Pot": 40, "Pan": 30, "Wok": 50, "Lid": 10}


def cards(prices, card="card", price="price"):
    return "".join(
        f"<div class={card}><h3><a href=/p/{name}>{name}</a></h3>"
        f"<b class={price} data-picked>${amount}</b></div>"
        for name, amount in prices.items()
    )


def shop(grid, extra=""):
    return f"<main><h1>Shop</h1>{grid}{extra}</main>"


GRID = f"<div class=items>{cards(PRICES)}</div>"
RENAMED = f"<div class=tiles>{cards(PRICES, 'tile', 'cost')}</div>"
OTHERS = cards({"Mug": 5, "Pot": 4})
STRAYS = {
    "same markup": f"<h2>You may also like</h2><div class=items>{OTHERS}</div>",
    "no heading": f"<div class=related>{cards({'Mug': 5, 'Jug': 6})}</div>",
    "add-on": "<p class=warranty>Add a warranty <b class=price>$9</b></p>",
    "hidden": f"<div class=items hidden>{cards(PRICES)}</div>",
}


@pytest.mark.parametrize("stray", STRAYS)
@pytest.mark.parametrize(
    ("grid", "selectors", "state"),
    [
        (GRID, [".price"], "ok"),
        (RENAMED, [".price"], "missing"),
        (RENAMED, [".price", "main b"], "fallback"),
    ],
    ids=["unchanged", "renamed", "with a fallback"],
)
def test_a_list_is_not_mistaken_for_what_shares_its_class(watch, stray, grid, selectors, state):
    first, check = watch(shop(GRID), shop(grid, STRAYS[stray]), many=True, selectors=selectors)
    assert check["state"] == state
    assert check["rows"] == ([] if state == "missing" else first["rows"])


@pytest.mark.parametrize(
    "later",
    [
        f"<div class=items>{cards({'Mug': 5, 'Jug': 6})}</div>",
        f"<h2>Sale</h2><section class=new>{cards(PRICES)}</section>",
        f"<div class=items>{cards(PRICES)}{cards({'Mug': 5}, card='fresh')}</div>",
    ],
    ids=["all items new", "moved", "a new sort of card"],
)
def test_a_list_that_only_changed_is_read_whole(watch, later):
    _, check = watch(shop(GRID), shop(later), many=True, selectors=[".price"])
    assert (check["state"], len(check["rows"])) == ("ok", later.count("<b "))


def test_a_fallback_that_finds_other_text_is_not_used(watch):
    badges = GRID.replace("class=price", "").replace("$", "New no. ")
    _, check = watch(shop(GRID), shop(badges), many=True, selectors=[".price", "b"])
    assert check["state"] == "missing"


BUY = "<div class=buy><span class=price data-picked>$80</span></div>"
RENAMED_BUY = "<div class=buy><span class=cost>$80</span></div>"


@pytest.mark.parametrize(
    ("later", "event"),
    [
        (f"{RENAMED_BUY}<label>Warranty <span class=price>$9</span></label>", "missing"),
        ("<div class=buy><span>$80</span> Warranty <span class=price>$9</span></div>", "missing"),
        ("<div class=addon>Warranty <span class=price>$9</span></div>", "missing"),
        (RENAMED_BUY + STRAYS["same markup"], "missing"),
        (f"{RENAMED_BUY}<h2>Also</h2><div class=buy><span class=price>$9</span></div>", "missing"),
        (f"{RENAMED_BUY}<div class=buy hidden><span class=price>$9</span></div>", "missing"),
        (BUY.replace("80", "60") + STRAYS["add-on"], "drop"),
        ("<div>Free delivery this week</div>" + BUY.replace("80", "60"), "drop"),
        ("<div class=buy><span class=price>$60</span> <i>Hot deal</i></div>", "priceText"),
        ("<div class=buy><span class=price>$60</span><p>Hot deal</p></div>", "priceText"),
        ("<div class=sale>Now <span class=price>$60</span> <s>$80</s></div>", "drop"),
        ("<div class=buy><s><span class=price>$80</span></s> <b>$60</b></div>", "drop"),
    ],
)
def test_one_price_is_not_mistaken_for_what_shares_its_class(watch, later, event):
    _, check = watch(shop(BUY), shop(later), selectors=[".price"])
    assert check["events"] == event


def price_list(price, promotion=""):
    return shop(f"<ul>{promotion}<li><h2 data-picked>{price}</h2><li>Ex Tax: $5</ul>")


def test_a_price_that_is_set_as_a_heading_is_read_after_a_promotion(watch):
    coupon = "<li>Save with coupon <h2>$50</h2>"
    pages = [price_list("$782"), price_list("$782", coupon), price_list("$782"), price_list("$700")]
    _, *checks = watch(*pages)
    assert [check["events"] for check in checks] == ["", "", "drop"]


def test_an_old_price_with_new_words_does_not_hide_the_price_in_its_place(watch):
    later = price_list("$700").replace("<li>Ex", "<li>Was <h2>$782</h2><li>Ex")
    _, check = watch(price_list("$782"), later)
    assert check["events"]


def test_a_price_is_found_again_in_its_earlier_surroundings(watch):
    promotion = f"<h2>Spring days</h2><section><p>Free gift</p>{BUY}</section>"
    _, during, after = watch(*map(shop, [BUY, promotion, BUY.replace("80", "60")]))
    assert (during["events"], after["events"]) == ("", "drop")


def test_what_takes_a_prices_earlier_place_is_not_read_while_the_price_is_there(watch):
    moved = f"<h2>Spring days</h2><section><p>Free gift</p>{BUY}</section>"
    pages = [BUY, moved, BUY.replace("80", "9") + moved.replace("80", "70")]
    *_, check = watch(*map(shop, pages), selectors=[".price"])
    assert [text for _, text in check["rows"]] == ["$70"]


def test_a_price_beside_an_icon_belongs_to_the_page(watch):
    icon = "<a href=/help><img width=12 height=15></a>"
    blocks = f"<div class=box>{BUY}<p>List price: {icon}</div><div class=box><p>Returns {icon}"
    later = f"<div class=box>{BUY.replace('80', '60')}</div>"
    first, check = watch(shop(blocks), shop(later), selectors=[".price"])
    assert (first["rows"], check["events"]) == ([["Shop", "$80"]], "drop")


def test_a_price_whose_block_has_a_hidden_copy_belongs_to_the_page(watch):
    block = f"{BUY}<a href=/card><img src=card.png> Pay with our card</a>"
    [first] = watch(shop(f"<div>{block}</div><div hidden>{block}</div>"))
    assert first["rows"] == [["Shop", "$80"]]


def test_the_sections_of_a_products_page_are_no_cards(watch):
    offer = f"{BUY}<h4><a href=/returns>Free returns</a></h4>"
    sections = ["<h1>Kettle</h1>", "In stock", offer, "Ships today", "<h2>About it</h2>", "Steel"]
    [first] = watch("".join(f"<div class=widget>{section}</div>" for section in sections))
    assert first["rows"] == [["Kettle", "$80"]]


LINKS = ["/mug-{0}", "/mug?colour={0}&visit={1}", "/mug?c={2}", "/mug#{0}"]


def tiles(link, visit, **prices):
    return shop(
        "".join(
            f"<div class=tile><a href='{link.format(colour, visit, len(colour))}'><img></a>"
            f"<h3>Mug</h3><b class=price {'data-picked' * (colour == 'blue')}>${price}</b></div>"
            for colour, price in prices.items()
        )
    )


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize(
    ("many", "selectors"), [(True, None), (False, None), (False, [".tile:nth-of-type(2) b"])]
)
def test_a_tile_is_known_by_its_link_and_not_by_its_place(watch, link, many, selectors):
    _, reordered, cheaper = watch(
        tiles(link, 1, red=10, blue=20, green=15),
        tiles(link, 2, blue=20, red=10, green=15),
        tiles(link, 3, red=10, green=15, blue=18),
        many=many,
        selectors=selectors,
    )
    assert reordered["alerts"] == []
    assert cheaper["events"] == "drop"
    assert [(c["before"], c["after"]) for c in cheaper["alerts"][0]["changes"]] == [("$20", "$18")]


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("many", [True, False])
def test_another_tile_in_place_of_a_gone_one_is_no_drop(watch, link, many):
    _, check = watch(tiles(link, 1, red=10, blue=20), tiles(link, 2, red=10, green=15), many=many)
    assert "drop" not in check["events"]


def test_a_tile_whose_link_differs_only_in_a_code_does_not_stand_in_for_a_gone_one(watch):
    link, others = "/mug?c={2}", cards({"Pot": 40, "Pan": 30}, card="tile").replace("data-p", "x-p")
    first, later = (
        tiles(link, 1, **prices).replace("</main>", others.replace("<h3>", "<img><h3>"))
        for prices in ({"red": 10, "blue": 20}, {"red": 10})
    )
    _, check = watch(first, later, selectors=[".tile:nth-of-type(2) b"])
    assert check["events"] == "missing"


def test_a_cards_selector_outlasts_a_position_in_its_link(watch):
    first, later = (
        MAKES["superstore"].page(products).replace("class=a-price>", "class=a-price data-picked>")
        for products in (CATALOGUE, CATALOGUE[::-1])
    )
    before, after = watch(first.replace("/#reviews", "/ref=stars_0"), later)
    assert (after["state"], after["rows"]) == ("ok", before["rows"])


@pytest.mark.parametrize("many", [True, False])
def test_the_copies_in_a_carousel_are_one_item(watch, many):
    first, later = (
        shop(cards(prices) * 2) for prices in ({"Pot": 40, "Pan": 30}, {"Pan": 30, "Pot": 35})
    )
    _, check = watch(first, later, many=many)
    assert check["events"] == "drop"
    assert [(c["before"], c["after"]) for c in check["alerts"][0]["changes"]] == [("$40", "$35")]


def test_twins_without_links_never_give_a_drop(watch):
    first, later = (
        shop("".join(f"<li><h3>Mug</h3><b class=price data-picked>${n}</b>" for n in prices))
        for prices in ((20, 10), (15, 10))
    )
    _, check = watch(first, later, many=True)
    assert check["events"] == "priceText"
