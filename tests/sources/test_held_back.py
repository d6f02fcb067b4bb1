"""What the owner of a folder holds back stays out of the skill, and nothing else does."""

import gzip
import subprocess

import pytest

from tests.help_centre import members
from tests.pipeline.test_documents import reasons, write
from tests.sources.test_repositories import converted, files_of, pages
from web_to_skill.model.discovery import Skip

DRAFT = "---\ndraft: true\n---\nSECRET"


def read(found):
    return sorted(name for name, file in found.items() if not file.not_read)


@pytest.mark.parametrize(
    "settings",
    [
        "exclude_docs: |\n  # Old.\n  old.md\n\n  # Not yet.\n  /b.md\n",
        'exclude_docs: "b.md"\n',
        "site_name: A\nexclude_docs: b.md",
        "exclude_docs: |\n  !\n  b.md\n",
        "draft_docs: |\n  b.md\nnav: [a.md, b.md]\n",
        "INHERIT: ./base.yml\n",
        "plugins:\n  - exclude:\n      glob: [b*]\n",
    ],
)
def test_what_mkdocs_is_told_to_leave_out_is_left_out(tmp_path, settings):
    tree = {"mkdocs.yml": settings, "base.yml": "exclude_docs: |\n  b.md\n"}
    found = files_of(tmp_path, tree | dict.fromkeys(["docs/a.md", "docs/b.md"], "Text."))
    assert read(found) == ["docs/a.md"] and found["docs/b.md"].not_read is Skip.UNPUBLISHED


@pytest.mark.parametrize(
    ("settings", "held"),
    [
        ("", {"g/b.md": "publishDate: 2999-01-01"}),
        ("", {"g/b.md": "date: 2999-01-01T08:00:00Z"}),
        ("", {"g/b.md": "expiryDate: 2001-01-01"}),
        ("", {"g/_index.md": "cascade: {draft: true}", "g/h/b.md": ""}),
        ("", {"g/_index.md": "cascade: [{build: {render: never}}]", "g/b.md": ""}),
        ("", {"b.html": "draft: true"}),
        ("cascade = {draft = true, target = {kind = 'section'}}", {"g/_index.md": ""}),
        ("", {"g/index.md": "draft: true", "g/prices.csv": ""}),
        ("ignoreFiles = ['g/.*\\.md$']", {"g/b.md": ""}),
        ("[[cascade]]\ndraft = true\n[cascade.target]\npath = '/g/**'", {"g/b.md": ""}),
    ],
)
def test_what_hugo_does_not_publish_is_left_out(tmp_path, settings, held):
    fields = held | {"a.md": "date: 2001-01-01\nexpiryDate: 2999-01-01"}
    tree = {
        f"content/{name}": f"---\ntitle: A\n{text}\n---\nText." for name, text in fields.items()
    }
    found = files_of(tmp_path, tree | {"hugo.toml": f"title = 'A'\n{settings}"})
    assert read(found) == ["content/a.md"]


def test_hugo_can_be_told_to_publish_early_and_a_page_overrides_its_section(tmp_path):
    tree = {
        "hugo.toml": "buildFuture = true",
        "content/a.md": "---\ndate: 2999-01-01\n---\nText.",
        "content/g/_index.md": "---\ncascade: {draft: true}\n---\nText.",
        "content/g/b.md": "---\ndraft: false\n---\nText.",
    }
    assert read(files_of(tmp_path, tree)) == ["content/a.md", "content/g/b.md"]


@pytest.mark.parametrize(("settings", "count"), [("title: A", 1), ("future: true", 2)])
def test_jekyll_holds_back_a_post_until_its_day(tmp_path, settings, count):
    tree = dict.fromkeys(["_posts/2001-01-01-a.md", "_posts/2999-01-01-b.md"], "Text.")
    assert len(read(files_of(tmp_path, tree | {"_config.yml": settings}))) == count


def test_the_slug_of_a_section_of_hugo_moves_the_pages_below_it(tmp_path):
    tree = {"hugo.toml": "title = 'A'", "content/g/_index.md": "---\nslug: Guides\n---\nText."}
    found = files_of(tmp_path, tree | {"content/g/h/a.md": "Text."})
    assert [page[0] for page in pages(found)] == ["guides/", "guides/h/a/"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("b.md.gz", gzip.compress(DRAFT.encode(), mtime=0)),
        ("b.md", "---\ntitle: Setup: Linux\ndraft: true # Until May.\n---\nSECRET"),
    ],
)
def test_a_draft_is_known_in_any_form(tmp_path, name, content):
    assert files_of(tmp_path, {name: content})[name].not_read is Skip.DRAFT


