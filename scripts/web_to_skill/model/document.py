"""A document that has been read, and the evidence by which a later run can tell if it changed."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from web_to_skill.model.file_types import is_whole_file
from web_to_skill.model.unread import UnreadPart
from web_to_skill.runtime.errors import PageError
from web_to_skill.runtime.messages import ResourceVersion, Response, digest

# Raised whenever the same page would give another article, so that updates read pages again.
EXTRACTOR_VERSION = 5

Mark = tuple[int, int, str, str]
"""Where a section starts: the offset of its line in the Markdown, level, plain title, anchor.

Levels 1 to 6 are headings; 7 is a definition's term that has an id; 8 is where a page of a PDF
begins, and has no title; 9 and more are terms within another term's definition. The anchor may be
empty.
"""


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


@dataclass(frozen=True, kw_only=True)
class Article:
    """A page's content, and nothing around it."""

    title: str
    description: str
    lang: str
    html: str  # A sanitised fragment with absolute addresses.
    markdown: str
    marks: tuple[Mark, ...]
    edges: tuple[str, ...] = ()  # Keys of outer blocks that may turn out to be the site's frame.
    footer: tuple[str, ...] = ()  # The lines of the site's footer, if it has contact details.
    unread: tuple[UnreadPart, ...] = ()
    # The ISO days that the page states, under "published", "updated" and "offer_ends".
    dates: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """What a document was made from. A skill stores these fields under these names."""

    fetched_at: str
    fetched_with: str  # "http" or "browser".
    source: ResourceVersion
    loads: tuple[ResourceVersion, ...] = ()  # The scripts, data and frames that it may depend on.
    article: str  # A digest of the Markdown as extracted, before any site-wide trimming.
    extractor: int = EXTRACTOR_VERSION  # 0 for a snapshot that another builder made.
    template: str = ""
    traits: str = ""  # A digest of the page's traits.
    template_needs_browser: bool = False
    incomplete: bool = False  # Something of the site's own did not load.
    recognition: int = 0  # Which pictures of a file were recognised: `convert.ocr.recognition`.
    pictures: tuple[ResourceVersion, ...] = ()  # Those of a web page that were recognised.
    private: bool = False  # It was read with a log-in, or from a source that is marked private.

    @property
    def is_from_other_builder(self) -> bool:
        return self.extractor == 0

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Evidence":
        fields: dict[str, Any] = stored | {"source": ResourceVersion(*stored["source"])}
        fields["loads"] = tuple(ResourceVersion(*load) for load in stored["loads"])
        fields["pictures"] = tuple(ResourceVersion(*row) for row in stored.get("pictures", ()))
        fields.setdefault("template_needs_browser", fields.pop("condemns", False))  # Until 0.3.
        return cls(**fields)


@dataclass(frozen=True, kw_only=True)
class Document:
    """One page of a skill, whatever kind of source it came from."""

    url: str  # Where the reader ends up.
    article: Article
    evidence: Evidence
    status: Literal["saved", "reused", "unconfirmed"] = "saved"
    site_name: str = ""
    canonical: str = ""
    # Only a source that finds its documents by their links needs the rest.
    has_no_article: bool = False
    links: tuple[str, ...] = ()
    script_links: tuple[str, ...] = ()  # Those of `links` that only the browser showed.
    action_links: tuple[str, ...] = ()  # Set apart from `links` in a signed-in crawl.
    translations: tuple[str, ...] = ()
    markdown_twin: str = ""
    has_search_box: bool = False
    part: str = ""  # The space or book that it is in, where its address does not tell.
    response: Response | None = None
    dom: str = ""  # The rendered page, with its navigation opened.

    def confirmed(self) -> "Document":
        """Return this old page, marked as just confirmed by its source."""
        return replace(self, status="reused", evidence=replace(self.evidence, fetched_at=now()))

    @property
    def is_file(self) -> bool:
        """Tell whether it was read as a whole file, such as a PDF, and not as a web page."""
        return is_whole_file(self.evidence.template)

    @property
    def fingerprint(self) -> str:
        """Return a digest of its words, without links, which differ under another address."""
        return digest(self.article.title + re.sub(r"\]\([^) \n]*", "", self.article.markdown))


Outcome = Document | PageError
