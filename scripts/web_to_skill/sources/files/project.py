"""The documentation project that a folder belongs to: its generator, and where its pages are."""

import fnmatch
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec

from web_to_skill.model.discovery import Skip
from web_to_skill.model.file_names import type_of_file
from web_to_skill.sources.files import page_settings
from web_to_skill.sources.files.docusaurus import ONLY_VERSION, Version, main_version
from web_to_skill.sources.files.generators import (
    DOCS_OPTIONS,
    GENERATORS,
    HUGO_NAME_WITH_CAPITALS,
    UNKNOWN,
    Generator,
)
from web_to_skill.sources.files.hugo import HugoSettings, is_part_of_bundle
from web_to_skill.sources.files.jekyll import JekyllSettings
from web_to_skill.sources.files.published import address_of, published_url
from web_to_skill.sources.files.settings_files import settings_text, with_imports

_LEVELS_UP = 3  # Starlight keeps its pages in src/content/docs.
_SITE_FOLDERS = ("website", "docs", "doc", "documentation", "site", "www", "guide", "book")
_THEME_SITE = "exampleSite"  # Where a Hugo theme keeps its own documentation.


@dataclass(frozen=True, kw_only=True)
class Project:
    """All paths are resolved. With no known generator, `root` and `content` are the folder."""

    generator: Generator
    settings: str = ""  # The text of its settings file, and of the scripts that it imports.
    root: Path  # Where the settings are.
    content: Path  # The folder whose Markdown files are the site's pages.
    published: Path  # The folder that a base URL stands for.
    repository: Path  # Nothing outside it is ever included in a page.
    is_given_above: bool = False  # The user gave a folder that holds `content` and more.
    version: Version = ONLY_VERSION  # The one in `content`, if the site has several.

    @property
    def has_generator(self) -> bool:
        return self.generator is not UNKNOWN

    def base_of_pages(self, base_url: str) -> str:
        """Return the address of `published`. Docusaurus puts its pages under `/docs/`."""
        if not (self.generator.route and self.is_given_above):
            return base_url
        route = self._route()
        base = base_url if base_url.endswith(f"/{route}") else base_url + route
        version = f"{self.version.path}/" if self.version.path else ""
        is_given = version and base_url.endswith(f"/{route}{version}")
        return base_url if is_given else base + version

    def _base_of_routes(self, base: str) -> str:
        """Return what stands before the path of a Markdown page, which may end in `#/`."""
        return f"{base}#/" if self.generator.has_hash_routes and "#" not in base else base

    def site_root(self, base_url: str) -> str:
        """Return the address that a link such as `/setup` counts from, or "" if it is unknown."""
        if not (self.generator.adds_base_path and self.published.is_relative_to(self.content)):
            return ""
        below = self.published.relative_to(self.content).parts
        base = self.base_of_pages(base_url).removesuffix("".join(f"{part}/" for part in below))
        base = base.removesuffix(f"{self.version.path}/") if self.version.path else base
        return self._base_of_routes(base.removesuffix(self._route()))

    def _route(self) -> str:
        """Return the pages' path on the site with a slash after it, or "" at the site's root."""
        pattern = rf"""{DOCS_OPTIONS}routeBasePath: *["']([^"']*)"""
        stated = re.search(pattern, self.settings) if self.generator.route else None
        route = (stated[1] if stated else self.generator.route).strip("/")
        return f"{route}/" if route else ""

    def is_partial(self, file: Path) -> bool:
        """Return whether a Markdown file's name or folder says that it is only a piece of pages."""
        if self.hugo:
            return is_part_of_bundle(file, self.content)
        top = self.content if file.is_relative_to(self.content) else self.published
        partials = self.generator.partials if file.is_relative_to(top) else ""
        return bool(partials and re.search(partials, file.relative_to(top).as_posix()))

    def is_static(self, file: Path) -> bool:
        """Return whether the generator copies the file to the site's root as it is."""
        static, is_whole_site = self.generator.static, self.published == self.content
        return bool(static) and is_whole_site and file.is_relative_to(self.root / static)

    def address_of(self, file: Path, base_url: str, fields: Mapping[str, Any] | None) -> str:
        """Return where a file is published, or "". `fields` is a Markdown file's front matter."""
        if self.is_static(file):
            static = self.root / self.generator.static
            root = self.site_root(base_url) or base_url
            return address_of(file.relative_to(static).as_posix(), root)
        if not self.is_on_site(file):
            return ""
        base, within = self.base_of_pages(base_url), file.relative_to(self.published).as_posix()
        path = self.hugo.with_section_slugs(file, self.published) if self.hugo else within
        path = self.rewritten(path) if self.published == self.content else path
        if file.suffix == ".html" and (self.hugo or fields is not None):  # It is made a page too.
            path, fields = f"{path.removesuffix('.html')}.md", fields or {}
        if fields is None:
            # A bundler gives a linked file a name with a hash in it, and publishes no other.
            is_bundled = not self.generator.copies_files and type_of_file(file.name).group == "read"
            return "" if is_bundled else address_of(path if self.hugo else within, base)
        if self._jekyll and self.published == self.content:
            permalink = self._jekyll.permalink(within, fields, self.generator.ending)
            if permalink == "":
                return ""
            fields = {**fields, "permalink": permalink} if permalink else fields
        fields = self.hugo.placed(path, fields) if self.hugo else fields
        is_stated = fields.keys() & {"url", "permalink"} & set(self.generator.fields)
        if self.is_partial(file) or (self._is_moved(within, path) and not is_stated):
            return ""
        return published_url(path, fields, self._base_of_routes(base), self.generator)

    def generated_lists(self, pages: Mapping[Path, Mapping[str, Any]], base_url: str) -> list[str]:
        """Return the addresses of the lists that Hugo makes from the pages' front matter."""
        if not (self.hugo and self.published == self.content):
            return []
        by_path = {
            self.rewritten(file.relative_to(self.content).as_posix()): fields
            for file, fields in pages.items()
            if file.is_relative_to(self.content)
        }
        paths = self.hugo.term_lists(by_path, self.generator.rename)
        return [published_url(f"{path}/_index.md", {}, base_url, self.generator) for path in paths]

    def why_withheld(self, file: Path, fields: Mapping[str, Any] | None) -> Skip | None:
        """Return why the generator holds a file back, by its dates or by the pages above it."""
        if self._jekyll and fields is not None and file.is_relative_to(self.content):
            is_early = self._jekyll.is_early(file.relative_to(self.content).as_posix(), fields)
            return Skip.DRAFT if is_early else None
        return self.hugo.why_withheld(file, fields) if self.hugo else None

    def is_on_site(self, file: Path) -> bool:
        """Return whether the file is in one of the folders that the generator publishes."""
        is_content = file.is_relative_to(self.published)
        if self.hugo and self.published == self.content and self.has_pages_folder:
            is_content = is_content and self.hugo.is_content(file)
        if self._jekyll and self.published == self.content and is_content:
            return self._jekyll.publishes(file.relative_to(self.content).as_posix())
        return is_content or self.is_static(file)

    @cached_property
    def has_pages_folder(self) -> bool:
        """Whether the folder that the settings give for the pages is there."""
        return (self.root / _stated_folder(self.root, self.generator, self.settings)).is_dir()

    def _is_moved(self, within: str, rewritten: str) -> bool:
        """Return whether a setting that is not followed here gives the page its address."""
        if self.hugo and not within.endswith("_index.md"):
            return not self.hugo.moved_sections().isdisjoint(rewritten.lower().split("/")[:-1][:2])
        dated = self.generator.dated_pages
        return bool(dated and re.search(dated[1], within) and re.search(dated[0], self.settings))

    @cached_property
    def hugo(self) -> HugoSettings | None:
        return HugoSettings(self.settings, self.root) if self.generator.is_hugo else None

    @cached_property
    def _jekyll(self) -> JekyllSettings | None:
        return JekyllSettings(self.settings) if self.generator.is_jekyll else None

    def rewritten(self, path: str) -> str:
        """Return a page's path after VitePress's `rewrites`, or with Hugo's language before it."""
        for pattern, new in self._rewrites:
            if found := pattern.fullmatch(path):
                return found.expand(new)
        return path

    @cached_property
    def _rewrites(self) -> list[page_settings.Rewrite]:
        return self.hugo.rewrites() if self.hugo else page_settings.rewrites(self.settings)

    def ignores(self, file: Path) -> bool:
        """Return whether the generator's own list of files to leave out names this one."""
        is_inside = file.is_relative_to(self.content)
        return is_inside and self._ignored.match_file(file.relative_to(self.content).as_posix())

    @cached_property
    def _ignored(self) -> GitIgnoreSpec:
        text = settings_text(self.root / ".mintignore") or ""
        return page_settings.ignored_files(self.settings, text)


