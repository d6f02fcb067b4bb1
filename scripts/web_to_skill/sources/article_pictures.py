"""Add the text of its pictures to an article that is mostly pictures, or to any if asked."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from web_to_skill.convert import ocr
from web_to_skill.convert.html import dom
from web_to_skill.convert.html.markdown_writer import to_markdown
from web_to_skill.convert.html.sanitise import body_of, sanitise
from web_to_skill.convert.pdf.machine_read import DOUBTFUL_MARK, NUMBERED_TEXT, between_marks
from web_to_skill.model.document import Article, Document
from web_to_skill.model.progress import Progress
from web_to_skill.model.unread import UnreadParts
from web_to_skill.runtime.errors import PageError
from web_to_skill.runtime.messages import ResourceVersion, Response, digest
from web_to_skill.sources.file_reader import FileReader, file_name

Download = Callable[[str], Awaitable[Response]]
"""Gets the picture at an address. Raises `PageError`."""

WithPictureText = Callable[[Document, Callable[[], Document | None]], Awaitable[Document | None]]
"""`PictureReader.with_picture_text`, with its `download` given."""

MAX_PICTURES = 200  # Of one page.

# A page is mostly pictures if it has less text than a caption for each, counting five at most.
_CAPTION_BYTES, _MOST_CAPTIONS = 120, 5
_NO_PROSE = re.compile(r"<h[1-6].*?</h[1-6]>|<[^>]*>|\W", re.S)
# The text of a picture cannot stand inside these, so it follows them.
_HOLDS_NO_BLOCKS = frozenset(("a", "b", "strong", "i", "em", "p", "dt", "table", *dom.HEADING_TAGS))


class _Picture(NamedTuple):
    """A picture that was recognised. `html` is empty if it shows no text."""

    version: ResourceVersion
    html: str


class PictureReader:
    """Downloads and recognises the pictures of one source's pages, each of them once."""

    def __init__(self, files: FileReader, read_images: bool, progress: Progress) -> None:
        self._files, self._progress = files, progress
        self._read_images = read_images
        self._by_address: dict[tuple[Download, str], _Picture] = {}
        self._html_by_digest: dict[str, str] = {}

    async def with_picture_text(
        self, page: Document, old: Callable[[], Document | None], download: Download
    ) -> Document | None:
        """Return the page with the text of its pictures, or None if it is right as it is.

        `old` gives the copy in the old skill, whose pictures are not recognised again.
        """
        html = page.article.html
        if "<img" not in html or page.is_file or not ocr.is_installed():
            return None
        html = NUMBERED_TEXT.sub("", html) if page.evidence.pictures else html
        is_wanted = self._read_images or _is_mostly_pictures(html)
        if not (is_wanted or page.evidence.pictures):
            return None
        body = body_of(LexborHTMLParser(html))
        images = _images(body) if is_wanted else {}
        if not (images or page.evidence.pictures):
            return None
        known = _pictures_of(old()) | _pictures_of(page)
        self._html_by_digest.update({p.version.digest: p.html for p in known.values()})
        pictures, unread = await self._read_all(list(images), known, download)
        article = _with_texts(page.article, body, images, pictures, unread)
        evidence = replace(page.evidence, pictures=tuple(picture.version for picture in pictures))
        if (article.markdown, article.unread) == (page.article.markdown, page.article.unread):
            return None if evidence == page.evidence else replace(page, evidence=evidence)
        evidence = replace(evidence, article=digest(article.markdown))
        return replace(page, article=article, evidence=evidence, status="saved")

    async def _read_all(
        self, addresses: list[str], known: dict[str, _Picture], download: Download
    ) -> tuple[list[_Picture], UnreadParts]:
        pictures, unread = [], UnreadParts()
        wanted = addresses[:MAX_PICTURES]
        for done, address in enumerate(wanted):
            try:
                pictures.append(await self._read(download, address, done, len(wanted)))
            except PageError as error:
                if error.is_transient and address in known:
                    pictures.append(known[address])
                else:
                    unread.add("picture", f"{file_name(address)}: {error.detail}")
        unread.add("picture", f"all after the first {MAX_PICTURES}", len(addresses) - len(wanted))
        for version, html in pictures:
            unread.add("doubtful_text", file_name(version.url), html.count(DOUBTFUL_MARK))
        return pictures, unread

    async def _read(self, download: Download, address: str, done: int, total: int) -> _Picture:
        if (key := (download, address)) not in self._by_address:
            response = await download(address)
            version = ResourceVersion(address, digest(response.body))
            if version.digest not in self._html_by_digest:
                self._progress.step("Recognising text in pictures", done, total)
                html = await self._files.run(partial(_recognise, response.body))
                self._html_by_digest[version.digest] = html
            self._by_address[key] = _Picture(version, self._html_by_digest[version.digest])
        return self._by_address[key]


def picture_addresses(page: Document) -> list[str]:
    """Return the addresses of an article's pictures that may hold text."""
    html = page.article.html
    return list(_images(body_of(LexborHTMLParser(html)))) if "<img" in html else []


def _recognise(data: bytes) -> str:
    """Return the text of a picture as HTML."""
    from web_to_skill.convert.ocr.pictures import picture_html  # Only a worker needs its libraries.

    return picture_html(data)


def _is_mostly_pictures(html: str) -> bool:
    captions = min(html.count("<img"), _MOST_CAPTIONS)
    # Bytes are counted, since Chinese says more with each character.
    return len(_NO_PROSE.sub("", html).encode()) < _CAPTION_BYTES * captions


def _images(body: LexborNode) -> dict[str, LexborNode]:
    """Return the first element for each picture's address, without logos, icons and drawings."""
    images: dict[str, LexborNode] = {}
    for image in body.css("img[src]"):
        address = dom.attribute(image, "src")
        if not address.startswith("data:") and ocr.may_hold_text(file_name(address)):
            images.setdefault(address, image)
    return images


def _pictures_of(page: Document | None) -> dict[str, _Picture]:
    """Return, by their addresses, the pictures whose text an article has already."""
    if not page or not page.evidence.pictures:
        return {}
    texts = {
        int(found["number"]): found["html"] for found in NUMBERED_TEXT.finditer(page.article.html)
    }
    return {
        version.url: _Picture(version, texts.get(number, ""))
        for number, version in enumerate(page.evidence.pictures, 1)
    }


def _with_texts(
    article: Article,
    body: LexborNode,
    images: dict[str, LexborNode],
    pictures: list[_Picture],
    unread: UnreadParts,
) -> Article:
    """Return the article with the text of each picture after that picture."""
    # From the last, so that the texts of several pictures in one paragraph keep their order.
    for number, (version, html) in reversed(list(enumerate(pictures, 1))):
        place = _outermost_inline_holder(images[version.url])
        blocks = body_of(LexborHTMLParser(between_marks(html, number))).iter() if html else ()
        for block in reversed(list(blocks)):
            place.insert_after(block)
    html, clean = sanitise(body.inner_html or "", "")
    markdown, marks = to_markdown(clean)
    others = (part for part in article.unread if part.kind not in ("picture", "doubtful_text"))
    parts = (*others, *unread.parts())
    return replace(article, html=html, markdown=markdown, marks=marks, unread=parts)


def _outermost_inline_holder(image: LexborNode) -> LexborNode:
    holder, node = image, image.parent
    while node is not None:
        holder = node if node.tag in _HOLDS_NO_BLOCKS else holder
        node = node.parent
    return holder
