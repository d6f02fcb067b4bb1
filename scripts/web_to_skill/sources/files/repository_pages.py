"""Making a folder's files the pages that its generator would make: which, where, with what text."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from web_to_skill.model.discovery import Skip
from web_to_skill.model.file_names import is_for_agents, is_housekeeping
from web_to_skill.model.file_types import HTML, MARKDOWN, SPEC
from web_to_skill.model.recipe import Source
from web_to_skill.net.content import text_of
from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.files.content import content_of
from web_to_skill.sources.files.includes import Includer
from web_to_skill.sources.files.local_file import LocalFile
from web_to_skill.sources.files.navigation import Navigation
from web_to_skill.sources.files.project import Project
from web_to_skill.sources.files.quoting import Quoting
from web_to_skill.sources.files.templates.pages import page_filler
from web_to_skill.sources.files.templates.repository import Repository

MAX_INCLUDED_BYTES = 200_000_000  # In all the pages of a folder together.

# Were these on the site, they would be pages, or gaps.
_MAY_BE_DOCUMENT = (None, Skip.UNREAD_FILE, Skip.UNKNOWN_TYPE, Skip.PICTURE)
# Outside a site's pages, the Markdown and HTML in these are a program's input and output.
_TEST_FOLDERS = {"test", "tests", "__tests__", "testdata", "fixtures", "__fixtures__"}


def as_on_the_site(
    found: Sequence[LocalFile], project: Project, source: Source, settings_files: Collection[Path]
) -> list[LocalFile]:
    """Return the files in the navigation's order, with their places and their includes.

    Partials, housekeeping files and whatever else is no page of the site are marked as not read.
    """
    navigation = Navigation(project, [file.path for file in found if _is_markdown_page(file)])
    chosen = [
        replace(file, not_read=_why_no_page(file, navigation, source) or file.not_read)
        for file in found
    ]
    placed = [
        replace(file, place=navigation.place(file.path))
        if file.not_read in (None, Skip.PICTURE)
        else file
        for file in _with_includes(chosen, project, navigation, source, settings_files)
    ]
    pages = [file for file in placed if not file.not_read]
    pages.sort(key=lambda file: navigation.sort_key(file.path))
    return pages + [file for file in placed if file.not_read]


def _is_markdown_page(file: LocalFile) -> bool:
    return file.type is MARKDOWN and not file.not_read


def _why_no_page(file: LocalFile, navigation: Navigation, source: Source) -> Skip | None:
    path, project = file.path, file.project
    if file.not_read not in _MAY_BE_DOCUMENT or file.is_asked_for:
        return None
    if navigation.lists(path):
        # A script's patterns may be those of another part of the site, so its sidebar decides.
        is_ignored = project.generator.navigation != "script" and project.ignores(path)
        return Skip.UNPUBLISHED if is_ignored else None
    if project.generator.runs_in_browser and path == project.root / "index.html":
        return Skip.NO_DOCUMENT  # It only loads the pages.
    if _is_about_the_repository(file, navigation):
        return Skip.HOUSEKEEPING
    if file.type in (MARKDOWN, HTML) and project.is_partial(path):
        return Skip.PARTIAL
    is_chapter = file.type is MARKDOWN and path.is_relative_to(project.content)
    if is_chapter and project.generator.navigation == "mdbook" and navigation.is_whole:
        return Skip.HOUSEKEEPING if path.name == "SUMMARY.md" else Skip.UNPUBLISHED
    if not ((source.base_url and not project.is_on_site(path)) or project.ignores(path)):
        return None
    is_test_data = not _TEST_FOLDERS.isdisjoint(file.within.lower().split("/")[:-1])
    is_document = file.not_read in (None, Skip.UNREAD_FILE) and not is_test_data
    return Skip.UNPUBLISHED if is_document else Skip.NO_DOCUMENT


def _is_about_the_repository(file: LocalFile, navigation: Navigation) -> bool:
    path, project = file.path, file.project
    is_among_pages = project.has_generator and path.is_relative_to(project.content)
    # In a folder that holds only pages, even CONTRIBUTING.md is one.
    if is_among_pages and project.content != project.root and file.type is MARKDOWN:
        return is_for_agents(path.name)
    if project.has_generator and path.parent == project.root and path.stem == "README":
        # It says how to build the site, unless the site has no other front page.
        return not is_among_pages or navigation.is_whole or any(project.root.glob("index.md*"))
    return is_housekeeping(path.name)


def _with_includes(
    found: list[LocalFile],
    project: Project,
    navigation: Navigation,
    source: Source,
    settings_files: Collection[Path],
) -> list[LocalFile]:
    """Return the files with their includes and values. What pages only include is a partial."""
    may_include = partial(Quoting(found, source, settings_files).may_include, project.repository)
    fill = page_filler(Repository(project, found, source.base_url, may_include))
    expanded: dict[Path, bytes] = {}
    included: dict[Path, set[Path]] = {}
    room = MAX_INCLUDED_BYTES
    for file in filter(_is_markdown_page, found):
        with suppress(PageError):  # Reading it will fail too, and say why.
            text, includer = text_of(content_of(file.path)), Includer(file.project, may_include)
            whole = fill(text, file.path, includer) if room > 0 else text
            if whole.splitlines() != text.splitlines():
                expanded[file.path] = whole.encode(errors="replace")
                included[file.path] = includer.whole_files
                room -= len(whole) - len(text)
    pieces = set[Path]().union(*included.values())
    # Two files that include each other must not both go.
    in_pages = set[Path]().union(*(own for page, own in included.items() if page not in pieces))

    def is_partial(file: LocalFile) -> bool:
        is_in_question = file.not_read in _MAY_BE_DOCUMENT and not file.is_asked_for
        if file.path not in in_pages or not is_in_question or file.type is SPEC:
            return False
        is_page = not navigation.is_whole and navigation.title(file.path)
        return not (is_page or navigation.lists(file.path))

    return [
        replace(file, not_read=Skip.PARTIAL)
        if is_partial(file)
        else replace(file, with_includes=expanded.get(file.path))
        for file in found
    ]
