"""Accounting for everything that the sources hold: it is saved, left out by a rule, or a gap."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any, get_args
from urllib.parse import unquote

from web_to_skill.corpus.article_links import ArticleLinks, reason_for_download
from web_to_skill.corpus.corpus import Corpus
from web_to_skill.corpus.partial_pages import PartialPages
from web_to_skill.corpus.verdict.reasons import Remedy, is_source_down, meaning_of
from web_to_skill.model.coverage import Coverage, Problem
from web_to_skill.model.discovery import FROM_FOLDER, Skip
from web_to_skill.model.document import Document
from web_to_skill.model.file_types import type_of, type_with_media_type
from web_to_skill.model.recipe import PatternKind, Recipe
from web_to_skill.net import links, urls
from web_to_skill.net.url_tokens import split_token

REFUSALS = ("not_public", "robots", "signed_out")


class SourceAccount:
    """The problems of one source. It must be shown each saved page first."""

    def __init__(self, corpus: Corpus, label: str) -> None:
        self.corpus, self.label = corpus, label
        self._not_saved = list(corpus.problems())
        dead = (problem.url for problem in self._not_saved if problem.reason == Skip.NOT_FOUND)
        self._links = ArticleLinks(corpus.source, corpus.discovery, dead)
        self.partial_pages = PartialPages(corpus.source.has_log_in)
        removed = (problem.url for problem in corpus.old_problems if problem.was_in_skill)
        self._once_in_skill = {*corpus.old_pages, *removed}
        self._old_names = {problem.url: problem.name for problem in corpus.old_problems}
        self._old_dead_links: defaultdict[str, list[str]] = defaultdict(list)
        for problem in corpus.old_problems:
            for page in problem.referrers if problem.reason == Skip.NOT_FOUND else ():
                self._old_dead_links[page].append(problem.url)

    def look_at(self, page: Document) -> None:
        self._links.look_at(page, self._old_dead_links.get(page.url, ()))
        self.partial_pages.look_at(page, is_local_file=page.url in self.corpus.local_paths)

    def saved_addresses(self) -> set[str]:
        """Return the loose keys of all addresses that lead to a page of the skill."""
        corpus = self.corpus
        finals = (page.url for page in corpus.saved.values())
        found = (*corpus.saved, *finals, *corpus.duplicates, *corpus.discovery.skipped(Skip.ALIAS))
        return set(map(links.loose_key, found))

    def problems(self, listed_anywhere: list[str]) -> Iterator[Problem]:
        corpus = self.corpus
        finals = (page.url for page in corpus.saved.values())
        known = [*finals, *corpus.discovery.skipped(), *corpus.local_paths, *listed_anywhere]
        unlisted = list(self._listed_and_never_read())
        linked = self._links.problems([*known, *(problem.url for problem in unlisted)])
        for problem in (*self._not_saved, *unlisted, *linked, *self.partial_pages.problems()):
            yield self._completed(problem)

    def _listed_and_never_read(self) -> Iterator[Problem]:
        """Yield the pages of a sitemap or a built site's folder that have no outcome yet."""
        corpus, notes = self.corpus, self.corpus.discovery
        if corpus.options.debug or notes.failure or not notes.is_complete:
            return
        saved = self.saved_addresses()
        seen = {*saved, *(links.loose_key(problem.url) for problem in self._not_saved)}
        translations = list(notes.skipped(Skip.TRANSLATION))
        in_folder = set(notes.pages_in_folder)
        kept = {*corpus.saved, *(page.url for page in corpus.saved.values())}
        kept_keys = set(map(links.loose_key, kept))
        for url in (*notes.pages_in_folder, *notes.pages_the_site_lists):
            key, named_by = links.loose_key(url), FROM_FOLDER if url in in_folder else "sitemap"
            if url in in_folder and key in saved and key not in kept_keys:
                kept_keys.add(key)
                yield Problem(url, "skipped", Skip.DUPLICATE.value, "", FROM_FOLDER)
            if key in seen:
                continue
            seen.add(key)
            if links.excluded(url, corpus.source.exclude):
                reason = Skip.EXCLUDED.value
            elif links.under(url, translations):
                reason = Skip.TRANSLATION.value
            elif not links.may_be_page(url) or key.endswith("/404"):
                reason = Skip.NOT_PAGE.value
            else:
                reason = "unaccounted"
            yield Problem(url, "skipped", reason, "", notes.linked_from(url, named_by))

    def _completed(self, problem: Problem) -> Problem:
        """Return the problem with all that is known of it once the pages have been seen."""
        changes: dict[str, Any] = {"source": self.label}
        if problem.reason == Skip.NOT_PAGE and "://" in problem.url:
            changes["reason"] = reason_for_download(problem.url, problem.detail).value
        if changes.get("reason", problem.reason) == Skip.UNREAD_TYPE:
            file_type = type_of(links.path_of(problem.url))
            changes["detail"] = f"{file_type.name}. {file_type.step}"
        if others := self._links.pages_with_dead_link.get(problem.url):
            changes["also_linked_from"] = [page for page in others if page != problem.linked_from]
        if problem.reason in REFUSALS and not (problem.is_in_skill or self.corpus.options.force):
            changes["was_in_skill"] = problem.url in self._once_in_skill
        if not problem.is_in_skill:  # A site's link may hold a token, which no skill may keep.
            changes["url"], changes["target"] = map(_without_token, (problem.url, problem.target))
            # An update reads no menu while the pages that have it are unchanged.
            name = self.corpus.discovery.menu_name(urls.page_key(problem.url))
            changes["name"] = name or self._old_names.get(changes["url"], "")
        problem = replace(problem, **changes)
        if self._is_named_by_accept(problem.url) and not is_source_down(problem):
            meaning = meaning_of(problem)
            if meaning.is_gap or meaning.remedy not in (Remedy.NONE, Remedy.STOP_EXCLUDING):
                return replace(problem, is_accepted=True)
        return problem

    def _is_named_by_accept(self, url: str) -> bool:
        """Return whether `accept` names the address. A whole address names no page below it."""
        return any(
            url == glob or fnmatchcase(unquote(url), unquote(glob))
            if "://" in glob
            else self.corpus.matches(url, [glob])
            for glob in self.corpus.source.accept
        )

    def used_patterns(self, kind: PatternKind, problems: list[Problem]) -> Iterator[str]:
        """Yield the typed patterns that matched something."""
        corpus = self.corpus
        found = [*(problem.url for problem in problems), *corpus.listed, *corpus.local_paths]
        for typed, globs in corpus.source.patterns_as_typed(kind).items():
            is_spent = corpus.is_same_commit or typed in corpus.source.spent_patterns
            if (
                is_spent
                or corpus.discovery.failure
                or any(corpus.matches(url, globs) for url in found)
            ):
                yield typed


