"""What a source has learnt about its addresses while listing them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

# Who named an address, where that was not a page or a sitemap.
FROM_ENTRY, FROM_LIST, FROM_FOLDER, FROM_OLD_SKILL = "entry", "list", "folder", "earlier skill"


class Skip(str, Enum):
    """Why an address was not read as a page. A skill stores the value."""

    ALIAS = "alias"  # It is a second address of a page that we have.
    EXCLUDED = "excluded"
    PICTURE = "picture_file"
    UNKNOWN_TYPE = "unknown_type"

    # Addresses of a site.
    ACTION = "action"  # Asking for it may sign out or change something.
    ADDRESS = "address"  # It leads to an address that the guard refuses.
    ELSEWHERE = "elsewhere"  # It redirects out of the scope.
    ENDLESS = "endless"  # It continues a calendar, or a list that repeats itself.
    LINKS_ONLY = "links_only"
    NOT_FOUND = "not_found"
    NOT_PAGE = "not_page"  # A download, a search page or a generated index.
    OUTSIDE = "outside"  # A folder beside the scope, which the entry links to.
    ROBOTS = "robots"
    TRANSLATION = "translation"  # Another language or version.
    UNREAD_LISTING = "listing"  # A sitemap or another list of pages that could not be read.
    UNREAD_TYPE = "unread_type"  # A linked document of a type that has no converter.

    # Files of a folder.
    BUILD_FILE = "build_file"  # A recipe, a cookie file or the like.
    DRAFT = "draft"
    DUPLICATE = "duplicate"
    GENERATED_LIST = "generated_list"  # A page that has no file, such as that of a tag.
    GIT_IGNORED = "git_ignored"
    HIDDEN = "hidden"
    HOUSEKEEPING = "housekeeping"  # A licence, or notes for a repository's contributors.
    LINK_OUTSIDE = "link_outside"  # A symbolic link that leads out of the folder.
    NO_DOCUMENT = "no_document"  # Source code, a font, a program and the like.
    PARTIAL = "partial_file"  # A piece of text that pages include.
    SUBMODULE = "submodule"
    UNPUBLISHED = "unpublished"  # The project's generator makes no page of it.
    UNOPENABLE = "unopenable"
    UNREAD_FILE = "unread_file"  # A document of a type that has no converter.


@dataclass(frozen=True)
class Scope:
    """The part of a site that one entry stands for."""

    entry: str
    lang: str
    folder: str
    mirrors: dict[str, bool]  # Whether a folder in it is another language or version.
    also: list[str] = field(default_factory=list)  # Further folders that belong to it.

    @property
    def folders(self) -> list[str]:
        """Return its own folder, and the further ones."""
        return [self.folder, *self.also]


class ApiPage(NamedTuple):
    """Where to ask for a page whose text comes from a platform's API."""

    platform: str
    entry: str

    @property
    def list_name(self) -> str:
        """Return what stands for the platform's list where a page's referrer is recorded."""
        return f"the contents of {self.entry}"


