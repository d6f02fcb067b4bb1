"""The store of one source in a run: its documents, its problems and its counts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from web_to_skill.corpus.duplicates import DuplicateFinder
from web_to_skill.corpus.keywords import SiteKeywords
from web_to_skill.corpus.run_log import RunLog
from web_to_skill.corpus.store import Store
from web_to_skill.model.coverage import COUNTS, ERROR_PAGES, Problem
from web_to_skill.model.discovery import FROM_FOLDER, FROM_OLD_SKILL, Discovery, Skip
from web_to_skill.model.document import Document, Outcome
from web_to_skill.model.recipe import RunOptions, Source
from web_to_skill.net import links, urls
from web_to_skill.runtime.errors import PageError
from web_to_skill.skill.archive.skill_zip import SkillZip

Load = Callable[[], Outcome | None]


@dataclass(frozen=True)
class Saved:
    """What stays in memory of a document. `load` reads the rest from disk."""

    url: str
    status: str
    is_private: bool
    article_digest: str
    template: str
    trusted_template: str  # The template that let this page skip the browser, if one did.
    edges: tuple[str, ...]
    duplicate_keys: list[tuple[str, str]]
    load: Load

    def document(self) -> Document:
        page = self.load()
        assert isinstance(page, Document)
        return page


class Corpus:
    """Sources put each listed address's outcome here, and may replace it later in the run."""

    def __init__(
        self,
        source: Source,
        options: RunOptions,
        discovery: Discovery,
        store: Store,
        log: RunLog,
        old: SkillZip | None,
    ) -> None:
        self.source, self.options, self.discovery = source, options, discovery
        self.store, self.log, self.had_old_skill = store, log, bool(old)
        self.listed: list[str] = []
        self.saved: dict[str, Saved] = {}
        self.errors: dict[str, PageError] = {}
        self.unconfirmed: dict[str, PageError] = {}  # Why each of these keeps its old text.
        self.duplicates: dict[str, str] = {}
        self.repeats: set[str] = set()  # Documents that say only what the site's pages say.
        self.shared_addresses: set[str] = set()  # Where another source keeps a page too.
        self.aliases: defaultdict[str, list[str]] = defaultdict(list)
        self.local_paths: dict[str, str] = {}  # Each local file's path within its source.
        self.log_in_proof = ""  # A page that the site shows differently with our log-in.
        self.commit = ""  # Of a git source: the commit that is read, and a digest of its settings.
        self.is_same_commit = False  # The old skill has that commit, so its files were not listed.
        self.keywords = SiteKeywords()
        self._files_left_out: list[Problem] = []
        record = old.record if old else {}
        self.old_listings = set[str](record.get("listings", ()))
        self.old_pages: Collection[str] = record.get("pages", {}).keys()
        self.old_problems = old.problems if old else []
        self.unreliable_validators = set[str](record.get("unreliable_validators", ()))
        self._keys: set[str] = set()
        self._incomplete: set[str] = set()
        self._duplicate_finder = DuplicateFinder(same_bytes=bool(source.entries))

    @property
    def failing(self) -> set[str]:
        """The pages whose links may be partly unknown: failed, unconfirmed or incomplete ones."""
        return {*self.errors, *self.unconfirmed, *self._incomplete}

    @property
    def done_count(self) -> int:
        return len(self.saved) + len(self.errors)

    def lists(self, url: str) -> bool:
        return urls.page_key(url) in self._keys

    def extend(self, found: Iterable[str], as_given: bool = False) -> list[str]:
        """Add pages to the list, and return the new ones. `as_given` keeps second spellings."""
        new = []
        for url in found:
            if as_given or not self.lists(url):
                self._keys.add(urls.page_key(url))
                new.append(url)
        self.listed += new
        return new

    def save(self, url: str, page: Document, load: Load, unchecked: bool = False) -> None:
        """Add a page. An `unchecked` one is an old copy that the source has not confirmed."""
        article, evidence = page.article, page.evidence
        self.errors.pop(url, None)
        self.unconfirmed.pop(url, None)
        if evidence.incomplete:
            self._incomplete.add(url)
        skipped_browser = evidence.fetched_with == "http" and not evidence.incomplete
        template = evidence.template if skipped_browser and not unchecked else ""
        keys = self._duplicate_finder.keys(page)
        self.saved[url] = Saved(
            url=page.url,
            status=page.status,
            is_private=evidence.private or self.source.is_private,
            article_digest=evidence.article,
            template=evidence.template,
            trusted_template=template,
            edges=article.edges,
            duplicate_keys=keys,
            load=load,
        )
        self.keywords.add(page.url, article.title, article.markdown)
        self.log.add(f"page.{page.status}", url=url, fetched_with=evidence.fetched_with)

    def keep_unconfirmed(self, url: str, old: Document, load: Load, why: PageError) -> None:
        self.save(url, replace(old, status="unconfirmed"), load, unchecked=True)
        self.unconfirmed[url] = why

    def fail(self, url: str, error: PageError) -> None:
        self.saved.pop(url, None)
        self.unconfirmed.pop(url, None)
        self.errors[url] = error

    def leave_out_file(self, url: str, why: Skip, detail: str, count: int) -> None:
        """Record a local file that is not read, or a folder of `count` such files."""
        within = self.local_paths[url]
        problem = Problem(
            url, "skipped", why.value, detail, FROM_FOLDER, count=count, target=within
        )
        self._files_left_out.append(problem)

    def leave_out_as_before(self, problems: Iterable[Problem]) -> None:
        """Record the files that the old skill left out, of a source that has not changed."""
        self._files_left_out += problems

    def matches(self, url: str, globs: Sequence[str]) -> bool:
        """Return whether a pattern names the address, or the local file that it stands for."""
        within = self.local_paths.get(url) or self.source.path_within(url)
        return links.excluded(url, globs) or bool(within and links.matches_file(within, globs))

    def withdraw_skipped(self) -> None:
        """Drop the skipped pages that were asked for only to see whether they give a notice."""
        fresh = self.saved.keys() - self.unconfirmed.keys()
        for url in fresh & self.discovery.skipped().keys():
            del self.saved[url]
            self.listed.remove(url)

    def tally(self, elsewhere: Container[tuple[str, str]]) -> dict[str, int]:
        """Fold each page's second addresses into its first, and return the documented counts.

        `elsewhere` has the address and article digest of each page that another source keeps.
        """
        counts = Counter({"requested": len(self.listed)})
        for url in self.listed:
            if error := self.errors.get(url):
                name = ERROR_PAGES if error.reason == "error_page" else "failed"
                counts[name] += 1
                self.log.fault(f"page.{name}", url, error)
            elif not (saved := self.saved.get(url)):
                counts["timeout_skipped"] += 1
                self.log.add("page.timeout_skipped", url=url)
            elif url in self.repeats or (saved.url, saved.article_digest) in elsewhere:
                counts["redirect_duplicates"] += 1
                self.duplicates[url] = self.linked_from(url) if url in self.repeats else saved.url
                self.log.add("page.duplicate", url=url, same_as=self.duplicates[url])
                del self.saved[url]
            elif (first := self._duplicate_finder.original(url, saved.duplicate_keys)) != url:
                counts["redirect_duplicates"] += 1
                self.aliases[first].append(url)
                self.duplicates[url] = self.saved[first].url
                self.log.add("page.duplicate", url=url, same_as=self.duplicates[url])
                del self.saved[url]
            else:
                counts.update(["succeeded", saved.status])
                if why := self.unconfirmed.get(url):
                    self.log.fault("page.unreachable", url, why)
        return {name: counts[name] for name in COUNTS}

    def linked_from(self, url: str) -> str:
        return self.discovery.linked_from(url)

    def problems(self) -> Iterator[Problem]:
        """Yield each listed address without a fresh page, and all that was not to be read."""
        if self.discovery.failure:
            name = next(iter(self.source.addresses), None) or self.source.name
            yield Problem(name, "failed", "source_down", self.discovery.failure)
        for url in self.listed:
            if problem := self._problem_of_listed(url):
                yield problem
        listed = set(self.listed)
        for url, why in self.discovery.skipped().items():
            if url not in listed and why is not Skip.ALIAS:
                target = self.discovery.target(url)
                yield Problem(url, "skipped", why.value, "", self.linked_from(url), target=target)
        yield from self._files_left_out

    def _problem_of_listed(self, url: str) -> Problem | None:
        """Return what is wrong with a listed address, or None if it gave a fresh page."""
        about = partial(Problem, url, linked_from=self.linked_from(url) or FROM_OLD_SKILL)
        if url in self.repeats:
            return about("skipped", "repeats")
        if url in self.saved:
            why = self.unconfirmed.get(url)
            return about("unconfirmed", why.reason, why.detail) if why else None
        if error := self.errors.get(url):
            return about("failed", error.reason, error.detail, target=error.target)
        if url not in self.duplicates:
            return about("skipped", "timeout", "the crawl stopped before it, after timeouts")
        # A site's second address is no second page, but each file of a folder is accounted for.
        return about("skipped", Skip.DUPLICATE.value) if url in self.local_paths else None

    def why_nothing(self) -> str:
        """Return the error message for a run in which no page was read or confirmed."""
        faults = [*self.unconfirmed.values(), *self.errors.values()]
        if self.discovery.failure:
            return self.discovery.failure
        if not faults:
            return "No page was found: each is a draft, excluded, or of a type that is not read."
        if refusal := next((why for why in faults if why.reason == "signed_out"), None):
            return f"No page could be read: {refusal}. {refusal.advice}"
        if self.unconfirmed and not self.source.addresses:
            url, why = next(iter(self.unconfirmed.items()))
            return f"No file could be read, and the old skill is kept. {url}: {why}. {why.advice}"
        if any(why.is_notice for why in self.unconfirmed.values()):
            return (
                "No page could be confirmed: the site shows a notice in place of its articles "
                f"(see {self.log.path}). The old skill is kept. Try again later; if the site has "
                "really changed so, pass --force."
            )
        if self.unconfirmed:
            return (
                "No page could be confirmed or crawled: the site did not answer (see "
                f"{self.log.path}). Try again later, or pass --trust-cache to reuse the old pages."
            )
        reason = Counter(error.reason for error in self.errors.values()).most_common(1)[0][0]
        url, error = next(item for item in self.errors.items() if item[1].reason == reason)
        also = " To reuse the old pages unchecked, pass --trust-cache."
        return (
            f"No page was saved, of {len(self.listed)}. {url}: {error}. {error.advice} "
            f"Every failure is in {self.log.path}.{also if self.had_old_skill else ''}"
        )
