"""Confluence's macros as plain HTML: from a page's source ("storage"), or its rendered view."""

import re
from html import escape
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.code import set_code
from web_to_skill.convert.html.sanitise import body_of
from web_to_skill.net.content import close_tags
from web_to_skill.sources.platforms.unread_marks import unread_html

_PANELS = {"info": "Info", "note": "Note", "tip": "Tip", "warning": "Warning", "panel": ""}
# These show only what the page's own source holds.
_OWN_TEXT = {
    *_PANELS,
    *("code", "noformat", "status", "expand", "excerpt", "details", "section", "column"),
}
# These only lead to other pages, as a menu does, so they are left out.
_NAVIGATION = {
    *("toc", "toc-zone", "anchor", "children", "pagetree", "pagetreesearch", "livesearch"),
    *("recently-updated", "blog-posts", "contentbylabel", "listlabels", "attachments"),
    *("contributors", "create-from-template", "change-history"),
}
_MAY_BE_HIDDEN = {"excerpt", "details"}  # Their text is then meant only for other pages.
_MACRO_NAME = re.compile(r'<ac:(?:structured-)?macro [^>]*?ac:name="([^"]*)"')
_FROM_ELSEWHERE = re.compile(r"(.*-)?include|jira|detailssummary")
_CDATA = re.compile(r"<!\[CDATA\[(.*?)\]\]>", re.S)
_EMOTICONS = {"tick": "✅", "cross": "❌", "warning": "⚠", "plus": "➕", "minus": "➖"}
_SETTINGS = "ac-parameter,ac-adf-attribute,ac-adf-parameter,ac-placeholder"
_LINK_TEXT = "ac-link-body,ac-plain-text-link-body"
_COMPARED_CHARS = 30
_BLOCKS = "ac-layout-cell,ac-rich-text-body,ac-adf-content,ac-adf-node"


def needs_view(storage: str) -> bool:
    """Return whether the page shows text from elsewhere, which only its view holds."""
    return any(map(_FROM_ELSEWHERE.fullmatch, _MACRO_NAME.findall(storage)))


def has_changing_macro(storage: str) -> bool:
    """Return whether the page's view may change while its source does not."""
    return not set(_MACRO_NAME.findall(storage)) <= {*_OWN_TEXT, "toc", "anchor"}


def storage_as_html(storage: str, site: str, files: str, names: dict[str, str]) -> str:
    """Convert a page's source.

    `site` is the wiki's address, and `files` the folder of the page's attachments. `names` has
    the name of each person that the page mentions, by id.
    """
    return _convert_storage(storage, site, files, names).inner_html or ""


def _convert_storage(storage: str, site: str, files: str, names: dict[str, str]) -> LexborNode:
    text = close_tags(_CDATA.sub(lambda data: escape(data[1]), storage))
    body = body_of(LexborHTMLParser("<body>" + re.sub(r"<(/?)(ac|ri):", r"<\1\2-", text)))
    for emoticon in body.css("ac-emoticon"):
        dom.replace(emoticon, _emoticon_text(emoticon, "ac:name", "ac:emoji-"))
    for image in body.css("ac-image"):
        _read_image(image, files)
    for link in body.css("ac-link"):
        _read_link(link, site, names)
    for node in body.css("time[datetime]"):
        dom.replace(node, dom.attribute(node, "datetime"))
    for task in reversed(body.css("ac-task")):
        is_done = dom.text_of(task.css_first("ac-task-status")) == "complete"
        dom.prepend(dom.rename(task, "li"), "☑ " if is_done else "☐ ")
    for macro in reversed(body.css("ac-structured-macro")):
        _read_macro(macro, names)
    for extension in reversed(body.css("ac-adf-extension")):
        _read_extension(extension)
    for node in dom.select(body, f"{_SETTINGS},ac-task-id,ac-task-uuid,ac-task-status"):
        node.decompose()
    for selector, tag in (("ac-task-list", "ul"), (_BLOCKS, "div")):
        for node in reversed(body.css(selector)):
            dom.rename(node, tag)
    _drop_file_versions(body)
    return body


def _emoticon_text(node: LexborNode, name_attribute: str, emoji_prefix: str) -> str:
    """Return an emoticon as a character if it has one, or else as its name between colons."""
    name = dom.attribute(node, name_attribute)
    fallback = dom.attribute(node, f"{emoji_prefix}fallback")
    if fallback and not fallback.isascii():
        return fallback
    return _EMOTICONS.get(name) or dom.attribute(node, f"{emoji_prefix}shortname") or f":{name}:"


def _read_image(image: LexborNode, files: str) -> None:
    """Replace a picture by an `img` element, with its caption after it."""
    attachment = image.css_first("ri-attachment")
    is_own = attachment is not None and not dom.children(attachment)
    file_name = quote(dom.attribute(attachment, "ri:filename"))
    address = dom.attribute(image.css_first("ri-url"), "ri:value")
    alt, caption = dom.attribute(image, "ac:alt"), image.css_first("ac-caption")
    if caption is not None:
        image.insert_after(dom.rename(caption, "div"), move=True)
    if not (address or is_own):  # It is attached to another page, which is named only by title.
        dom.replace(image, alt)
        return
    dom.replace(image, picture := dom.element(image, "img"))
    picture.attrs["src"], picture.attrs["alt"] = address or f"{files}/{file_name}", alt


