"""Turns a page's download into its document. The render policy says when to use the browser."""

import asyncio
from dataclasses import replace
from functools import partial

from web_to_skill.convert.registry import to_html
from web_to_skill.corpus.store import Store
from web_to_skill.model.document import Document, Evidence, Outcome, now
from web_to_skill.net import actions, urls
from web_to_skill.net.client import Client
from web_to_skill.net.content import file_type, linked, page_type
from web_to_skill.net.domains import registrable_domain
from web_to_skill.runtime import limits
from web_to_skill.runtime.browser.rendering import Rendering, RenderOptions
from web_to_skill.runtime.browser.resources import Resources
from web_to_skill.runtime.errors import PageError
from web_to_skill.runtime.messages import UNREPEATABLE, ResourceVersion, Response, digest
from web_to_skill.sources.file_reader import ONLY_SCANS, PictureOptions
from web_to_skill.sources.web.reading.audit_samples import AuditSamples
from web_to_skill.sources.web.reading.downloader import Download, Downloader
from web_to_skill.sources.web.reading.engines import Engines
from web_to_skill.sources.web.reading.loader import Loader, PageView, follow_page_redirects
from web_to_skill.sources.web.reading.render_policy import Decision, RenderPolicy, traits_digest
from web_to_skill.sources.web.reading.templates import template_of


