"""The passes for a page that may be a company's own: a product, a price list or a post."""

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import (
    billing,
    comparison,
    copies,
    dates,
    discussions,
    dom,
    echoes,
    footer,
    money,
    offers,
    plan_cards,
    schema_org,
    seams,
    side_content,
    site_frame,
    teasers,
    ticks,
    widgets,
)
from web_to_skill.convert.html.contacts import is_contact
from web_to_skill.convert.html.element_index import ElementIndex
from web_to_skill.convert.html.head import Head
from web_to_skill.convert.html.hidden import drop_prices_without_tab, mark_hidden_by_class
from web_to_skill.convert.html.locate import Found
from web_to_skill.convert.html.region import Region


class CompanyPage:
    """One page's passes, with a method for each stage of its conversion, in their order."""

    def __init__(self, root: LexborNode, head: Head, things: list[schema_org.Thing]) -> None:
        self._root, self._things = root, things
        self._text = dom.spaced_text(root)
        self._has_prices = money.has_price(self._text)
        self._has_plans = self._has_prices and money.PERIOD.search(self._text) is not None
        kinds = ("Article", "BlogPosting", "Product", "ProductGroup")
        self._is_post_or_product = (
            any(schema_org.is_a(thing, *kinds) for thing in things)
            or head.meta.get("og:type") == "product"
            or "article:published_time" in head.meta
        )
        self.dates: dict[str, str] = {}
        self._update_line = ""
        self._footers: list[LexborNode] = []
        self.footer: tuple[str, ...] = ()

    @classmethod
    def of(cls, found: Found, head: Head, things: list[schema_org.Thing]) -> "CompanyPage | None":
        """Return None for documentation: a platform's page or one with code, and with no plans."""
        is_platform = found.how == "platform"
        if is_platform and found.root.tag != "main":  # Only a page outside the manual has that.
            return None
        page = cls(found.root, head, things)
        has_code = found.root.css_first("pre") is not None
        is_manual = is_platform or (has_code and not page._is_post_or_product)
        # A long manual may well have a `$1` in one place, and "per user" in another.
        has_plans = page._has_plans and money.has_recurring_price(page._text)
        return None if is_manual and not has_plans else page

    def read_footer(self, body: LexborNode, elements: ElementIndex, *, is_weak: bool) -> None:
        """Note the facts in the site's footer and header. `elements` is the article's index."""
        page = Region(body, elements)
        footers = [
            node for node in site_frame.find_footers(page) if not dom.contains(node, self._root)
        ]
        in_header = footer.footer_lines(site_frame.find_headers(body, self._root))
        self.footer = footer.footer_lines(footers)
        self.footer += tuple(
            line
            for line in dict.fromkeys(in_header)
            if is_contact(line) and line not in self.footer
        )
        self._footers = [n for n in footers if is_weak and dom.contains(self._root, n)]

    def before_styles(self, elements: ElementIndex) -> None:
        """Decide what a reader can see, while the markup is as the site wrote it."""
        if self._has_prices:
            drop_prices_without_tab(self._root)
            billing.label_billing_periods(self._root)
        mark_hidden_by_class(elements)

    def before_cleaning(self, elements: ElementIndex) -> int:
        """Drop what stands around the content, and read its icons. Return how many parts went."""
        region = Region(self._root, elements)
        for node in self._footers:
            if node.parent is not None:
                region.drop(node)
        widgets.drop_widgets(region)
        site_frame.drop_site_frame(region)
        side_content.drop_side_content(region, is_post=self._is_post_or_product)
        discussions.drop_author_boxes(region)
        self.dates = dates.visible_dates(self._root)
        self._update_line = dates.update_line(self._root, self._text)
        icons = ticks.find_ticks(self._root)
        comparison.make_comparison_tables(self._root, icons)
        comparison.name_columns(self._root)
        ticks.write_ticks_in_lists(icons, has_plans=self._has_plans)
        return region.dropped

    def after_noise(self, elements: ElementIndex) -> int:
        """Work on the text that is left for a reader. Return how many copies were dropped."""
        region = Region(self._root, elements)
        teasers.drop_closing_links(region)
        side_content.drop_empty_related_headings(region)
        copies.drop_copies(region)
        echoes.drop_echoes(region)
        seams.part_glued_labels(self._root)
        if self._has_prices or self._root.css_first(plan_cards.NAMED_PRICES) is not None:
            plan_cards.join_price_parts(self._root)
            plan_cards.title_plan_cards(self._root)
        offers.add_answers(self._root, self._things)
        declared_ends = offers.add_offers(self._root, self._things)
        if day := dates.offer_end(dom.spaced_text(self._root), declared_ends):
            self.dates["offer_ends"] = day
        return region.dropped

    def read_edges(self) -> None:
        """Note the facts in the outer blocks, which will be dropped if most pages repeat them."""
        self.footer += footer.edge_lines(self._root)

    def keep_update_date(self) -> None:
        """Keep the date of a "Last updated" line that was dropped: as a day, or else as text."""
        if not self._update_line or "updated" in self.dates:
            return
        if day := dates.read_day(self._update_line):
            self.dates["updated"] = day
        elif self._update_line not in dom.spaced_text(self._root):
            self._root.insert_child(dom.element(self._root, "p", self._update_line), move=True)
