import pytest
from selectolax.lexbor import LexborHTMLParser

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex


def test_elements_are_found_by_a_word_of_their_class_until_they_are_removed():
    html = '<body class="nav"><p class="pageNav">a<p class="side-nav x">b<p class="navy">c'
    body = LexborHTMLParser(html).body
    elements, words = ElementIndex(body), frozenset({"nav"})
    assert [node.text() for node in elements.nodes(words)] == ["a", "b"]
    body.css_first("p").decompose()
    assert [node.text() for node in elements.nodes(words)] == ["b"]


@pytest.mark.parametrize(
    "selector",
    [
        "svg,video,p",
        "b:has(+a),.Note,#x,[role=note],[style*='a: b'],[data-n$=' .1']",
        "main p.note, body>main>p, h1~p",
        ":is(b,i):not(:is(s,u) *),foreignObject",
        "a:not([href]),input[type=password i]",
    ],
)
def test_a_query_through_the_index_finds_what_a_plain_query_finds(selector):
    html = (
        '<main><h1>T</h1><p class="note Note" data-n="0 .1"><b>B</b><a id=x>A</a></p>'
        '<i role=note style="a: b">I</i><svg><foreignObject/></svg></main>'
    )
    main = LexborHTMLParser(html).css_first("main")
    found = [node.mem_id for node in ElementIndex(main).select(selector)]
    assert found and found == [node.mem_id for node in dom.select(main, selector)]


def test_only_a_search_finds_the_root_itself():
    elements = ElementIndex(LexborHTMLParser('<main class="ad"><p>a').css_first("main"))
    assert [node.tag for node in elements.search(".ad,video")] == ["main"]
    assert list(elements.select(".ad,video")) == elements.search("video") == []


def test_code_that_a_pass_adds_later_is_found():
    body = LexborHTMLParser("<p>a").body
    elements = ElementIndex(body)
    body.insert_child(dom.element(body, "code", "b"), move=True)
    assert [node.text() for node in elements.select("code")] == ["b"]
