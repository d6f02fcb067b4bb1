"""The variables, filters and link tags that Jekyll gives to a page's Liquid."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, partial
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from web_to_skill.convert.markdown_syntax.placeholders import has_gap
from web_to_skill.convert.openapi.data import as_text
from web_to_skill.sources.files.includes import Includer
from web_to_skill.sources.files.jekyll import JekyllSettings
from web_to_skill.sources.files.templates.filling import Filler, Language
from web_to_skill.sources.files.templates.kramdown import as_commonmark
from web_to_skill.sources.files.templates.repository import Repository
from web_to_skill.sources.files.templates.values import Filters, NotKnown

# Before Jekyll 4, these two tags left out the base path, so authors wrote it before them.
_BASE_BEFORE_LINK = re.compile(
    r"\{\{ *site\.baseurl *\}\}/?(?=\{%-? *(?:link|post_url) )"
    r"|(\{%-? *raw *-?%\}.*?(?:endraw|\Z))",
    re.S,
)
_TEXT_FILTERS: Filters = {
    "append": lambda text, end: text + end,
    "prepend": lambda text, start: start + text,
    "default": lambda text, other: other if text in ("", "false") else text,
    "replace": lambda text, old, new: text.replace(old, new),
    "remove": lambda text, old: text.replace(old, ""),
    "downcase": lambda text: text.lower(),
    "upcase": lambda text: text.upper(),
    "strip": lambda text: text.strip(),
    "escape": lambda text: escape(text),
    "markdownify": lambda text: "\n\n{}\n\n".format(text.strip("\n")),
}


class _DataFolder(dict[str, Any]):
    """`site.data`, or a folder in it. A file is read only when a page asks for it."""

    def __init__(self, folder: Path, repository: Repository) -> None:
        super().__init__()
        self._folder, self._repository = folder, repository

    def __missing__(self, name: str) -> Any:
        if not re.fullmatch(r"[\w-]{1,200}", name):
            raise KeyError(name)
        files = (self._folder / f"{name}.{suffix}" for suffix in ("yml", "yaml", "json"))
        if data := next(filter(None, map(self._repository.data, files)), None):
            return self.setdefault(name, data)
        if os.path.isdir(self._folder / name):
            return self.setdefault(name, _DataFolder(self._folder / name, self._repository))
        raise KeyError(name)


class JekyllPages:
    """Fills in the pages of one site."""

    def __init__(self, repository: Repository) -> None:
        self._repository, self._root = repository, repository.project.root
        names = ("_config.yml", "_config.yaml")
        text = next(filter(None, (repository.text(self._root / name) for name in names)), "")
        self._settings = JekyllSettings(text)
        self._host, self._base_path = self._site_address()

    def filled(self, body: str, fields: Mapping[str, Any], page: Path, includer: Includer) -> str:
        """Return a page's text with its values and its includes. `fields` is its front matter."""
        path = page.relative_to(self._root).as_posix() if page.is_relative_to(self._root) else ""
        if not (path and self._settings.publishes(path)):
            return includer.expand_page(body, page)
        if "{" in body:
            own = self._page_values(fields, page, path)
            if own.get("render_with_liquid") is False:
                body = f"{{% raw %}}{body}"
            language = Language(
                filters={**_TEXT_FILTERS, **self._address_filters()},
                is_true=lambda value: value is not None and value is not False,
                includes_folder=as_text(self._settings.values.get("includes_dir")) or "_includes",
                links={"link": partial(self._link, page), "post_url": partial(self._post, page)},
            )
            filler = Filler(language, {"site": self._site_values, "page": own}, page, includer)
            body = filler.fill(_BASE_BEFORE_LINK.sub(r"\1", body))
        return includer.expand_page(as_commonmark(body), page)

    def _site_address(self) -> tuple[str, str]:
        """Return `site.url` and `site.baseurl`. The user knows them better than the settings do."""
        project, base_url = self._repository.project, self._repository.base_url
        is_inside = project.published.is_relative_to(self._root)
        parts = project.published.relative_to(self._root).parts if is_inside else ()
        below = "".join(f"/{part}" for part in parts) + "/"
        given, stated = urlsplit(base_url), self._settings.values
        host = f"{given.scheme}://{given.netloc}" if base_url else as_text(stated.get("url"))
        is_given = base_url and given.path.endswith(below)
        path = given.path.removesuffix(below) if is_given else as_text(stated.get("baseurl"))
        return host.rstrip("/"), path.rstrip("/")

    @cached_property
    def _site_values(self) -> dict[str, Any]:
        folder = as_text(self._settings.values.get("data_dir")) or "_data"
        data = _DataFolder(self._root / folder, self._repository)
        own = {"url": self._host, "baseurl": self._base_path, "data": data}
        return self._settings.values | own

    def _page_values(self, fields: Mapping[str, Any], page: Path, path: str) -> dict[str, Any]:
        own = self._settings.with_defaults(path, fields) | {"path": path, "name": page.name}
        own.pop("date", None)  # Jekyll shows it with a time and a zone.
        if "://" in (address := self._repository.addresses.get(page, "")):
            own["url"] = urlsplit(address).path.removeprefix(self._base_path)
        return own

    def _address_filters(self) -> Filters:
        def with_start(start: str, path: str) -> str:
            if has_gap(path):
                raise NotKnown
            return path if re.match(r"[A-Za-z][\w+.-]*:", path) else f"{start}/{path.lstrip('/')}"

        return {
            "relative_url": partial(with_start, self._base_path),
            "absolute_url": partial(with_start, self._host + self._base_path),
        }

    def _link(self, page: Path, path: str) -> str:
        """Return the address of a file. A collection's path counts from `collections_dir`."""
        for folder in ("", as_text(self._settings.values.get("collections_dir"))):
            target = Path(os.path.normpath(self._root / folder / path.lstrip("/")))
            with suppress(NotKnown):
                # An author may have written `{{ site.url }}` before the tag.
                return self._repository.link(target, page).removeprefix(self._host)
        raise NotKnown

    def _post(self, page: Path, name: str) -> str:
        """Return the address of a post, which is named without its suffix, and often its folder."""
        folder, _, stem = name.strip("/").rpartition("/")
        for path in self._posts.get(stem, ()):
            if f"/{path}".replace("/_posts/", "/").rpartition("/")[0].endswith(folder):
                return self._link(page, path)
        raise NotKnown

    @cached_property
    def _posts(self) -> dict[str, list[str]]:
        posts: dict[str, list[str]] = {}
        for file in self._repository.addresses:
            if "_posts" in file.parts and file.is_relative_to(self._root):
                posts.setdefault(file.stem, []).append(file.relative_to(self._root).as_posix())
        return posts