def _read_link(link: LexborNode, site: str, names: dict[str, str]) -> None:
    if link.css_first("ri-user") is not None:
        _read_person(link, names)
        return
    page = link.css_first("ri-page,ri-blog-post")
    title = dom.attribute(page, "ri:content-title")
    file_name = dom.attribute(link.css_first("ri-attachment"), "ri:filename")
    place = dom.attribute(link, "ac:anchor") or dom.attribute(
        link.css_first("ri-space"), "ri:space-key"
    )
    name = link.text().strip() or file_name or title or place
    dom.replace(link, anchor := dom.element(link, "a", name))
    if title and (space := dom.attribute(page, "ri:space-key")):
        anchor.attrs["href"] = f"{site}/display/{quote(space)}/{quote(title)}"


def _read_person(node: LexborNode, names: dict[str, str]) -> None:
    account = dom.attribute(node.css_first("ri-user"), "ri:account-id")
    if name := names.get(account) or dom.text_of(node.css_first(_LINK_TEXT)):
        dom.replace(node, f"@{name}")
    else:
        _mark_unread(node, "a person's name")


def _read_macro(macro: LexborNode, names: dict[str, str]) -> None:
    name = dom.attribute(macro, "ac:name")
    settings = {
        dom.attribute(n, "ac:name"): n.text() for n in macro.iter() if n.tag == "ac-parameter"
    }
    has_body = any(n.tag in ("ac-rich-text-body", "ac-plain-text-body") for n in macro.iter())
    file_name = dom.attribute(macro.css_first("ri-attachment"), "ri:filename")
    if name == "status":
        dom.replace(macro, f"[{settings.get('title', '')}]")
    elif name in _MAY_BE_HIDDEN and settings.get("hidden") == "true":
        macro.decompose()
    elif has_body or name in _OWN_TEXT:
        holder = dom.rename(macro, "blockquote" if name in _PANELS else "div")
        if label := ": ".join(filter(None, (_PANELS.get(name), settings.get("title")))):
            dom.prepend(holder, dom.label(holder, label))
        for code in [node for node in holder.iter() if node.tag == "ac-plain-text-body"]:
            set_code(code, code.text(), settings.get("language", ""))
    elif source := settings.get("body", "").strip():  # Apps for formulas keep their TeX there.
        dom.replace(macro, dom.element(macro, "code", source))
    elif name == "profile":
        _read_person(macro, names)
    elif name in _NAVIGATION:
        macro.decompose()
    elif name.startswith("view") and file_name:  # The attachment is read as a file of its own.
        dom.replace(macro, file_name)
    else:
        _mark_unread(macro, f"the macro {name}")


def _read_extension(extension: LexborNode) -> None:
    """Keep one copy of the text of an app's macro, which stands in its node or in its fallback."""
    key = dom.text_of(extension.css_first("ac-adf-attribute[key=extension-key]"))
    for setting in dom.select(extension, _SETTINGS):
        setting.decompose()
    with_text = [child for child in dom.children(extension) if child.text().strip()]
    if not with_text:
        extension.inner_html = unread_html(f"the macro {key.rpartition('/')[2] or 'of an app'}")
    for copy in with_text[1:]:
        copy.decompose()


def _mark_unread(node: LexborNode, what: str) -> None:
    dom.replace(node, holder := dom.element(node, "span"))
    holder.inner_html = unread_html(what)


def _drop_file_versions(body: LexborNode) -> None:
    """Spell each link to an attachment as the list of attachments does: without its version."""
    for link in body.css("a[href*='/download/attachments/']"):
        link.attrs["href"] = dom.attribute(link, "href").partition("?")[0]


def _app_macros_missing_from(view: LexborNode, storage: str) -> str:
    """Return the HTML of the apps' macros that are in a page's source, but not in its view."""
    if "<ac:adf-extension" not in storage:
        return ""
    shown, missing = "".join(view.text().split()), ""
    for extension in _convert_storage(storage, "", "", {}).css("ac-adf-extension"):
        text = "".join(extension.text().split())
        if text[:_COMPARED_CHARS] not in shown:
            shown, missing = shown + text, f"{missing}<div>{extension.inner_html}</div>"
    return missing


def view_as_html(view: str, storage: str = "") -> str:
    """Convert a page as Confluence renders it. `storage` is its source, if that is known."""
    body = body_of(LexborHTMLParser(f"<body>{view}"))
    for code in body.css("pre[data-syntaxhighlighter-params]"):
        brush = re.search(
            r"brush:\s*([\w+#-]+)", dom.attribute(code, "data-syntaxhighlighter-params")
        )
        set_code(code, code.text(), brush[1] if brush else "")
    for panel in body.css(".confluence-information-macro"):
        kind = re.search(r"macro-(info|note|tip|warning)", dom.attribute(panel, "class"))
        dom.prepend(
            dom.rename(panel, "blockquote"), dom.label(panel, _PANELS[kind[1] if kind else "info"])
        )
    for folded in body.css(".expand-content"):
        dom.rename(folded, "div")
    for emoticon in body.css("img.emoticon[data-emoticon-name]"):
        dom.replace(emoticon, _emoticon_text(emoticon, "data-emoticon-name", "data-emoji-"))
    _drop_file_versions(body)
    for macro in dom.select(body, "[data-macro-name]"):
        name = dom.attribute(macro, "data-macro-name")
        is_blank = not dom.shown_text(macro).strip() and macro.css_first("img") is None
        if is_blank and name not in _OWN_TEXT | _NAVIGATION:  # A script would draw it.
            _mark_unread(macro, f"the macro {name}")
    return (body.inner_html or "") + _app_macros_missing_from(body, storage)
