"""One live page: by HTTP, and then in the browser unless nothing in it could change there."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from web_to_skill.net import actions, urls
from web_to_skill.net.client import Client, RequestPolicy
from web_to_skill.net.content import page_type
from web_to_skill.net.credentials import Credentials
from web_to_skill.net.domains import registrable_domain
from web_to_skill.runtime.browser.rendering import RenderOptions
from web_to_skill.runtime.browser.resources import Resources
from web_to_skill.runtime.errors import Failure, PageError
from web_to_skill.runtime.guard import Guard
from web_to_skill.runtime.messages import USER_AGENT, Request, Response
from web_to_skill.scrape.frames import Frames
from web_to_skill.scrape.job import Job
from web_to_skill.scrape.permissions import Permissions
from web_to_skill.scrape.result import STYLES_NOT_APPLIED, Extraction
from web_to_skill.sources.web.reading.engines import Engines
from web_to_skill.sources.web.reading.loader import Loader, PageView, follow_page_redirects
from web_to_skill.sources.web.reading.render_policy import may_differ_in_browser

Read = Callable[[PageView], Awaitable[Extraction]]

SCRIPTS_NOT_RUN = "The page's scripts were not run, and they may change it."
_TABS = 4
_FRAME = re.compile(r"<i?frame\b", re.I)


@dataclass(frozen=True)
class Visit:
    """A page as it was loaded, and what was taken from it."""

    view: PageView
    reading: Extraction
    whole: bool = True  # False if a fault that may pass has left something out.


class LivePages:
    """The client and the browser that all jobs share."""

    def __init__(self, permissions: Permissions) -> None:
        policy = RequestPolicy(
            at_once=2,
            gap=0.2,
            tries=3,
            obey_robots=not permissions.ignore_robots,
            takes_files=False,
        )
        credentials = None
        if permissions.is_signed_in:
            credentials = Credentials(
                permissions.urls, dict(permissions.headers), permissions.cookies
            )
        self._client = Client(
            Guard(permissions.urls, permissions.hosts),
            policy,
            tokens=dict(permissions.tokens),
            credentials=credentials,
        )
        self._engines = Engines()
        self._loader = Loader(self._engines, links=False)
        self._tabs = asyncio.Semaphore(_TABS)
        self._lanes: defaultdict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(policy.at_once)
        )

    async def close(self) -> None:
        await self._engines.close()
        await self._client.close()

    async def visit(self, job: Job, read: Read) -> Visit:
        """Download the job's page, render it if needed, and pass it to `read`. Raises PageError."""
        download = partial(self._download, job)
        return await follow_page_redirects(
            await download(job.url), partial(self._look, job, read), download
        )

    async def _download(self, job: Job, url: str) -> Response:
        faults: list[PageError] = []

        async def attempt() -> Response:
            job.log(f"GET {url}" + (f" again, since {faults[-1]}" if faults else ""))
            try:
                return await self._client.page(url, {"User-Agent": _agent(job)}, job.seconds)
            except PageError as error:
                faults.append(error)
                raise

        try:
            return await asyncio.wait_for(self._client.retrying(url, attempt), job.left)
        except asyncio.TimeoutError:
            late = PageError("timeout", f"it timed out after {job.seconds:g} s")
            raise faults[-1] if faults else late from None

    async def _look(self, job: Job, read: Read, response: Response) -> Visit:
        view = await self._loader.convert_served(response)
        is_html = page_type(response) == "text/html"
        if not is_html or not (
            job.render == "dynamic" or may_differ_in_browser(view.document, view.html)
        ):
            reading = await read(view)
            if not reading.needs_styles:
                return Visit(view, reading)
            if job.render == "static":
                reading.warn(STYLES_NOT_APPLIED)
                return Visit(view, reading)
        if job.render == "static":
            plain = await self._without_browser(job, read, view)
            plain.reading.warn(SCRIPTS_NOT_RUN)
            return plain
        try:
            return await self._render(job, read, view)
        except Failure as error:
            if job.render == "dynamic":
                raise
            plain = await self._without_browser(job, read, view)
            if plain.reading.status == "failed" or (view.thin and not job.schema):
                raise
            plain.reading.warn(
                f"This is the page without its scripts and styles: {error}", "partial"
            )
            return replace(plain, whole=False)

    async def _without_browser(self, job: Job, read: Read, view: PageView) -> Visit:
        """Read the page as served. If a field is not found in it, also read its frames."""
        reading = await read(view)
        if reading.status == "success" or not (job.schema and _FRAME.search(view.html)):
            return Visit(view, reading)
        frames = Frames(partial(self._download, job))
        html = await frames.fill(view.html, view.url)
        view = replace(view, drawn=html)
        reading = await read(view)
        for fault in frames.faults:
            reading.warn(fault)
        return Visit(view, reading, whole=not frames.faults)

    async def _resource(self, request: Request) -> Response:
        async with self._lanes[urls.host(request.url)]:
            return await self._client.resource(request)

    async def _render(self, job: Job, read: Read, plain: PageView) -> Visit:
        options = RenderOptions(
            to_end=True,
            marks=True,
            user_agent=_agent(job),
            never_press=actions.LABELS if self._client.is_signed_in else "",
        )
        async with self._tabs:
            job.log("rendering")
            resources = Resources(self._resource, registrable_domain)
            view = await self._loader.convert_rendered(
                plain, await self._loader.render_in_browser(plain, resources, options, job.left)
            )
        if view.crash and view.document.problem:
            raise view.crash
        reading = await read(view)
        if view.crash:
            reading.warn(f"This is the page as the server sent it: {view.crash}.", "partial")
        elif view.fault:
            reading.warn(f"The page may be incomplete: {view.fault}.", "partial")
        return Visit(view, reading, whole=not view.fault)


def _agent(job: Job) -> str:
    return job.user_agent or USER_AGENT
