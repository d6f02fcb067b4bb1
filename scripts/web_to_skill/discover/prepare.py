"""The discovery stage: entry URLs in, url-list.txt out."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from pathlib import Path

from web_to_skill import files, limits
from web_to_skill.errors import Failure
from web_to_skill.formats import run_log, url_list
from web_to_skill.formats.url_list import Discovery
from web_to_skill.net import links, urls
from web_to_skill.net.folder import Folder
from web_to_skill.progress import Progress


@dataclass(frozen=True, kw_only=True)
class Sources:
    """What a skill is made from. The URLs are normalised."""

    entries: list[str] = field(default_factory=list)
    listed: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    ignore_robots: bool = False
    folder: Folder | None = None
    earlier: list[str] = field(default_factory=list)  # An old skill's pages.


@dataclass(frozen=True)
class Prepared:
    pages: list[str]
    cut_short: str = ""  # Why, if it was.
    advanced: bool = False  # Whether this run read pages that no earlier one had.


def prepare(sources: Sources, out: Path, progress: Progress) -> Prepared:
    with files.locked(out.parent), run_log.for_discovery(out.parent) as log:
        log.add("run.start", entries=sources.entries, listed=len(sources.listed))
        discovery = Discovery(
            entries=sources.entries, listed=sources.listed, exclude=sources.exclude
        )
        found = Prepared([])
        if sources.entries:
            import asyncio

            found, discovery = asyncio.run(_discover(sources, discovery, out, log, progress))
        listed = (url for url in sources.listed if not links.excluded(url, sources.exclude))
        pages = list(dict.fromkeys((*found.pages, *listed)))
        if len(pages) > limits.URL_COUNT:
            raise url_list.too_many_urls()
        if not pages:
            why = found.cut_short or "each one is empty or excluded"
            raise Failure(f"No page was found: {why}. Check the address and any --exclude.")
        url_list.write(out, pages, discovery)
        log.add("list.written", pages=len(pages), cut_short=found.cut_short)
    return replace(found, pages=pages)


async def _discover(
    sources: Sources, discovery: Discovery, out: Path, log: run_log.RunLog, progress: Progress
) -> tuple[Prepared, Discovery]:
    import asyncio

    from web_to_skill.discover.visitor import CutShort, Visitor
    from web_to_skill.discover.walk import Walk
    from web_to_skill.formats.store import Store
    from web_to_skill.net.addresses import Guard
    from web_to_skill.net.client import Client, Manners

    store = Store(url_list.responses_path(out))
    key = json.dumps([sources.entries, sources.exclude, sources.ignore_robots, str(sources.folder)])
    if store.begin(key, 0 if sources.folder else limits.RESUME_AGE_SECONDS):
        progress.note("Going on from where the last discovery stopped.")
    manners = Manners(obey_robots=not (sources.ignore_robots or sources.folder))
    client = Client(Guard(sources.entries), manners, log.retry, sources.folder)
    visitor = Visitor(client, store, log, progress)
    walks = [Walk(visitor, sources.exclude, sources.folder) for _ in sources.entries]

    async def walk_all() -> None:
        for walk, entry in zip(walks, sources.entries, strict=True):
            await walk.run(entry)

    cut_short = ""
    try:
        await asyncio.wait_for(walk_all(), None if sources.folder else limits.DISCOVERY_SECONDS)
        store.finish()
    except asyncio.TimeoutError:
        cut_short = f"it reached its limit of {limits.DISCOVERY_SECONDS / 60:g} minutes"
    except CutShort as why:
        cut_short = str(why)
    finally:
        await visitor.reader.close()
        store.close()
    frontiers = [walk.frontier for walk in walks if walk.frontier]
    discovery = replace(
        discovery,
        complete=not cut_short,
        scopes=[frontier.scope for frontier in frontiers],
        mirrors=[folder for f in frontiers for folder, yes in f.mirrors.verdicts.items() if yes],
        passed_over={url: why for f in frontiers for url, why in f.passed_over.items()},
        places={url: list(p) for walk in walks for url in walk.pages if (p := walk.places.of(url))},
    )
    pages = [url for walk in walks for url in walk.pages]
    if visitor.faults:
        progress.note(
            f"Pages or lists that did not answer, and may lead to more: {visitor.faults}."
        )
    if visitor.faults or cut_short:
        # A page is not gone because its section's index is down. The crawl asks after each.
        sites, known = set(map(urls.origin, pages)), set(map(urls.page_key, pages))
        unseen = (url for url in sources.earlier if urls.page_key(url) not in known)
        pages += [url for url in unseen if urls.origin(url) in sites]
    return Prepared(pages, cut_short, visitor.fresh > 0), discovery