class Reader:
    """Reads the pages of one run, in order."""

    def __init__(
        self,
        client: Client,
        store: Store,
        engines: Engines,
        links: bool,
        explore: bool = False,
        pictures: PictureOptions = ONLY_SCANS,
    ) -> None:
        """Make a reader.

        With `links`, each page lists its links. With `explore`, its menus are opened to find
        more.
        """
        self.client, self.downloader = client, Downloader(client, store)
        self.loader, self._files = Loader(engines, links), engines.files
        self._pictures = pictures
        self.render_policy = RenderPolicy(self.loader.styles)
        self._audits = AuditSamples(self.render_policy, self.loader, self._render_and_convert)
        self._opened_menus: list[str] | None = [] if explore else None
        self._resources = Resources(client.resource, registrable_domain)
        self._faults: set[str] = set()
        self._tabs = asyncio.Semaphore(client.policy.at_once)
        self.first_read = asyncio.Event()

    async def aclose(self) -> None:
        await self.loader.close()
        await self.client.close()

    def start_conversion(self, download: Download, is_first: bool) -> Download:
        """Start to convert a download now, since that need not wait for the pages before it."""
        if file_type(download.response):
            return download
        # The first page teaches the site's styles. Others converted before it would be redone.
        after = None if is_first else self.first_read
        plain = self.loader.start(self.loader.convert_served(download.response, after))
        if not download.old:
            self._audits.offer(download.response.url, plain)
        return replace(download, plain=plain)

    async def render_early(self, download: Download) -> Rendering | None:
        """Render a page before its turn, if it is sure to need the browser. Else return None."""
        if not download.plain or download.old:
            return None
        plain = await asyncio.shield(download.plain)
        is_sure = self.render_policy.is_sure_to_render(plain) and not plain.document.may_show_spec
        return await self._render_in_browser(plain) if is_sure else None

    async def _render_and_convert(
        self, plain: PageView, rendering: Rendering | None = None
    ) -> PageView:
        return await self.loader.convert_rendered(
            plain, rendering or await self._render_in_browser(plain)
        )

    async def _render_in_browser(self, plain: PageView) -> Rendering:
        never_press = actions.LABELS if self.client.is_signed_in else ""
        options = RenderOptions(explore=self._opened_menus, never_press=never_press)
        async with self._tabs:
            return await self.loader.render_in_browser(
                plain, self._resources, options, limits.PAGE_SECONDS
            )

    async def read(self, url: str, download: Download) -> Outcome:
        """Return a page's document or its error. Try twice, unless the download already did."""

        async def try_once(response: Response, is_last_try: bool) -> Document:
            async def extract(found: Response) -> Document:
                is_first = found is download.response
                return await self._extract_article(
                    download if is_first else Download(found, old=download.old), is_last_try
                )

            return await follow_page_redirects(response, extract, self.downloader.request)

        try:
            try:
                return await try_once(download.response, download.retried)
            except PageError as error:
                error.retried |= download.retried
                await self.client.before_retry(url, error)
            return await try_once(await self.downloader.again(url), is_last_try=True)
        except PageError as error:
            return error
        finally:
            self.first_read.set()

    async def _extract_article(self, download: Download, is_last_try: bool) -> Document:
        """Convert one response, and render it too if the served text cannot be trusted."""
        response, fetch = download.response, partial(self.client.file, max_bytes=limits.FILE_BYTES)
        if kind := file_type(response):
            return await self._files.read(response, kind, response.url, fetch, self._pictures)
        await self._audits.audit_opening(response)  # While the whole page is being converted.
        plain = await (download.plain or self.loader.convert_served(response))
        audit = await self._audits.audit_for(plain)
        if plain.document.may_show_spec:
            from web_to_skill.sources.web.reading.api_viewer import read_viewer

            if spec := await read_viewer(plain, self._files, fetch):
                return self._with_links(spec, plain, plain)
        plain = await self.loader.apply_new_styles(plain)
        decision = self.render_policy.decide(plain, download.old, download.spare_time)
        view, loads = plain, tuple[ResourceVersion, ...]()
        if audit:
            view = audit
        elif decision is Decision.RENDER:
            rendering = await download.rendering if download.rendering else None
            view = await self._render_and_convert(plain, rendering)
        elif decision is Decision.UNCHANGED and download.old:
            loads = download.old.loads
        elif decision is Decision.TRUSTED_TEMPLATE:
            loads = self.render_policy.templates.loads(template_of(plain))
        self._require_content(view, is_last_try)
        if view.served:
            self.render_policy.learn(view.served, view)
        if view.crash:  # It may not crash next time, so no update may confirm this copy.
            loads = (ResourceVersion(view.url, UNREPEATABLE),)
        return self._make_document(plain, view, view.rendering.loads if view.rendering else loads)

    def _require_content(self, view: PageView, is_last_try: bool) -> None:
        """Raise if the page has no article, or if a fault in rendering is worth another try."""
        problem, fault = view.document.problem, view.fault
        if fault and (problem or (view.thin and view.rendering)):
            raise fault
        # A blank page is still worth its links.
        if problem and not (problem.reason == "empty" and is_last_try and view.document.links):
            raise PageError(problem.reason, problem.detail, status=200)
        # What fails on every page, such as a broken counter, is worth only one retry.
        if fault and not is_last_try and fault.detail not in self._faults:
            self._faults.add(fault.detail)
            raise fault

    def _make_document(
        self, plain: PageView, view: PageView, loads: tuple[ResourceVersion, ...]
    ) -> Document:
        """Make the document, with the evidence that a later update needs to confirm it."""
        page, rendering, template = view.document, view.rendering, template_of(plain)
        evidence = Evidence(
            fetched_at=now(),
            fetched_with="browser" if rendering else "http",
            source=ResourceVersion.of(view.response),
            loads=loads,
            article=digest(page.article.markdown),
            template=template,
            traits=traits_digest(plain),
            template_needs_browser=self.render_policy.templates.needs_browser(template),
            incomplete=bool(view.fault),
        )
        document = Document(
            url=view.url, article=page.article, evidence=evidence, has_no_article=bool(page.problem)
        )
        return self._with_links(document, plain, view)

    def _with_links(self, document: Document, plain: PageView, view: PageView) -> Document:
        """Add the page's links, and all else that discovery needs to know of it."""
        page, menus = view.document, view.rendering.navigation if view.rendering else {}
        if self._opened_menus is not None:
            self._opened_menus += menus.get("labels", ())
        dom = menus.get("html", view.html) if view.rendering else ""
        acting = set[str]()
        if self.client.is_signed_in:
            served_html = to_html(plain.html, page_type(plain.response))  # It may be Markdown.
            acting = actions.action_links(served_html + dom, view.url)
        in_menus = filter(None, map(urls.page_url, menus.get("links", ())))
        found = dict.fromkeys((*page.links, *in_menus, *plain.document.links))
        links, served = tuple(url for url in found if url not in acting), set(plain.document.links)
        return replace(
            document,
            site_name=page.site_name,
            canonical=page.canonical,
            links=links,
            script_links=tuple(link for link in links if link not in served),
            action_links=tuple(sorted(acting)),
            translations=page.translations,
            markdown_twin=page.markdown_twin or linked(view.response, "alternate", "text/markdown"),
            has_search_box=page.has_search_box,
            part=page.part,
            response=view.response,
            dom=dom,
        )
