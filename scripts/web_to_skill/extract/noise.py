"""Drop what is not content. A name only raises suspicion; what the element holds decides."""

from __future__ import annotations

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from web_to_skill.extract.tabs import reveal
from web_to_skill.markup import dom
from web_to_skill.markup.census import Census

_ADS = (
    "ins.adsbygoogle,[data-ad-slot],[data-ad-client],[data-ea-publisher],#carbonads,.carbon-ads,"
    "[id^=google_ads],[id^=div-gpt-ad],.wwads-cn,amp-ad"
)
_AD_NAMES = dom.word_set("ad ads advert adverts advertisement advertising adsense sponsored")

_NEVER_CONTENT = (
    "script,style,template,noscript,link,meta,select,textarea,input,canvas,svg,button,dialog,form,"
    "nav,aside,header,footer,[role],[hidden],[aria-hidden=true],[style]"
)
_UNSEEN = dom.word_set("script style template noscript link meta canvas")
_DIALOG_ROLES = dom.word_set("dialog alertdialog search tooltip menu menubar toolbar")
_LANDMARKS = {
    "navigation": "nav",
    "banner": "header",
    "contentinfo": "footer",
    "complementary": "aside",
}
_COLLAPSED = dom.word_set(
    "accordion answer collapse collapsed collapsible content details expand expandable faq fold"
    " more pane panel spoiler tab tabs toggle"
)
_NAVIGATION = dom.word_set(
    "nav navbar navigation navheader navfooter menu sidebar sidenav breadcrumb breadcrumbs crumbs"
    " pagination pager paginator prev previous footer topbar masthead related share sharing social"
    " skip jump toolbar dropdown switcher"
)
_CONTENTS = dom.word_set("toc contents outline")
_WIDGETS = dom.word_set(
    "feedback helpful rating vote votes survey cookie cookies consent gdpr newsletter subscribe"
    " copy copybutton clipboard edit editsection updated modified copyright footer share toast"
    " tooltip top meta metadata"
)
_WIDGET_TEXT = re.compile(
    r"(was|is) (this|the) .{0,30}(helpful|useful)|did (this|you find)|rate this|(give|send|leave"
    r"|provide|submit|share|for) (us )?(your )?feedback|found this helpful|how (can|could) we"
    r"|(we|site|website) uses? cookies|accept (all|cookies)|value your privacy|our newsletter"
    r"|edit (this|on|page)|suggest (an )?edit|last (updated|modified|edited)|all rights reserved|©"
    r"|back to top|powered by|^\W*(cop(y|ied)( \w+){0,3}|edit|share|feedback)\W*$"
    r"|是否有帮助|有帮助[吗么]|是否对[您你]有|是否解决|意见反馈|编辑此页|编辑本页|最后更新|上次更新|版权所有"
    r"|返回顶部|回到顶部|使用\s*cookie|^(复制|已复制|复制代码|复制成功|分享|反馈)$",
    re.I,
)
_SUSPECT = _AD_NAMES | _NAVIGATION | _CONTENTS | _WIDGETS
_BANNERS = dom.word_set("cookie cookies consent gdpr")
_BANNER_IDS = "[id*=cookie i],[id*=consent i]"
_AGREE = re.compile(r"(i )?(accept|agree|allow|got it|ok\b)|(全部|我)?(接受|同意|知道了)", re.I)
_WIDGET_CHARS = 400
_SCREEN_READER = dom.word_set("sr visually visuallyhidden screen")
_SCREEN_READER_CLASS = re.compile(r"sr-only|visually-?hidden|screen-reader", re.I)
_CONTROL_TEXT = re.compile(
    r"\W*((cop(y|ied)|toggle|expand|collapse|show|hide|close|open|run|edit|share|ask|view|try)"
    r"\b.{0,25}|复制.{0,4}|展开.{0,4}|收起.{0,4}|yes|no|)\W*",
    re.I,
)
_PROSE_TAGS = dom.word_set("p li td th dt dd summary h1 h2 h3 h4 h5 h6")
_SUBSTANCE = f"p,pre,table,li,img,{dom.HEADINGS}"
_FRAME_IDS = "div[id],table[id],ul[id]"


