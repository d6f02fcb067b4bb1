"""Deciding what an update does with each page: reuse it, replace it, keep it or remove it.

Readers of sites and of files use this module twice for a page.

1. Before they convert it, they ask whether the old copy is still good (`Reuse.old_copy`, then
   `has_same_bytes`). If it is, their outcome is that copy, `confirmed`.
2. They hand the outcome, a document or an error, to `Reuse.settle`, which applies these rules:

| The outcome                                        | The page is             |
|----------------------------------------------------|-------------------------|
| The old copy, or the same article again            | reused                  |
| Another article                                    | replaced                |
| The site does not have it, or refuses it           | removed                 |
| A local file that can be read, and has no text     | removed                 |
| No answer, a notice, or a page that partly loaded  | kept, as unconfirmed    |
| A file that is damaged or cannot be opened         | kept, as unconfirmed    |

Three faults show only when a whole source has been read, and each brings old copies back:
`keep_whole_source`, `keep_what_log_in_hid` and `keep_after_large_loss`. Whether the update then
counts as failed is decided in `pipeline/alerts.py`.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial

from web_to_skill.convert import ocr
from web_to_skill.corpus.corpus import Corpus, Load
from web_to_skill.corpus.notices import NoticeFinder, PageText
from web_to_skill.model.document import EXTRACTOR_VERSION, Document, Evidence, Outcome
from web_to_skill.net import links
from web_to_skill.net.credentials import as_signed_in
from web_to_skill.runtime.errors import PageError
from web_to_skill.runtime.messages import Response
from web_to_skill.sources.old_skill import OldSkill
from web_to_skill.sources.secrets import without_secrets


def is_comparable(old: Evidence) -> bool:
    """Return whether the old copy's bytes would give the same article with today's code."""
    return old.extractor == EXTRACTOR_VERSION


def has_same_bytes(old: Evidence, response: Response) -> bool:
    """Return whether the old copy was made from this very response, or the site says so by 304.

    The old copy is still good if this holds, and all in `old.loads` is unchanged too.
    """
    return is_comparable(old) and old.source.matches(response)


def has_same_article(old: Evidence, article_digest: str) -> bool:
    """Return whether a page that was converted again came out as the old copy."""
    return old.article == article_digest and (is_comparable(old) or old.is_from_other_builder)


class Reuse:
    """Compares one source's outcomes with the old skill, and fills that source's corpus."""

    def __init__(self, corpus: Corpus, old: OldSkill, secrets: Collection[str] = ()) -> None:
        """`secrets` are the credentials of all the build's sources. No page may hold one."""
        self.corpus, self.old, self._secrets = corpus, old, secrets
        self._notices = NoticeFinder([scope.entry for scope in corpus.discovery.scopes])

    def old_copy(self, url: str) -> Document | None:
        """Return the old page that a reader may try to confirm."""
        old = self.old.page(url)
        # A site may answer 304 to a visitor too, which would make private text public.
        is_for_others = old and old.evidence.private and not self.corpus.source.is_private
        return None if is_for_others or (old and self.has_unread_pictures(old)) else old

    def has_unread_pictures(self, page: Document) -> bool:
        """Return whether a file was read with less text recognition than this run has."""
        return ocr.would_read_more(page, self.corpus.source.read_images)

    def settle(
        self, url: str, outcome: Outcome, load: Load | None = None, is_local_file: bool = False
    ) -> None:
        """Put what a reader got for an address into the corpus. A later call replaces it.

        `load` reads the document back, if it is on disk already. Otherwise it is stored here.
        """
        self._notices.forget(url)
        if isinstance(outcome, PageError):
            self._keep_or_remove(url, outcome, is_local_file)
            return
        if (clean := without_secrets(outcome, self._secrets)) is not outcome:
            outcome, load = clean, None
        if not load:
            self.corpus.store.put(url, outcome, whole=False)
        if not (is_local_file or self.corpus.options.force):
            self._notices.add(url, PageText.of(outcome), self.old.text_before(url, outcome.url))
        if outcome.status == "saved" and (old := self.old.page(url)):
            if has_same_article(old.evidence, outcome.evidence.article):
                outcome = replace(outcome, status="reused")
            elif outcome.evidence.incomplete and not old.evidence.incomplete:
                self.keep_old_copy(url, PageError("network", "part of the page did not load"))
                return
        self.corpus.save(url, outcome, load or partial(self.corpus.store.get, url))

    def settle_notices(self) -> None:
        """Treat as errors the pages that, seen together, turn out to be notices."""
        for url in self._notices.found():
            detail = f"it gave a notice in place of its article: {self._notices.opening(url)}"
            self._keep_or_remove(url, PageError("notice", detail, 200))

    def _keep_or_remove(self, url: str, error: PageError, is_local_file: bool = False) -> None:
        """Keep the old copy if the error does not show that the page is gone."""
        if self.corpus.source.has_log_in and url not in self.old.linked_from:
            error = as_signed_in(error, is_known=False)
        # A file may only be half copied, or locked for now.
        is_unreadable = error.reason == "damaged" or (is_local_file and error.reason != "no_text")
        may_mend = error.is_notice or is_unreadable
        is_kept = error.is_transient or (may_mend and not self.corpus.options.force)
        if not (is_kept and self.keep_old_copy(url, error)):
            self.corpus.fail(url, error)

    def keep_old_copy(self, url: str, why: PageError) -> bool:
        """Keep the source's own old page as unconfirmed. Return False if there is none."""
        if old := self.old.own_page(url):
            self.corpus.keep_unconfirmed(url, old, partial(self.old.page, url), why)
        return bool(old)

    def keep_whole_source(self) -> None:
        """Keep every old page of a source that could not be read."""
        corpus, why = self.corpus, PageError("source_down", "its source could not be read")
        self._bring_back(self.lost_pages(), why)
        for url in corpus.listed:
            if url not in corpus.saved:
                corpus.fail(url, why)

    def lost_pages(self) -> list[str]:
        """Return the source's old pages that are no longer in the corpus, and not excluded."""
        corpus = self.corpus
        here = {*corpus.saved, *(page.url for page in corpus.saved.values())}
        keys = set(map(links.loose_key, here))
        return [
            url
            for url in self.old.linked_from
            if links.loose_key(url) not in keys and not corpus.matches(url, corpus.source.exclude)
        ]

    def replaced_pages(self) -> list[str]:
        """Return the source's old pages that now have another text, or show a notice."""
        corpus = self.corpus
        return [
            url
            for url, page in corpus.saved.items()
            if url in self.old.linked_from
            if page.status == "saved"
            or (url in corpus.unconfirmed and corpus.unconfirmed[url].is_notice)
        ]

    def keep_what_log_in_hid(self, pages: Iterable[str]) -> None:
        """Keep these old pages, since the site may be treating us as a visitor."""
        self._bring_back(pages, PageError("signed_out", "the site answers as it does to a visitor"))

    def keep_after_large_loss(self, pages: Iterable[str]) -> None:
        """Keep these old pages, since so much went at once that it may be a fault."""
        self._bring_back(pages, PageError("many_gone", "it is gone, or much shorter"))

    def _bring_back(self, pages: Iterable[str], why: PageError) -> None:
        corpus, notes = self.corpus, self.corpus.discovery
        listed = set(corpus.listed)
        for url in list(pages):
            if self.keep_old_copy(url, why) and url not in listed:
                corpus.extend([url], as_given=True)
                notes.note_link(url, self.old.linked_from.get(url, ""), replace=True)
            notes.set_place(url, self.old.place(url))

    def trust_old_copies(self) -> list[str]:
        """Reuse each listed page that the old skill has, unchecked. Return the other addresses."""
        corpus, remaining = self.corpus, []
        for url in corpus.listed:
            if not (page := self.old_copy(url)):
                remaining.append(url)
                continue
            if not (corpus.source.entries and corpus.discovery.linked_from(url, "")):
                corpus.discovery.set_place(url, self.old.place(url))
            reused = replace(page, status="reused")
            corpus.save(url, reused, partial(self.old.page, url), unchecked=True)
        return remaining