class Discovery:
    """Everything about a source's addresses that a plain list of URLs cannot hold.

    Discovery fills it in, and a crawl that finds more pages adds to it. Both do so only through
    these methods.
    """

    def __init__(self, failure: str = "") -> None:
        self.is_complete = True  # False if a limit of time, or timeouts, cut discovery short.
        self.failure = failure  # Why the source could not be read at all.
        self._scopes: list[Scope] = []
        self._listings: list[str] = []
        self._on_listings: list[str] = []
        self._in_folder: list[str] = []
        self._api_pages: dict[str, ApiPage] = {}
        self._skipped: dict[str, Skip] = {}
        self._targets: dict[str, str] = {}
        self._linked_from: dict[str, str] = {}
        self._places: dict[str, list[str]] = {}
        self._menu_names: dict[str, str] = {}
        self._unchanged_files: set[str] = set()

    @property
    def scopes(self) -> Sequence[Scope]:
        return self._scopes

    @property
    def folders(self) -> list[str]:
        """Return the folders of all scopes."""
        return [folder for scope in self._scopes for folder in scope.folders]

    def add_scope(self, scope: Scope) -> None:
        self._scopes.append(scope)
        self.note_link(scope.entry, FROM_ENTRY, replace=True)

    def note_link(self, url: str, linked_from: str, replace: bool = False) -> None:
        """Record who named an address. The first one stays, unless `replace` is set."""
        if replace or url not in self._linked_from:
            self._linked_from[url] = linked_from

    def linked_from(self, url: str, default: str = FROM_LIST) -> str:
        """Return the page or the list that first named the address."""
        return self._linked_from.get(url, default)

    def referrers(self) -> set[str]:
        """Return every page and list that was the first to name some address."""
        return set(self._linked_from.values())

    def skip(self, url: str, why: Skip, linked_from: str | None = None) -> None:
        """Record that an address is not to be read."""
        self._skipped[url] = why
        if linked_from is not None:
            self.note_link(url, linked_from)

    def note_target(self, url: str, target: str) -> None:
        """Record the page to read in place of a skipped address: where a redirect leads, say."""
        if target:
            self._targets.setdefault(url, target)

    def target(self, url: str) -> str:
        return self._targets.get(url, "")

    def unskip(self, addresses: Iterable[str]) -> None:
        for url in addresses:
            self._skipped.pop(url, None)

    def why_skipped(self, url: str) -> Skip | None:
        return self._skipped.get(url)

    def skipped(self, *reasons: Skip) -> dict[str, Skip]:
        """Return the addresses that were skipped for these reasons; without any, all of them."""
        return {url: why for url, why in self._skipped.items() if not reasons or why in reasons}

    @property
    def listings(self) -> Sequence[str]:
        """Return the site's own lists of pages, such as sitemaps, that were read whole."""
        return self._listings

    def note_listings(self, names: Iterable[str]) -> None:
        self._listings += names

    @property
    def pages_the_site_lists(self) -> Sequence[str]:
        """Return the pages in scope that the site's own lists name."""
        return self._on_listings

    def note_listed_by_site(self, pages: Iterable[str]) -> None:
        self._on_listings += pages

    @property
    def pages_in_folder(self) -> Sequence[str]:
        """Return the addresses of the HTML files in a built site's folder."""
        return self._in_folder

    def note_in_folder(self, pages: Iterable[str]) -> None:
        self._in_folder += pages

    def note_api_page(self, url: str, where: ApiPage) -> None:
        self._api_pages[url] = where

    def api_page(self, url: str) -> ApiPage | None:
        return self._api_pages.get(url)

    def api_lists(self) -> dict[str, ApiPage]:
        """Return each list that a platform's API gave, by its name."""
        return {where.list_name: where for where in set(self._api_pages.values())}

    @property
    def uses_api(self) -> bool:
        return bool(self._api_pages)

    def copy_api_pages_from(self, other: "Discovery") -> None:
        self._api_pages |= other._api_pages

    def set_place(self, url: str, place: Iterable[str]) -> None:
        """Record the groups of the navigation that a page is in, from the top down."""
        self._places[url] = list(place)

    def place(self, url: str) -> list[str]:
        return self._places.get(url, [])

    def note_menu_names(self, by_page_key: dict[str, str]) -> None:
        """Record what the site's menus call its pages."""
        self._menu_names |= by_page_key

    def menu_name(self, page_key: str) -> str:
        return self._menu_names.get(page_key, "")

    def note_unchanged_files(self, pages: Iterable[str]) -> None:
        """Record the pages of a built site's folder whose files are as the old skill has them."""
        self._unchanged_files.update(pages)

    def is_unchanged_file(self, url: str) -> bool:
        return url in self._unchanged_files

    def to_json(self) -> dict[str, Any]:
        return {
            "complete": self.is_complete,
            "failure": self.failure,
            "unchanged_files": sorted(self._unchanged_files),
            "scopes": list(map(vars, self._scopes)),
            "listings": self._listings,
            "on_listings": self._on_listings,
            "from_api": self._api_pages,
            "passed_over": self._skipped,
            "linked_from": self._linked_from,
            "places": self._places,
            "menu_names": self._menu_names,
            "targets": self._targets,
            "in_folder": self._in_folder,
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Discovery":
        found = cls()
        found.is_complete, found.failure = fields["complete"], fields["failure"]
        found._unchanged_files = set(fields["unchanged_files"])
        found._scopes = [Scope(**scope) for scope in fields["scopes"]]
        found._listings, found._on_listings = fields["listings"], fields["on_listings"]
        found._api_pages = {url: ApiPage(*where) for url, where in fields["from_api"].items()}
        found._skipped = {url: Skip(why) for url, why in fields["passed_over"].items()}
        found._linked_from, found._places = fields["linked_from"], fields["places"]
        found._menu_names = fields.get("menu_names", {})
        found._targets, found._in_folder = fields.get("targets", {}), fields.get("in_folder", [])
        return found