class _Sweep:
    """One article's clean-up, which counts what it drops."""

    def __init__(self, root: LexborNode, census: Census) -> None:
        self.root, self.census, self.dropped = root, census, 0
        self.whole_page = root.tag == "body"
        self.title = dom.top_heading(root)
        self._size: int | None = None
        self._controlled: set[str] | None = None

    def drop(self, node: LexborNode) -> None:
        node.decompose()
        self.dropped += 1

    def holds_most(self, node: LexborNode) -> bool:
        if self._size is None:
            self._size = dom.size(self.root)
        return dom.size(node) > 0.6 * self._size

    def holds_title(self, node: LexborNode) -> bool:
        return self.title is not None and dom.contains(node, self.title)

    def banners(self) -> None:
        """Whatever a consent banner says, it has a button to agree with. Call before buttons go."""
        by_id = dom.select(self.root, _BANNER_IDS) if self.whole_page else ()
        for node in (*self.census.nodes(_BANNERS), *by_id):
            agrees = any(_AGREE.match(dom.text_of(b)) for b in node.css("button,a,[role=button]"))
            is_content = node.css_first("pre") or self.holds_title(node) or _is_section(node)
            if agrees and not is_content:
                self.drop(node)

    def by_markup(self) -> None:
        landmarks = []
        for node in self.census.select(_NEVER_CONTENT):
            tag, attributes = node.tag or "", node.attributes
            role = attributes.get("role") or ""
            if tag in _UNSEEN or tag in ("select", "textarea", "input", "svg"):
                self.drop(node)
            elif tag == "dialog" or role in _DIALOG_ROLES:
                if tag in _PROSE_TAGS or node.css_first("main,article,pre") is None:
                    self.drop(node)
            elif self._is_hidden(node, attributes):
                self.drop(node)
            elif tag == "button" or role == "button":
                self._button(node)
            elif (kind := _LANDMARKS.get(role, tag)) in (
                "nav",
                "aside",
                "header",
                "footer",
                "form",
            ):
                landmarks.append((kind, node))
        for kind, node in landmarks:
            if node.parent is not None and self._is_frame(kind, node):
                self.drop(node)

    def _is_hidden(self, node: LexborNode, attributes: dict[str, str | None]) -> bool:
        if dom.is_hidden(node):
            return not self._is_collapsed(node, attributes)
        # Readers do see what is hidden from screen readers alone, but it is mostly decoration.
        if attributes.get("aria-hidden") == "true" and node.css_first(_SUBSTANCE) is None:
            return not self._is_collapsed(node, attributes) and not _is_symbol(node)
        return False

    def _is_collapsed(self, node: LexborNode, attributes: dict[str, str | None]) -> bool:
        if attributes.get("hidden") == "until-found":
            return True
        if attributes.get("role") in ("tabpanel", "region"):
            return True
        if self._controlled is None:
            toggles = self.root.css("[aria-controls]:not([aria-haspopup])")
            self._controlled = {
                i for n in toggles for i in dom.attribute(n, "aria-controls").split()
            }
        if node.id in self._controlled or node.tag in ("dd", "tr", "tbody"):
            return True
        if node.tag in ("span", "pre", "a", "i", "img", "button"):
            return False
        before = dom.neighbour(node, after=False)
        if before is not None and before.is_element_node and _is_toggle(before):
            return True
        named = dom.name_words(f"{attributes.get('class')} {dom.attribute(node.parent, 'class')}")
        own = dom.name_words(attributes.get("class") or "")
        is_named = not _COLLAPSED.isdisjoint(own | (named - {"content"}))
        return is_named or node.css_first("pre,table,main,article") is not None

    def _button(self, node: LexborNode) -> None:
        """Keep a button's words where they head a collapsed section or are part of a sentence."""
        text = dom.text_of(node)
        if not text and node.css_first("img") is not None and node.tag == "button":
            if _CONTROL_TEXT.fullmatch(dom.attribute(node.css_first("img"), "alt") or "picture"):
                self.drop(node)
            return
        if node.css_first(_SUBSTANCE) is not None or len(text) > 60:
            return
        if node.parent is not None and node.parent.tag in _PROSE_TAGS:
            sides = (dom.neighbour(node, after=False), dom.neighbour(node, after=True))
            if text and "copy" not in text.lower() and any(s and s.is_text_node for s in sides):
                return
        names = dom.name_words(dom.attribute(node, "class"))
        heads = "aria-expanded" in node.attrs or not _COLLAPSED.isdisjoint(names)
        heads = heads or any(up.tag in _PROSE_TAGS for up in islice(dom.ancestors(node), 2))
        if not heads or "aria-haspopup" in node.attrs or _CONTROL_TEXT.fullmatch(text):
            self.drop(node)

    def _is_frame(self, kind: str, node: LexborNode) -> bool:
        if node.css_first("pre,main,article") is not None and kind != "nav":
            return False
        if kind == "nav":
            return _link_share(node) > 0.3 and not self._is_the_index(node)
        if self.holds_title(node) or self.holds_most(node):
            return False
        if kind == "form":
            return dom.size(node) < _WIDGET_CHARS and node.css_first("table") is None
        if kind == "aside":
            return _link_share(node) > 0.6 and not _is_note(node)
        nested = any(
            up.tag in ("article", "section", "blockquote", "figure") for up in dom.ancestors(node)
        )
        if self.whole_page and not nested:
            return kind == "footer" or node.css_first("h2,h3") is None
        if kind == "footer" and not _is_note(node):
            return _link_share(node) > 0.5 or _is_widget(node)
        return False

    def _is_the_index(self, node: LexborNode) -> bool:
        """A page that only lists its section's pages has that list as its content."""
        return not self.whole_page and self.holds_most(node) and not _is_local_contents(node)

    def by_name(self) -> None:
        by_id = [
            (node, dom.name_words(node.id or ""))
            for node in dom.select(self.root, _FRAME_IDS)
            if not _is_section(node)
        ]
        for words, is_noise in (
            (_SCREEN_READER, _is_for_screen_readers),
            (_AD_NAMES, self._is_ad),
            (_WIDGETS, self._is_named_widget),
            (_CONTENTS, _is_local_contents),
            (_NAVIGATION, self._is_navigation),
        ):
            named = (node for node, own in by_id if not words.isdisjoint(own))
            for node in (*self.census.nodes(words), *named):
                if node.parent is not None and is_noise(node) and not self.holds_title(node):
                    self.drop(node)

    def _is_ad(self, node: LexborNode) -> bool:
        if node.css_first(f"pre,table,{dom.HEADINGS}") is not None or _in_sentence(node):
            return False
        if node.css_first(f"{_ADS},iframe,[rel~=sponsored]") is not None:
            return True
        if re.match(r"(advertisement|sponsored|ads?\b|广告|推广)\W*$", dom.text_of(node), re.I):
            return True
        named = {"advert", "advertisement", "adsense", "sponsored"} & set(dom.classes(node))
        fills_page = {"ad", "ads"} & set(dom.classes(node)) and self.holds_most(node)
        advertises = (
            named or fills_page or node.css_first("a[href^=http],a[href^='//']") is not None
        )
        return bool(advertises) and dom.size(node) < 200

    def _is_named_widget(self, node: LexborNode) -> bool:
        if node.css_first("pre,table") is not None or node.tag in dom.HEADING_TAGS:
            return False
        return not _in_sentence(node) and _is_widget(node) and not _is_section(node)

    def _is_navigation(self, node: LexborNode) -> bool:
        if node.tag in ("td", "th", "tr", "code", "section") or node.tag in dom.HEADING_TAGS:
            return False
        if _in_sentence(node) or node.css_first("pre") is not None or _is_section(node):
            return False
        return _link_share(node) > 0.6 and not self._is_the_index(node)


