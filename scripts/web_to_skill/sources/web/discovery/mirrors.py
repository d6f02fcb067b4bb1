"""Telling other languages and versions of a site from folders that only sound like them."""

import re
from collections.abc import Collection
from urllib.parse import parse_qsl, urlsplit

from web_to_skill.net import links, urls

_CODES = (
    "ar|bg|bn|ca|cn|cs|da|de|el|en|es|et|fa|fi|fr|he|hi|hr|hu|id|it|ja|jp|ko|kr|lt|lv|ms|nb|nl|no"
    "|pl|pt|ro|ru|sk|sl|sr|sv|ta|th|tr|tw|uk|ur|vi|zh"
)
_LANGUAGE = re.compile(rf"({_CODES})([-_]([a-z]{{2}}|han[st]|\d{{3}})){{0,2}}", re.IGNORECASE)
_VERSION = re.compile(
    r"((v|version-|release-)\d+|\d\d?|\d+(?=\.))(\.(\d+|x))*(-?(alpha|beta|rc|lts)[.\d]*)?"
    r"|latest|stable|current|next|dev|devel|nightly|canary|beta|master|main|legacy|old|archive",
    re.IGNORECASE,
)
_FILE_LANGUAGE = re.compile(rf"\.({_LANGUAGE.pattern})(?=\.html?$)", re.IGNORECASE)
_SWITCHES = frozenset({"hl", "lang", "language", "locale", "version"})
_COUNTRIES = {"cn": "zh", "tw": "zh", "jp": "ja", "kr": "ko"}


def _is_language_or_version(name: str) -> bool:
    return bool(_LANGUAGE.fullmatch(name) or _VERSION.fullmatch(name))


def _language(tag: str) -> str:
    primary = re.split("[-_]", tag.lower())[0]
    return _COUNTRIES.get(primary, primary)


def is_switch(entry: str, url: str) -> bool:
    """Return whether a link leaves the entry's path at a language's or a version's folder."""
    return _is_language_or_version(_fork(entry, url)[2])


def switched_folder(entry: str, url: str) -> str:
    """Return the folder of another language or version that a link leads into, or "" if none."""
    parent, ours, theirs = _fork(entry, url)
    is_other = _is_language_or_version(theirs) and (
        _is_language_or_version(ours) or _LANGUAGE.fullmatch(theirs)
    )
    return f"{parent}/{theirs}/" if is_other else ""


def _fork(entry: str, url: str) -> tuple[str, str, str]:
    """Return the folder in which two addresses part, and the name that each goes on with."""
    ours, theirs = links.location(entry).split("/"), links.location(url).split("/")[:-1]
    for depth, (own, other) in enumerate(zip(ours, theirs, strict=False)):
        if own != other:
            return "/".join(ours[:depth]), own, other if depth > 2 else ""  # Not another host.
    return "", "", ""


class Mirrors:
    """Knows which folders repeat the site in another language or version."""

    def __init__(self, entry: str, lang: str, scope: str) -> None:
        self._entry, self._lang, self._scope = entry, lang, scope
        self._location = f"{links.location(entry)}/"
        self.verdicts: dict[str, bool] = {}  # Whether each suspect folder is a mirror.

    def by_name(self, url: str, known: Collection[str]) -> bool:
        """Return whether the file's name or the query asks for another language or version."""
        ours, theirs = (_FILE_LANGUAGE.search(u) for u in (self._entry, url))
        if theirs and ours:
            return theirs[1].lower() != ours[1].lower()
        if theirs and urls.page_key(_FILE_LANGUAGE.sub("", url)) in known:
            return True
        if "?" not in url:
            return False
        asked = dict(parse_qsl(urlsplit(self._entry).query))
        return any(
            value != asked[name] if name in asked else _language(value) != _language(self._lang)
            for name, value in parse_qsl(urlsplit(url).query)
            if name in _SWITCHES and _is_language_or_version(value)
        )

    def suspect(self, url: str) -> str | None:
        """Return the first folder of `url` that is a mirror, or may yet prove to be one."""
        if not url.startswith(urls.without_fragment(folder := self._scope).rstrip("/")):
            return None
        for name in links.location(url)[len(folder) :].split("/"):
            folder += f"{name}/"
            elsewhere = _is_language_or_version(name) and not self._location.startswith(folder)
            if elsewhere and self.verdicts.get(folder, True):
                return folder
        return None

    def judge(self, folder: str, inside: Collection[str], lang: str, ours: Collection[str]) -> bool:
        """Decide whether a folder is a mirror, and return that.

        The evidence is the pages `inside` it, the `lang` of one of them, and the keys of `ours`.
        """
        parent, _, name = folder[:-1].rpartition("/")
        homes = [f"{parent}/"]
        own = self._location.removeprefix(homes[0]).partition("/")[0]
        if _is_language_or_version(own):  # The entry is itself in a language's or version's folder.
            homes.append(f"{parent}/{own}/")
        names = {links.location(url)[len(folder) :] for url in inside} - {""}
        shared = sum(any(urls.page_key(home + path) in ours for home in homes) for path in names)
        beside = shared and sum(key.startswith(homes[0]) for key in ours)
        translated = bool(lang and self._lang) and _language(name) == _language(lang)
        self.verdicts[folder] = (translated and _language(lang) != _language(self._lang)) or (
            shared > 0 and 2 * shared >= min(len(names), beside)
        )
        return self.verdicts[folder]
