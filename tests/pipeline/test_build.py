"""`web-to-skill build` and `update`."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import METADATA, Reply, command, page
from web_to_skill.skill.archive.skill_zip import SkillZip

MARKUP = "</script><img src=x onerror=window.hit=1>"


def paths(skill):
    return ["/" + row["url"].split("/", 3)[3] for row in SkillZip(skill).rows]


def serve(site, names, folder="/docs/"):
    site.routes[folder] = page("Acme Anvils", nav=names)
    site.routes |= {folder + name: page(name) for name in names}


def test_entries_lists_and_exclusions_hold_through_an_update(site, tool, tmp_path):
    serve(site, ["a", "blog/one"])
    serve(site, ["b"], "/help/")
    site.routes["/offer"] = page("Offer")
    (tmp_path / "urls.txt").write_text(f"{site.url('/offer')}\n{site.url('/gone')}")
    bare = site.url("/docs/").removeprefix("http://")
    entries = ("--entry", bare, "--entry", site.url("/help/"))
    done = tool("build", "urls.txt", *entries, "--exclude", "*/blog/*")
    skill = tmp_path / "acme-anvils-docs.zip"
    assert paths(skill) == ["/docs/", "/docs/a", "/help/", "/help/b", "/offer"]
    assert "7 found: 5 saved, 1 left out, 1 missing" in done.stdout and "HTTP 404" in done.stdout
    assert "web-to-skill install acme-anvils-docs.zip" in done.stdout
    assert "left" in done.stderr and "\x1b" not in done.stderr
    serve(site, ["a", "c", "blog/two"])
    summary = tool("update", skill, "--json")
    assert summary["changes"]["added"]["first"] == [site.url("/docs/c")]
    assert summary["counts"]["reused"] == 5 and not any("blog" in path for path in site.requests)
    assert SkillZip(skill).manifest["metadata"]["source_summary"].startswith("6 pages")


def test_an_edited_draft_is_used_and_another_sites_zip_is_safe(site, tool, tmp_path):
    site.routes = {"/a.md": "# Acme\n\nFirst site.", "/b.md": "# Acme\n\nSecond site."}
    draft = tmp_path / tool("build", site.url("/a.md"), "--json")["metadata"]
    draft.write_text(json.dumps(json.loads(draft.read_text()) | {"title": "Mine"}))
    skill = tmp_path / tool("build", site.url("/a.md"), "--json")["zip"]
    assert "another site" in tool("build", site.url("/b.md"), code=1).stderr
    draft.write_text(json.dumps(json.loads(draft.read_text()) | {"description": "Also mine"}))
    site.routes["/a.md"] = "# Acme\n\nIt has moved on."
    tool("update", skill)
    kept = SkillZip(skill).manifest["metadata"]
    assert (kept["title"], kept["description"]) == ("Mine", "Also mine")
    assert "moved on" in kept["source_summary"] and json.loads(draft.read_text()) == kept


def test_pages_below_an_index_that_is_down_are_not_lost(site, tool, tmp_path):
    serve(site, ["hub/", *"abcde"])
    serve(site, ["leaf"], "/docs/hub/")
    skill = tmp_path / tool("build", site.url("/docs/"), "--json")["zip"]
    site.routes["/docs/hub/"] = Reply(status=503)
    summary = tool("update", skill, "--json")
    assert summary["counts"]["unconfirmed"] == 1 and "/docs/hub/leaf" in paths(skill)


def test_an_update_keeps_what_was_written(site, tool, tmp_path):
    serve(site, list("abcdef"))
    site.routes["/docs/a"] = page(MARKUP.replace("<", "&lt;"), "<p>It costs 10.</p>")
    group = METADATA["topic_groups"][0] | {"page_urls": [site.url("/docs/a"), site.url("/docs/f")]}
    (tmp_path / "m.json").write_text(
        json.dumps(METADATA | {"topic_groups": [group], "title": MARKUP})
    )
    skill = tmp_path / tool("build", site.url("/docs/"), "--metadata", "m.json", "--json")["zip"]
    site.routes["/docs/a"] = site.routes["/docs/a"].replace("10", "12")
    site.routes |= {"/docs/f": Reply(status=403), "/docs/e": Reply(status=503)}
    assert "needs another look" in tool("update", skill, code=1).stdout
    kept = SkillZip(skill).manifest["metadata"]
    assert kept["title"] == MARKUP and kept["topic_groups"][0]["page_urls"] == [site.url("/docs/a")]

    before = skill.read_bytes()
    site.routes |= {"/docs/b": Reply(status=404), "/docs/c": Reply(status=404)}
    assert "--force" in tool("update", skill, code=1).stderr and skill.read_bytes() == before
    assert tool("update", skill, "--force", "--json")["changes"]["removed"]["count"] == 2


def test_discovery_is_rerun_until_it_is_complete(site, tool):
    names = [f"{n}.txt" for n in range(8)]
    site.routes = {"/docs/": "# Home\n\n" + " ".join(f"[{name}]({name})" for name in names)}
    site.routes["/docs/"] = Reply(site.routes["/docs/"], headers={"Content-Type": "text/markdown"})
    site.routes |= {f"/docs/{name}": Reply(f"Text of {name}", delay=0.6) for name in names}
    done = tool("build", site.url("/docs/"), limits={"DISCOVERY_SECONDS": 3.5})
    assert "Discovery paused" in done.stderr and "9 saved" in done.stdout


def test_a_folder_of_built_html(site, tool, tmp_path):
    built = tmp_path / "site"
    (built / "指南").mkdir(parents=True)
    (built / "index.html").write_text(page("Home", nav=["指南", "../secret.txt", ".env"]), "utf-8")
    (built / "指南/index.html").write_text(page("Guide", '<script src="../a.js"></script>'))
    (built / "a.js").write_text("document.querySelector('main').append('Drawn by script')")
    (built / "unlinked.html").write_text(page("Unlinked"))
    for secret in (built / ".env", tmp_path / "secret.txt"):
        secret.write_text("hunter2")
    tool("build", "site", "--base-url", site.url("/docs"), "--out", "out/a.zip")
    assert paths(tmp_path / "out/a.zip") == [
        "/docs/",
        "/docs/%E6%8C%87%E5%8D%97/",
        "/docs/unlinked.html",
    ]
    assert "Drawn by script" in tool("search", "out/a.zip", "drawn").stdout and site.requests == []


def test_a_built_folder_without_a_top_page_starts_at_its_highest_index(site, tool, tmp_path):
    built = tmp_path / "site/latest"
    built.mkdir(parents=True)
    (built / "404.html").write_text(page("404 - Not found"))
    (built / "index.html").write_text(page("Home", nav=["guide.html"]))
    (built / "guide.html").write_text(page("Guide"))
    tool("build", "site", "--base-url", site.url("/"), "--out", "a.zip")
    assert paths(tmp_path / "a.zip")[:2] == ["/latest/", "/latest/guide.html"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ([], "Give a URL"),
        (["urls.txt"], "neither a file nor an address"),
        (["."], "--base-url"),
        (["localhost:9", "--name", "My Docs"], "lower-case"),
        (["me:hunter2@localhost:9/docs"], "To sign in"),
    ],
)
def test_a_wrong_call_says_what_to_do(tool, args, message):
    error = tool("build", *args, code=2).stderr
    assert message in error and "hunter2" not in error


def test_a_missing_dependency_is_one_line_with_the_install_command(tmp_path):
    script = command("prepare_urls", "--out", tmp_path / "list", "http://localhost:9/")
    done = subprocess.run([script[0], "-S", *script[1:]], capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and "pip install" in line


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_one_line_that_is_redrawn(site, tmp_path):
    site.routes = {"/a.txt": "Alpha text", "/b.txt": "Beta text"}
    ours, theirs = os.openpty()
    build = command("web-to-skill", "build", *map(site.url, site.routes))
    subprocess.run(
        build, stderr=theirs, cwd=tmp_path, env=os.environ | {"TERM": "xterm"}, check=True
    )
    shown = os.read(ours, 65536).decode()
    assert shown.startswith("\rSaving pages: 1 of 2") and "\n" not in shown
