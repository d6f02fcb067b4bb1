"""What a page says about itself: its title, language, other addresses and links."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.head_elements import HeadElements
from web_to_skill.model.invisible import without_smuggled
from web_to_skill.net import urls

_REFRESH = re.compile(r"\s*(\d{1,9})[\d.]*\s*[;,]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.I)
_PROMPT_SECONDS = 5
_TYPESETTER = re.compile("mathjax|katex", re.I)


@dataclass(frozen=True, kw_only=True)
class Head:
    """What a page's head says about it."""

    base: str = ""
    title: str = ""
    site_name: str = ""
    description: str = ""
    lang: str = ""
    generator: str = ""
    canonical: str = ""
    redirect: str = ""
    markdown_twin: str = ""
    described_by: str = ""
    translations: tuple[str, ...] = ()
    typesets_tex: bool = False
    meta: Mapping[str, str] = field(default_factory=dict)  # By each `meta` element's name.


def base_of(tree: LexborHTMLParser, url: str) -> str:
    """Return what the page's relative links start from."""
    return _base(tree.css("base"), url)


def _base(elements: list[LexborNode], url: str) -> str:
    href = next((dom.attribute(node, "href") for node in elements if "href" in node.attributes), "")
    base = href and urls.join(url or href, href)
    return base if base and base.startswith(("http://", "https://")) else url


def read_head(tree: LexborHTMLParser, by_tag: HeadElements, url: str) -> Head:
    base, meta = _base(by_tag["base"], url), _read_meta(by_tag["meta"])
    titles = (n for n in by_tag["title"] if all(up.tag != "svg" for up in dom.ancestors(n)))
    title = dom.text_of(next(titles, None))
    lang = dom.attribute(tree.root, "lang") or dom.attribute(tree.root, "xml:lang")
    related: defaultdict[str, list[LexborNode]] = defaultdict(list)
    for node in by_tag["link"]:
        for relation in _rel(node):
            related[relation].append(node)
    canonical, index = (next(iter(related[name]), None) for name in ("canonical", "describedby"))
    alternates = related["alternate"]
    twin = next((n for n in alternates if dom.attribute(n, "type") == "text/markdown"), None)
    others = [node for node in alternates if _is_translation(node, lang)]
    refresh = _REFRESH.match(meta.get("refresh", ""))
    is_prompt = refresh and int(refresh[1]) <= _PROMPT_SECONDS
    is_prompt = is_prompt and tree.css_first("noscript meta[http-equiv=refresh i]") is None
    own = urls.page_url(url)
    translations = (_resolved(base, dom.attribute(node, "href")) for node in others)
    return Head(
        base=base,
        title=without_smuggled(title or meta.get("og:title", "")),
        site_name=meta.get("og:site_name", ""),
        description=meta.get("description") or meta.get("og:description", ""),
        lang=lang.strip()[:35],
        generator="".join(re.findall(r"^[A-Za-z]+", meta.get("generator", ""))).lower(),
        canonical=_resolved(base, dom.attribute(canonical, "href")),
        markdown_twin=_resolved(base, dom.attribute(twin, "href")),
        described_by=_resolved(base, dom.attribute(index, "href")),
        redirect=_resolved(base, refresh[2].strip()) if refresh and is_prompt else "",
        translations=tuple(dict.fromkeys(link for link in translations if link and link != own)),
        meta=meta,
        typesets_tex=any(_TYPESETTER.search(dom.attribute(s, "src")) for s in by_tag["script"]),
    )


def _read_meta(elements: list[LexborNode]) -> dict[str, str]:
    """Return the content of the first `meta` element of each name."""
    meta: dict[str, str] = {}
    for node in elements:
        attributes = node.attributes
        name = attributes.get("name") or attributes.get("property") or attributes.get("http-equiv")
        words = (attributes.get("content") or "").split()
        meta.setdefault((name or "").lower(), without_smuggled(" ".join(words)))
    return meta


def read_links(tree: LexborHTMLParser, base: str) -> tuple[str, ...]:
    """Return the distinct pages that the whole page leads to, in order."""
    hrefs: dict[str, None] = {}
    for node in tree.css("a,area,frame,iframe,link"):
        tag = node.tag
        if tag == "link" and _rel(node).isdisjoint(("next", "prev")):
            continue
        href = node.attributes.get("src" if tag in ("frame", "iframe") else "href") or ""
        page, _, anchor = href.partition("#")
        hrefs[href if anchor[:1] in ("/", "!") else page] = None  # Those begin a page's route.
    return tuple(dict.fromkeys(link for href in hrefs if (link := _resolved(base, href))))


def _resolved(base: str, href: str) -> str:
    return (href and urls.resolve(base or href, href)) or ""


def _rel(node: LexborNode) -> set[str]:
    return set(dom.attribute(node, "rel").lower().split())


def _is_translation(link: LexborNode, lang: str) -> bool:
    other = dom.attribute(link, "hreflang").lower()
    return other not in ("", "x-default", lang.lower())
