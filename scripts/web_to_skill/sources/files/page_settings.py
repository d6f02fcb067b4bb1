"""The settings of a generator that move its pages, or leave some out. None is ever run."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from typing import Any

from pathspec import GitIgnoreSpec

from web_to_skill.convert.markdown_syntax import javascript
from web_to_skill.convert.openapi.data import as_dict, as_list, as_text
from web_to_skill.convert.yaml_data import load_yaml
from web_to_skill.runtime.errors import PageError
from web_to_skill.sources.files.generators import DOCS_OPTIONS
from web_to_skill.sources.files.git_ignore import ignore_patterns
from web_to_skill.sources.files.settings_files import INHERITED

Rewrite = tuple[re.Pattern[str], str]

_MKDOCS_KEY = re.compile(r"^(exclude_docs|draft_docs|plugins):", re.M)
_INCLUDED = re.compile(rf"{DOCS_OPTIONS}include: *\[([^\[\]]*)\]")
_EXCLUDED = re.compile(rf"(?:{DOCS_OPTIONS}exclude|\bsrcExclude): *\[([^\[\]]*)\]")
_PARAMETER = re.compile(r":([A-Za-z]\w*)(\*|\(\.\*\))?", re.ASCII)
_MOST_PARAMETERS, _MOST_CHOICES = 3, 200


def rewrites(settings: str) -> list[Rewrite]:
    """Return VitePress's `rewrites`, such as `'en/:rest*': ':rest*'`, as patterns to replace."""
    block = re.search(r"\brewrites: *\{([^{}]*)\}", settings)
    strings = javascript.strings(block[1]) if block else []
    pairs = zip(strings[::2], strings[1::2], strict=False)
    return list(filter(None, (_rewrite(old, new) for old, new in pairs)))


def _rewrite(old: str, new: str) -> Rewrite | None:
    """Return a pattern and its replacement, or None for a rule that is too odd to follow."""
    names = [name for name, _ in _PARAMETER.findall(old)]
    used = {name for name, _ in _PARAMETER.findall(new)}
    if len(names) > _MOST_PARAMETERS or len(set(names)) < len(names) or not used <= set(names):
        return None
    pattern, done = "", 0
    for found in _PARAMETER.finditer(old):
        pattern += re.escape(old[done : found.start()])
        pattern, done = pattern + f"(?P<{found[1]}>{'.*' if found[2] else '[^/]+'})", found.end()
    replacement = _PARAMETER.sub(r"\\g<\1>", new.replace("\\", ""))
    return re.compile(pattern + re.escape(old[done:])), replacement


def ignored_files(settings: str, ignore_file: str) -> GitIgnoreSpec:
    """Return the patterns for the files that the generator is told to make no page of."""
    lines = [*_mkdocs_patterns(settings), *ignore_file.split("\n")]
    if included := list(_globs(_INCLUDED, settings)):
        lines += ["*.md", "*.mdx", *(f"!{glob}" for glob in included)]
    lines += _globs(_EXCLUDED, settings)
    return ignore_patterns(map(str.strip, lines))


def _mkdocs_patterns(settings: str) -> list[str]:
    """Return the patterns of `exclude_docs`, of `draft_docs`, and of the plug-in `exclude`."""
    fields: dict[str, Any] = {}
    for text in settings.split(INHERITED) if _MKDOCS_KEY.search(settings) else ():
        with suppress(PageError):
            fields = as_dict(load_yaml(text)) | fields
    lines = [as_text(fields.get(key)) for key in ("exclude_docs", "draft_docs")]
    for plugin in as_list(fields.get("plugins")):
        lines += map(as_text, as_list(as_dict(as_dict(plugin).get("exclude")).get("glob")))
    return "\n".join(lines).split("\n")


def _globs(setting: re.Pattern[str], settings: str) -> Iterator[str]:
    """Yield a script's list of globs as git writes them, with each choice in `{a,b}` apart."""
    found = setting.search(settings)
    for glob in javascript.strings(found[1]) if found else ():
        parts = re.split(r"\{([^{}]*)\}", glob.removeprefix("./"))
        choices = (part.split(",") if number % 2 else [part] for number, part in enumerate(parts))
        yield from ("/" + "".join(each) for each in islice(product(*choices), _MOST_CHOICES))
