"""Each platform's table of contents, read from rebuilt pages and answers."""

import asyncio
import json
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.platforms.platform import TocSource
from web_to_skill.sources.platforms.registry import PLATFORMS, by_name, recognise


def toc(name, url, html="", answers=None):
    """The entries as (address, *place). `answers` maps a part of an API's address to its JSON."""

    async def get_json(asked):
        assert asked.split("/")[:3] == url.split("/")[:3]
        for part, answer in (answers or {}).items():
            if part in asked:
                return answer
        raise PageError("not_found", asked)

    entries = asyncio.run(by_name(name).toc(TocSource(url, html, get_json)))
    return entries and [(entry.url, *entry.place) for entry in entries]


def yuque_page(data):
    encoded = quote(json.dumps(data), safe="'()!")
    return f'<script>window.appData = JSON.parse(decodeURIComponent("{encoded}"));</script>'


def kancloud_page(data):
    return f'<script type="application/payload+json">{json.dumps(data)}</script>'


@pytest.mark.parametrize("platform", PLATFORMS, ids=lambda platform: platform.name)
def test_a_platform_is_known_by_its_hosts_and_no_look_alike(platform):
    tree = LexborHTMLParser("<p>Hello")
    assert by_name(platform.name) is platform
    for host in platform.hosts:
        assert recognise(tree, f"https://{host}/a") is platform
        assert recognise(tree, f"https://not{host}/{host}") is None
    for selector in (*platform.content, *platform.drop, platform.title, platform.marker):
        assert selector in ("", "body") or not tree.css(selector)


@pytest.mark.parametrize("entry", ["/acme/help", "/acme/help/", "/acme/help/refund?singleDoc"])
def test_yuque_lists_the_books_documents(entry):
    rows = [
        {"type": "TITLE", "title": "付款 (it's)", "uuid": "1", "parent_uuid": ""},
        {"type": "DOC", "title": "退款", "url": "refund", "uuid": "2", "parent_uuid": "1"},
        {"type": "LINK", "title": "官网", "url": "https://acme.example", "uuid": "3"},
        {"type": "DOC", "title": "联系", "url": "contact", "uuid": "4"},
    ]
    html = yuque_page({"book": {"slug": "help", "toc": rows}})
    assert toc("yuque", f"http://www.yuque.com:81{entry}", html) == [
        ("http://www.yuque.com:81/acme/help/refund", "付款 (it's)"),
        ("http://www.yuque.com:81/acme/help/contact",),
    ]


@pytest.mark.parametrize(
    ("name", "html", "answers"),
    [
        ("yuque", yuque_page({"matchCondition": {"page": "verify"}}), {}),
        ("feishu", "", {"get_info": {"code": 5, "msg": "Login Required"}}),
    ],
)
def test_a_protected_book_is_not_public(name, html, answers):
    with pytest.raises(PageError) as error:
        toc(name, "https://a.example/wiki/t", html, answers)
    assert error.value.reason == "not_public"


def test_feishu_opens_every_branch():
    def tree(child_map, *nodes):
        nodes = {t: {"title": t.upper(), "obj_type": k, "has_child": c} for t, k, c in nodes}
        return {"code": 0, "data": {"tree": {"nodes": nodes, "child_map": child_map}}}

    answers = {
        "wiki_token=a": tree({"top": ["a", "b"]}, ("b", 22, True), ("a", 22, False)),
        "wiki_token=b": tree({"b": ["c", "sheet"]}, ("c", 22, True), ("sheet", 3, False)),
        "wiki_token=c": tree({"b": ["c"], "c": ["d"]}, ("d", 22, False)),
    }
    wiki = "https://x.feishu.cn/wiki/"
    assert toc("feishu", wiki + "a", "", answers) == [
        (wiki + "a",),
        (wiki + "b",),
        (wiki + "c", "B"),
        (wiki + "d", "B", "C"),
        (wiki + "sheet", "B"),
    ]


@pytest.mark.parametrize("entry", ["", "/", "/12"])
@pytest.mark.parametrize("nest", [lambda data: data, lambda data: {"book": data}])
def test_kancloud_lists_the_whole_tree(entry, nest):
    summary = [{"id": 11, "title": "基础", "articles": [{"id": 12, "title": "安装"}]}]
    book = "https://www.kancloud.cn/acme/manual"
    assert toc("kancloud", book + entry, kancloud_page(nest({"summary": summary}))) == [
        (f"{book}/11",),
        (f"{book}/12", "基础"),
    ]


def test_aliyun_follows_the_tree_beyond_the_entrys_folder():
    children = [
        {"title": "计费", "url": "https://help.aliyun.com/zh/billing/a"},
        {"alias": "/oss/b"},
    ]
    answers = {"alias=%2Foss%2F": {"data": {"children": [{"title": "OSS", "children": children}]}}}
    assert toc("aliyun", "http://help.aliyun.com:81/zh/oss/", "", answers) == [
        ("http://help.aliyun.com:81/zh/billing/a", "OSS"),
        ("http://help.aliyun.com:81/zh/oss/b", "OSS"),
    ]


def test_zendesk_reads_every_page_of_its_api_or_fails():
    def article(number):
        url = f"https://acme.zendesk.com/hc/en-us/articles/{number}"
        return {"html_url": url, "title": "T", "section_id": number}

    answers = {
        "page=2": {"articles": [article(2)]},
        "articles.json?page%5B": {
            "articles": [article(1)],
            "next_page": "https://acme.zendesk.com/api/v2/help_center/en-us/articles.json?page=2",
        },
        "sections": {"sections": [{"id": 1, "name": "Cards", "category_id": 9}]},
        "categories": {"categories": [{"id": 9, "name": "Billing"}]},
    }
    home = "https://help.acme.example/hc/en-us"
    first = (f"{home}/articles/1", "Billing", "Cards")
    assert toc("zendesk", home, "", answers) == [first, (f"{home}/articles/2",)]
    assert toc("zendesk", f"{home}/categories/9-Billing", "", answers) == [first]
    del answers["page=2"]
    with pytest.raises(PageError):
        toc("zendesk", home, "", answers)


KEYS = "data book toc tree nodes child_map summary articles children id url uuid type title"
any_json = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from(["", "a", "DOC", "//[", "../x"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner)
    ),
    max_leaves=12,
)


@given(st.sampled_from([p.name for p in PLATFORMS if p.toc]), any_json)
def test_data_of_another_shape_gives_pages_of_the_site_or_nothing(name, data):
    url = "https://a.example/" + ("hc/en-us" if name == "zendesk" else "wiki/t")
    entries = toc(name, url, yuque_page(data) + kancloud_page(data), {"": data})
    assert entries is None or all(entry[0].startswith("https://a.example/") for entry in entries)
