"""Which files Jekyll publishes, and where it puts its posts and the pages of a collection."""

import posixpath
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timezone
from fnmatch import fnmatchcase
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from web_to_skill.convert.front_matter import text_field
from web_to_skill.convert.openapi.data import as_dict, as_list, as_text
from web_to_skill.convert.yaml_data import load_yaml
from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.files.schedule import is_after_today

_ALWAYS_EXCLUDED = ("Gemfile", "Gemfile.lock", "gemfiles", "vendor/bundle", "vendor/cache")
_POST = re.compile(r"(?:(.*)/)?_posts/(?:.*/)?(\d{4}-\d\d-\d\d)-([^/]+)\.\w+")
_TIME = re.compile(
    r"(\d{4}-\d\d-\d\d)(?:[ T]+(\d\d?):(\d\d)[\d:.]* *(?:(Z|UTC)|([-+]\d\d):?(\d\d)?)?)?"
)
_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "none": "/:categories/:title:output_ext",
}


class JekyllSettings:
    """The settings in `_config.yml`. Each path counts from the folder of the pages."""

    def __init__(self, text: str) -> None:
        self.values: dict[str, Any] = {}
        with suppress(PageError):
            self.values = as_dict(load_yaml(text))
        top = as_text(self.values.get("collections_dir")).strip("./")
        self._top = f"{top}/" if top else ""
        self._collections = {
            posixpath.join(top, f"_{name}/"): (str(name), as_dict(options))
            for name, options in as_dict(self.values.get("collections")).items()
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
        return "/_posts/" in f"/{path}" and is_after_today(day) and not self.values.get("future")

    def with_defaults(self, path: str, fields: Mapping[str, Any]) -> dict[str, Any]:
        """Return a page's front matter, with what `defaults` sets for its folder or its kind."""
        folder = self._collection_folder(path)
        kind = self._collections[folder][0] if folder else "posts" if _POST.match(path) else "pages"
        matching = []
        for rule in map(as_dict, as_list(self.values.get("defaults"))):
            scope = as_dict(rule.get("scope"))
            top = as_text(scope.get("path")).strip("/").removeprefix(".")
            is_below = not top or fnmatchcase(f"{path.removeprefix(self._top)}/", f"{top}/*")
            if is_below and scope.get("type", kind) == kind:
                matching.append(((len(top), "type" in scope), as_dict(rule.get("values"))))
        # The rule with the narrowest scope counts.
        ordered = (values for _, values in sorted(matching, key=lambda rule: rule[0]))
        return {key.lower(): each[key] for each in (*ordered, fields) for key in each}

    def permalink(self, path: str, fields: Mapping[str, Any], ending: str) -> str | None:
        """Return the path on the site of a post or a collection's page, or None for another page.

        It is "" if it needs more than is known here, such as the time zone of the build.
        """
        stated = text_field(self.with_defaults(path, fields), "permalink")
        folder, post = self._collection_folder(path), _POST.fullmatch(path.removeprefix(self._top))
        within = posixpath.splitext(path.removeprefix(folder))[0]
        stem = post[3] if post else posixpath.basename(within)
        slug = text_field(fields, "slug") or stem
        values = {
            "path": within,
            "name": _slug(stem).lower(),
            "title": re.sub(r"[^\w.~!$&'()+,;=@]+", "-", slug).strip("-"),
            "slug": _slug(slug).lower(),
            "output_ext": ".html",
        }
        if post:
            of_posts = as_dict(as_dict(self.values.get("collections")).get("posts"))
            style = as_text(of_posts.get("permalink") or self.values.get("permalink")) or "date"
            pattern = stated or _STYLES.get(style, style if "/" in style else ":")
            zone = as_text(self.values.get("timezone"))
            values |= _post_values(post, self.with_defaults(path, fields), zone)
        elif folder:
            values["collection"], options = self._collections[folder]
            pattern = stated or as_text(options.get("permalink")) or f"/:collection/:path{ending}"
        elif stated:
            pattern = stated
            values = {"path": posixpath.dirname(path), "basename": stem, "output_ext": ".html"}
        else:
            return None
        filled = re.sub(r":([a-z_]+)", lambda found: values.get(found[1], found[0]), pattern)
        return "" if ":" in filled else re.sub(r"/index\.html$", "/", re.sub("/+", "/", filled))

    def _collection_folder(self, path: str) -> str:
        return next((folder for folder in self._collections if path.startswith(folder)), "")

    def _is_named_in(self, key: str, path: str, others: tuple[str, ...] = ()) -> bool:
        patterns = (as_text(each).strip("/") for each in (*as_list(self.values.get(key)), *others))
        return any(fnmatchcase(f"{path}/", f"{pattern}/*") for pattern in patterns if pattern)


def _slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name).strip("-")


def _post_values(post: re.Match[str], fields: Mapping[str, Any], zone: str) -> dict[str, str]:
    """Return a post's categories and its day. The folders above `_posts` are categories too."""
    stated = [fields.get("category"), fields.get("categories")]
    if isinstance(stated[1], str):
        stated[1] = stated[1].split()
    names = [*(post[1] or "").split("/"), *(name for each in stated for name in as_list(each))]
    categories = dict.fromkeys(as_text(name).lower() for name in names)
    values = {"collection": "posts", "categories": "/".join(categories)}
    if day := _day_in_zone(text_field(fields, "date") or post[2], zone):
        values |= zip(("year", "month", "day"), day.split("-"), strict=True)
    return values


def _day_in_zone(written: str, zone: str) -> str:
    """Return the day of a time in the site's zone, or "" if the build's machine decides that.

    >>> _day_in_zone("2020-05-06 02:00:00 +0200", "Etc/GMT+8"), _day_in_zone("2020-05-06", "")
    ('2020-05-05', '2020-05-06')
    """
    if not (found := _TIME.fullmatch(written)) or not found[2]:
        return found[1] if found else ""
    offset = f"{found[5] or '+00'}:{found[6] or '00'}"
    try:
        time = datetime.fromisoformat(f"{found[1]}T{found[2]:0>2}:{found[3]}{offset}")
        day = time.astimezone(ZoneInfo(zone) if zone else timezone.utc).date().isoformat()
    except (ValueError, OverflowError, OSError, ZoneInfoNotFoundError):
        return ""
    # Without both zones, the day is trusted only if UTC gives the one that is written.
    return day if day == found[1] or (zone and (found[4] or found[5])) else ""
