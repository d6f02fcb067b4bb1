"""A page in, its article and links out."""

import re
from collections.abc import Collection
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

from web_to_skill.convert.html import ads, dom, edges, noise, problems, schema_org, traits
from web_to_skill.convert.html.anchors import place_anchors
from web_to_skill.convert.html.assemble import assemble
from web_to_skill.convert.html.blocks import normalise_blocks
from web_to_skill.convert.html.closing_widgets import trim_end
from web_to_skill.convert.html.code import normalise_code, restore_served_code
from web_to_skill.convert.html.company_page import CompanyPage
from web_to_skill.convert.html.controls import TEXT_BOX
from web_to_skill.convert.html.dates import declared_dates
from web_to_skill.convert.html.element_index import ElementIndex
from web_to_skill.convert.html.formulas import find_bare_formulas, normalise_formulas
from web_to_skill.convert.html.head import Head, read_head, read_links
from web_to_skill.convert.html.head_elements import find_head_elements
from web_to_skill.convert.html.highlight_spans import without_highlight_spans
from web_to_skill.convert.html.layout import Layout, Recognise
from web_to_skill.convert.html.locate import Found, locate
from web_to_skill.convert.html.markdown_writer import to_markdown
from web_to_skill.convert.html.media import normalise_media
from web_to_skill.convert.html.naming import describe, name_page
from web_to_skill.convert.html.nesting import parse
from web_to_skill.convert.html.opening import adopt_opening
from web_to_skill.convert.html.sanitise import (
    body_of,
    drop_foreign_classes,
    sanitise,
    unwrap_bare_anchors,
)
from web_to_skill.convert.html.script_targets import names_in
from web_to_skill.convert.html.signatures import join_endpoints, join_signature_tables
from web_to_skill.convert.html.struck import mark_struck_text
from web_to_skill.convert.html.styles import apply_styles, classes_in_reach
from web_to_skill.convert.html.tabs import open_tabs
from web_to_skill.convert.html.ticks import write_ticks_in_cells
from web_to_skill.convert.parsed_page import ParsedPage, ParseOptions
from web_to_skill.model.document import Article
from web_to_skill.runtime.messages import digest

_SHORT_CHARS = 20_000  # A longer article is no notice, advertisement or search page.
_TABLE_PART = re.compile(r"\s*<(t[dhr]|thead|tbody|tfoot|caption)\b", re.I)


def parse_html(text: str, url: str, recognise: Recognise, options: ParseOptions) -> ParsedPage:
    """Read a page. Raises PageError only for one past the limits; see `ParsedPage.problem`."""
    # The whole page is looked at first, since finding the article takes it apart.
    tree = parse(text := without_highlight_spans(text))
    by_tag = find_head_elements(tree)
    scripts = traits.script_traits(tree, by_tag) if options.traits else set()
    sheets = traits.style_traits(by_tag) if options.traits else set()
    may_show_spec = traits.names_api_viewer(by_tag)
    head = read_head(tree, by_tag, url)
    things = schema_org.read_things(by_tag)
    linked = read_links(tree, head.base) if options.links else ()
    platform = recognise(tree, url)
    if platform and platform.rebuild:
        platform.rebuild(tree)
    problem = platform.problem(tree, url) if platform and platform.problem else None
    part = tree.css_first(platform.part) if platform and platform.part else None
    part_name = dom.attribute(part, "content")

    # Then the article as it was served, for the signs that cleaning removes.
    assemble(body := body_of(tree))
    found = locate(body, platform)
    root, elements = found.root, ElementIndex(found.root)
    gaps = traits.article_traits(root, elements, words := root.text(), bool(scripts))
    article_names = traits.widget_names(root, elements) if scripts else ()
    template = _template(platform.name if platform else head.generator, found)
    is_short = len(words) < _SHORT_CHARS
    gated, had_ads = is_short and problems.has_gate(elements), is_short and ads.has_ads(elements)

    company = CompanyPage.of(found, head, things)
    if company:
        company.read_footer(body, elements, is_weak=found.is_weak)

    # An index goes stale whenever a step adds elements.
    if join_endpoints(root, text):
        elements = ElementIndex(root)
    dropped = _clean_for_platform(platform, root) if platform else 0
    if adopt_opening(root, body, head, platform) or (platform and platform.passes):
        elements = ElementIndex(root)
    has_search_box = is_short and bool(elements.search(TEXT_BOX))
    classes = classes_in_reach(root, elements)
    if company:
        company.before_styles(elements)
    styled = apply_styles(root, options.styles, classes)
    if any(styled.values()):
        elements = ElementIndex(root)
    dropped += _clean(root, elements, company, is_weak=found.is_weak) + trim_end(root)
    if company:
        company.keep_update_date()
    if served := options.served:
        restore_served_code(root, served.article.html)
    if head.typesets_tex:
        find_bare_formulas(root)

    markup = root.inner_html or ""
    markup_digest = digest(head.base + markup)
    same = served.article if served and served.markup_digest == markup_digest else None
    article, clean, site_name = _article(markup, head, same)
    dates = declared_dates(head.meta, things)
    if company:
        article = replace(article, dates=company.dates | dates, footer=company.footer)
    elif dates:
        article = replace(article, dates=dates)
    problem = problem or problems.find_problem(
        clean, article.title, url, gated=gated, had_ads=had_ads
    )
    return ParsedPage(
        article=article,
        markup_digest=markup_digest,
        problem=problem,
        site_name=site_name,
        platform=platform.name if platform else "",
        links=linked,
        canonical=head.canonical,
        translations=head.translations,
        redirect=head.redirect,
        template=template,
        traits=frozenset(scripts | sheets | gaps),
        names=frozenset(names_in(text) if scripts else ()),
        article_names=frozenset(article_names),
        classes=classes,
        styles=styled,
        has_search_box=has_search_box,
        may_show_spec=may_show_spec,
        markdown_twin=head.markdown_twin,
        described_by=head.described_by,
        part=part_name,
        dropped=dropped,
    )


