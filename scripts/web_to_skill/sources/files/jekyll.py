"""Which files Jekyll publishes, and where it puts those of a collection."""

import posixpath
import re
from collections.abc import Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

from web_to_skill.convert.front_matter import text_field
from web_to_skill.convert.openapi.data import as_dict, as_list, as_text
from web_to_skill.convert.yaml_data import load_yaml
from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.files.schedule import is_after_today

_ALWAYS_EXCLUDED = ("Gemfile", "Gemfile.lock", "gemfiles", "vendor/bundle", "vendor/cache")


class JekyllSettings:
    """The settings in `_config.yml`. Each path counts from the folder of the pages."""

    def __init__(self, text: str) -> None:
        self._data: dict[str, Any] = {}
        with suppress(PageError):
            self._data = as_dict(load_yaml(text))
        top = as_text(self._data.get("collections_dir")).strip("./")
        self._collections = {
            posixpath.join(top, f"_{name}/"): (str(name), as_dict(options))
            for name, options in as_dict(self._data.get("collections")).items()
            if as_dict(options).get("output") and name != "posts"
        }

    def publishes(self, path: str) -> bool:
        """Return whether a file gets to the site. A folder such as `_layouts/` does not."""
        if self._is_named_in("include", path):
            return True
        if self._is_named_in("exclude", path, _ALWAYS_EXCLUDED):
            return False
        folders = path.removeprefix(self._collection_folder(path)).split("/")[:-1]
        return not any(name.startswith("_") and name != "_posts" for name in folders)

    def is_early(self, path: str, fields: Mapping[str, Any]) -> bool:
        """Return whether a post is to be published on a later day."""
        day = fields.get("date") or posixpath.basename(path)
        return "/_posts/" in f"/{path}" and is_after_today(day) and not self._data.get("future")

    def permalink(self, path: str, fields: Mapping[str, Any], ending: str) -> str | None:
        """Return the path on the site of a collection's page, or None for any other page.

        It is "" if it needs more than the file's name, such as a date.
        """
        if not (folder := self._collection_folder(path)):
            return None
        name, options = self._collections[folder]
        pattern = text_field(fields, "permalink") or as_text(options.get("permalink"))
        within = posixpath.splitext(path.removeprefix(folder))[0]
        stem = posixpath.basename(within)
        values = {
            "collection": name,
            "path": within,
            "name": _slug(stem).lower(),
            "title": _slug(text_field(fields, "slug") or stem),
            "slug": _slug(text_field(fields, "slug") or stem).lower(),
            "output_ext": ".html",
        }
        pattern = pattern or f"/:collection/:path{ending}"
        filled = re.sub(r":([a-z_]+)", lambda found: values.get(found[1], found[0]), pattern)
        return "" if ":" in filled else re.sub(r"/index\.html$", "/", filled)

    def _collection_folder(self, path: str) -> str:
        return next((folder for folder in self._collections if path.startswith(folder)), "")

    def _is_named_in(self, key: str, path: str, others: tuple[str, ...] = ()) -> bool:
        patterns = (as_text(each).strip("/") for each in (*as_list(self._data.get(key)), *others))
        return any(fnmatchcase(f"{path}/", f"{pattern}/*") for pattern in patterns if pattern)


def _slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name).strip("-")
