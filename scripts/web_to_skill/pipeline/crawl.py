"""The crawl stage: a URL list in; a corpus, exported to a folder, out."""

import json
import math
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

from web_to_skill import files
from web_to_skill.convert.html.footer_once import FooterFacts
from web_to_skill.convert.html.page import without_edges
from web_to_skill.corpus import export, run_log
from web_to_skill.corpus.corpus import Corpus
from web_to_skill.corpus.exported import INDEX, ExportedCorpus
from web_to_skill.corpus.repeats import repeating_documents
from web_to_skill.corpus.rows import Rows
from web_to_skill.corpus.store import Store
from web_to_skill.model.progress import Progress
from web_to_skill.model.recipe import RunOptions
from web_to_skill.net.url_tokens import without_tokens
from web_to_skill.pipeline import known_log_ins
from web_to_skill.pipeline.read import read_sources
from web_to_skill.pipeline.url_list import UrlList, responses_path
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import Failure
from web_to_skill.runtime.messages import digest
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.sources.old_skill import OldSkill

_UNFINISHED = ".unfinished-crawl"


def crawl(
    listed: UrlList, folder: Path, options: RunOptions, old_zip: SkillZip | None, progress: Progress
) -> ExportedCorpus:
    """Read the listed pages, and export them. The folder's last crawl stays until this is whole."""
    export.refuse_foreign_files(folder)
    listed.check_copy(folder)
    lines = listed.lines[: limits.DEBUG_PAGES] if options.debug else listed.lines
    recipe, wanted = listed.recipe, set(without_tokens(lines))
    known_log_ins.remember(recipe)
    with ExitStack() as stack:
        stack.enter_context(files.locked(folder))
        old = stack.enter_context(closing(OldSkill(old_zip)))
        log = stack.enter_context(run_log.for_crawl(folder, listed.path.parent))
        corpora, from_discovery = [], dict[int, Store]()
        resumed, identity = False, _identity(listed, options, old_zip)
        for number, (source, part) in enumerate(zip(recipe.sources, listed.parts, strict=True)):
            store = stack.enter_context(closing(Store(folder / f"{_UNFINISHED}{number or ''}")))
            resumed |= store.begin(*identity)
            responses = responses_path(listed.path, number)
            if source.entries and responses.exists() and not options.debug:
                from_discovery[number] = stack.enter_context(closing(Store(responses)))
            corpora.append(corpus := Corpus(source, options, part.discovery, store, log, old_zip))
            corpus.extend(filter(wanted.__contains__, part.pages), as_given=True)
        if resumed:
            progress.note("Going on from where the last crawl stopped.")
        log.add("run.start", **vars(options), **recipe.summary(), resumed=resumed)
        read_sources(recipe, corpora, old, from_discovery, progress)
        counts = _tally(corpora)
        if has_pages := counts["succeeded"] > counts["unconfirmed"]:
            whole_list = without_tokens(listed.lines)
            rows = Rows(recipe, corpora, whole_list, without_edges, FooterFacts().state_once)
            export.export(rows, counts, folder, log)
            listed.copy(folder, lines, progress)
        for corpus in corpora:
            corpus.store.delete()
        for number, store in from_discovery.items():
            # An unfinished discovery still goes on from them.
            (store.delete if listed.parts[number].discovery.is_complete else store.expire)()
        if not has_pages:
            log.add("run.done", **counts | {"succeeded": 0})
            raise Failure(_why_nothing(corpora))
        return ExportedCorpus(folder / INDEX)


def _why_nothing(corpora: list[Corpus]) -> str:
    if len(corpora) == 1:
        return corpora[0].why_nothing()
    return "\n".join(f"{corpus.source.label}: {corpus.why_nothing()}" for corpus in corpora)


def _tally(corpora: list[Corpus]) -> dict[str, int]:
    """Count each source's pages, and settle the addresses that two sources have.

    If both have the same text there, the one with the narrower scope keeps it, as a version does
    within a whole site. Otherwise each keeps its own, and the more public one keeps the plain URL.
    """

    def narrowness(corpus: Corpus) -> float:
        return min((len(scope.folder) for scope in corpus.discovery.scopes), default=math.inf)

    counts, counted = Counter[str](), list[Corpus]()
    for corpus in sorted(corpora, key=narrowness, reverse=True):
        narrower = (other for other in counted if narrowness(other) > narrowness(corpus))
        elsewhere = {(p.url, p.article_digest) for other in narrower for p in other.saved.values()}
        corpus.repeats.update(repeating_documents(corpus))
        counts.update(corpus.tally(elsewhere))
        counted.append(corpus)
    taken: set[str] = set()
    for corpus in sorted(
        corpora, key=lambda c: (c.source.is_private, c.source.on_request, c.source.label)
    ):
        addresses = {page.url for page in corpus.saved.values()}
        corpus.shared_addresses = addresses & taken
        taken |= addresses
    return dict(counts)


def resumable(listed: UrlList, folder: Path, options: RunOptions, old: SkillZip | None) -> bool:
    """Return whether `crawl` would go on with an unfinished run."""
    if not (path := folder / _UNFINISHED).exists():
        return False
    with closing(Store(path)) as store:
        return store.unfinished(*_identity(listed, options, old))


def _identity(listed: UrlList, options: RunOptions, old: SkillZip | None) -> tuple[str, float]:
    """Return the key that a run shares with the one that it resumes, and how old that may be."""
    changed = old and old.path.stat().st_mtime_ns
    key = digest(json.dumps([listed.lines, listed.recipe.to_json(), vars(options), changed]))
    is_local = any(source.folder for source in listed.recipe.sources)
    return key, 0 if is_local else limits.RESUME_AGE_SECONDS
