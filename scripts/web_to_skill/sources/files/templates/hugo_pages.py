"""Hugo's own shortcodes for a link to a page (`ref`, `relref`) and for a value (`param`)."""

import posixpath
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from web_to_skill.convert.front_matter import settings_fields
from web_to_skill.convert.markdown_syntax.placeholders import gap
from web_to_skill.convert.markdown_syntax.quoted_shortcodes import QUOTED
from web_to_skill.convert.openapi.data import as_dict
from web_to_skill.sources.files.hugo import FORMATS, HugoSettings, fields_in_folder
from web_to_skill.sources.files.includes import Includer
from web_to_skill.sources.files.settings_files import merged
from web_to_skill.sources.files.templates.code import rewritten
from web_to_skill.sources.files.templates.kramdown import as_commonmark
from web_to_skill.sources.files.templates.repository import Repository
from web_to_skill.sources.files.templates.values import NotKnown, as_shown, look_up

_KNOWN = re.compile(r"\{\{[<%]\s*(ref|relref|param)\s+([^{}]{1,1000}?)/?[>%]\}\}")
_ANY = re.compile(r"\{\{[<%](?!/\*)[^{}]{1,1000}[>%]\}\}")
_ARGUMENT = re.compile(r"""(?:(\w+)=)?(?:"([^"]*)"|`([^`]*)`|([^\s"`]+))""")
_PAGE_SUFFIXES = (".md", ".markdown", ".html")


class HugoPages:
    """Fills in the pages of one site."""

    def __init__(self, repository: Repository, settings: HugoSettings) -> None:
        self._repository, self._settings = repository, settings

    def filled(self, body: str, fields: Mapping[str, Any], page: Path, includer: Includer) -> str:
        """Return a page's text with its values and its includes. `fields` is its front matter."""

        def replaced(found: re.Match[str]) -> str:
            given = {name: "".join(value) for name, *value in _ARGUMENT.findall(found[2])}
            try:
                if found[1] == "param":
                    return self._parameter(given.get("", ""), fields, page)
                return self._link(given.get("path") or given.get("", ""), given.get("lang"), page)
            except NotKnown:
                return gap(
                    found[0], "unknown_markup" if found[1] == "param" else "unresolved_reference"
                )

        body = includer.expand_page(body, page)
        if not page.is_relative_to(self._repository.project.content):
            return body
        body = _replace_unquoted(_KNOWN, replaced, body)
        body = as_commonmark(body) if page.suffix == ".html" else body
        if not _ANY.search(body):
            return body
        # Hugo runs a shortcode in code too. The converter sees only those in prose.
        return rewritten(body, code=partial(_replace_unquoted, _ANY, lambda found: gap(found[0])))

    def _parameter(self, name: str, fields: Mapping[str, Any], page: Path) -> str:
        """Return a value from the page, or else from its sections, its language or its site."""
        language = (self._settings.language_and_path(page) or ("", ""))[0]
        of_language = as_dict(as_dict(self._site.get("languages")).get(language))
        holders = [{"params": self._site.get("params")}, {"params": of_language.get("params")}]
        values: dict[str, Any] = {}
        for holder in map(_in_lower_case, (*holders, self._settings.cascaded(page), dict(fields))):
            values = merged(merged(values, holder), as_dict(holder.get("params")))
        return as_shown(look_up(values, name.lower().split(".")))

    @cached_property
    def _site(self) -> dict[str, Any]:
        """The settings, read only from files whose text may go into the skill."""
        repository, root = self._repository, self._repository.project.root
        files = (root / f"{name}.{suffix}" for name in ("hugo", "config") for suffix in FORMATS)
        site = settings_fields(next(filter(None, map(repository.text, files)), ""))
        for folder in ("config/_default", "config/production"):
            site = merged(site, fields_in_folder(root / folder, repository.text))
        return as_dict(_in_lower_case(site))

    def _link(self, written: str, language: str | None, page: Path) -> str:
        """Return a page's address. Hugo looks beside the page, at the top, and then by name."""
        path, mark, anchor = written.partition("#")
        if not (own := self._settings.language_and_path(page)):
            raise NotKnown
        if not (path or language):
            return mark + anchor
        wanted = (language or own[0]).lower()
        folders = [own[1]] if page.name.startswith(("index.", "_index.")) else []
        for folder in (*folders, posixpath.dirname(own[1]), "/"):
            joined = posixpath.normpath(posixpath.join(folder or "/", path or own[1] or "/"))
            with suppress(KeyError):
                target = self._pages[wanted, self._settings.logical_path(joined)]
                return self._repository.link(target, page) + mark + anchor
        ending = self._settings.logical_path(f"/{path}")
        named = [
            file
            for (code, name), file in self._pages.items()
            if code == wanted and name.endswith(ending) and not path.startswith("/")
        ]
        if len(named) != 1:
            raise NotKnown
        return self._repository.link(named[0], page) + mark + anchor

    @cached_property
    def _pages(self) -> dict[tuple[str, str], Path]:
        files = (file for file in self._repository.addresses if file.suffix in _PAGE_SUFFIXES)
        return {key: file for file in files if (key := self._settings.language_and_path(file))}


def _replace_unquoted(
    pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str], text: str
) -> str:
    """Replace shortcodes, except between `{{</*` and `*/>}}`, where they are only shown."""
    parts, done = [], 0
    for quoted in QUOTED.finditer(text):
        parts += [pattern.sub(replace, text[done : quoted.start()]), quoted[0]]
        done = quoted.end()
    return "".join(parts) + pattern.sub(replace, text[done:])


def _in_lower_case(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {key.lower(): _in_lower_case(item) for key, item in value.items()}
