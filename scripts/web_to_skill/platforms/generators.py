"""Generators of which a few selectors say all that the generic path would miss."""

from web_to_skill.platforms.platform import Platform

DOCBOOK = Platform(
    name="docbook",
    generator="docbook",
    marker="body > div.navheader",
    content=("body:has(> div.navheader), body:has(> div.navfooter)",),
    drop=("div.navheader", "div.navfooter"),
)
DOCSIFY = Platform(
    name="docsify",
    marker="script[src*=docsify], article.markdown-section#main",
    content=("article.markdown-section",),
    drop=(".docsify-pagination-container",),
)

GENERATORS = (DOCBOOK, DOCSIFY)
