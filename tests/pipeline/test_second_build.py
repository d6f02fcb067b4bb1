"""A build from the command line does not lose what the owner set for the skill before."""

import shlex
import shutil

import pytest

from tests.markdown_site import note, served, texts
from tests.pipeline.test_documents import members, write

BUILD = ("build", "notes", "--name", "kb")


@pytest.fixture(autouse=True)
def notes(tmp_path):
    write(tmp_path, {"notes/a.md": note("A"), "notes/Internal/pay.md": note("Pay")})


def test_corrections_stay_until_their_file_is_emptied(tool, tmp_path):
    write(tmp_path, {"fixes.md": "## How long is the trial?\n\n30 days."})
    tool(*BUILD, "--corrections", "fixes.md")
    assert "Keeping the skill's corrections" in tool(*BUILD).stderr
    assert tool("search", "kb.zip", "trial", "--json")["results"][0]["correction"]
    write(tmp_path, {"fixes.md": ""})
    tool(*BUILD)
    assert not tool("search", "kb.zip", "trial", "--json")["results"]


@pytest.mark.parametrize("folder", ["notes", "notes/Internal"])
def test_text_stays_private_until_the_recipe_says_otherwise(tool, tmp_path, folder):
    recipe = "name: kb\nsources:\n  - {path: notes/, private: true}\n"
    write(tmp_path, {"recipe.yaml": recipe})
    tool("build", "--recipe", "recipe.yaml")
    tool("build", folder, "--name", "kb", "--out", "kb.zip", "--force")
    tool("publish", "kb.zip", "--to", "public", code=1)
    write(tmp_path, {"recipe.yaml": recipe.replace("true", "false")})
    tool("build", "--recipe", "recipe.yaml", "--out", "kb.zip", "--force")
    tool("publish", "kb.zip", "--to", "public")


@pytest.mark.parametrize("has_workspace", [True, False])
def test_exclusions_stay_until_the_verdicts_step_resets_them(tool, tmp_path, has_workspace):
    write(tmp_path, {"notes/b.md": note("B")})
    tool(*BUILD, "--exclude", "notes/Internal/")
    if not has_workspace:
        shutil.rmtree(tmp_path / "workspace")
    assert "--reset-excludes" in tool(*BUILD, "--exclude", "b.md").stderr
    summary = tool(*BUILD, "--json")
    assert list(texts(tmp_path / "kb.zip")) == ["a.md"] and not summary["unused_patterns"]
    (finding,) = summary["verdict"]["left_out"]
    tool(*shlex.split(finding["command"])[1:])
    assert "Still excluding" not in tool(*BUILD).stderr
    assert len(texts(tmp_path / "kb.zip")) == 3


def test_they_stay_for_a_site_whose_skill_is_known_only_by_its_drafted_name(site, tool, tmp_path):
    site.routes = {f"/docs/{name}": served(note(name)) for name in ("a", "staff", "unlinked")}
    site.routes["/docs/"] = served(note("Home", links=["a", "staff"]))
    first = tool("build", site.url("/docs/"), "--exclude", "staff", "--json")
    second = tool("build", site.url("/docs/"), "--page", site.url("/docs/unlinked"), "--json")
    assert second["zip"] == first["zip"]
    names = {url.rpartition("/")[2] for url in texts(tmp_path / second["zip"])}
    assert names == {"", "a", "unlinked"}


@pytest.mark.parametrize(
    ("first", "second"),
    [(["notes"], ["."]), (["notes/a.md", "notes/Internal"], ["notes/a.md", "notes/Internal"])],
)
def test_a_new_source_that_holds_excluded_text_is_refused(tool, tmp_path, first, second):
    flags, pattern = ("--name", "kb", "--out", "kb.zip", "--force"), ("--exclude", "notes/Internal")
    tool("build", *first, *flags, *pattern)
    refusal = tool("build", *second, *flags, code=1).stderr
    assert "excluded notes/Internal" in refusal and "--reset-excludes" in refusal
    tool("build", *second, *flags, *pattern)
    assert not any("pay" in url for url in texts(tmp_path / "kb.zip"))


def test_the_zip_does_not_hold_the_comments_of_the_corrections_file(tool, tmp_path):
    write(tmp_path, {"fixes.md": "## How long is the trial?\n\n30 days. <!-- Bob was wrong -->"})
    tool(*BUILD, "--corrections", "fixes.md")
    manifest = members(tmp_path / "kb.zip")["references/manifest.json"]
    assert "30 days" in manifest and "Bob" not in manifest


@pytest.mark.parametrize("pattern", ["notes/Internal/", "internal", "./notes/Internal", "pay.md"])
def test_an_exclusion_wins_over_a_file_that_is_named_too(tool, tmp_path, pattern):
    tool("build", "notes", "notes/Internal/pay.md", "--name", "kb", "--exclude", pattern)
    assert [url.rpartition("/")[2] for url in texts(tmp_path / "kb.zip")] == ["a.md"]
