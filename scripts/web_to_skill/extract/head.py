"""What a page says about itself: its title, description, language and links."""

from __future__ import annotations

import re
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from web_to_skill.extract.records import Mark
from web_to_skill.markup import dom
from web_to_skill.net import urls

_SEPARATOR = re.compile(
    r"\s+[-–—|·•»:]{1,2}\s+|\s*[|｜]\s*|(?<=[\u4e00-\u9fff])[-_](?=[\u4e00-\u9fff])"
)
_REFRESH = re.compile(r"\s*(\d{1,9})[\d.]*\s*[;,]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.I)
_PROMPT_SECONDS = 5
_DESCRIPTION_CHARS = 300
_TITLE_CHARS = 300


@dataclass(frozen=True, kw_only=True)
class Head:
    base: str = ""
    title: str = ""
    site_name: str = ""
    description: str = ""
    lang: str = ""
    generator: str = ""
    canonical: str = ""
    redirect: str = ""
    translations: tuple[str, ...] = ()
    typesets_tex: bool = False


def read_head(tree: LexborHTMLParser, url: str) -> Head:
    base, title = url, None
    meta: dict[str, str] = {}
    related: list[LexborNode] = []
    for node in tree.css("link,meta,base,title"):
        tag, attributes = node.tag, node.attrs
        if tag == "meta":
            name = attributes.get("name") or attributes.get("property")
            name = name or attributes.get("http-equiv") or ""
            meta.setdefault(name.lower(), " ".join(dom.attribute(node, "content").split()))
        elif tag == "link":
            related.append(node)
        elif tag == "title":
            if title is None and not any(up.tag == "svg" for up in dom.ancestors(node)):
                title = dom.text_of(node)
        elif base is url and (href := attributes.get("href")):
            base = _web_address(urls.join(url or href, href)) or url
    lang = dom.attribute(tree.root, "lang") or dom.attribute(tree.root, "xml:lang")
    canonical = next((node for node in related if "canonical" in _rel(node)), None)
    others = [node for node in related if _is_translation(node, lang)]
    refresh = _REFRESH.match(meta.get("refresh", ""))
    is_prompt = refresh and int(refresh[1]) <= _PROMPT_SECONDS
    is_prompt = is_prompt and tree.css_first("noscript meta[http-equiv=refresh i]") is None
    own = urls.page_url(url)
    translations = (_resolved(base, dom.attribute(node, "href")) for node in others)
    return Head(
        base=base,
        title=title or meta.get("og:title", ""),
        site_name=meta.get("og:site_name", ""),
        description=meta.get("description") or meta.get("og:description", ""),
        lang=lang.strip()[:35],
        generator="".join(re.findall(r"^[A-Za-z]+", meta.get("generator", ""))).lower(),
        canonical=_resolved(base, dom.attribute(canonical, "href")),
        redirect=_resolved(base, refresh[2].strip()) if refresh and is_prompt else "",
        translations=tuple(dict.fromkeys(link for link in translations if link and link != own)),
        typesets_tex=tree.css_first("script[src*=mathjax i],script[src*=katex i]") is not None,
    )


def read_links(tree: LexborHTMLParser, base: str) -> tuple[str, ...]:
    """The distinct pages that the whole page leads to, in order."""
    hrefs: dict[str, None] = {}
    for node in tree.css("a,area,frame,iframe,link"):
        if (tag := node.tag) in ("frame", "iframe"):
            hrefs[node.attrs.get("src") or ""] = None
        elif tag != "link" or {"next", "prev"} & _rel(node):
            hrefs[_page_part(node.attrs.get("href") or "")] = None
    return tuple(dict.fromkeys(link for href in hrefs if (link := _resolved(base, href))))


def _resolved(base: str, href: str) -> str:
    return (href and urls.resolve(base or href, href)) or ""


def _web_address(url: str | None) -> str:
    return url if url and url.startswith(("http://", "https://")) else ""


def _page_part(href: str) -> str:
    """A link without its anchor, since a long page links to the same few pages over and over."""
    page, _, fragment = href.partition("#")
    return href if fragment.startswith(("/", "!")) else page


def _rel(node: LexborNode) -> set[str]:
    return set(dom.attribute(node, "rel").lower().split())


def _is_translation(link: LexborNode, lang: str) -> bool:
    other = dom.attribute(link, "hreflang").lower()
    return "alternate" in _rel(link) and other not in ("", "x-default", lang.lower())


def name_page(head: Head, marks: tuple[Mark, ...]) -> tuple[str, str]:
    """The page's title and its site's name, given the article's sections."""
    title, site = head.title, head.site_name
    headings = [(level, text) for _, level, text, _ in marks[:3] if level < 7 and text != site]
    # The surest title is one that the tab and a heading agree on.
    for _, text in headings:
        if text and title.startswith(text) and (text != title or not _SEPARATOR.search(text)):
            first, *others = _SEPARATOR.split(title[len(text) :])
            if not first:
                return text[:_TITLE_CHARS], site or "".join(others[-1:])
    top = next((text for level, text in headings if level == 1), "")
    own, other = title, ""
    if (separators := list(_SEPARATOR.finditer(title))) and top != title:
        own, other = title[: separators[-1].start()], title[separators[-1].end() :]
        if title[: separators[0].start()] == site:
            own = title[separators[0].end() :]
        elif top == other:  # "Site | Page", or a heading that only names the site.
            return title[:_TITLE_CHARS], site
    first = headings[0][1] if headings else ""
    # A site drawn by script often keeps one title for all its pages.
    named = top or (first if title.endswith(f": {first}") or own in ("", site) else "") or own
    return named[:_TITLE_CHARS], site or other


def describe(head: Head, body: LexborNode) -> str:
    text = head.description or _first_paragraph(body)
    if len(text) > _DESCRIPTION_CHARS:
        cut = text[: _DESCRIPTION_CHARS - 1]
        text = (cut.rpartition(" ")[0] if " " in cut[-30:] else cut) + "…"
    return text


def _first_paragraph(body: LexborNode) -> str:
    """The first that is a sentence's length, rather than a label or a byline."""
    longest = ""
    for paragraph in body.css("p")[:8]:
        if not _is_aside(paragraph):
            longest = max(longest, dom.text_of(paragraph), key=len)
            if len(longest.encode()) >= 40:
                break
    return longest


def _is_aside(paragraph: LexborNode) -> bool:
    linked = dom.link_size(paragraph) * 2 > dom.size(paragraph)
    return linked or any("data-edge" in up.attrs for up in dom.ancestors(paragraph))