@pytest.mark.parametrize("path", ["../parts/b.md", "../drafts/c.md", ".parts/d.md"])
def test_no_page_includes_what_is_held_back_in_another_folder(tmp_path, path):
    tree = {"mkdocs.yml": "", "docs/a.md": f'# A\n\n--8<-- "{path}"', "parts/b.md": DRAFT}
    tree |= dict.fromkeys(["drafts/c.md", "docs/.parts/d.md"], "SECRET")
    page = converted(files_of(tmp_path, tree, "docs", exclude=["/.parts/d.md"])["a.md"])
    assert "SECRET" not in page.html and page.unread


def test_no_spec_refers_to_what_is_held_back(tool, tmp_path):
    names = ("public", "excluded", "ignored")
    paths = "".join(f"  /{name}: {{$ref: {name}.yaml}}\n" for name in names)
    tree = {f"api/{name}.yaml": f"get: {{summary: The {name} call}}" for name in names}
    tree["api/spec.yaml"] = f"openapi: 3.0.0\ninfo: {{title: A}}\npaths:\n{paths}"
    write(tmp_path / "kb", tree | {".git/HEAD": "", ".gitignore": "ignored.yaml"})
    verdict = tool("build", "kb/api", "--name", "kb", "--exclude", "excluded.yaml", "--json")
    whole = "".join(members(tmp_path / "kb.zip").values())
    assert [name for name in names if f"The {name} call" in whole] == ["public"]
    assert reasons(verdict["verdict"]["gaps"]) == {"unresolved_reference": 2}


def test_every_list_of_what_git_ignores_counts(tmp_path, monkeypatch):
    write(
        tmp_path,
        {"own": "mine.md", "settings": f"[core]\nexcludesFile = {tmp_path.as_posix()}/own"},
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "settings"))
    inner = tmp_path / "all/inner"
    write(inner, dict.fromkeys(["a.md", "mine.md", "local.md", "listed.md"], "Text."))
    subprocess.run(["git", "init", "--quiet", inner], check=True)
    write(inner, {".git/info/exclude": "local.md", ".gitignore": "!\nodd\\\nlisted.md"})
    assert read(files_of(tmp_path / "all", {})) == ["inner/a.md"]


def test_a_folder_is_not_taken_for_a_crawl_s_by_the_name_of_a_log(tmp_path):
    tree = {"seo/crawl.log": "GET / 200", "seo/a.md": "Text."}
    tree |= {"ours/crawl.log": '{"time": "", "stage": "", "event": ""}\n', "ours/b.md": "Text."}
    assert read(files_of(tmp_path, tree)) == ["seo/a.md"]


def test_a_pointer_of_git_lfs_is_not_taken_for_its_file(tool, tmp_path):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n"
    write(tmp_path / "kb", {"prices.csv": pointer, "a.md": '# A\n\nText.\n\n--8<-- "prices.csv"'})
    verdict = tool("build", "kb", "--name", "kb", "--json")["verdict"]
    assert "oid sha256" not in "".join(members(tmp_path / "kb.zip").values())
    assert "unresolved_reference" in reasons(verdict["gaps"])


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('--8<-- "lines.txt:2"', "two\nthree"),
        ('--8<-- "lines.txt:2:2"', "two"),
        ('--8<-- "lines.txt:-2"', '--8<-- "lines.txt:-2"'),  # It is then marked as a gap.
        ("{{#include lines.txt:2}}", "two"),
        (
            "----8<----\nCut here, and paste.\n----8<----",
            "----8<----\nCut here, and paste.\n----8<----",
        ),
        ("--8<--\nunclosed", "--8<--\nunclosed"),
    ],
)
def test_an_include_takes_the_lines_that_its_generator_takes(tmp_path, written, expected):
    tree = {"a.md": f"```\n{written}\n```\n", "lines.txt": "one\ntwo\nthree\n"}
    file = files_of(tmp_path, tree)["a.md"]
    assert (file.with_includes or file.path.read_bytes()).decode() == f"```\n{expected}\n```\n"


@pytest.mark.parametrize(("settings", "is_comment"), [("conf.py", True), ("mkdocs.yml", False)])
def test_a_line_that_starts_with_a_percent_sign_is_a_comment_to_sphinx(
    tmp_path, settings, is_comment
):
    tree = {settings: "extensions", "a.md": "# A\n\n% Not yet.\n\n```\n% ls\n```"}
    html = converted(files_of(tmp_path, tree)["a.md"]).html
    assert "% ls" in html and ("Not yet" not in html) == is_comment


def test_text_that_was_taken_out_of_a_file_leaves_the_skill(tool, tmp_path):
    tree = {f"{name}.md": f"# Page {name}\n\nThe text of {name}." for name in "abcdefgh"}
    write(tmp_path / "kb", tree)
    tool("build", "kb", "--name", "kb")
    write(tmp_path / "kb", {"a.md": "<!-- Withdrawn. -->", "b.md": ""})
    tool("update", "kb.zip")
    whole = "".join(members(tmp_path / "kb.zip").values())
    assert "The text of a." not in whole
    assert "The text of b." in whole  # A file with no bytes may be one that is being copied.
