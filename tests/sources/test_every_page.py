"""Pages that an address, a script or a missing link would hide, and copies that would be saved twice."""

import json
import zlib

from hypothesis import given
from hypothesis import strategies as st

from tests.help_centre import links, paths, prose
from tests.support import Reply, Work, page, redirect
from web_to_skill.sources.web.discovery.listings import parse_llms_txt


def found(site, tmp_path, entry="/docs/", **options):
    return {
        url.removeprefix(site.origin) for url in Work(tmp_path).prepare(site.url(entry), **options)
    }


def html(title, body=""):
    return Reply(page(title, prose(title) + body), headers={"Content-Type": "text/html"})


def test_an_address_is_not_judged_by_its_looks(site, tmp_path):
    pages = [
        "api/stream.zip",
        "api/book.pages",
        "errors/404.html",
        "data_source.html",
        "search",
        "src/layout.html",
    ]
    files = [f"files/{n}.zip" for n in range(9)]
    site.routes = {f"/docs/{path}": html(path) for path in pages}
    site.routes["/docs/errors/404.html"] = page("Error 404")
    site.routes |= {f"/docs/{path}": b"PK" for path in files}
    site.routes["/docs/a_8h_source.html"] = "<h1>a.h</h1><pre>int a;\nint b;</pre>"
    site.routes["/docs/"] = page("Home", links([*pages, *files, "a_8h_source.html", "logo.png"]))
    assert found(site, tmp_path) == {"/docs/", *(f"/docs/{path}" for path in pages)}
    assert (
        sum("files/" in path for path in site.requests) == 3
        and "/docs/logo.png" not in site.requests
    )


def test_samples_that_get_no_answer_are_not_taken_for_downloads(site, tmp_path):
    pages = [f"src/part-{n}.html" for n in range(5)]
    archives = [f"files/{n}.zip" for n in range(5)]
    site.routes = {f"/docs/{path}": html(path) for path in pages}
    site.routes |= {f"/docs/{path}": Reply("Busy", 503) for path in (*pages[:3], *archives)}
    site.routes["/docs/"] = page("Home", links([*pages, *archives]))
    assert found(site, tmp_path) == {"/docs/", *(f"/docs/{path}" for path in pages + archives[:3])}


def test_copies_are_folded_and_near_copies_are_not(site, tmp_path):
    def listing(handler):
        number = int(handler.path.partition("=")[2])
        return html(
            "List", f'<p>Page {number} of the list.</p><a href="?page={number + 1}">Onward</a>'
        )

    nav = ["a", "a.html", "a?search=", "a?tab=x", "list?page=1", "plan?id=1", "plan?id=2"]
    site.routes = {
        "/docs/": page("Home", nav=nav),
        "/docs/a": lambda handler: html("A", "<p>Opened.</p>" * ("tab" in handler.path)),
        "/docs/a.html": html("A", "<p>Built at 10:42.</p>"),
        "/docs/list": listing,
        "/docs/plan": lambda handler: html("Plan", f"<p>It costs {handler.path[-1]}0.</p>"),
    }
    assert found(site, tmp_path) == {f"/docs/{path}" for path in ("", "a", *nav[4:])}


def test_each_section_of_a_scripted_site_shows_its_own_menu(site, tmp_path):
    sections = {name: [f"{name}{n}" for n in range(14)] for name in "abc"}
    site.routes = {
        f"/docs/{name}": f'<div id="bar"></div><div><h1>{name}</h1>{prose(name)}</div><script src="/m.js"></script>'
        for names in sections.values()
        for name in names
    }
    site.routes["/m.js"] = f"""const all = {json.dumps(sections)};
      const names = [...all[location.href.split("/").pop()[0]], ...Object.values(all).map((x) => x[0])];
      bar.outerHTML = `<div class="menu">${{names.map((x) => `<a href="${{x}}">${{x}}</a>`).join(" ")}}</div>`"""
    assert len(found(site, tmp_path, "/docs/a0")) == 42


def test_a_page_stands_for_the_sections_beside_its_own(site, tool):
    bar = ["/guide/0", "/api/0", "/blog/0"]
    for folder, count in (("guide", 8), ("api", 3), ("blog", 3)):
        menu = [f"/{folder}/{n}" for n in range(count)]
        site.routes |= {path: page(path, prose(path), nav=[*bar, *menu]) for path in menu}
    summary = tool("build", site.url("/guide/0"), "--json")
    assert summary["pages"] == 11
    assert summary["verdict"]["left_out"][0]["examples"] == [site.url("/blog/")]


def test_a_generators_own_index_is_a_second_witness(site, tool, tmp_path):
    head = '<script src="_static/documentation_options.js"></script>'
    inventory = "".join(
        f"{name} std:doc -1 {name}.html Title\n" for name in ("index", "lone", "down")
    )
    site.routes = {
        "/docs/": page("Home", head=head),
        "/docs/lone.html": html("Linked from nowhere"),
        "/docs/down.html": Reply(status=403),
        "/docs/objects.inv": b"#\n" * 4 + zlib.compress(inventory.encode()),
    }
    summary = tool("build", site.url("/docs/"), "--json")
    assert "/docs/lone.html" in paths(tmp_path / summary["zip"])
    assert summary["verdict"]["headline"].endswith("It has 2 of the 3 pages that the site lists.")


def test_llms_txt_is_found_by_its_relation_and_may_be_nested(site, tmp_path):
    twin = '<link rel="alternate" type="text/markdown" href="/docs/raw/first.md">'
    site.routes = {
        "/docs/": Reply(page("Home"), headers={"Link": '</meta/index.txt>; rel="describedby"'}),
        "/meta/index.txt": "# Acme\n\nBase URL: /docs\n\n## All\n- [A](a)\n- [A](raw/first.md)\n- [More](api/llms.txt)",
        "/docs/api/llms.txt": "# API\n\n## Calls\n- [B](b_(old)): a note",
        "/docs/a": page("A", head=twin),
        "/docs/raw/first.md": "# A",
        "/docs/api/b_(old)": page("B"),
    }
    assert found(site, tmp_path) == {"/docs/", "/docs/a", "/docs/api/b_(old)"}


@given(st.lists(st.sampled_from([*"[]()<> \n#a/", "Base URL: ", "http://"])).map("".join))
def test_any_llms_txt_gives_only_web_addresses(text):
    assert all(
        url.startswith("http") for url in parse_llms_txt(text.encode(), "https://a.example/")
    )


def test_a_public_page_may_pass_through_the_log_in_host(site, tmp_path):
    def guarded(handler):
        return html("Public") if handler.headers["Cookie"] else redirect("/accounts/login?to=doc")

    back = {"Location": "/doc?login_redirect_times=1", "Set-Cookie": "guest=1; Path=/"}
    site.routes = {"/doc": guarded, "/accounts/login": Reply(status=302, headers=back)}
    site.routes |= {"/private": redirect("/login"), "/login": page("Sign in")}
    work = Work(tmp_path).write_list(map(site.url, ["/doc", "/private"])).crawl()
    assert list(work.markdown) == ["/doc"] and work.failures == {"/private": "not_public"}
