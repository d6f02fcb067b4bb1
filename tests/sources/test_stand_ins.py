"""Each platform end to end in Chromium, on a stand-in under its own host name, on loopback."""

import json
from urllib.parse import parse_qs, quote, urlsplit

import pytest

from tests.support import Work

PROSE = "这一页说明如何使用本产品的各项功能，以及遇到问题时应当联系谁。"


@pytest.fixture
def work(tmp_path):
    return Work(tmp_path, names=True)


def at(site, host, path):
    return f"http://{host}:{site.server_port}{path}"


def shell(body, script="", head=""):
    return (
        f'<!doctype html><html><head><meta charset="utf-8"><title>Docs</title>{head}</head>'
        f"<body>{body}<script>{script}</script></body></html>"
    )


# The card mounts in view, and its editor draws only the lines near its own scroll position.
LAZY_CARD = """
const card = document.querySelector("ne-card");
new IntersectionObserver(([seen]) => {
  if (!seen.isIntersecting || card.firstChild) return;
  card.innerHTML = `<div style="height:200px;overflow:auto"><div class="cm-content"
    data-language="sh" style="height:800px;position:relative"></div></div>`;
  const scroller = card.firstChild;
  (scroller.onscroll = () => {
    const first = Math.floor(scroller.scrollTop / 20);
    scroller.firstChild.innerHTML = [...Array(40).keys()].slice(first, first + 12).map((n) =>
      `<div class="cm-line" style="position:absolute;top:${n * 20}px">echo ${n % 7}</div>`
    ).join("");
  })();
}).observe(card);
"""


def test_yuque(site, work):
    slugs = ("code", "sorry", "broken")
    rows = [{"type": "DOC", "title": slug, "url": slug, "uuid": slug} for slug in slugs]
    data = quote(json.dumps({"book": {"slug": "help", "toc": rows}}))
    head = f'<script>window.appData = JSON.parse(decodeURIComponent("{data}"));</script>'

    def document(title, body, script=""):
        html = f'<h1 id="article-title">{title}</h1><div class="ne-viewer-body">{body}</div>'
        return shell("", f"document.body.innerHTML = {json.dumps(html)};{script}", head)

    card = '<ne-card data-card-name="codeblock" style="display:block;height:200px"></ne-card>'
    tall = f'<ne-p style="display:block;height:2500px">{PROSE}</ne-p>'
    site.routes = {
        "/acme/help/code": document("代码", tall + card, LAZY_CARD),
        "/acme/help/sorry": document("致歉", "<ne-p>抱歉，昨天服务出错了。Sorry.</ne-p>"),
        "/acme/help/broken": shell("<div>抱歉，页面出错了</div>"),
    }
    assert len(work.prepare(at(site, "www.yuque.com", "/acme/help/code"))) == 3
    saved = work.crawl().markdown
    code = "\n".join(f"echo {n % 7}" for n in range(40))
    assert saved["/acme/help/code"] == f"# 代码\n\n{PROSE}\n\n```sh\n{code}\n```\n"
    assert "Sorry." in saved["/acme/help/sorry"]
    assert "/acme/help/broken" not in saved
    assert site.requests.count("/acme/help/broken") == 3


FEISHU_BODY = """<div class="bear-web-x-container" style="height:600px;overflow:auto">
<div class="docx-page-main"><div data-block-id="page" data-block-type="page">
<div class="ace-line">%s</div><div id="blocks" style="position:relative;height:%dpx"></div>
</div></div></div>"""
# Only the blocks in view exist. `empties` takes the whole body away at the end of the page.
VIRTUAL_BLOCKS = """
const scroller = document.querySelector(".bear-web-x-container");
(scroller.onscroll = () => {
  const first = Math.floor(scroller.scrollTop / 100);
  if (empties && first >= count - 6) return setTimeout(() => scroller.replaceChildren());
  blocks.innerHTML = [...Array(count).keys()].slice(first, first + 12).map((n) =>
    `<div data-block-id="${n}" data-block-type="text" style="position:absolute;top:${n * 100}px">
    <div class="ace-line">第${n}段的内容&#8203;</div></div>`).join("");
})();
"""


def feishu_document(title, count, empties=False, script=""):
    settings = f"const count = {count}, empties = {json.dumps(empties)};"
    html = shell(FEISHU_BODY % (title, count * 100), settings + VIRTUAL_BLOCKS + script)
    return html, f"# {title}\n\n" + "\n\n".join(f"第{n}段的内容" for n in range(count)) + "\n"


