"""What an address alone tells about whether it belongs in a skill."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from urllib.parse import unquote

from web_to_skill.model.file_types import AUDIO_AND_VIDEO, FONTS, PDF, PICTURE, ZIP, type_of
from web_to_skill.net import urls
from web_to_skill.net.domains import registrable_domain
from web_to_skill.runtime.guard import literal

SOURCE_LISTING = re.compile(r"_source\.html$|/src/(?=.*\.html?$)")
_NO_CONTENT = re.compile(
    r"/(_sources|_modules|_downloads|_static|_print|src-html|cdn-cgi)/|/llms(-\w+)?\.txt$"
    r"|/((genindex|doc-index)(-[^/]+)?|py-modindex)(\.html|/)?$|/index-files/"
    r"|/src/.*\.rs\.html$|//[^/]*/404(\.html|/)?$"
    r"|/sitemap[^/]*\.xml$|/(robots\.txt|(feed|rss|atom)\.xml)$"
    r"|/search(\.\w+|/)?\?|[?&](action=(edit|history|raw|login)|do=(edit|login)|oldid=|diff="
    r"|replytocom=|printable=|return_to=)|/Special:",
)
_SPEC_FILE = re.compile(r"(openapi|swagger)[^/]*(/[^/]*)?\.(json|ya?ml)$", re.I)
_FILE_SUFFIX = re.compile(
    r"\.(?!(s|x)?html?$|php$|aspx?$|jsp$|cgi$|action$)[a-z][a-z\d]{1,4}$", re.I
)
_HREF = re.compile(r' href="(http[^"#]*(?:#[/!][^"]*)?)')
_MARKDOWN_TARGET = re.compile(r"\]\([^)\s]*\)")
_REPEATED = re.compile(r"(/[^/]+(?:/[^/]+)?)\1\1\1")


def path_of(url: str) -> str:
    return _without_origin(urls.without_query(url))


def _without_origin(url: str) -> str:
    """Return the path and query of a URL, or of a local file's citation."""
    return "/" + (url.split("/", 3)[3] if "://" in url else url)


def is_readable_file(url: str) -> bool:
    """Return whether the address names a spec, or a download of a type that is read."""
    path = path_of(url)
    file_type = type_of(path)
    return (file_type.group == "read" and file_type.is_download) or bool(_SPEC_FILE.search(path))


def has_file_suffix(url: str) -> bool:
    """Return whether the address ends like a file's name, and not like that of a web page."""
    return bool(_FILE_SUFFIX.search(path_of(url)))


def is_own_file(url: str, page_url: str) -> bool:
    """Return whether a link leads to a document on the page's own site, in any folder."""
    if not is_readable_file(url):
        return False
    host, other = urls.host(url), urls.host(page_url)
    is_subdomain = (
        host != other
        and not literal(host)
        and registrable_domain(host) == registrable_domain(other)
    )
    return is_subdomain or urls.origin(url) == urls.origin(page_url)


def in_article(html: str) -> list[str]:
    """Return the targets of a cleaned article's links. They are still HTML-escaped."""
    return _HREF.findall(html)


def without_targets(markdown: str) -> str:
    """Return Markdown without the addresses of its links.

    >>> without_targets("See [the plans](https://a.example/plans).")
    'See [the plans].'
    """
    return _MARKDOWN_TARGET.sub("]", markdown)


def document_kind(url: str) -> str:
    """Return "pdf", "document" or "unread_type" for a download that holds text, else nothing."""
    file_type = type_of(path_of(url))
    if file_type is PDF:
        return "pdf"
    kinds = {"read": "document", "unread_document": "unread_type"}
    return kinds.get(file_type.group, "") if file_type.is_download else ""


def is_never_page(url: str) -> bool:
    """Return whether the address is of a generated index, a search, an editor or the like."""
    return bool(_NO_CONTENT.search(url) or _REPEATED.search(path_of(url)))


def is_media(url: str) -> bool:
    return type_of(path_of(url)) in (PICTURE, FONTS, AUDIO_AND_VIDEO)


def is_zip(url: str) -> bool:
    return type_of(path_of(url)) is ZIP


def lookalike_group(url: str) -> str:
    """Return a key for an address that looks like a download or a source listing, or else "".

    Addresses of the same kind in the same folder share a key, so a few can stand for all.
    """
    path = path_of(url)
    if (source := SOURCE_LISTING.search(path)) and source[0] == "/src/":
        return path[: source.end()]
    folder = path.rpartition("/")[0]
    if source:
        return f"{folder} {source[0].lower()}"
    return f"{folder} .{path.rpartition('.')[2].lower()}" if type_of(path).is_download else ""


def may_be_page(url: str) -> bool:
    """Return whether nothing in the address suggests that it is not a page."""
    return not (is_never_page(url) or lookalike_group(url))


@lru_cache(maxsize=65536)
def loose_key(url: str) -> str:
    """Return a key that is the same for `/a`, `/a.html` and `/a.md`."""
    return urls.page_key(re.sub(r"(/index)?(\.html?)?(\.mdx?)?$", "", url, count=1))


def location(url: str) -> str:
    """Return the address without its query, and with a hash route as the rest of its path."""
    address, _, route = url.partition("#")
    address = re.sub(r"(?<=/)(index|default)\.(s?html?|php|aspx?)$", "", address.partition("?")[0])
    route = route.lstrip("!/").partition("?")[0]
    return f"{address.rstrip('/')}/#/{route}" if route else address


def under(url: str, folders: Iterable[str]) -> bool:
    """Return whether a page is one of these folders or lies in one. Each ends in a slash."""
    return f"{location(url)}/".startswith(tuple(folders))


def excluded(url: str, globs: Iterable[str]) -> bool:
    """Return whether a glob matches the whole URL, its path, or a folder above it.

    A relative glob matches at any depth. Square brackets may be a set, or part of a name.
    """
    shown = unquote(url)
    path = _without_origin(shown)
    for glob in map(unquote, globs):
        anchored = glob if glob.startswith(("/", "*")) or "://" in glob else f"*/{glob}"
        forms = [anchored, f"{anchored.rstrip('/')}/*"]
        forms += [form.replace("[", "[[]") for form in forms if "[" in form]
        if any(fnmatchcase(text, form) for text in (shown, path, f"{path}/") for form in forms):
            return True
    return False


def matches_file(path: str, globs: Iterable[str]) -> bool:
    """Return whether a glob matches a file's path within its source, in any letter case."""
    return excluded(path.lower().replace("%", "%25"), [glob.lower() for glob in globs])