def plain_folder(folder: Path) -> Project:
    """Return a project with no generator, whatever settings lie near the folder."""
    return Project(
        generator=UNKNOWN, root=folder, content=folder, published=folder, repository=folder
    )


def project_of(folder: Path) -> Project:
    """Return the project of a resolved folder.

    Its settings are in or above the folder. In a repository, they may also be in a folder at the
    top, such as `website/`.
    """
    above = list(_within_repository(folder))
    repository = above[-1] if (above[-1] / ".git").exists() else None
    projects = list(_projects_near(folder, above, repository))
    # A theme has settings at its top too, but its pages are with the site that shows it.
    with_pages = (each for each in projects if each.has_pages_folder)
    plain = replace(plain_folder(folder), repository=repository or folder)
    return next(chain(with_pages, projects), plain)


def _projects_near(folder: Path, above: list[Path], repository: Path | None) -> Iterator[Project]:
    for root in (*above, *_site_folders(repository)):
        if found := _settings_in(root):
            content = _content_folder(root, *found, repository or root)
            version = _version_for(folder, root, *found)
            content = root / version.folder if version.folder else content
            is_above = content != folder and content.is_relative_to(folder)
            if root in above or is_above or folder.is_relative_to(content):
                yield Project(
                    generator=found[0],
                    settings=found[1],
                    root=root,
                    content=content,
                    published=content if is_above else folder,
                    repository=repository or root,
                    is_given_above=is_above,
                    version=version,
                )


