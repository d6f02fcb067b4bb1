"""Recent results and raw snapshots, in the user's cache folder."""

import json
import os
import re
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

from web_to_skill import __version__, files
from web_to_skill.runtime.messages import digest
from web_to_skill.scrape.job import Job
from web_to_skill.scrape.permissions import Permissions
from web_to_skill.scrape.result import Result

RESULT_SECONDS = 10 * 60.0
SNAPSHOT_SECONDS = 24 * 3600.0
_OURS = re.compile(r"\.?[0-9a-f]{12,24}\.(json|html)(\.\d+\.partial)?")


class Cache:
    """Keeps results apart by the permissions that they were fetched with."""

    def __init__(self, permissions: Permissions) -> None:
        root = os.environ.get("WEB_TO_SKILL_CACHE") or platformdirs.user_cache_dir(
            "web-to-skill", appauthor=False
        )
        self._folder = Path(root).expanduser().absolute() / "fetch"
        self._permissions = permissions

    def get(self, job: Job) -> Result | None:
        """Return a recent result for the same job, with this job's id and the result's age."""
        path = self._path(job)
        with suppress(OSError, ValueError, KeyError, TypeError):
            age = time.time() - path.stat().st_mtime
            if -1 < age < RESULT_SECONDS:
                found: Result = json.loads(path.read_bytes())
                found["metadata"] |= {
                    "request_id": job.id,
                    "elapsed_ms": round(job.elapsed * 1000),
                    "cached": True,
                    "cache_age_seconds": round(max(age, 0), 1),
                }
                return found
        return None

    def put(self, job: Job, result: Result) -> None:
        self._write(self._path(job), json.dumps(result).encode())

    def forget(self, job: Job) -> None:
        with suppress(OSError):
            self._path(job).unlink()

    def snapshot(self, job: Job, html: str) -> str:
        path = self._folder / f"{job.id}.html"
        # The mark outranks a <meta> that names the encoding in which the page came.
        self._write(path, html.encode("utf-8-sig", errors="replace"))
        return str(path)

    def sweep(self) -> None:
        """Delete what has outlived its time."""
        now = time.time()
        with suppress(OSError), os.scandir(self._folder) as entries:
            for entry in entries:
                kept = SNAPSHOT_SECONDS if entry.name.endswith(".html") else RESULT_SECONDS
                with suppress(OSError):
                    if _OURS.fullmatch(entry.name) and now - entry.stat().st_mtime > kept:
                        os.unlink(entry)

    def _path(self, job: Job) -> Path:
        wanted = job.schema.model_dump(exclude={"target"}) if job.schema else job.format
        key = repr((__version__, self._permissions, job.url, wanted, job.render))
        return self._folder / f"{digest(key)}.json"

    def _write(self, path: Path, content: bytes) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with files.replacing(path, mode=0o600) as file:
            file.write(content)