def _without_token(url: str) -> str:
    return split_token(url)[0] if "://" in url else url


def coverage_of(
    recipe: Recipe, accounts: list[SourceAccount], whole_list: list[str], counts: dict[str, int]
) -> Coverage:
    """Return the coverage of a run. `whole_list` includes the URLs that --debug left unread."""
    corpora = [account.corpus for account in accounts]
    listed = [*whole_list, *(url for corpus in corpora for url in corpus.listed)]
    problems: list[Problem] = []
    doubtful: defaultdict[str, list[str]] = defaultdict(list)
    site_lists, patterns, used = Counter[str](), list[str](), set[str]()
    for account in accounts:
        own = list(account.problems(listed))
        problems += _without_what_is_read_elsewhere(own, account, accounts)
        for doubt, pages in account.partial_pages.doubtful.items():
            doubtful[doubt] += pages
        named = set(map(links.loose_key, account.corpus.discovery.pages_the_site_lists))
        saved = named and named.intersection(set().union(*(a.saved_addresses() for a in accounts)))
        site_lists.update(site_lists=len(named), site_lists_saved=len(saved))
        for kind in get_args(PatternKind):
            patterns += account.corpus.source.patterns_as_typed(kind)
            used.update(account.used_patterns(kind, own))
    shared, left_out_files = _without_names_of_local_files(problems)
    return Coverage(
        recipe=recipe,
        facts={**counts, **site_lists, **_facts(accounts)},
        problems=shared,
        left_out_files=left_out_files,
        unused_patterns=[glob for glob in dict.fromkeys(patterns) if glob not in used],
        had_old_skill=corpora[0].had_old_skill,
        duplicates={url: first for corpus in corpora for url, first in corpus.duplicates.items()},
        doubtful=dict(doubtful),
        listings=sorted({name for corpus in corpora for name in _listings(corpus)}),
        unreliable_validators=sorted({url for c in corpora for url in c.unreliable_validators}),
    )


