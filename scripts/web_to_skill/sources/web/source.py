"""A web site as a source: reading its listed pages into a corpus."""

from contextlib import aclosing
from functools import partial

from web_to_skill.corpus.store import Store
from web_to_skill.model.progress import Progress
from web_to_skill.sources.article_pictures import PictureReader
from web_to_skill.sources.file_reader import PictureOptions
from web_to_skill.sources.reuse import Reuse
from web_to_skill.sources.web.api_pages import ApiFiles
from web_to_skill.sources.web.crawler import Crawler
from web_to_skill.sources.web.log_in_check import check_log_in
from web_to_skill.sources.web.orphans import orphans
from web_to_skill.sources.web.reading.engines import Engines
from web_to_skill.sources.web.reading.reader import Reader
from web_to_skill.sources.web.site_client import client_for


async def read_site(
    reuse: Reuse, from_discovery: Store | None, engines: Engines, progress: Progress
) -> None:
    """Read a site's pages into `reuse.corpus`. `from_discovery` has those that are read already."""
    corpus, to_read = reuse.corpus, list(reuse.corpus.listed)
    if corpus.options.trust_cache:
        corpus.extend(orphans(reuse.old, corpus))  # No page is read that could show one is gone.
        to_read = reuse.trust_old_copies()
    if not to_read:
        return
    client = client_for(corpus.source, corpus.log)
    client.add_listed(corpus.discovery.pages_the_site_lists)
    options = PictureOptions(corpus.source.read_images, progress)
    pictures = PictureReader(engines.files, options.read_images, progress)
    files = ApiFiles(client, corpus.discovery.api_lists().values())
    with_picture_text = partial(pictures.with_picture_text, download=files.download)
    reader = Reader(client, corpus.store, engines, bool(corpus.discovery.scopes), pictures=options)
    async with aclosing(reader):
        await Crawler(reader, with_picture_text, reuse, from_discovery, progress).run(to_read)
        await check_log_in(reuse, client)
