"""MkDocs, with Material or a built-in theme."""

from web_to_skill.platforms.platform import Platform

MKDOCS = Platform(
    name="mkdocs",
    generator="mkdocs",
    marker="article.md-content__inner",
    content=("article.md-content__inner", "div[role=main]"),
    drop=(".md-content__button", ".md-source-file", ".md-feedback", ".md-code__nav"),
)
