"""Reading a generator's settings, which may be spread over several files."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from web_to_skill import files
from web_to_skill.net.content import text_of

# Stands between the text of a mkdocs.yml and that of the file that it inherits from.
INHERITED = "\n--- # inherited\n"

_SETTINGS_BYTES = 1_000_000
_SCRIPTS = (".ts", ".mts", ".js", ".mjs", ".cjs")
_OWN_IMPORT = re.compile(r"""\b(?:from *|require\()["'](\./[\w./-]{1,200})["']""")
_PARENT = re.compile(r"""^INHERIT: *["']?([\w./-]{1,200}\.ya?ml)""", re.M)
_MOST_IMPORTS, MOST_PARENTS = 50, 5


def settings_text(file: Path) -> str | None:
    """Return the text of a settings file, or None if it cannot be read."""
    try:
        return text_of(files.start_of(file, _SETTINGS_BYTES)) if file.is_file() else None
    except OSError:
        return None


def merged(below: Mapping[str, Any], above: Mapping[str, Any]) -> dict[str, Any]:
    """Return two tables of settings as one. Where both have a value, that of `above` counts."""
    both = dict(below)
    for key, value in above.items():
        are_tables = isinstance(value, dict) and isinstance(both.get(key), dict)
        both[key] = merged(both[key], value) if are_tables else value
    return both


def with_imports(file: Path, text: str) -> str:
    """Return a settings file's text, followed by that of the files that it imports or inherits."""
    if _PARENT.search(text):
        return _with_parents(file, text)
    names = _OWN_IMPORT.findall(text)[:_MOST_IMPORTS] if file.suffix in _SCRIPTS else []
    imported = (_imported(file.parent, name) for name in dict.fromkeys(names))
    return "\n".join([text, *filter(None, imported)])


def _with_parents(file: Path, text: str) -> str:
    texts = [text]
    while len(texts) <= MOST_PARENTS and (parent := _PARENT.search(texts[-1])):
        file = file.parent / parent[1]
        texts.append(settings_text(file) or "")
    return INHERITED.join(texts)


def _imported(folder: Path, name: str) -> str | None:
    # TypeScript imports `a.ts` as `./a` or as `./a.js`.
    stem = re.sub(r"\.[cm]?[jt]s$", "", name)
    paths = (folder / f"{stem}{suffix}" for suffix in _SCRIPTS) if ".." not in name else ()
    return next(filter(None, map(settings_text, paths)), None)