def test_feishu(site, work):
    children = {"home": ["long", "locked"], "long": ["empties"]}

    def tree(request):
        token = parse_qs(urlsplit(request.path).query)["wiki_token"][0]
        tokens = [token, *children[token]]
        nodes = {t: {"title": t, "obj_type": 22, "has_child": t in children} for t in tokens}
        return {"code": 0, "data": {"tree": {"nodes": nodes, "child_map": {token: tokens[1:]}}}}

    pages = {
        "/wiki/home": feishu_document("首页", 8),
        "/wiki/long": feishu_document("长文", 40),
        "/wiki/empties": feishu_document("清空", 20, empties=True),
    }
    site.routes = {path: html for path, (html, _) in pages.items()}
    site.routes["/wiki/locked"] = shell("<p>请输入密码访问</p>")
    site.routes["/space/api/wiki/v2/tree/get_info/"] = tree
    assert len(work.prepare(at(site, "acme.feishu.cn", "/wiki/home"))) == 4
    assert work.crawl().markdown == {path: markdown for path, (_, markdown) in pages.items()}
    assert work.failures == {"/wiki/locked": "not_public"}


def test_a_sheet_in_a_feishu_wiki_is_a_gap(site, tool):
    nodes = {"home": {"title": "首页", "obj_type": 22}, "a": {"title": "价格", "obj_type": 3}}
    site.routes["/space/api/wiki/v2/tree/get_info/"] = {"data": {"tree": {"nodes": nodes}}}
    site.routes["/wiki/home"] = feishu_document("首页", 8)[0]
    entry = at(site, "acme.feishu.cn", "/wiki/home")
    verdict = tool("build", entry, "--name", "wiki", "--json", names=True)["verdict"]
    assert [gap["reason"] for gap in verdict["gaps"]] == ["unknown_markup"]
    assert "/wiki/home" in site.requests and "/wiki/a" not in site.requests


def test_feishu_keeps_a_body_that_the_page_takes_away_by_itself(site, work):
    vanish = "setTimeout(() => scroller.replaceChildren(), 600);"
    site.routes["/docx/a"], markdown = feishu_document("公告", 8, script=vanish)
    work.write_list([at(site, "acme.feishu.cn", "/docx/a")])
    assert work.crawl().markdown == {"/docx/a": markdown}


def kancloud_page(summary, title):
    payload = f'<script type="application/payload+json">{json.dumps({"summary": summary})}</script>'
    html = f'<div>目录</div><div class="content"><h1>{title}</h1><p>{PROSE}</p></div>'
    return shell("", f"document.body.innerHTML = {json.dumps(html)}", payload)


def test_kancloud(site, work):
    summary = [{"id": 1, "title": "基础", "articles": [{"id": 2, "title": "安装"}]}]
    site.routes = {f"/acme/book/{n}": kancloud_page(summary, f"第{n}章") for n in (1, 2)}
    work.prepare(at(site, "www.kancloud.cn", "/acme/book/2"))
    assert work.crawl().markdown == {f"/acme/book/{n}": f"# 第{n}章\n\n{PROSE}\n" for n in (1, 2)}


def test_a_kancloud_tree_that_yields_one_page_is_a_failure(site, work):
    site.routes["/acme/book/1"] = kancloud_page([{"id": 1, "title": "基础"}], "基础")
    assert work.prepare(at(site, "www.kancloud.cn", "/acme/book/1"), code=1) == []


def test_aliyun(site, work):
    paths = {"/zh/oss/start": "入门", "/zh/billing/oss": "计费"}
    for path, title in paths.items():
        html = json.dumps(f'<div class="markdown-body"><p>{title}{PROSE}</p></div>')
        script = f'document.getElementById("pc-markdown-container").innerHTML = {html}'
        site.routes[path] = shell(
            f'<h1>{title}</h1><div id="pc-markdown-container">加载中</div>', script
        )
    children = [{"title": title, "url": path} for path, title in paths.items()]
    site.routes["/help/json/menupath.json"] = {"code": 200, "data": {"children": children}}
    work.prepare(at(site, "help.aliyun.com", "/zh/oss/start"))
    assert work.crawl().markdown == {p: f"# {t}\n\n{t}{PROSE}\n" for p, t in paths.items()}