def _version_for(folder: Path, root: Path, generator: Generator, settings: str) -> Version:
    """Return the site's main version, unless the given folder is that of another version."""
    version = main_version(root, settings) if generator.has_versions else ONLY_VERSION
    pages = root / version.folder
    is_given = pages.is_relative_to(folder) or folder.is_relative_to(pages)
    return version if is_given and pages.resolve() == pages else ONLY_VERSION


def _site_folders(repository: Path | None) -> list[Path]:
    """Return the top folders that may hold the site. Others may hold an example or a template."""
    folders = (repository / name for name in (*_SITE_FOLDERS, _THEME_SITE)) if repository else ()
    return [path for path in folders if path.is_dir() and not path.is_symlink()]


def _within_repository(folder: Path) -> Iterator[Path]:
    """Yield the folder and the few above it, up to the root of its repository."""
    for path in (folder, *folder.parents)[: _LEVELS_UP + 1]:
        yield path
        if (path / ".git").exists():
            return


def _settings_in(folder: Path) -> tuple[Generator, str] | None:
    try:
        names = os.listdir(folder)  # Each glob would list the folder again.
    except OSError:
        return None
    for generator in GENERATORS:
        globs = (glob for glob in generator.settings if fnmatch.filter(names, glob.split("/")[0]))
        for file in (file for glob in globs for file in sorted(folder.glob(glob))):
            text = settings_text(file)
            if text is not None and generator.mentions in text:
                text = with_imports(file, text)
                return _as_set(generator, text, folder), text
    return None


def _as_set(generator: Generator, settings: str, root: Path) -> Generator:
    if generator.is_hugo and HugoSettings(settings, root).keeps_case:
        generator = replace(generator, rename=HUGO_NAME_WITH_CAPITALS)
    if generator.has_hash_routes and re.search(r"(?m)^[^/\n]*\brouterMode: *.history", settings):
        generator = replace(generator, has_hash_routes=False)
    other = generator.other_ending
    if other and re.search(other[0], settings, re.I | re.M):
        return replace(generator, ending=other[1])
    return generator


def _content_folder(root: Path, generator: Generator, settings: str, repository: Path) -> Path:
    folder = (root / _stated_folder(root, generator, settings)).resolve()
    return folder if folder.is_dir() and folder.is_relative_to(repository) else root


def _stated_folder(root: Path, generator: Generator, settings: str) -> str:
    """Return the folder that the settings give for the pages, from `root`."""
    if generator.is_hugo:
        return HugoSettings(settings, root).content_folder()
    key = generator.content_key
    stated = key and re.search(rf"""^\s*{key}\s*[:=]\s*["']?([\w./-]+)""", settings, re.M)
    return stated[1] if stated else generator.content
