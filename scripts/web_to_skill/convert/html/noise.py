"""Drop what is not content. A name only raises suspicion; what the element holds decides."""

import re

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import ads, dom
from web_to_skill.convert.html.controls import drop_controls
from web_to_skill.convert.html.element_index import ElementIndex
from web_to_skill.convert.html.hidden import (
    PROSE_TAGS,
    Visibility,
    is_control,
    is_named_for_screen_readers,
)
from web_to_skill.convert.html.tabs import reveal

_NEVER_CONTENT = (
    "script,style,template,noscript,link,meta,select,textarea,input,canvas,svg,button,dialog,form,"
    "nav,aside,header,footer,[role],[hidden],[aria-hidden=true],[style]"
)
_UNREAD = dom.word_set("script style template noscript link meta canvas select textarea input svg")
_DIALOG_ROLES = dom.word_set("dialog alertdialog search tooltip menu menubar toolbar")
_LANDMARKS = {
    "navigation": "nav",
    "banner": "header",
    "contentinfo": "footer",
    "complementary": "aside",
}
_FRAME_TAGS = dom.word_set("nav aside header footer form")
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
_SUSPECT = ads.NAMES | _NAVIGATION | _CONTENTS | _WIDGETS
COOKIE_NAMES = dom.word_set("cookie cookies consent gdpr")
_BANNER_IDS = "[id*=cookie i],[id*=consent i]"
_AGREE = re.compile(r"(i )?(accept|agree|allow|got it|ok\b)|(全部|我)?(接受|同意|知道了)", re.I)
_WIDGET_CHARS = 400
_SCREEN_READER = dom.word_set("sr visually visuallyhidden screen screenreader assistive")
_NAMES_READ = _SUSPECT | _SCREEN_READER
_FRAME_IDS = "div[id],table[id],ul[id]"


class _Sweep:
    """One article's clean-up, which counts what it drops."""

    def __init__(self, root: LexborNode, elements: ElementIndex) -> None:
        self.root, self.elements, self.dropped = root, elements, 0
        self.whole_page = root.tag == "body"
        self.title = dom.top_heading(root)
        self._size: int | None = None

    def drop(self, node: LexborNode) -> None:
        node.decompose()
        self.dropped += 1

    def holds_most(self, node: LexborNode) -> bool:
        if self._size is None:
            self._size = dom.size(self.root)
        return dom.size(node) > 0.6 * self._size

    def holds_title(self, node: LexborNode) -> bool:
        return self.title is not None and dom.contains(node, self.title)

    def drop_banners(self) -> None:
        """Remove consent banners. Call it before buttons go: a banner has one to agree with."""
        by_id = dom.select(self.root, _BANNER_IDS) if self.whole_page else ()
        for node in (*self.elements.nodes(COOKIE_NAMES), *by_id):
            agrees = any(_AGREE.match(dom.text_of(b)) for b in node.css("button,a,[role=button]"))
            is_content = node.css_first("pre") or self.holds_title(node) or dom.is_section(node)
            if agrees and not is_content:
                self.drop(node)

    def drop_by_markup(self) -> None:
        landmarks, visibility = [], Visibility(self.root)
        # What is hidden is decided first, while the buttons that may reveal it are still there.
        suspects = list(self.elements.select(_NEVER_CONTENT))
        hidden = {
            node.mem_id
            for node in suspects
            if node.tag not in _UNREAD and visibility.is_hidden(node, node.attributes)
        }
        for node in suspects:
            if node.parent is None:
                continue
            tag, role = node.tag or "", dom.attribute(node, "role")
            if tag in _UNREAD:
                self.drop(node)
            elif tag == "dialog" or role in _DIALOG_ROLES:
                if tag in PROSE_TAGS or node.css_first("main,article,pre") is None:
                    self.drop(node)
            elif node.mem_id in hidden:
                self.drop(node)
            elif tag == "button" or role == "button":
                if is_control(node):
                    self.drop(node)
            elif (kind := _LANDMARKS.get(role, tag)) in _FRAME_TAGS:
                landmarks.append((kind, node))
        for kind, node in landmarks:
            if node.parent is not None and self._is_frame(kind, node):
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
        nested = dom.is_inside(node, ("article", "section", "blockquote", "figure"))
        if self.whole_page and not nested:
            return kind == "footer" or node.css_first("h2,h3") is None
        if kind == "footer" and not _is_note(node):
            return _link_share(node) > 0.5 or _is_widget(node)
        return False

    def _is_the_index(self, node: LexborNode) -> bool:
        """Return whether this list of other pages is all the content that the page has."""
        return not self.whole_page and self.holds_most(node) and not _is_local_contents(node)

    def drop_by_name(self) -> None:
        by_id = [
            (node, own)
            for node in self.elements.select(_FRAME_IDS)
            if (own := dom.name_words(node.id or "") & _NAMES_READ) and not dom.is_section(node)
        ]
        for words, is_noise in (
            (_SCREEN_READER, _is_for_screen_readers),
            (ads.NAMES, lambda node: ads.is_ad(node, self.holds_most)),
            (_WIDGETS, self._is_named_widget),
            (_CONTENTS, _is_local_contents),
            (_NAVIGATION, self._is_navigation),
        ):
            named = (node for node, own in by_id if not words.isdisjoint(own))
            for node in (*self.elements.nodes(words), *named):
                if node.parent is not None and is_noise(node) and not self.holds_title(node):
                    self.drop(node)

    def _is_named_widget(self, node: LexborNode) -> bool:
        if node.css_first("pre,table") is not None or node.tag in dom.HEADING_TAGS:
            return False
        return not dom.in_sentence(node) and _is_widget(node) and not dom.is_section(node)

    def _is_navigation(self, node: LexborNode) -> bool:
        if node.tag in ("td", "th", "tr", "code", "section") or node.tag in dom.HEADING_TAGS:
            return False
        if dom.in_sentence(node) or node.css_first("pre") is not None or dom.is_section(node):
            return False
        return _link_share(node) > 0.6 and not self._is_the_index(node)