def from_fragment(html: str, url: str) -> Article:
    """Clean and convert markup that is all wanted, such as what a user's selector matched."""
    if _TABLE_PART.match(html):
        html = f"<table>{html}</table>"
    body = body_of(parse(f"<!doctype html><body>{html}"))
    for node in dom.children(body):  # What was asked for is kept, even if it is a menu or hidden.
        if node.tag in ("nav", "aside", "header", "footer", "form", "button", "dialog"):
            dom.rename(node, "div")
        else:
            noise.protect(node)
    assemble(body)
    root = dom.element(body, "div")
    dom.move_children(body, root)
    body.insert_child(root, move=True)
    _clean(root, ElementIndex(root), None, is_weak=False)
    return _article(root.inner_html or "", Head(base=url))[0]


def without_edges(article: Article, keys: Collection[str], url: str) -> Article:
    """Return the article less those of its outer blocks that proved to be the site's frame."""
    if not any(key in keys for key in article.edges):
        return article
    body = tree_of(article)
    edges.drop_edges(body, keys)
    trimmed = with_markup(article, body.inner_html or "", url)
    return trimmed if trimmed.markdown else article


def with_markup(article: Article, markup: str, url: str) -> Article:
    """Return the article with other content, and all else as it was."""
    new = _article(markup, Head(base=url))[0]
    return replace(article, html=new.html, markdown=new.markdown, marks=new.marks, edges=new.edges)


def tree_of(article: Article) -> LexborNode:
    """Return the `body` of a page that holds the article."""
    return body_of(LexborHTMLParser(f"<!doctype html><body>{article.html}"))


def _template(maker: str, found: Found) -> str:
    path = [node.tag or "" for node in (found.root, *dom.ancestors(found.root))]
    return f"{maker}:{found.how}:{'>'.join(reversed(path[:-1]))}"


def _clean_for_platform(platform: Layout, root: LexborNode) -> int:
    """Run the platform's own passes, and return how many elements they dropped."""
    dropped = 0
    for node in dom.select(root, ",".join(platform.drop)) if platform.drop else ():
        node.decompose()
        dropped += 1
    for run in platform.passes:
        run(root)
    return dropped


def _clean(
    root: LexborNode, elements: ElementIndex, company: CompanyPage | None, *, is_weak: bool
) -> int:
    """Run the passes. Each reads markup that a later one removes, so the order matters."""
    mark_struck_text(elements)
    dropped = 0
    if company:
        dropped = company.before_cleaning(elements)
        elements = ElementIndex(root)
    write_ticks_in_cells(elements)
    normalise_formulas(elements)
    open_tabs(root, elements)
    join_signature_tables(elements)
    normalise_code(root, elements)
    place_anchors(root, elements)
    normalise_media(elements)
    dropped += noise.drop_noise(root, elements)
    if company:
        dropped += company.after_noise(elements)
    if is_weak:
        edges.mark_edges(root)
    if company:
        company.read_edges()
    normalise_blocks(root, elements)
    drop_foreign_classes(root)
    unwrap_bare_anchors(root)
    root.unwrap_tags(["span"], delete_empty=True)
    return dropped


def _article(
    markup: str, head: Head, same: Article | None = None
) -> tuple[Article, LexborNode, str]:
    """Return the article, its sanitised tree and the site's name. `same` was made of this very
    markup.
    """
    if same:
        html, clean, markdown, marks = same.html, tree_of(same), same.markdown, same.marks
    else:
        html, clean = sanitise(markup, head.base)
        markdown, marks = to_markdown(clean)
    title, site_name = name_page(head, marks, markdown)
    article = Article(
        title=title,
        description=describe(head, clean),
        lang=head.lang,
        html=html,
        markdown=markdown,
        marks=marks,
        edges=edges.edge_keys(clean) if "data-edge" in html else (),
    )
    return article, clean, site_name
