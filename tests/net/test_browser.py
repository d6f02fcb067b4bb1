"""What only a browser shows, and what a page can do to one."""

import gzip
import os
import sys
import time

import pytest

from tests.support import Reply, Work, page, redirect, watched_browser

QUICK = {"PAGE_SECONDS": 5, "RETRY_SECONDS": 0.01}


@pytest.fixture
def crawl(site, tmp_path):
    def run(pages, extra=(), **options):
        site.routes = pages | dict(extra)
        return Work(tmp_path).write_list(map(site.url, pages)).crawl(**options)

    return run


def test_late_shadowed_framed_and_lazy_content_is_kept(crawl):
    late = """<p id="a"></p><script>
      fetch("/data").then(r => r.json()).then(d => setTimeout(() => a.textContent = d.text, 400));
      setInterval(() => document.title = document.title, 100)</script>"""
    shadow = """<x-card>Slotted words</x-card><script>document.querySelector("x-card")
      .attachShadow({mode: "closed"}).innerHTML = "<p>Shadowed words</p><slot></slot>"</script>"""
    tabs = """<div><div role="tablist"><button role="tab">Linux</button><button role="tab">Mac
      </button></div><div role="tabpanel" id="panel">Steps for Linux</div></div><script>
      for (const tab of document.querySelectorAll("[role=tab]"))
        tab.onclick = () => panel.textContent = "Steps for " + tab.textContent</script>"""
    faq = """<h2><button id="q" aria-expanded="false" aria-controls="r">Refunds?</button></h2>
      <div id="r"></div><script>q.onclick = () => r.textContent = "Within a week"</script>"""
    lazy = """<div style="height:5000px"></div><div id="z" style="height:9px"></div><script>
      new IntersectionObserver(([e]) => e.isIntersecting && (z.textContent = "Far below"))
      .observe(z)</script>"""
    pages = {"/late": late, "/shadow": shadow, "/tabs": tabs, "/faq": faq, "/lazy": lazy}
    pages["/frame"] = '<iframe src="/inner/"></iframe><iframe src="/gone"></iframe>'
    extra = {"/data": {"text": "Late words"}, "/inner/": '<p>Framed <a href="more">words</a></p>'}
    extra["/gone"] = Reply("<h1>Error response</h1>", status=404)
    text = crawl({path: page(path[1:], body) for path, body in pages.items()}, extra).markdown
    assert "Error response" not in text["/frame"]
    assert "Late words" in text["/late"]
    assert "Shadowed words\n\nSlotted words" in text["/shadow"]
    assert "Steps for Linux" in text["/tabs"] and "Steps for Mac" in text["/tabs"]
    assert "Refunds?" in text["/faq"] and "Within a week" in text["/faq"]
    assert "Far below" in text["/lazy"]
    assert "Framed [words](" in text["/frame"] and "/inner/more)" in text["/frame"]


def test_every_page_is_shown_as_in_a_desktop_window(crawl):
    body = """<p id="p"></p><div id="corner" style="position:fixed;right:0;bottom:0">.</div><script>
      new IntersectionObserver(([seen]) => requestAnimationFrame(() => p.textContent = [
        innerWidth, innerHeight, outerWidth >= innerWidth, screen.width, seen.isIntersecting,
        document.visibilityState, matchMedia("(display-mode: browser)").matches].join(" ")
      )).observe(corner)</script>"""
    pages = crawl({f"/{n}": page(f"Page {n}", body) for n in range(3)}).markdown
    assert len(pages) == 3
    for text in pages.values():
        assert "1440 1000 true 1440 true visible true" in text


def test_scripts_load_once_and_images_and_fonts_never(site, crawl):
    body = """<img src="/a.png" alt="A"><video src="/a.mp4"></video><p id="p"></p>
      <script src="/app.js"></script>"""
    head = '<link rel="stylesheet" href="/a.css">'
    extra = {
        "/app.js": "p.textContent = 'Drawn for ' + location.pathname",
        "/a.css": "@font-face { font-family: A; src: url(/a.woff2) } body { font-family: A }",
    }
    work = crawl({f"/{n}": page(f"Page {n}", body, head=head) for n in range(4)}, extra)
    assert all(f"Drawn for {path}" in text for path, text in work.markdown.items())
    assert sorted(site.requests) == ["/0", "/1", "/2", "/3", "/a.css", "/app.js", "/robots.txt"]


def test_encodings(crawl):
    text = "这里是中文的帮助页面，介绍如何导出发票和修改账户设置。" * 5
    html = f"<title>帮助</title><main><h1>帮助</h1><p>{text}</p></main><script>1</script>"
    labelled = Reply(html.encode("gbk"), headers={"Content-Type": "text/html; charset=GB2312"})
    work = crawl({"/plain": html, "/gbk": labelled, "/unlabelled": html.encode("gbk")})
    assert [text in markdown for markdown in work.markdown.values()] == [True] * 3


def test_a_bad_page_costs_only_itself(site, crawl):
    def drip(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n")
        while not site.stopping.wait(0.2):
            handler.wfile.write(b"<p>drip")

    bomb = Reply(gzip.compress(b" " * 60_000_000, 1), headers={"Content-Encoding": "gzip"})
    pages = {
        "/loop": redirect("/loop"),
        "/drip": drip,
        "/endless": page("Endless", "<script>while (true);</script>"),
        "/dialog": page("Dialog", "<script>alert(1); confirm(2); prompt(3); print()</script>"),
        "/download": Reply("x", headers={"Content-Disposition": "attachment"}),
        "/bomb": bomb,
        "/deep": "<div>" * 100_000,
        "/large": page("Large", f"<script>/*{'x' * 4_000_000}*/</script>"),
        "/last": page("Last"),
    }
    work = crawl(pages, limits=QUICK)
    assert list(work.markdown) == ["/dialog", "/large", "/last"]
    assert work.failures == {
        "/loop": "redirect_loop",
        "/drip": "timeout",
        "/endless": "timeout",
        "/download": "not_page",
        "/bomb": "too_large",
        "/deep": "too_large",
    }


@pytest.mark.skipif(sys.platform == "win32", reason="wraps the browser in a shell script")
def test_a_crashed_browser_is_restarted(crawl, tmp_path):
    env, started = watched_browser(tmp_path)

    def crash(handler):
        os.killpg(int(started.read_text().split()[0]), 9)
        time.sleep(0.2)
        return "1"

    pages = {"/a": page("A", '<script src="/crash.js"></script>'), "/b": page("B")}
    work = crawl(pages, {"/crash.js": [crash, "1"]}, env=env)
    assert list(work.markdown) == ["/a", "/b"]
    assert len(started.read_text().split()) == 2


def test_a_missing_browser_is_one_line_with_the_install_command(crawl):
    work = crawl({"/": page("Home")}, code=1, env={"WEB_TO_SKILL_BROWSER": "/no/such/browser"})
    (line,) = work.done.stderr.splitlines()
    assert "playwright install" in line
