"""What Hugo's settings say about its languages, its addresses and the pages that it publishes."""

import posixpath
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import regex

from web_to_skill.convert.front_matter import is_draft, settings_fields, text_field
from web_to_skill.convert.openapi.data import as_dict, as_list, as_text
from web_to_skill.model.discovery import Skip
from web_to_skill.sources.files.content import start_of_markdown
from web_to_skill.sources.files.page_settings import Rewrite
from web_to_skill.sources.files.schedule import is_after_today, is_before_today
from web_to_skill.sources.files.settings_files import merged, settings_text

FORMATS = ("toml", "yaml", "yml", "json")
_KEYS_IN_FILES = ("config", "hugo", "languages", "params", "permalinks")
_PATTERN_SECONDS = 1


class HugoSettings:
    """The settings of one site. Hugo takes their keys in any letter case."""

    def __init__(self, text: str, root: Path) -> None:
        self._root = root
        self._fields = fields_in_folder(root / "config/_default") | settings_fields(text)
        self._default = text_field(self._fields, "defaultcontentlanguage").lower() or "en"
        self._languages = {
            code: _lower(each)
            for code, each in _lower(self._fields.get("languages")).items()
            if re.fullmatch(r"[\w-]+", code)
        }
        self._front_matter = cache(_front_matter)

    def content_folder(self) -> str:
        """Return the folder that holds the pages of all languages."""
        return posixpath.commonpath(list(self._folders().values()))

    def is_content(self, file: Path) -> bool:
        """Return whether a file is in the folder of a language, and that language is built."""
        folders = self._folders()
        named = Path(file.stem).suffix[1:].lower()
        return any(
            file.is_relative_to((self._root / folder).resolve()) and self._is_built(code)
            for code, folder in folders.items()
            if code == named or named not in folders
        )

    def language_and_path(self, file: Path) -> tuple[str, str] | None:
        """Return a page's language, and the path by which `ref` names it, such as `/a/b`."""
        if not (sections := self._sections_above(file)):
            return None
        folders, named = self._folders(), Path(file.stem).suffix[1:].lower()
        owners = [
            code for code in folders if (self._root / folders[code]).resolve() == sections[-1]
        ]
        path = file.relative_to(sections[-1]).as_posix()
        return named if named in folders else owners[0], self.logical_path(f"/{path}")

    def logical_path(self, path: str) -> str:
        """Return a path in lower case, without its suffix, its language and the name `index`."""
        codes = "|".join(map(re.escape, self._folders()))
        bare = re.sub(rf"(\.({codes}))?\.(md|markdown|html)$", "", path.lower().replace(" ", "-"))
        return re.sub(r"/_?index$", "", bare).rstrip("/")

    def cascaded(self, file: Path) -> dict[str, Any]:
        """Return the front matter that a page gets from the sections above it."""
        sections = self._sections_above(file)
        return self._inherited(file, sections) if sections else {}

    @property
    def keeps_case(self) -> bool:
        """Whether addresses keep their capital letters."""
        return self._fields.get("disablepathtolower") is True

    def rewrites(self) -> list[Rewrite]:
        """Return the rules that put each language's pages under its own path, such as `/zh/`."""
        folders, top = self._folders(), self.content_folder()
        by_name, by_folder = [], []
        for code, folder in folders.items():
            prefix = self._prefix(code)
            start = re.escape(f"{folder}/".removeprefix(f"{top}/"))
            by_name.append((re.compile(rf"{start}(.*)\.(?i:{code})(\.\w+)"), rf"{prefix}\1\2"))
            if start or code == self._default:
                by_folder.append((re.compile(f"{start}(.*)"), rf"{prefix}\1"))
        return by_name + sorted(by_folder, key=lambda rule: -len(rule[0].pattern))

    def placed(self, path: str, fields: Mapping[str, Any]) -> Mapping[str, Any]:
        """Return front matter whose `url` counts from the site's root. `path` is rewritten."""
        if not (url := text_field(fields, "url")) or "://" in url:
            return fields
        if not url.startswith("/"):  # It then counts from the root of the page's language.
            first = path.partition("/")[0]
            url = "/" + (self._prefix(first) if first in self._folders() else "") + url
        return {**fields, "url": url if Path(url).suffix else f"{url.rstrip('/')}/"}

    def with_section_slugs(self, file: Path, top: Path) -> str:
        """Return a file's path from `top`, with each section's `slug` in place of its folder."""
        names, sections = [], self._sections_above(file)[:-1]
        for folder in reversed(file.parents):
            if folder.is_relative_to(top) and folder != top:
                fields = self._index_fields(folder, "_index", file) if folder in sections else {}
                names.append(text_field(fields, "slug").strip("/") or folder.name)
        return "/".join([*names, file.name])

    def why_withheld(self, file: Path, own: Mapping[str, Any] | None) -> Skip | None:
        """Return why Hugo does not publish a file, if it does not. `own` is its front matter."""
        if not (sections := self._sections_above(file)):
            return None
        if self._is_ignored(file):
            return Skip.UNPUBLISHED
        if own is None:  # A file in a page's own folder is published only with that page.
            bundles = (self._index_fields(folder, "index", file) for folder in sections[:-1])
            return Skip.DRAFT if any(self._is_draft(fields) for fields in bundles) else None
        fields = self._inherited(file, sections) | dict(own)
        if self._is_draft(fields):
            return Skip.DRAFT
        render = _lower(fields.get("build") or fields.get("_build")).get("render")
        has_expired = is_before_today(fields.get("expirydate") or fields.get("unpublishdate"))
        is_off = fields.get("headless") is True or render in ("never", "link", False)
        is_gone = has_expired and self._fields.get("buildexpired") is not True
        return Skip.UNPUBLISHED if is_off or is_gone else None

    def _is_draft(self, fields: Mapping[str, Any]) -> bool:
        """Return whether a page is a draft, or is to be published on a later day."""
        day = fields.get("publishdate") or fields.get("pubdate") or fields.get("date")
        is_early = is_after_today(day) and self._fields.get("buildfuture") is not True
        return is_early or is_draft(fields)

    def _is_ignored(self, file: Path) -> bool:
        for pattern in as_list(self._fields.get("ignorefiles")):
            # Hugo matches the whole path. Where the project lies must not change the skill.
            path = "/" + posixpath.relpath(file.as_posix(), self._root.as_posix())
            with suppress(regex.error, TimeoutError):
                if pattern and regex.search(str(pattern), path, timeout=_PATTERN_SECONDS):
                    return True
        return False

    def _inherited(self, file: Path, sections: list[Path]) -> dict[str, Any]:
        """Return the front matter that the site and the sections above a page `cascade` to it."""
        holders = [
            *(self._index_fields(folder, "_index", file) for folder in sections),
            self._fields,
        ]
        within = file.relative_to(sections[-1]).with_suffix("").as_posix().lower()
        page = {
            "path": "/" + re.sub(r"(^|/)_?index$", "", within),
            "kind": "section" if file.name.startswith("_index.") else "page",
            "environment": "production",
        }
        inherited: dict[str, Any] = {}
        for rule in (_lower(each) for holder in holders for each in as_list(holder.get("cascade"))):
            target = _lower(rule.get("target") or rule.get("_target"))
            # A rule that chooses its pages by anything else is not followed.
            if all(key in page and fnmatchcase(page[key], as_text(target[key])) for key in target):
                inherited = rule | inherited
        return inherited

    def _sections_above(self, file: Path) -> list[Path]:
        """Return the folders from a file's own up to its language's, or none if it is outside."""
        for count, folder in enumerate(file.parents, 1):
            if folder in self._language_folders:
                return list(file.parents)[:count]
        return []

    @cached_property
    def _language_folders(self) -> set[Path]:
        return {(self._root / folder).resolve() for folder in self._folders().values()}

    def _index_fields(self, folder: Path, stem: str, file: Path) -> dict[str, Any]:
        """Return the front matter of a folder's own page, in the language of a file's name."""
        language = Path(file.stem).suffix
        names = (f"{stem}{language}.md", f"{stem}.md")
        return next(filter(None, (self._front_matter(folder / name) for name in names)), {})

    def moved_sections(self) -> set[str]:
        """Return the top folders whose pages get their addresses from a pattern."""
        permalinks = _lower(self._fields.get("permalinks"))
        return {*permalinks, *_lower(permalinks.get("page"))} - {"page", "section", "term"}

    def term_lists(
        self, pages: Mapping[str, Mapping[str, Any]], rename: Callable[[str], str]
    ) -> list[str]:
        """Return the paths of the lists of tags and their like, or none if no page has a term.

        `pages` has the front matter for each rewritten path.
        """
        stated = self._fields.get("taxonomies", {"tag": "tags", "category": "categories"})
        names = [name for name in as_dict(stated).values() if isinstance(name, str) and name]
        terms = set()
        for path, fields in pages.items():
            first = path.partition("/")[0]
            prefix = self._prefix(first) if first in self._folders() else ""
            for name in names:
                given = _lower(fields).get(name.lower())
                for term in given if isinstance(given, list) else [given]:
                    if isinstance(term, str | int) and (part := rename(str(term)).strip("./")):
                        terms.add(f"{prefix}{rename(name)}/{part}")
        built = filter(self._is_built, self._folders()) if terms else ()
        tops = {self._prefix(code) + rename(name) for code in built for name in names}
        off = self._fields.get("disablekinds")
        off = (
            [kind.lower() for kind in off if isinstance(kind, str)] if isinstance(off, list) else []
        )
        kinds = {"taxonomy": tops, "term": terms}
        return sorted(path for kind, paths in kinds.items() if kind not in off for path in paths)

    def _is_built(self, code: str) -> bool:
        off = self._fields.get("disablelanguages")
        is_disabled = self._languages.get(code, {}).get("disabled") is True
        return not (is_disabled or (isinstance(off, list) and code in off))

    def _prefix(self, code: str) -> str:
        is_in_subfolder = self._fields.get("defaultcontentlanguageinsubdir") is True
        return f"{code}/" if is_in_subfolder or code != self._default else ""

    def _folders(self) -> dict[str, str]:
        usual = text_field(self._fields, "contentdir") or "content"
        own = {code: text_field(each, "contentdir") for code, each in self._languages.items()}
        return {
            code: posixpath.normpath(folder or usual).lstrip("/")
            for code, folder in ({self._default: ""} | own).items()
        }


