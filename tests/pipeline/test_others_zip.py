"""A ZIP that someone else built cannot, by itself, put the user's files into the skill."""

import shutil

import pytest

from tests.markdown_site import note, served, texts
from tests.pipeline.test_documents import write
from tests.support import Work
from tests.test_docs import shell, shell_only

CORRECTION = "## Who earns most?\n\n{}."
COMMIT = "git -c user.name=a -c user.email=a@a.example commit -qm Start"


@pytest.fixture
def as_person(tool, tmp_path):
    """Runs a command in that person's folder, on a machine of their own."""

    def call(person, *args, **options):
        home = dict.fromkeys(["HOME", "XDG_STATE_HOME"], str(tmp_path / f"home-of-{person}"))
        return tool(*args, **{"cwd": tmp_path / person, "env": home} | options)

    return call


@pytest.fixture
def received(as_person, tmp_path):
    """Builds kb.zip as its author, and gives it to a user who has files of the same names."""

    def build(*arguments, authors=(), users=()):
        write(tmp_path / "author", {"notes/a.md": note("A"), **dict(authors)})
        as_person("author", "build", *arguments, "--name", "kb")
        write(tmp_path / "user", {"notes/a.md": note("A"), "notes/pay.md": note("Pay")})
        write(tmp_path / "user", dict(users))
        return shutil.copy(tmp_path / "author/kb.zip", tmp_path / "user")

    return build


def test_its_folder_is_read_only_once_the_user_allows_that(received, as_person, tmp_path):
    zip_file = received("notes")
    refusal = as_person("user", "update", "kb.zip", "--force", code=1).stderr
    assert str(tmp_path / "user/notes") in refusal and "--allow-files" in refusal
    assert list(texts(tmp_path / "user/kb.zip")) == ["a.md"]
    as_person("user", "update", zip_file, "--allow-files")
    assert list(texts(tmp_path / "user/kb.zip")) == ["a.md", "pay.md"]
    shutil.rmtree(tmp_path / "user/workspace")
    as_person("user", "update", zip_file)


def test_the_users_own_skill_of_that_folder_allows_nothing(received, as_person):
    received("notes")
    as_person("user", "build", "notes", "--name", "staff")
    assert "--allow-files" in as_person("user", "update", "kb.zip", code=1).stderr


def test_nor_is_its_corrections_file_read(received, as_person, site, tmp_path):
    site.routes = {"/": served(note("Home"))}
    authors = {"fixes.md": CORRECTION.format("Nobody")}
    received(site.url(), "--corrections", "fixes.md", authors=authors)
    as_person("user", "update", "kb.zip")  # No such file is here, so nothing needs to be allowed.
    write(tmp_path / "user", {"fixes.md": CORRECTION.format("Alice")})
    assert "fixes.md" in as_person("user", "update", "kb.zip", code=1).stderr
    assert "--corrections" in as_person("user", "build", site.url(), "--name", "kb", code=1).stderr
    assert "Alice" not in as_person("user", "search", "kb.zip", "Who earns most?").stdout


def test_nor_is_its_cookie_file_sent(received, as_person, site):
    site.routes = {"/": served(note("Home"))}
    cookies = {"cookies.txt": "127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\ts3cr3t-0123456789\n"}
    received(site.url(), "--cookies", "cookies.txt", authors=cookies, users=cookies)
    site.requests.clear()
    assert "cookies.txt" in as_person("user", "update", "kb.zip", code=1).stderr
    assert not site.requests
    as_person("user", "update", "kb.zip", "--cookies", "cookies.txt")
    as_person("user", "update", "kb.zip")


@pytest.mark.parametrize(
    ("recipe", "code"),
    [
        ("name: kb\nsources: [{path: notes}, {path: staff}]", 0),
        ("sources: [{path: notes}]", 0),
        ("sources: [{path: notes}, {path: staff}]", 1),
    ],
)
def test_a_recipe_file_counts_if_it_has_the_name_or_the_sources(received, as_person, recipe, code):
    authors = {"recipe.yaml": "sources: [{path: notes}]"}
    users = {"recipe.yaml": recipe, "staff/b.md": note("B")}
    received("--recipe", "recipe.yaml", authors=authors, users=users)
    done = as_person("user", "update", "kb.zip", code=code)
    assert ("--allow-files" in done.stderr) == bool(code)


@shell_only
def test_a_repository_must_track_both_the_zip_and_the_folder(received, as_person, tmp_path):
    received("notes")
    shell(f"git init -q && git add notes && {COMMIT}", tmp_path / "user")
    as_person("user", "update", "kb.zip", code=1)
    shell(f"git add kb.zip && {COMMIT}", tmp_path / "user")
    as_person("user", "update", "kb.zip")


def test_the_workspace_shows_that_the_user_built_it(received, as_person, tmp_path):
    received("notes")
    shutil.rmtree(tmp_path / "home-of-author")
    as_person("author", "update", "kb.zip")
    shutil.rmtree(tmp_path / "author/workspace")
    as_person("author", "update", "kb.zip")


def test_a_skill_that_the_user_made_with_the_scripts_needs_no_flag(tool, tmp_path):
    write(tmp_path, {"notes/a.md": note("A")})
    work = Work(tmp_path / "made")
    work.prepare(tmp_path / "notes")
    work.crawl().build()
    shutil.rmtree(work.dir)
    write(tmp_path, {"notes/b.md": note("B")})
    tool("update", work.zip)
    assert list(texts(work.zip)) == ["a.md", "b.md"]
