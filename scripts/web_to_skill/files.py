"""Using files safely: writing them whole, locking folders, and reading what people wrote."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from web_to_skill.runtime.errors import Failure

_ONE_LINE = json.JSONEncoder(ensure_ascii=False).encode


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Open a file to write, which replaces `path` only when it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode(errors="replace"))


def refuse_overwrite(path: Path, kind: str, is_that_kind: Callable[[Path], bool]) -> None:
    """Raise if `path` holds anything but the kind of file that is about to replace it."""
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_that_kind(path))):
        raise not_overwritten(path, kind)


def not_overwritten(path: Path, kind: str) -> Failure:
    return Failure(
        f"{path} is not {kind}, so it is not overwritten. Move it away, or write elsewhere."
    )


def start_of(path: Path, size: int = 2000) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def json_line(value: Any) -> bytes:
    return _ONE_LINE(value).encode(errors="replace") + b"\n"


def json_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2) + "\n"


def read_typed(path: Path, max_bytes: int) -> str:
    """Read a text file that a person saved, with or without a byte order mark."""
    from w3lib.encoding import html_to_unicode

    with path.open("rb") as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise Failure(f"{path} is larger than the limit of {max_bytes:,} bytes. Shorten it.")
    text: str = html_to_unicode("charset=utf-8", data)[1]
    for number, line in enumerate(text.split("\n"), 1):
        if "\ufffd" in line or "\0" in line:
            raise Failure(f"{path}, line {number}: this is not UTF-8 text. Save the file as UTF-8.")
    return text


@contextmanager
def locked(folder: Path, part: str = "web-to-skill") -> Iterator[None]:
    """Keep other runs out of a folder, or a part of it. The lock ends with this process."""
    from filelock import FileLock, Timeout

    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / f".{part}.lock").acquire(blocking=False)
    except Timeout:
        raise Failure(
            f"Another run is using {folder}. Wait for it, or use another folder."
        ) from None
    with held:
        yield


@contextmanager
def waiting_for(folder: Path) -> Iterator[None]:
    """Wait until no other run writes in the folder, and keep others out. No lock file is left."""
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(folder / ".web-to-skill.lock"):  # Windows deletes it on release.
            yield
    else:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)
