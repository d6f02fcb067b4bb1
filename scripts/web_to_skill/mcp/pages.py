"""The tools that read a live page."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime, timezone
from functools import partial
from itertools import accumulate
from typing import Any

from pydantic import Field

from web_to_skill.mcp import tasks
from web_to_skill.mcp.tool import Arguments, Json, Tool
from web_to_skill.mcp.workers import Workers
from web_to_skill.runtime.errors import Failure, PageError
from web_to_skill.runtime.robots import OVERRIDE_HINT
from web_to_skill.scrape.cache import RESULT_SECONDS
from web_to_skill.scrape.choices import MOST_SECONDS, Format, Render
from web_to_skill.scrape.extract import read_page
from web_to_skill.scrape.fetcher import Fetcher
from web_to_skill.scrape.job import Job, plan
from web_to_skill.scrape.live import SCRIPTS_NOT_RUN, Read, Visit
from web_to_skill.scrape.permissions import Permissions, checked_url
from web_to_skill.scrape.result import Extraction, to_json
from web_to_skill.scrape.schema import Regex, Selector
from web_to_skill.scrape.schema_file import parse_schema
from web_to_skill.sources.web.reading.loader import PageView

PART_CHARS = 20_000
_HELD_PAGES = 8
_ADVICE = {
    "address": "Only the operator can allow a private host, with --allow-host at start.",
    "robots": "The site does not want this page read by programs.",
}


class _PageArguments(Arguments):
    """The arguments that every page tool takes."""

    url: str = Field(description="The page's http or https address.")
    offset: int = Field(default=0, ge=0, description="The last result's nextOffset, to read on.")


class _TimedArguments(_PageArguments):
    """The arguments of a page tool that has a time limit in milliseconds."""

    timeout: float = Field(default=10_000, gt=0, le=MOST_SECONDS * 1000, description="In ms.")


class CrawlPage(_TimedArguments):
    """The arguments of crawl_page."""

    format: Format = "markdown"
    selector: Selector | None = Field(default=None, description="CSS: read this, not the article.")
    userAgent: str | None = Field(default=None, max_length=500, pattern=r"^[ -~]*$")


class ExtractLinks(_TimedArguments):
    """The arguments of extract_links."""

    baseUrl: str | None = Field(default=None, description="Resolve relative links against this.")
    filterPattern: Regex | None = Field(
        default=None, description="A regular expression that each absolute href must contain."
    )


class WebFetch(_PageArguments):
    """The arguments of web_fetch."""

    field_schema: dict[str, Any] | str | None = Field(
        default=None,
        description='{"items"?: CSS of a list\'s entries, "fields": {NAME: {selector | xpath | '
        "regex, attribute?, type?: string | url | number | boolean | datetime, required?: true, "
        "post_process?: absolute_url | relative_time_to_iso}}}. Leave out for the article.",
    )
    render_mode: Render | None = Field(default=None, description="Default: auto.")
    timeout_seconds: float | None = Field(default=None, gt=0, le=MOST_SECONDS)
    allow_js: bool = Field(default=False, description="Let the page's scripts run in a browser.")


class PageTools:
    """The three tools, which share one client, browser and cache."""

    def __init__(self, hosts: Iterable[str]) -> None:
        self._workers = Workers()
        self._fetcher = Fetcher(
            Permissions(hosts=tuple(sorted(hosts))), self._workers.run, _explain
        )
        self._held: OrderedDict[str, tuple[Job, Json]] = OrderedDict()
        self.tools = [
            Tool(
                "crawl_page",
                "Read a live web page's article, or what a CSS selector matches. The page's "
                "scripts are run. Long content comes in parts: pass nextOffset as offset.",
                CrawlPage,
                self._crawl_page,
            ),
            Tool(
                "extract_links",
                "List a live web page's links as absolute addresses, with their text. A long list "
                "comes in parts: pass nextOffset as offset.",
                ExtractLinks,
                self._extract_links,
            ),
            Tool(
                "web_fetch",
                "Read typed fields, or a list of records, from a live web page. Results are kept "
                "for 10 minutes. Pass allow_js to see what the page's scripts change. A long "
                "result comes in parts: pass nextOffset as offset.",
                WebFetch,
                self._web_fetch,
            ),
        ]

    async def close(self) -> None:
        await self._fetcher.close()

    async def _crawl_page(self, asked: CrawlPage) -> Json:
        job = Job(
            url=asked.url,
            seconds=asked.timeout / 1000,
            user_agent=asked.userAgent or "",
            format=asked.format,
        )

        async def read(view: PageView) -> Extraction:
            rendered = view.rendering is not None
            if asked.selector:
                task = partial(
                    tasks.selected,
                    view.html,
                    view.url,
                    asked.selector,
                    asked.format,
                    rendered=rendered,
                )
                return await self._workers.run(task, job.left)
            reading = read_page(job, view.html, view.url, view.document, rendered=rendered)
            reading.data = reading.data["content"], view.document.article.markdown
            return reading

        def describe(visit: Visit) -> Json:
            from web_to_skill.corpus.keywords import page_keywords

            article, (text, markdown) = visit.view.document.article, visit.reading.data
            return {
                "title": article.title,
                "description": article.description,
                "keywords": page_keywords(article.title, markdown),
                "format": asked.format,
                "content": text,
                "contentLength": len(text),
            }

        return _part(await self._whole(asked, job, read, describe), "content", asked.offset)

    async def _extract_links(self, asked: ExtractLinks) -> Json:
        job = Job(url=asked.url, seconds=asked.timeout / 1000)
        base = asked.baseUrl and checked_url(asked.baseUrl)

        async def read(view: PageView) -> Extraction:
            task = partial(tasks.links, view.html, view.url, base, asked.filterPattern)
            return await self._workers.run(task, job.left)

        def describe(visit: Visit) -> Json:
            return {"totalLinks": len(visit.reading.data), "links": visit.reading.data}

        return _part(await self._whole(asked, job, read, describe), "links", asked.offset)

    async def _web_fetch(self, asked: WebFetch) -> Json:
        schema = parse_schema(asked.field_schema, "field_schema") if asked.field_schema else None
        job = plan(asked.url, schema, asked.render_mode, asked.timeout_seconds)
        barred = not asked.allow_js and job.render != "static"
        found = await self._fetcher.fetch(replace(job, render="static") if barred else job)
        if barred and (job.render == "dynamic" or SCRIPTS_NOT_RUN in found["warnings"]):
            found["warnings"].append("allow_js is false. Pass true to run the page's scripts.")
        if not isinstance(found["data"], dict):
            return _part(found, "data", asked.offset) if found["data"] else found
        if not job.schema:
            found["data"] = _part(found["data"], "content", asked.offset)
            if "nextOffset" in found["data"]:
                found["nextOffset"] = found["data"].pop("nextOffset")
        return found

    async def _whole(
        self, asked: _PageArguments, job: Job, read: Read, describe: Callable[[Visit], Json]
    ) -> Json:
        """Return the whole result.

        A first part is read afresh, and later ones reuse that reading.
        """
        key = repr((type(asked), asked.model_dump(exclude={"offset", "timeout"})))
        if asked.offset and key in self._held and self._held[key][0].elapsed < RESULT_SECONDS:
            return self._held[key][1]
        visit = await self._fetcher.visit(job, read)
        warnings = visit.reading.warnings
        if visit.reading.status == "failed":
            raise Failure(" ".join(warnings))
        whole = {
            "url": visit.view.url,
            **await asyncio.to_thread(describe, visit),
            "timestamp": datetime.now(timezone.utc).isoformat(timespec="seconds"),
            **({"warnings": warnings} if warnings else {}),
        }
        self._held[key] = job, whole
        self._held.move_to_end(key)
        if len(self._held) > _HELD_PAGES:
            self._held.popitem(last=False)
        return whole


def _explain(error: PageError) -> str:
    """Reword an error for a model, which cannot pass the operator's flags."""
    advice = _ADVICE.get(error.reason, error.advice).replace("Run the command", "Call")
    return f"{str(error).replace(OVERRIDE_HINT, '')}. {advice.replace('run the command', 'call')}"


def _part(whole: Json, key: str, offset: int) -> Json:
    """Return `whole` with as much of its `key` as fits, and where the rest starts."""
    long = whole[key]
    if offset and offset >= len(long):
        raise Failure(f"The offset {offset} is past the end, {len(long)}. Start again at 0.")
    if isinstance(long, str):
        end = offset + PART_CHARS
        if end < len(long):
            end = long.rfind("\n", end - PART_CHARS // 4, end) + 1 or end
    else:
        sizes = accumulate(len(to_json(entry)) for entry in long[offset:])
        end = offset + max(1, sum(size <= 2 * PART_CHARS for size in sizes))
    return whole | {key: long[offset:end]} | ({"nextOffset": end} if end < len(long) else {})