def drop_noise(root: LexborNode, census: Census) -> int:
    """Remove navigation, widgets, ads and hidden text, and say how many elements went."""
    sweep = _Sweep(root, census)
    for node in census.select(_ADS):
        sweep.drop(node)
    sweep.banners()
    sweep.by_markup()
    sweep.by_name()
    return sweep.dropped


def has_ads(census: Census) -> bool:
    return any(census.select(f"{_ADS},.ad,.ads,.advert,.advertisement"))


def trust(node: LexborNode) -> None:
    """Take off an element whatever could get it dropped."""
    reveal(node)
    if "role" in node.attrs:
        del node.attrs["role"]
    if not dom.name_words(dom.attribute(node, "class")).isdisjoint(_SUSPECT):
        del node.attrs["class"]
    if node.tag in ("div", "table", "ul") and not dom.name_words(node.id or "").isdisjoint(
        _SUSPECT
    ):
        del node.attrs["id"]


def _link_share(node: LexborNode) -> float:
    total = dom.size(node)
    return dom.link_size(node) / total if total else float(node.css_first("img") is None)


def _in_sentence(node: LexborNode) -> bool:
    if node.tag not in ("a", "span", "code", "em", "strong", "b", "i", "kbd"):
        return False
    sides = (dom.neighbour(node, after=False), dom.neighbour(node, after=True))
    worded = any(side is not None and side.is_text_node for side in sides)
    return worded or (node.parent is not None and node.parent.tag in ("td", "th", "dt"))


