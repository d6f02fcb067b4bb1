"""Making a document of a whole file, from disk or from a site, in a process that may fail alone."""

from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar
from urllib.parse import unquote

from web_to_skill.convert import ocr
from web_to_skill.convert.converted import Converted, to_article
from web_to_skill.convert.lost_text import count_characters
from web_to_skill.convert.registry import convert_file
from web_to_skill.convert.zip_members import Member, without_export_id
from web_to_skill.model.document import Article, Document, Evidence, now
from web_to_skill.model.file_names import type_of_file
from web_to_skill.model.file_types import HTML, SPEC, ZIP, type_with_media_type
from web_to_skill.model.progress import Progress
from web_to_skill.model.unread import shorten, without_picture_marks
from web_to_skill.net.content import decode, may_be_spec, text_of
from web_to_skill.processes import workers
from web_to_skill.processes.isolation import IsolatedWorkers, OnProgress, WorkerDied
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import PageError
from web_to_skill.runtime.messages import ResourceVersion, Response, digest
from web_to_skill.sources.parse import parse_page
from web_to_skill.sources.zip_document import read_zip

T = TypeVar("T")
Fetch = Callable[[str], Awaitable[Response]]
"""Gets a file that a spec refers to. Raises PageError."""

_MOST_SPEC_FILES = 5000


@dataclass(frozen=True)
class PictureOptions:
    """Which pictures of a source's files are recognised, and where that shows its progress."""

    read_images: bool = False
    progress: Progress | None = None

    def show_progress(self, url: str, done: int, total: int) -> None:
        if self.progress and total > 1:
            self.progress.step(f"Recognising text in {shorten(file_name(url))}", done, total)


ONLY_SCANS = PictureOptions()


class FileReader:
    """Converts files in worker processes, which end when `close` is called."""

    def __init__(self) -> None:
        self._workers = IsolatedWorkers(min(workers.CORES, 4))
        self.close = self._workers.close

    async def run(self, task: Callable[[], T], on_progress: OnProgress | None = None) -> T:
        """Return a task's result from a worker. Raises `PageError` however the task fails."""
        try:
            return await self._workers.run(
                partial(_guarded, task), limits.FILE_SECONDS, on_progress
            )
        except WorkerDied:
            why = f"reading it crashed, or took over {limits.FILE_SECONDS:g} s"
            raise PageError("damaged", why) from None
        except MemoryError:
            why = f"it needs over {limits.WORKER_BYTES // 10**9} GB of memory"
            raise PageError("too_large", why) from None

    async def read(
        self,
        file: Response,
        kind: str,
        url: str,
        fetch: Fetch,
        pictures: PictureOptions = ONLY_SCANS,
    ) -> Document:
        """Convert a file of this media type. `url` is what the document is cited by."""
        if kind == HTML.media_type:
            return await self.run(partial(_html_document, replace(file, url=url)))
        if kind == ZIP.media_type:
            converted = await read_zip(file.body, partial(self._read_member, pictures))
            return _document(file, url, await self.run(partial(_article, converted, url)), kind, ())
        if kind == SPEC.media_type:
            if not may_be_spec(file.body):
                from web_to_skill.convert.openapi.read import no_spec

                raise no_spec()
            converted, loads = await self.spec(text_of(file.body), file.url, fetch)
            return await self.document(file, url, converted, loads)
        task = partial(_convert, file.body, kind, url, pictures.read_images)
        article = await self.run(task, partial(pictures.show_progress, url))
        page = _document(file, url, article, kind, ())
        recognition = ocr.recognition(pictures.read_images)
        return replace(page, evidence=replace(page.evidence, recognition=recognition))

    async def _read_member(self, pictures: PictureOptions, member: Member) -> Article:
        async def fetch(address: str) -> Response:
            raise PageError("address", "a spec in a ZIP cannot refer to other files")

        file, kind = Response("", 200, {}, member.read()), type_of_file(member.path).media_type
        return (await self.read(file, kind, member.path, fetch, pictures)).article

    async def spec(
        self, text: str, url: str, fetch: Fetch, viewer: str = ""
    ) -> tuple[Converted, list[ResourceVersion]]:
        """Convert an OpenAPI spec, and return the versions of the files that it refers to too."""
        from web_to_skill.convert.openapi.read import (
            MAX_CHARS,
            parse_part,
            read_if_whole,
            read_openapi,
        )
        from web_to_skill.convert.openapi.references import Parsed

        root = await self.run(partial(read_if_whole, text, url, viewer))
        if isinstance(root, Converted):
            return root, []
        others: dict[str, str | Parsed] = {}
        loads, room = {url: ResourceVersion(url, "")}, MAX_CHARS
        waiting = deque(root.named_files)
        while waiting and len(loads) < _MOST_SPEC_FILES and room > 0:
            if (address := waiting.popleft()) in loads:
                continue
            try:
                file = await fetch(address)
            except PageError as error:
                if error.is_transient:
                    raise
                loads[address] = ResourceVersion(address, "")  # The article says so in its place.
                continue
            loads[address] = ResourceVersion.of(replace(file, url=address))
            others[address] = part = text_of(file.body)
            room -= len(file.body)
            if "$ref" in part and (parsed := await self.run(partial(parse_part, part, address))):
                others[address] = parsed
                waiting += parsed.named_files
        converted = await self.run(partial(read_openapi, root, url, others, viewer))
        return converted, list(loads.values())[1:]

    async def document(
        self, file: Response, url: str, converted: Converted, loads: list[ResourceVersion]
    ) -> Document:
        """Make the document of a converted text. `loads` are the other files that it needed."""
        article = await self.run(partial(_article, converted, url))
        return _document(file, url, article, SPEC.media_type, tuple(loads))


def _document(
    file: Response, url: str, article: Article, kind: str, loads: tuple[ResourceVersion, ...]
) -> Document:
    evidence = Evidence(
        fetched_at=now(),
        fetched_with="http",
        source=ResourceVersion.of(file),
        loads=loads,
        article=digest(article.markdown),
        template=kind,
    )
    return Document(url=url, article=article, evidence=evidence)


def _guarded(task: Callable[[], T]) -> T:
    try:
        return task()
    except (MemoryError, PageError):
        raise
    except Exception as error:
        raise PageError("damaged", f"it cannot be read ({type(error).__name__})") from None


def _convert(data: bytes, kind: str, url: str, read_images: bool) -> Article:
    return _article(convert_file(data, type_with_media_type(kind), read_images), url)


def _html_document(file: Response) -> Document:
    """Read a page as it is written. With no address to serve it at, no browser can open it."""
    page = parse_page(decode(file), file.url if "://" in file.url else "")
    if page.problem:
        raise PageError("no_text", f"{page.problem} (its scripts run only with --base-url)")
    article = replace(page.article, title=page.article.title or file.url)
    return replace(_document(file, file.url, article, "", ()), site_name=page.site_name)


def file_name(url: str) -> str:
    """Return the last part of an address or a citation."""
    return unquote(url.partition("?")[0].rstrip("/").rpartition("/")[2])


def _article(converted: Converted, url: str) -> Article:
    name = without_export_id(file_name(url))
    title = converted.title or name.rpartition(".")[0] or name
    article = to_article(replace(converted, title=title), url)
    if not article.markdown:
        raise PageError("no_text", "it holds no text")
    if not count_characters(without_picture_marks(article.markdown)) and article.unread:
        raise PageError("no_text", "it holds only pictures")
    return article