def is_part_of_bundle(file: Path, content: Path) -> bool:
    """Return whether a Markdown file is only material for an `index.md` beside or above it."""
    above = [path for path in file.parents if path.is_relative_to(content) and path != content]
    others = above[1:] if file.name.startswith("index.") else above
    return any((folder / "index.md").is_file() for folder in others)


def _front_matter(file: Path) -> dict[str, Any]:
    return start_of_markdown(file)[0] if file.is_file() else {}


def fields_in_folder(
    folder: Path, text_of: Callable[[Path], str | None] = settings_text
) -> dict[str, Any]:
    """Return the settings in a folder where a file such as `params.toml` holds one key.

    A file such as `params.de.toml` or `languages.de.toml` holds the settings of one language.
    """
    fields: dict[str, Any] = {}
    for file in sorted(folder.glob("*.*")):
        key, _, language = file.stem.lower().partition(".")
        if file.suffix[1:] in FORMATS and key in _KEYS_IN_FILES:
            own = settings_fields(text_of(file) or "")
            is_whole = key in ("config", "hugo") or (language and key == "languages")
            own = own if is_whole else {key: own.get(key, own)}
            fields = merged(fields, {"languages": {language: own}} if language else own)
    return fields


def _lower(value: Any) -> dict[str, Any]:
    return {key.lower(): item for key, item in as_dict(value).items()}
