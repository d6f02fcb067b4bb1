"""Reading a local file: its bytes within the limit on its size, or only what its start says."""

import gzip
import zlib
from pathlib import Path
from typing import Any

from web_to_skill import files
from web_to_skill.convert.front_matter import split_front_matter
from web_to_skill.model.file_names import GZIP
from web_to_skill.net.content import may_be_spec, text_of
from web_to_skill.runtime import limits
from web_to_skill.runtime.errors import PageError, too_large

_FRONT_MATTER_BYTES = 64_000
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


def content_of(path: Path) -> bytes:
    """Return a file's bytes, unpacked if it is gzipped. Raise PageError if it cannot be read."""
    if (data := _bytes_of(path)).startswith(_LFS_POINTER):
        why = "it is only a pointer of Git LFS; run `git lfs pull` in a checkout, and give that"
        raise PageError("damaged", why)
    return data


def _bytes_of(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise too_large(limits.FILE_BYTES)
        if path.suffix.lower() != GZIP:
            return path.read_bytes()
        with gzip.open(path) as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise PageError("damaged", "it is cut short, or it is no gzip file") from None
    except OSError as error:
        raise PageError("damaged", f"it cannot be opened ({error.strerror})") from None
    if len(data) > limits.FILE_BYTES:
        raise too_large(limits.FILE_BYTES)
    return data


def start_of_markdown(path: Path) -> tuple[dict[str, Any], str | None]:
    """Return a file's front matter, and the start of its text, or None if it cannot be read."""
    try:
        return split_front_matter(text_of(_start_of(path, _FRONT_MATTER_BYTES)))
    except (OSError, PageError):
        return {}, None


def _start_of(path: Path, length: int) -> bytes:
    return _bytes_of(path) if path.suffix.lower() == GZIP else files.start_of(path, length)


def may_be_api_spec(path: Path) -> bool:
    """Return whether it has the words of an OpenAPI spec. Most JSON and YAML is settings."""
    data = _start_of(path, limits.FILE_BYTES)
    if not may_be_spec(data):
        return False
    from web_to_skill.convert.openapi.read import may_be_openapi

    return may_be_openapi(text_of(data))
