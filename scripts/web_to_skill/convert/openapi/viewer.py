"""Tell a Swagger UI, Redoc or Scalar page from its served HTML, and find the spec that it shows."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from textwrap import dedent
from urllib.parse import parse_qs, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.nesting import parse
from web_to_skill.convert.openapi.read import is_openapi, is_spec, may_be_openapi

MAX_SPECS = 50
MAX_SCRIPTS = 5

_HINT = re.compile(r"swagger|redoc|scalar|api-reference", re.I)
# A viewer's elements, the call that starts it, and its own scripts.
_VIEWERS = {
    "redoc": ("redoc", r"Redoc\.(?:init|hydrate)\(", r"redoc(?:\.standalone|\.min|@|/bundles)"),
    "scalar": (
        "script#api-reference",
        r"createApiReference\s*\(",
        r"@scalar/api-reference|scalar(?:\.aspnetcore)?\.js",
    ),
    "swagger-ui": ("div#swagger-ui", r"SwaggerU(?:IBundle|I|i)\s*\(", r"swagger-ui[\w.-]*\.js"),
}
_LIBRARY = re.compile(r"swagger-ui(?!-init)|standalone|@scalar/|redoc(?!-init)|jquery|\.min\.js")
_ADDRESS = re.compile(
    r"""(?:(?<![\w$.])(?:url|specUrl|swaggerUrl|spec-url|configUrl)\\?["']?\s*[:=]|Redoc\.init\()"""
    r"""\s*\\?(["'`])((?:(?!\1)[^\n]){1,2000}?)\\?\1(?!\s*\+)"""
)
_EMBEDDED = re.compile(
    r"""(?:(?<![\w$])(?:spec|swaggerDoc|content|data)["']?\s*[:=]|Redoc\.init\()\s*(?=[{"`])"""
)
_MOST_EMBEDDED_TRIES = 20
_COMMENT_LINE = re.compile(r"^[ \t]*//.*", re.M)
_SAMPLE_SPEC = re.compile(r"https?://petstore\d*\.swagger\.io/")


@dataclass(frozen=True, kw_only=True)
class Viewer:
    """What a viewer's page says of its spec. All addresses are absolute."""

    name: str  # As `read_openapi` takes it.
    embedded: str = ""  # The spec's text, where the page holds it.
    spec_urls: tuple[str, ...] = ()
    config_urls: tuple[str, ...] = ()  # Scripts that may name or hold the spec, likeliest first.


def find_viewer(html: str, url: str) -> Viewer | None:
    """Return the viewer that the page starts. A page that only writes about one has none."""
    if not _HINT.search(html):
        return None
    tree = parse(html)
    base = next(iter(_absolute([dom.attribute(tree.css_first("base[href]"), "href")], url)), url)
    scripts = [s.text() for s in tree.css("script:not([src])") if _is_run(s)]
    sources = _absolute((dom.attribute(s, "src") for s in tree.css("script[src]")), base)
    for name, (element, call, library) in _VIEWERS.items():
        holder = tree.css_first(element)
        starts = any(re.search(call, script) for script in scripts)
        if starts or holder is not None or any(re.search(library, s) for s in sources):
            settings = [s for s in scripts if re.search(f"{call}|__redoc_state", s) or not starts]
            viewer = _read_page(name, holder, settings, sources, base)
            has_spec = viewer.embedded or viewer.spec_urls
            # Some sites load a viewer's script on every page.
            if (
                starts
                or (holder is not None and (has_spec or viewer.config_urls))
                or _is_bare(tree)
            ):
                asked = parse_qs(urlsplit(url).query).get("url", []) if name == "swagger-ui" else []
                return viewer if has_spec else replace(viewer, spec_urls=_absolute(asked, base))
    return None


def spec_urls(script: str, page_url: str) -> list[str]:
    """Return the addresses that a script or its settings name, counted from the page."""
    if embedded_spec(script):  # Its addresses are those of servers and licences.
        return []
    found = [
        match[2].replace("\\/", "/") for match in _ADDRESS.finditer(_COMMENT_LINE.sub("", script))
    ]
    addresses = _absolute((address for address in found if "${" not in address), page_url)
    # Swagger UI is shipped with this address, and many sites leave it beside their own.
    own = [address for address in addresses if not _SAMPLE_SPEC.match(address)]
    return list(addresses) if _SAMPLE_SPEC.match(page_url) else own


def embedded_spec(script: str) -> str:
    """Return the text of a spec that a script holds as JSON or as a string, or nothing."""
    for found in islice(_EMBEDDED.finditer(script), _MOST_EMBEDDED_TRIES):
        start = found.end()
        if script[start] == "`":
            text = script[start + 1 : script.find("`", start + 1)]
        else:
            try:
                value, end = json.JSONDecoder(strict=False).raw_decode(script, start)
            except (ValueError, RecursionError):
                continue
            if is_spec(value) and may_be_openapi(script[start:end]):
                return script[start:end]
            text = value if isinstance(value, str) else ""
        if is_openapi(text := dedent(text)):
            return text
    return ""


def _read_page(
    name: str,
    holder: LexborNode | None,
    scripts: list[str],
    sources: tuple[str, ...],
    base: str,
) -> Viewer:
    scripts = [dom.attribute(holder, "data-configuration"), *scripts]
    own_text = dedent(holder.text()) if holder is not None and holder.tag == "script" else ""
    texts = [own_text] if is_openapi(own_text) else map(embedded_spec, scripts)
    embedded = next(filter(None, texts), "")
    named = [dom.attribute(holder, attribute) for attribute in ("spec-url", "data-url")]
    named += [] if embedded else [address for s in scripts for address in spec_urls(s, base)]
    own = [
        source
        for source in sources
        if urlsplit(source).netloc == urlsplit(base).netloc
        and not _LIBRARY.search(_file_name(source))
    ]
    own.sort(key=lambda source: not re.search("init|config", _file_name(source)))
    return Viewer(
        name=name,
        embedded=embedded,
        spec_urls=_absolute(named, base),
        config_urls=() if embedded or any(named) else tuple(own[:MAX_SCRIPTS]),
    )


def _is_run(script: LexborNode) -> bool:
    """Frameworks keep a page's text in data scripts, code samples and all."""
    is_data = "json" in dom.attribute(script, "type") or "__next_f" in script.text()[:40]
    return not is_data


def _is_bare(tree: LexborHTMLParser) -> bool:
    return tree.body is None or len(dom.shown_text(tree.body)) < 200


def _file_name(address: str) -> str:
    return urlsplit(address).path.rpartition("/")[2]


def _absolute(addresses: Iterable[str], base: str) -> tuple[str, ...]:
    found: dict[str, None] = {}
    for address in filter(None, map(str.strip, addresses)):
        with suppress(ValueError):
            if urlsplit(whole := urljoin(base, address)).scheme in ("http", "https"):
                found[whole] = None
    return tuple(found)[:MAX_SPECS]