def _facts(accounts: list[SourceAccount]) -> dict[str, Any]:
    """Return the counts and flags that a skill's manifest keeps about the run."""
    corpora = [account.corpus for account in accounts]
    return {
        "files": sum(
            url in corpus.local_paths or type_with_media_type(page.template).is_download
            for corpus in corpora
            for url, page in corpus.saved.items()
        ),
        "debug": corpora[0].options.debug,
        "trust_cache": corpora[0].options.trust_cache,
        "ignore_robots": any(corpus.source.ignore_robots for corpus in corpora),
        "cut_short": not all(corpus.discovery.is_complete for corpus in corpora),
        "sources": {each.label: len(each.corpus.saved) for each in accounts if each.label},
        # Privacy belongs to the text: an old page keeps it when its source's log-in is taken away.
        "private": [
            corpus.source.name
            for corpus in corpora
            if corpus.source.is_private or any(page.is_private for page in corpus.saved.values())
        ],
        "commits": {corpus.source.name: corpus.commit for corpus in corpora if corpus.commit},
        "log_in_proofs": sorted({corpus.log_in_proof for corpus in corpora} - {""}),
    }


def _listings(corpus: Corpus) -> set[str]:
    """Return the site's lists that were read, and the old ones that still vouch for some page."""
    notes = corpus.discovery
    return {*notes.listings, *corpus.old_listings.intersection(notes.referrers())}


def _without_what_is_read_elsewhere(
    problems: list[Problem], own: SourceAccount, accounts: list[SourceAccount]
) -> Iterator[Problem]:
    """Drop what was skipped here, but is read under another entry, address or source."""
    saved = {links.loose_key(page.url) for each in accounts for page in each.corpus.saved.values()}
    entries = [scope.entry for scope in own.corpus.discovery.scopes]
    others_folders = [
        folder
        for other in accounts
        if other is not own
        for folder in other.corpus.discovery.folders
        if not any(links.under(entry, [folder]) for entry in entries)
    ]
    for problem in problems:
        is_link = problem.linked_from != FROM_FOLDER and "://" in problem.url
        is_skipped = problem.status == "skipped" or problem.target
        addresses = map(links.loose_key, filter(None, (problem.url, problem.target)))
        if not (is_link and is_skipped) or (
            saved.isdisjoint(addresses) and not links.under(problem.url, others_folders)
        ):
            yield problem


def _without_names_of_local_files(problems: list[Problem]) -> tuple[list[Problem], list[Problem]]:
    """Return the problems for the skill, and apart from them the local files that are left out.

    The name of such a file is not for the skill's readers, so the first list only counts them.
    """
    shared, named, counts = [], [], Counter[tuple[str, str]]()
    for problem in problems:
        is_local = problem.linked_from == FROM_FOLDER and problem.status == "skipped"
        if is_local and not meaning_of(replace(problem, is_accepted=False)).is_gap:
            named.append(problem)
            counts[problem.source, problem.reason] += problem.count
        else:
            shared.append(problem)
    for (label, reason), count in counts.items():
        shared.append(Problem("", "skipped", reason, "", FROM_FOLDER, label, count))
    return shared, named
