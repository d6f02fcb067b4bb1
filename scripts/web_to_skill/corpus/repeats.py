"""Linked documents that only repeat the site's own pages, as the PDF of a manual does."""

import re
from collections.abc import Iterator

from web_to_skill.corpus.corpus import Corpus
from web_to_skill.model.discovery import FROM_ENTRY, FROM_FOLDER, FROM_LIST
from web_to_skill.model.file_types import type_with_media_type
from web_to_skill.net import links

_REPEATED_SHARE = 0.85
_SENTENCE_ENDS = [end.encode() for end in ("\n\n", *":;|。：；")]  # Beside the full stop.
_ASCII_SIGNS = bytes(byte for byte in range(128) if re.match(rb"[^a-z.:;|\n]", bytes([byte])))
_NOT_LETTERS = re.compile(r"[\W\d]+")
_KEY_BYTES = 30


def repeating_documents(corpus: Corpus) -> Iterator[str]:
    """Yield the linked files nearly all of whose sentences are on the site's pages too."""
    is_file = {
        url: type_with_media_type(saved.template).is_download for url, saved in corpus.saved.items()
    }
    named = (FROM_ENTRY, FROM_FOLDER, FROM_LIST) if not corpus.source.folder else ()
    linked = [url for url in is_file if is_file[url] and corpus.linked_from(url) not in named]
    said = {
        key for url in is_file if linked and not is_file[url] for key in _sentences(corpus, url)
    }
    for url in linked:
        if (own := _sentences(corpus, url)) and len(own & said) >= _REPEATED_SHARE * len(own):
            yield url


def _sentences(corpus: Corpus, url: str) -> set[int]:
    """Return a key for each sentence of a page.

    Only its first letters count, since print words cross-references and numbers differently.
    """
    text = links.without_targets(corpus.saved[url].document().article.markdown)
    # A pattern is slow to take out every space of a whole site, so it gets only what is not ASCII.
    data = text.lower().encode(errors="replace").translate(None, _ASCII_SIGNS)
    for end in _SENTENCE_ENDS:
        data = data.replace(end, b".")
    parts = data.replace(b"\n", b"").split(b".")
    sentences = (
        part if part.isascii() else _NOT_LETTERS.sub("", part.decode()).encode() for part in parts
    )
    return {hash(each[:_KEY_BYTES]) for each in sentences if len(each) >= 1.5 * _KEY_BYTES}