def _is_section(node: LexborNode) -> bool:
    """Whether the element's id is only its own heading, as in a section called "Navigation"."""
    if not node.id or (heading := node.css_first(dom.HEADINGS)) is None:
        return False
    words = dom.name_words(node.id)
    return words <= dom.name_words(heading.text()) and words.isdisjoint(_CONTENTS)


def _is_note(node: LexborNode) -> bool:
    names = f"{dom.attribute(node, 'class')} {dom.attribute(node, 'role')}".lower()
    return any(word in names for word in ("note", "callout", "admonition", "citation", "tip"))


def _is_symbol(node: LexborNode) -> bool:
    """A tick or cross may be all that a table cell says."""
    text = node.text().strip()
    return 0 < len(text) < 3 and any(up.tag == "td" for up in islice(dom.ancestors(node), 3))


def _is_toggle(node: LexborNode) -> bool:
    return node.css_first("[aria-expanded]:not([aria-haspopup]),[onclick]") is not None


def _is_widget(node: LexborNode) -> bool:
    text = dom.text_of(node)
    is_banner = "cookie" in f"{node.id} {dom.attribute(node, 'class')}".lower()
    return len(text) < _WIDGET_CHARS * (5 if is_banner else 1) and bool(_WIDGET_TEXT.search(text))


def _is_for_screen_readers(node: LexborNode) -> bool:
    if not _SCREEN_READER_CLASS.search(dom.attribute(node, "class")) or dom.size(node) > 200:
        return False
    # In a table such text stands for an icon: "Included", "Not available".
    return not any(up.tag in ("td", "th") for up in islice(dom.ancestors(node), 4))


def _is_local_contents(node: LexborNode) -> bool:
    """A list of the page's own headings says nothing that they don't."""
    if node.tag in ("a", "span", "li") or node.tag in dom.HEADING_TAGS:
        return False
    targets = [dom.attribute(link, "href") for link in node.css("a[href]")]
    local = sum(href.startswith("#") and not href.startswith(("#/", "#!")) for href in targets)
    return local > 0.8 * len(targets) and _link_share(node) > 0.6
