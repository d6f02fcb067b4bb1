"""MkDocs, with Material or a built-in theme."""

from __future__ import annotations

from selectolax.lexbor import LexborNode

from web_to_skill.extract import dom
from web_to_skill.platforms.platform import Platform


def _restore_annotations(root: LexborNode) -> None:
    """Material's script moves the notes on a code block into it, where they would read as code."""
    for pre in dom.select(root, "pre:has(.md-annotation)"):
        notes = dom.element(pre, "ol")
        for number, annotation in enumerate(dom.outermost(pre.css(".md-annotation")), 1):
            if (note := annotation.css_first(".md-tooltip__inner")) is not None:
                notes.insert_child(dom.rename(note, "li"), move=True)
            dom.replace(annotation, f"({number})")
        pre.insert_after(notes, move=True)


MKDOCS = Platform(
    name="mkdocs",
    generator="mkdocs",
    marker="article.md-content__inner",
    content=("article.md-content__inner", "div[role=main]"),
    drop=(".md-content__button", ".md-source-file", ".md-feedback", ".md-code__nav"),
    passes=(_restore_annotations,),
)
