"""The skill's SKILL.md and agents/openai.yaml."""

import re
import sys
from collections import Counter
from typing import Any

from web_to_skill.model.corpus import Row
from web_to_skill.model.coverage import Verdict
from web_to_skill.model.recipe import Recipe
from web_to_skill.skill.describing.draft import is_chinese, topic_groups
from web_to_skill.skill.describing.example import QUERY_FORM, example_query
from web_to_skill.skill.describing.metadata import Metadata
from web_to_skill.skill.describing.sections import by_site, searched_sources
from web_to_skill.skill.describing.site_map import site_map
from web_to_skill.skill.describing.topics import Topic, topic_tree
from web_to_skill.skill.templating import render

MOST_CHARS = 6000  # Without the owner's instructions. An agent reads all of it, for each question.
FULL_TEXT = "references/about.md"
# A search finds the pages, so the map only has to give an idea of the site and of its words.
_LEAST_MAP_CHARS, _MOST_MAP_CHARS = 600, 1200
# Ever shorter forms of the metadata: the most characters in one text, and items in one list.
_WHOLE = (sys.maxsize, sys.maxsize)
_CUTS = (_WHOLE, (240, 30), (120, 12), (60, 8), (40, 4), (20, 1))


def guide_files(
    metadata: Metadata,
    recipe: Recipe,
    rows: list[Row],
    coverage: list[str],
    root: Topic | None = None,
) -> dict[str, str]:
    """Return the text of each file, by its path in the skill. `root` is as for `draft`."""
    # YAML would read some names, such as 2048 or "no", as something other than text.
    is_word = re.match(r"(?!(true|false|null|yes|no|on|off|y|n)$)[a-z]", metadata.name)
    root = root or topic_tree(rows)
    groups = metadata.as_json()["topic_groups"]
    if is_drafted := groups == topic_groups(root):
        # The map says all that a drafted topic's summary does, so only its terms are worth a line.
        groups = [group for group in groups if len(group["query_terms"]) > 1 or "source" in rows[0]]
    values = {
        "metadata": metadata,
        "front_name": metadata.name if is_word else f'"{metadata.name}"',
        "has_sites": any(by_site(rows)),
        "sources": searched_sources(recipe, rows),
        "query_form": QUERY_FORM,
        "example": example_query(rows),
        "language": _language(rows),
        "groups": groups,
        "shows_summaries": not is_drafted,
        "coverage": coverage,
        "full_text": FULL_TEXT,
        "is_guide": True,
        "instructions": [],
        "site_map": [],
    }
    found = {"agents/openai.yaml": render("openai.yaml", metadata=metadata)}
    for cut in _CUTS:
        values |= {"text_chars": cut[0], "items": cut[1], "is_cut": cut != _WHOLE}
        room = MOST_CHARS - len(render("guide.md", **values))
        if room >= _LEAST_MAP_CHARS:
            break
        if cut == _WHOLE:
            found[FULL_TEXT] = render("guide.md", **values | {"is_guide": False})
    guide = _with_map(values, root, min(room, _MOST_MAP_CHARS))
    if recipe.instructions:
        guide = render("guide.md", **values | {"instructions": recipe.instructions.splitlines()})
    return {"SKILL.md": guide} | found


def _with_map(values: dict[str, Any], root: Topic, room: int) -> str:
    """Put the largest map that fits in `values`, and return the guide."""
    while True:
        values["site_map"] = site_map(root, room)
        guide = render("guide.md", **values)
        if len(guide) < MOST_CHARS or room <= 0:
            return guide
        room -= len(guide) - MOST_CHARS + 50  # Escaping has made the names longer.


def coverage_note(facts: dict[str, Any], verdict: Verdict) -> list[str]:
    """Return what a skill tells its agent that it holds and lacks. Advice is for the report."""
    dates = dict.fromkeys(facts[end] or "an unknown date" for end in ("oldest", "newest"))
    lines = [f"Crawl date: {' to '.join(dates)}. {verdict.headline}"]
    if private := ", ".join(facts.get("private", ())):
        lines.append(f"Private: {private}. Share its text only with those who may read it there.")
    if facts["ignore_robots"]:
        lines.append("The operator chose to ignore robots.txt (--ignore-robots).")
    lines += (gap.statement for gap in verdict.gaps)
    return lines + [f"Left out: {finding.statement}" for finding in verdict.left_out]


def _language(rows: list[Row]) -> str:
    tag = Counter(row.get("lang", "")[:2].lower() for row in rows).most_common(1)[0][0]
    name = "Chinese" if is_chinese(rows) else {"en": "English"}.get(tag)
    return f" (mostly {name})" if name else ""
