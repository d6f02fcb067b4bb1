"""Converting one local file, unless its old copy is still good."""

import posixpath
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from web_to_skill.convert.converted import Converted
from web_to_skill.convert.registry import convert_file
from web_to_skill.model.document import Document, Evidence, Outcome
from web_to_skill.model.file_types import MARKDOWN
from web_to_skill.net.content import text_of
from web_to_skill.runtime.errors import PageError
from web_to_skill.runtime.messages import ResourceVersion, Response, digest
from web_to_skill.sources.file_reader import FileReader, PictureOptions
from web_to_skill.sources.files.content import content_of
from web_to_skill.sources.files.local_file import LocalFile
from web_to_skill.sources.files.page_links import PageLinks
from web_to_skill.sources.files.quoting import Quoting
from web_to_skill.sources.reuse import has_same_bytes


class Reading:
    """Converts the files of one source. `links` is given where they are published."""

    def __init__(
        self,
        reader: FileReader,
        pictures: PictureOptions,
        links: PageLinks | None,
        quoting: Quoting,
    ) -> None:
        self._reader, self._pictures, self._links = reader, pictures, links
        self._quoting = quoting

    async def outcome_of(self, file: LocalFile, old: Document | None) -> Outcome:
        """Return the old copy if all that it was made from is unchanged, and else a new one."""
        try:
            if file.error:
                return file.error
            data = file.with_includes or content_of(file.path)
            if old and not data:
                raise PageError("damaged", "it is empty, as a file is while it is being copied")
            inputs = Response(file.url, 200, {}, data + self._link_targets(file, data))
            if (
                old
                and not old.evidence.pictures  # Their text is added anew, to the bare article.
                and has_same_bytes(old.evidence, inputs)
                and self._loads_the_same(file, old.evidence)
            ):
                return old.confirmed()
            page = await self._convert(file, data)
            return replace(page, evidence=replace(page.evidence, source=ResourceVersion.of(inputs)))
        except PageError as error:
            return error

    def _link_targets(self, file: LocalFile, data: bytes) -> bytes:
        if not (self._links and file.type is MARKDOWN):
            return b""
        return "\n".join(self._links.targets(text_of(data), file)).encode(errors="replace")

    async def _convert(self, file: LocalFile, data: bytes) -> Document:
        response = Response(file.path.as_uri(), 200, {}, data)
        if self._links and file.type is MARKDOWN:
            runs_vue = file.project.generator.runs_vue
            converted = await self._reader.run(partial(_markdown, data, runs_vue))
            converted = replace(converted, html=self._links.published(converted.html, file))
            page = await self._reader.document(response, file.url, converted, [])
            return replace(page, evidence=replace(page.evidence, template=file.type.media_type))

        async def fetch(address: str) -> Response:
            is_file = address.startswith("file:")
            path = Path(url2pathname(urlsplit(address).path)) if is_file else None
            return self._part_of_spec(file, path)

        kind = file.type.media_type
        page = await self._reader.read(response, kind, file.url, fetch, self._pictures)
        # The evidence goes into the skill, which must hold no path of this machine.
        own = file.path.parent.as_uri()
        loads = (
            load._replace(url=posixpath.relpath(unquote(load.url), unquote(own)))
            for load in page.evidence.loads
            if load.url.startswith(file.root.as_uri())
        )
        return replace(page, evidence=replace(page.evidence, loads=tuple(loads)))

    def _part_of_spec(self, spec: LocalFile, path: Path | None) -> Response:
        """Return a file that a spec refers to. Raise PageError if it may not be read."""
        if path is None or not self._quoting.may_refer_to(spec, path):
            raise PageError("address", "it is not among the files that the spec may refer to")
        return Response("", 200, {}, content_of(path))

    def _loads_the_same(self, file: LocalFile, old: Evidence) -> bool:
        """Return whether the other files that the old copy was made from are unchanged."""

        def digest_now(load: ResourceVersion) -> str:
            try:
                return digest(self._part_of_spec(file, file.path.parent / load.url).body)
            except PageError:
                return ""

        return all(load.digest == digest_now(load) for load in old.loads)


def _markdown(data: bytes, runs_vue: bool) -> Converted:
    return convert_file(data, MARKDOWN, runs_vue=runs_vue)