def drop_noise(root: LexborNode, elements: ElementIndex) -> int:
    """Remove navigation, widgets, ads and hidden text, and say how many elements went."""
    sweep = _Sweep(root, elements)
    for node in elements.select(ads.CERTAIN):
        sweep.drop(node)
    sweep.dropped += drop_controls(elements)
    sweep.drop_banners()
    sweep.drop_by_markup()
    sweep.drop_by_name()
    return sweep.dropped


def protect(node: LexborNode) -> None:
    """Remove the attributes for which an element could be dropped as noise."""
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


def _is_note(node: LexborNode) -> bool:
    names = f"{dom.attribute(node, 'class')} {dom.attribute(node, 'role')}".lower()
    return any(word in names for word in ("note", "callout", "admonition", "citation", "tip"))


def _is_widget(node: LexborNode) -> bool:
    text = dom.text_of(node)
    is_banner = "cookie" in f"{node.id} {dom.attribute(node, 'class')}".lower()
    return len(text) < _WIDGET_CHARS * (5 if is_banner else 1) and bool(_WIDGET_TEXT.search(text))


def _is_for_screen_readers(node: LexborNode) -> bool:
    if not is_named_for_screen_readers(node) or dom.size(node) > 200:
        return False
    # A field may be named after its hidden label, as in `field--label-visually-hidden`.
    labels = dom.outermost(filter(is_named_for_screen_readers, dom.select(node, "[class]")))
    if 0 < sum(map(dom.size, labels)) < dom.size(node):
        return False
    # In a table such text stands for an icon: "Included", "Not available".
    return not dom.is_inside(node, ("td", "th"), levels=4)


def _is_local_contents(node: LexborNode) -> bool:
    """Return whether the element only lists the page's own headings."""
    if node.tag in ("a", "span", "li") or node.tag in dom.HEADING_TAGS:
        return False
    targets = [dom.attribute(link, "href") for link in node.css("a[href]")]
    local = sum(href.startswith("#") and not href.startswith(("#/", "#!")) for href in targets)
    return local > 0.8 * len(targets) and _link_share(node) > 0.6
