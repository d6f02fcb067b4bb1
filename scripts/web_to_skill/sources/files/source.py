"""Files, folders and repositories as a source: reading them into a corpus."""

import asyncio
from collections.abc import Collection, Iterator
from itertools import filterfalse
from pathlib import Path

from web_to_skill.corpus.corpus import Corpus
from web_to_skill.model.discovery import FROM_FOLDER, Skip
from web_to_skill.model.document import Document, Outcome
from web_to_skill.model.file_types import PICTURE
from web_to_skill.model.progress import Progress
from web_to_skill.net import links
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import Failure, PageError
from web_to_skill.sources.article_pictures import PictureReader
from web_to_skill.sources.file_reader import FileReader, PictureOptions
from web_to_skill.sources.files.catalogue import catalogue
from web_to_skill.sources.files.local_file import LocalFile
from web_to_skill.sources.files.page_links import PageLinks
from web_to_skill.sources.files.pictures import FolderPictures, with_pictures_chosen
from web_to_skill.sources.files.quoting import Quoting
from web_to_skill.sources.files.reading import Reading
from web_to_skill.sources.files.same_commit import confirm_same_commit
from web_to_skill.sources.reuse import Reuse

_AT_ONCE = 8


async def read_files(
    reuse: Reuse, settings_files: Collection[Path], reader: FileReader, progress: Progress
) -> None:
    """Read a source's files into `reuse.corpus`. `settings_files` configure the build."""
    corpus, source = reuse.corpus, reuse.corpus.source
    if source.git and confirm_same_commit(reuse):
        return
    with catalogue(source, settings_files) as found:
        wanted = _files_to_read(with_pictures_chosen(found, source), corpus)
        if reuse.old.linked_from and not (wanted or corpus.listed):
            raise Failure(
                f"{source.git_name or source.local_paths[0].name} holds no file to read any more. "
                "If it is a mount point or a checkout, restore it. If it is no longer wanted, "
                "remove that source."
            )
        wanted = wanted[: limits.DEBUG_PAGES] if corpus.options.debug else wanted
        corpus.extend((file.url for file in wanted), as_given=True)
        await _read(wanted, Quoting(found, source, settings_files), reuse, reader, progress)


def _files_to_read(found: list[LocalFile], corpus: Corpus) -> list[LocalFile]:
    """Return the files that are to be converted, and record why each of the others is not."""
    notes, wanted = corpus.discovery, []
    on_site = set(map(links.loose_key, corpus.listed))
    for file in found:
        corpus.local_paths[file.url] = file.within
        if file.url in corpus.saved or file.url in corpus.errors:
            continue  # A page of the built site links to it, so the crawl has read it.
        notes.note_link(file.url, FROM_FOLDER)
        notes.unskip([file.url])
        is_twin_of_page = not file.not_read and links.loose_key(file.url) in on_site
        if why := Skip.DUPLICATE if is_twin_of_page else file.not_read:
            detail = f"{file.type.name}. {file.type.step}" if why is Skip.UNREAD_FILE else ""
            corpus.leave_out_file(file.url, why, detail, file.file_count)
        else:
            notes.set_place(file.url, file.place)
            wanted.append(file)
    return wanted


async def _read(
    wanted: list[LocalFile], quoting: Quoting, reuse: Reuse, reader: FileReader, progress: Progress
) -> None:
    corpus, source = reuse.corpus, reuse.corpus.source
    page_links = PageLinks(wanted, source.base_url) if source.base_url else None
    reading = Reading(reader, PictureOptions(source.read_images, progress), page_links, quoting)
    pictures = FolderPictures(wanted, source, PictureReader(reader, source.read_images, progress))

    async def read(file: LocalFile) -> None:
        if not (why := pictures.why_no_page(file) if pictures.is_optional(file) else None):
            outcome = await reading.outcome_of(file, old := reuse.old_copy(file.url))
            if isinstance(outcome, Document):
                outcome = await pictures.with_text(file, outcome, old)
            if file.path in source.paths or not _is_no_document(file, outcome):
                reuse.settle(file.url, outcome, is_local_file=True)
                return
        corpus.listed.remove(file.url)
        corpus.leave_out_file(file.url, why or Skip.NO_DOCUMENT, "", 1)

    async def work(queue: Iterator[LocalFile]) -> None:
        for file in queue:
            await read(file)
            progress.step("Saving pages", corpus.done_count, len(corpus.listed))

    # Pictures come last, since one that an article shows is a part of that article.
    for queue in (filterfalse(pictures.is_optional, wanted), filter(pictures.is_optional, wanted)):
        await asyncio.gather(*(work(queue) for _ in range(_AT_ONCE)))


def _is_no_document(file: LocalFile, outcome: Outcome) -> bool:
    """Return whether a file has turned out to be a picture with no text, or data, or a package."""
    reason = outcome.reason if isinstance(outcome, PageError) else ""
    return reason == "not_page" or (reason == "no_text" and file.type is PICTURE)
