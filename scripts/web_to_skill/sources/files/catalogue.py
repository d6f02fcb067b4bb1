"""Deciding for each file of a source whether it is read, and what it is cited by."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from web_to_skill.convert.front_matter import is_draft
from web_to_skill.model.discovery import Skip
from web_to_skill.model.file_names import GZIP, type_of_file
from web_to_skill.model.file_types import HTML, MARKDOWN, SPEC, ZIP, type_of
from web_to_skill.model.recipe import Source
from web_to_skill.net import links, urls
from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.files.build_files import looks_like_build_file
from web_to_skill.sources.files.citations import citation, free_citation
from web_to_skill.sources.files.content import may_be_api_spec, start_of_markdown
from web_to_skill.sources.files.folder import is_template
from web_to_skill.sources.files.kept_back import holds_document
from web_to_skill.sources.files.listing import Listed
from web_to_skill.sources.files.local_file import LocalFile
from web_to_skill.sources.files.project import Project, plain_folder, project_of
from web_to_skill.sources.files.quoting import is_in_drafts_folder
from web_to_skill.sources.files.repository_pages import as_on_the_site
from web_to_skill.sources.files.trees import Tree, trees_of, zip_tree

_CONTENT_FIELDS = ("description", "openapi", "api", "hero", "features")
_STEERING_CHARS = 400
_SKIP_BY_GROUP = {
    "unread_document": Skip.UNREAD_FILE,
    "picture": Skip.PICTURE,
    "no_document": Skip.NO_DOCUMENT,
    "unknown": Skip.UNKNOWN_TYPE,
}


@contextmanager
def catalogue(source: Source, settings_files: Collection[Path] = ()) -> Iterator[list[LocalFile]]:
    """Yield all the files of a source, except the pages of a built site. Raise if a path is gone.

    The files of a ZIP or a commit are deleted afterwards. `settings_files` configure the build.
    """
    with ExitStack() as temporary:
        maker = _Catalogue(source, settings_files, temporary)
        found = (file for tree in trees_of(source, temporary) for file in maker.files_in(tree))
        taken: set[str] = set()
        yield [
            file
            if file.not_read
            else replace(file, url=free_citation(file.url, file.root.name, taken))
            for file in found
        ]


class _Catalogue:
    def __init__(
        self, source: Source, settings_files: Collection[Path], temporary: ExitStack
    ) -> None:
        self._source, self._settings_files, self._temporary = source, settings_files, temporary
        self._project_of = cache(plain_folder if source.entries else project_of)

    def files_in(self, tree: Tree) -> Iterator[LocalFile]:
        source, project = self._source, self._project_of(tree.root)
        found = [
            self._describe(tree, listed, project)
            for listed in tree.listed
            if listed.kept_back or not (source.entries and type_of(listed.path.name) is HTML)
        ]
        found = as_on_the_site(found, project, source, self._settings_files)
        for file in found + self._generated_lists(found, project):
            # A ZIP that is published among other files has one address, so it is one document.
            is_folder = file.type is ZIP and (tree.is_named or not source.base_url)
            if is_folder and not (file.not_read or file.error):
                yield from self._files_in_zip(file, is_alone=source.paths == [file.path])
            elif file.file_count:
                yield file

    def _generated_lists(self, found: list[LocalFile], project: Project) -> list[LocalFile]:
        """Return an entry for each list of the site that has no file, for the verdict to name."""
        base_url = self._source.base_url
        if not (base_url and project.generator.is_hugo):
            return []
        pages = (file for file in found if file.type is MARKDOWN and not file.not_read)
        fields = {file.path: start_of_markdown(file.path)[0] for file in pages}
        addresses = set(map(urls.normalise, project.generated_lists(fields, base_url)))
        return [
            LocalFile(
                root=project.root,
                path=project.content,
                within=url.removeprefix(base_url),
                type=HTML,
                url=url,
                project=project,
                not_read=Skip.GENERATED_LIST,
            )
            for url in sorted(addresses - {file.url for file in found})
        ]

    def _files_in_zip(self, file: LocalFile, is_alone: bool) -> Iterator[LocalFile]:
        prefix, above = ("", ()) if is_alone else (f"{file.within}/", (*file.place, file.path.stem))
        try:
            tree = zip_tree(self._source, file.path, prefix, self._temporary)
        except PageError as error:
            yield replace(file, error=error)
            return
        yield from (replace(each, place=(*above, *each.place)) for each in self.files_in(tree))

    def _describe(self, tree: Tree, listed: Listed, project: Project) -> LocalFile:
        source, path = self._source, listed.path
        within = tree.prefix + path.relative_to(tree.root).as_posix()
        file = LocalFile(
            root=tree.root,
            path=path,
            within=within,
            type=MARKDOWN if _is_page_in_html(listed, project) else type_of_file(path.name),
            url=citation(within, source.label, tree.is_named),
            project=project,
            is_asked_for=tree.is_named or links.matches_file(within, source.include),
            file_count=listed.file_count,
            error=tree.errors.get(path),
        )
        is_markdown = file.type is MARKDOWN and not listed.kept_back
        fields, body = start_of_markdown(path) if is_markdown else (None, None)
        has_address = source.base_url and (source.entries or not listed.kept_back)
        if has_address and (address := project.address_of(path, source.base_url, fields)):
            file = replace(file, url=urls.normalise(address))
        why = listed.kept_back or self._why_not_read(file, tree)
        if why in (Skip.HIDDEN, Skip.GIT_IGNORED) and not holds_document(
            listed, source.read_images
        ):
            why = Skip.NO_DOCUMENT  # So no advice says to include it.
        # To Hugo and Jekyll, an HTML file with front matter is a page too.
        is_html_page = file.type is HTML and project.has_generator and not why
        stated = start_of_markdown(path)[0] or None if is_html_page else fields
        is_unfinished = is_in_drafts_folder(within) or is_draft(stated or {})
        if is_unfinished and why in (None, Skip.PICTURE) and not file.is_asked_for:
            why = Skip.DRAFT
        if not (why or tree.is_named or file.error) and _is_only_a_list(file, fields, body):
            why = Skip.LINKS_ONLY
        if why in (None, Skip.PICTURE) and not file.is_asked_for:
            why = project.why_withheld(path, stated) or why
        if links.matches_file(within, source.exclude) or links.excluded(file.url, source.exclude):
            why = Skip.EXCLUDED
        return replace(file, not_read=Skip.BUILD_FILE if path in self._settings_files else why)

    def _why_not_read(self, file: LocalFile, tree: Tree) -> Skip | None:
        path = file.path
        # A site has robots.txt, its pages' sources and its scripts' licences beside its pages.
        is_part_of_site = links.is_never_page(file.url) or file.url.endswith(".LICENSE.txt")
        is_static = (
            file.type is not MARKDOWN and file.project.has_generator and self._source.base_url
        )
        if is_part_of_site and (self._source.entries or is_static):
            return Skip.NO_DOCUMENT
        if file.type is ZIP and tree.is_zip and not file.error:
            return Skip.UNREAD_FILE
        try:
            if looks_like_build_file(path):
                return Skip.BUILD_FILE
            if not (tree.is_named or file.error):
                if path.suffix == GZIP and path.with_suffix("").is_file():
                    return Skip.DUPLICATE
                if file.type is SPEC and not may_be_api_spec(path):
                    return Skip.NO_DOCUMENT
                if file.type is HTML and not file.is_asked_for and is_template(path):
                    return Skip.NO_DOCUMENT
        except (OSError, PageError):
            pass  # Reading it will fail too, and say why.
        return _SKIP_BY_GROUP.get(file.type.group)


def _is_page_in_html(listed: Listed, project: Project) -> bool:
    """Return whether it is HTML with front matter, which Hugo and Jekyll fill in as any page."""
    path, generator = listed.path, project.generator
    if listed.kept_back or path.suffix != ".html" or not (generator.is_jekyll or generator.is_hugo):
        return False
    is_among_pages = path.is_relative_to(project.content) and not project.is_partial(path)
    return is_among_pages and path.stem != "404" and bool(start_of_markdown(path)[0])


def _is_only_a_list(file: LocalFile, fields: dict[str, Any] | None, body: str | None) -> bool:
    """Return whether a Markdown file has no content, and only has its generator list pages."""
    if fields is None or body is None or body.strip():
        return False
    is_index = file.project.has_generator and file.path.name.startswith("_index.")
    return _only_steers(fields) if fields else is_index


def _only_steers(fields: dict[str, Any]) -> bool:
    """Return whether front matter holds no content, as that of a section's list of pages."""
    return fields.keys().isdisjoint(_CONTENT_FIELDS) and len(str(fields)) < _STEERING_CHARS