def test_wechat(site, work):
    body = (
        f'<div id="js_content" style="visibility:hidden;opacity:0"><section>{PROSE}</section></div>'
    )
    site.routes = {
        "/s/post": shell(f'<h1 id="activity-name">公告</h1>{body}', "//" + "x" * 3_000_000),
        "/s/gone": shell('<div class="weui-msg">该内容已被发布者删除</div>'),
        "/s/check": shell("<p>当前环境异常，完成验证后即可继续访问</p>"),
    }
    work.prepare(*(at(site, "mp.weixin.qq.com", path) for path in site.routes))
    assert work.crawl().markdown == {"/s/post": f"# 公告\n\n{PROSE}\n"}
    assert work.failures == {"/s/gone": "not_found", "/s/check": "not_public"}


def test_zendesk(site, work):
    paths = [f"/hc/en-us/articles/{n}-topic" for n in (1, 2)]
    for path in paths:
        body = f'<div class="article-body">See {path} for more.</div><p>3 of 4 liked it</p>'
        site.routes[path] = shell(f'<h1 class="article-title">Topic {path[19]}</h1>{body}')
    api = "/api/v2/help_center/en-us/articles.json"
    first, second = ([{"html_url": f"https://acme.zendesk.com{path}"}] for path in paths)
    site.routes[api] = {"articles": first, "next_page": f"https://acme.zendesk.com{api}?page=2"}
    site.routes[f"{api}?page=2"] = {"articles": second, "next_page": None}
    work.prepare(at(site, "acme.zendesk.com", paths[0]))
    assert work.crawl().markdown == {p: f"# Topic {p[19]}\n\nSee {p} for more.\n" for p in paths}


def test_chatwiki_takes_its_sitemap_in_the_entrys_language(site, work):
    paths = ["/docs/intro", "/docs/unlinked", "/en/docs/intro", "/en/docs/unlinked"]
    for path in paths:
        article = f'<div class="theme-doc-markdown"><h1>{path}</h1><p>{PROSE}</p></div>'
        site.routes[path] = shell(f'<div id="__docusaurus"><main>{article}编辑</main></div>')
    places = "".join(f"<url><loc>https://your-site.example.com{p}</loc></url>" for p in paths)
    site.routes["/sitemap.xml"] = f"<urlset>{places}</urlset>"
    work.prepare(at(site, "help.chatwiki.com", paths[0]))
    assert work.crawl().markdown == {path: f"# {path}\n\n{PROSE}\n" for path in paths[:2]}


LAYOUTS = {
    "docs.openclaw.ai": '<article class="article"><h1>Plans</h1>%s</article>',
    "intercom.help": "<main>Help</main><main><h1>Plans</h1>"
    '<div class="article_body">%s</div></main>',
    "acme.mintlify.app": '<header id="header"><h1>Plans</h1></header>'
    '<div id="content" class="mdx-content">%s</div>',
    "acme.gitbook.io": "<main><h1>Plans</h1>%s<p>Was this helpful?</p></main>",
    "sphinx.example": '<script src="/_static/doctools.js"></script>'
    '<div class="body" role="main"><h1>Plans<a href="#plans">¶</a></h1>%s</div>',
    "mkdocs.example": '<article class="md-content__inner"><h1>Plans</h1>%s</article>',
    "vitepress.example": '<div id="VPContent"><main><div class="vp-doc"><h1>Plans</h1>%s</div>'
    "</main></div>",
}


def test_platforms_that_render_on_the_server(site, work):
    """Their discovery is the generic one, so one crawl takes a page of each."""
    for host, layout in LAYOUTS.items():
        article = layout % f"<p>The plans of {host}.</p>"
        site.routes[f"/{host}/"] = shell(f"<div>Acme</div>{article}<div>Made by {host}</div>")
    site.routes["/_static/doctools.js"] = ""
    work.write_list(at(site, host, f"/{host}/") for host in LAYOUTS)
    saved = work.crawl("--render", "always").markdown
    assert saved == {f"/{host}/": f"# Plans\n\nThe plans of {host}.\n" for host in LAYOUTS}


def test_material_leaves_annotated_code_as_it_is(site, work):
    site.routes["/"] = """<meta name="generator" content="mkdocs-1.6.1">
      <article class="md-content__inner"><h1>Start</h1><pre><code>run() // (1)!</code></pre>
      <ol><li>Turn on <code>content.code.annotate</code>.</li></ol></article>
      <script id="__config" type="application/json">{"features": ["content.code.annotate"]}</script>
      <script>if (JSON.parse(__config.text).features.includes("content.code.annotate"))
        document.querySelector("code").textContent = "run() "</script>"""
    markdown = work.write_list([site.url()]).crawl("--render", "always").markdown["/"]
    assert "run() // (1)!" in markdown and "1. Turn on `content.code.annotate`." in markdown
