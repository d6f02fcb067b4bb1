"""The discovery stage: a recipe in, url-list.txt out."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from web_to_skill import files
from web_to_skill.corpus import run_log
from web_to_skill.model.discovery import FROM_LIST, Discovery, Skip
from web_to_skill.model.progress import Progress
from web_to_skill.model.recipe import Recipe, RunOptions, Source
from web_to_skill.net import links, urls
from web_to_skill.net.url_tokens import with_token
from web_to_skill.pipeline import url_list
from web_to_skill.pipeline.url_list import Part, UrlList
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import Failure
from web_to_skill.sources.recipes import addresses

if TYPE_CHECKING:
    from web_to_skill.skill.archive.skill_zip import SkillZip
    from web_to_skill.sources.web.reading.engines import Engines


def prepare(
    recipe: Recipe, out: Path, options: RunOptions, progress: Progress, old: SkillZip | None = None
) -> UrlList:
    """Find the pages of every source, and write their URLs to `out`."""
    files.refuse_overwrite(out, "a list of URLs", addresses.is_url_list)
    with files.locked(out.parent), run_log.for_discovery(out.parent) as log:
        entries = [url for source in recipe.sources for url in source.entries]
        log.add("run.start", entries=entries, listed=sum(len(s.listed) for s in recipe.sources))
        found = [Part([], Discovery()) for _ in recipe.sources]
        if entries:
            found = _discover_all(recipe, out, options, old, log, progress)
        parts, lines = [], list[str]()
        for source, part in zip(recipe.sources, found, strict=True):
            parts.append(part := _with_listed(source, part))
            # A crawl in another process gets the operator's tokens only from the list.
            lines += _with_tokens(part.pages, source.tokens) if options.is_chain else part.pages
        if len(lines) > limits.URL_COUNT:
            raise addresses.too_many_urls()
        if not (lines or any(source.has_files for source in recipe.sources)):
            raise Failure(" ".join(part.discovery.failure for part in parts))
        url_list.write(listed := UrlList(out, list(dict.fromkeys(lines)), recipe, parts))
        log.add("list.written", pages=len(listed.lines), cut_short=not listed.is_complete)
    return listed


def _with_listed(source: Source, found: Part) -> Part:
    """Add the URLs that the user listed to those that discovery found."""
    notes = found.discovery
    listed = [url for url in source.listed if not links.excluded(url, source.exclude)]
    for url in source.listed:
        notes.note_link(url, FROM_LIST, replace=True)
        if links.excluded(url, source.exclude):
            notes.skip(url, Skip.EXCLUDED)
    pages = list(dict.fromkeys((*found.pages, *listed)))
    notes.unskip(pages)
    if not (pages or source.has_files or notes.failure):
        notes.failure = _nothing_found("each one is empty or excluded")
    return Part(pages, notes)


def _nothing_found(why: str) -> str:
    return f"No page was found: {why}. Check the address and any --exclude."


def _with_tokens(pages: list[str], tokens: dict[str, str]) -> list[str]:
    """Return the URLs, each with the token that the user typed for it.

    If an entry redirects within its origin, the page that it led to gets the entry's token.
    """
    lines = [with_token(url, tokens.get(url, "")) for url in pages]
    for entry in tokens.keys() - set(pages):
        if pages and urls.origin(entry) == urls.origin(pages[0]):
            lines[0] = with_token(pages[0], tokens[entry])
    return lines


def _discover_all(
    recipe: Recipe,
    out: Path,
    options: RunOptions,
    old: SkillZip | None,
    log: run_log.RunLog,
    progress: Progress,
) -> list[Part]:
    """Discover the pages of each source. One source that fails does not stop the others."""
    # A list that is only normalised needs none of these, and is written sooner without them.
    from web_to_skill.corpus.store import Store
    from web_to_skill.pipeline.side_by_side import for_each
    from web_to_skill.sources.web.discovery.discover import discover

    async def one(number: int, engines: Engines, progress: Progress) -> Part:
        if not (source := recipe.sources[number]).entries:
            return Part([], Discovery())
        try:
            with closing(Store(url_list.responses_path(out, number))) as store:
                while (
                    found := await discover(source, old, store, engines, log, progress)
                ).cut_short:
                    if options.is_chain or not found.advanced:
                        break
                    progress.note(f"Discovery paused, as {found.cut_short}; going on.")
            if found.cut_short and not (found.pages or source.listed):
                raise Failure(_nothing_found(found.cut_short))
        except Failure as error:
            if len(recipe.sources) == 1:
                raise
            progress.note(f"{source.label} could not be read: {error}")
            return Part([], Discovery(str(error)))
        if found.cut_short and options.is_chain:
            progress.note(f"Discovery was cut short, as {found.cut_short}. Run it again to go on.")
        return Part(found.pages, found.notes)

    return for_each(recipe.sources, one, progress, side_by_side=not options.is_chain)
