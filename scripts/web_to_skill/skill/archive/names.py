"""A skill's name."""

import re
from urllib.parse import unquote

from web_to_skill.net import links, urls
from web_to_skill.runtime.guard import literal

NAME_CHARS = 50
RESERVED = re.compile("claude|anthropic")
_PLAIN_LABELS = frozenset(
    {"www", "docs", "doc", "help", "support", "com", "co", "org", "localhost"}
)


def name_fault(name: str) -> str:
    """Return what is wrong with a name, or "" if nothing is."""
    if len(name) <= NAME_CHARS and re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        return ""
    return f"a name is up to {NAME_CHARS} lower-case letters, digits and single hyphens"


def domain_words(url: str) -> list[str]:
    """Return the labels of a URL's host that may name a product.

    >>> domain_words("https://help.acme.com.cn/start")
    ['acme']
    """
    host = urls.host(url)
    labels = [] if literal(host) else host.split(".")[:-1]
    return [label for label in labels if label not in _PLAIN_LABELS]


def draft_name(site_name: str, url: str) -> str:
    """Make a name from the site's own, if that is in Latin letters, or else from its address."""
    host, domain = urls.host(url), " ".join(domain_words(url))
    # Many unrelated books share a platform's host, and differ only in their first folders.
    folders = links.path_of(url).split("/")[1:-1] if host else url.split("/")[:-1]
    path = unquote(" ".join(folders[:2]))
    for source in (site_name, f"{domain} {path}"):
        words = [w for w in re.findall(r"[a-z0-9]+", source.lower()) if not RESERVED.search(w)]
        words = [w for w in words if w not in {"docs", "documentation"} and not w.isdigit()]
        if words:
            return "-".join(words)[: NAME_CHARS - 5].strip("-") + "-docs"
    return "site-docs"
