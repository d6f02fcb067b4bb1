"""The variables that the MkDocs plug-ins `macros` and `markdownextradata` give to a page."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from web_to_skill.convert.openapi.data import as_dict, as_list, as_text
from web_to_skill.convert.yaml_data import load_yaml
from web_to_skill.sources.files.includes import Includer
from web_to_skill.sources.files.settings_files import MOST_PARENTS, merged
from web_to_skill.sources.files.templates.filling import Filler, Language
from web_to_skill.sources.files.templates.repository import Repository
from web_to_skill.sources.files.templates.syntax import Delimiters
from web_to_skill.sources.files.templates.values import UNKNOWN, Filters

_PLUGINS = ("macros", "markdownextradata")
# A value with a tag, such as `!ENV`, comes from the machine that builds the site.
_TAGGED = re.compile(r"""(?<=[:-] )(?: *&\S+)? *!(?:ENV\b|!python/)(?:\s*\[[^\[\]]*\]|[^,}\n]*)""")
_FILTERS: Filters = {
    "lower": lambda text: text.lower(),
    "upper": lambda text: text.upper(),
    "trim": lambda text: text.strip(),
    "safe": lambda text: text,
}


class MkDocsPages:
    """Fills in the pages of one site. Without such a plug-in, braces are only text."""

    def __init__(self, repository: Repository) -> None:
        self._repository, self._root = repository, repository.project.root
        self._config = self._settings(self._root / "mkdocs.yml", MOST_PARENTS) or self._settings(
            self._root / "mkdocs.yaml", MOST_PARENTS
        )
        self._options = _plugin_options(self._config)

    def filled(self, body: str, fields: Mapping[str, Any], page: Path, includer: Includer) -> str:
        """Return a page's text with its values and its includes. `fields` is its front matter."""
        options = self._options
        if options is not None and page.is_relative_to(self._repository.project.content):
            is_usual = options.get("render_by_default", True) and not fields.get("ignore_macros")
            if fields.get("render_macros", is_usual):
                own = {"meta": fields} | ({"title": fields["title"]} if "title" in fields else {})
                variables = self._variables | dict(fields) | {"page": own}
                body = Filler(self._language(options), variables, page, includer).fill(body)
        # Snippets are put in after the plug-in has run, so their braces are only text.
        return includer.expand_page(body, page)

    def _settings(self, file: Path, parents: int) -> dict[str, Any]:
        """Return a file's settings, on top of those that it inherits."""
        own = as_dict(self._repository.data(file, _load_without_tags))
        if parents and (parent := as_text(own.get("INHERIT"))):
            return merged(self._settings(file.parent / parent, parents - 1), own)
        return own

    @cached_property
    def _variables(self) -> dict[str, Any]:
        variables = extra = as_dict(self._config.get("extra"))
        for listed in as_list(as_dict(self._options).get("include_yaml")):
            for key, name in (as_dict(listed) or {"": listed}).items():
                data = as_dict(self._repository.data(self._root / as_text(name)))
                variables = merged(variables, {key: data} if key else data)
        return variables | {"config": self._config, "extra": extra}

    def _language(self, options: Mapping[str, Any]) -> Language:
        def signs(part: str, start: str, end: str) -> tuple[str, str]:
            stated = (as_text(options.get(f"j2_{part}_{side}_string")) for side in ("start", "end"))
            return next(stated) or start, next(stated) or end

        pages = as_text(self._config.get("docs_dir")) or "docs"
        return Language(
            delimiters=Delimiters(
                signs("variable", "{{", "}}"),
                signs("block", "{%", "%}"),
                signs("comment", "{#", "#}"),
            ),
            filters=_FILTERS,
            is_true=bool,
            includes_folder=as_text(options.get("include_dir")) or pages,
        )


def _plugin_options(config: Mapping[str, Any]) -> dict[str, Any] | None:
    """Return the options of the plug-in that fills in variables, or None if there is none."""
    for listed in as_list(config.get("plugins")):
        for name, options in (as_dict(listed) or {as_text(listed): None}).items():
            if name in _PLUGINS:
                return as_dict(options)
    return None


def _load_without_tags(text: str) -> Any:
    return load_yaml(_TAGGED.sub(UNKNOWN, text))
