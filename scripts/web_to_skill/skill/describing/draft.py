"""Metadata drafted from a corpus's pages, its settings files and its recipe."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import Any

from web_to_skill.model.corpus import Row
from web_to_skill.model.recipe import Recipe
from web_to_skill.runtime.search.terms import stem
from web_to_skill.skill.archive.names import draft_name
from web_to_skill.skill.describing import metadata
from web_to_skill.skill.describing.product import Product, product_of
from web_to_skill.skill.describing.sections import by_site, is_stock
from web_to_skill.skill.describing.subjects import can_be_subject
from web_to_skill.skill.describing.topics import Topic, main_topics, named_topics, topic_tree

_HOST_DESCRIPTION_CHARS = 200  # What the strictest host asks for.
_NAME_CHARS, _TOPIC_CHARS, _GROUP_SUMMARY_CHARS = 50, 30, 160
_MOST_GROUPS, _TERMS_A_GROUP = 8, 5
_NAMES_PASSED_OVER = 3
_CHINESE_WORD = re.compile("[\u4e00-\u9fff]{1,2}")
_KANA = re.compile("[\u3041-\u30fa]")  # Japanese has Chinese characters too.


@dataclass(frozen=True, kw_only=True)
class _Wording:
    """The sentences of a draft, in one language."""

    documentation: str
    untitled: str
    use_for_product: str
    use_for_topics: str
    such_as: str
    summary: str
    local_files: str
    covers: str
    comma: str
    stop: str
    space: str


_ENGLISH = _Wording(
    documentation="{} documentation",
    untitled="Reference documents",
    use_for_product="Use it first for any question or task about {}",
    use_for_topics="Use it first for any question on its subjects",
    such_as=", such as ",
    summary="{count} {pages} from {sites}.",
    local_files="local files",
    covers="Covers ",
    comma=", ",
    stop=".",
    space=" ",
)
_CHINESE = _Wording(
    documentation="{} 文档",
    untitled="参考资料",
    use_for_product="凡是涉及 {} 的问题或任务，先用本技能查阅",
    use_for_topics="凡是涉及其内容的问题，先用本技能查阅",
    such_as="，例如：",
    summary="来自 {sites} 的 {count} 个页面。",
    local_files="本地文件",
    covers="包括：",
    comma="、",
    stop="。",
    space="",
)


def is_chinese(rows: list[Row]) -> bool:
    """Return whether most pages are in Chinese. One word, as in a language menu, is not enough."""
    texts = (row["title"] + row["description"] for row in rows)
    chinese = sum(
        len(_CHINESE_WORD.findall(text)) > len(text) / 50 and not _KANA.search(text)
        for text in texts
    )
    return 2 * chinese > len(rows)


def draft(
    rows: list[Row], name: str = "", recipe: Recipe | None = None, root: Topic | None = None
) -> dict[str, Any]:
    """Return all the fields of the metadata. The recipe's title and description are kept.

    `root` is the rows' tree of topics, if the caller has it already.
    """
    recipe = recipe or Recipe(sources=[])
    words = _CHINESE if is_chinese(rows) else _ENGLISH
    product = product_of(rows, recipe.sources, "", recipe.title)
    drafted_name = draft_name(product.name, rows[0]["url"])
    # An update passes the name that the first build drafted, and that is no new evidence.
    if name and name != drafted_name:
        product = product_of(rows, recipe.sources, name, recipe.title)
    title = recipe.title or _title(product, rows, words)
    root = root or topic_tree(rows)
    return {
        "name": name or drafted_name,
        "title": title,
        "description": recipe.description or _description(title, product, root, recipe, words),
        "source_summary": _summary(product, rows, words),
        "topic_groups": topic_groups(root),
        "aliases": [],
        "coverage_notes": [],
    }


def _title(product: Product, rows: list[Row], words: _Wording) -> str:
    title = product.title or (rows[0]["title"].strip() if len(rows) == 1 else "") or words.untitled
    if title == product.name and len(rows) > 1:
        title = _fill(words.documentation, title)
    return title[: metadata.TITLE_CHARS].strip()


def _description(title: str, product: Product, root: Topic, recipe: Recipe, words: _Wording) -> str:
    """Say what the skill holds and when to use it, since an agent chooses by this alone."""
    # One document's title, such as "An Introduction to R", is not the name of a product.
    has_product = product.name and len(root.pages) > 1 and len(product.name) <= _NAME_CHARS
    when = _fill(words.use_for_product, product.name) if has_product else words.use_for_topics
    sentences = [title.rstrip(".。") + words.stop, product.what_it_is, when]
    if len("".join(sentences)) > _HOST_DESCRIPTION_CHARS - _TOPIC_CHARS:
        del sentences[1]
    opening = " ".join(filter(None, sentences)).replace("。 ", "。")
    names = [source.description.rstrip(".。") for source in recipe.sources]
    topic_names = islice(named_topics(root), 50)
    # There is room for few, so short ones go first. One with a comma would read as two.
    names += sorted(topic_names, key=lambda name: len(name) > _TOPIC_CHARS or "," in name)
    names = [name for name in names if name.casefold() not in opening.casefold()]
    topics = _listing(names, _HOST_DESCRIPTION_CHARS - len(opening + words.such_as) - 1, words)
    return opening + (words.such_as + topics if topics else "") + words.stop


def _summary(product: Product, rows: list[Row], words: _Wording) -> str:
    sites = words.comma.join([site or words.local_files for site in by_site(rows)][:5])
    pages = "page" if len(rows) == 1 else "pages"
    summary = _fill(words.summary, count=len(rows), pages=pages, sites=sites)
    about = product.what_it_is or (rows[0]["description"] if len(rows) == 1 else "")
    return f"{summary}{words.space}{about}"[: metadata.SUMMARY_CHARS].strip()


def topic_groups(root: Topic) -> list[dict[str, Any]]:
    """Return the corpus's main parts, each with the words that set its pages apart."""
    words = _CHINESE if is_chinese(root.pages) else _ENGLISH
    has_sources = "source" in root.pages[0]
    topics = root.parts if has_sources else main_topics(root)
    groups = [topic for topic in topics if len(topic.pages) > 1 or has_sources][:_MOST_GROUPS]
    if 2 * sum(len(topic.pages) for topic in groups) < len(root.pages):
        groups = topics[:_MOST_GROUPS]
    pages_with = _keyword_counts(root.pages)
    return [_group(topic, pages_with, words) for topic in groups or [root]]


def _group(topic: Topic, pages_with: Counter[str], words: _Wording) -> dict[str, Any]:
    name = (topic.name or topic.pages[0]["title"])[: metadata.TITLE_CHARS].strip() or words.untitled
    parts = sorted(topic.parts, key=lambda part: -part.weight)
    names = [part.name for part in parts if not is_stock(part.name)]
    listing = _listing(names, _GROUP_SUMMARY_CHARS, words) or name
    own = _keyword_counts([] if topic.kind == "heading" else topic.pages)
    # A term is common in the group, and rare outside it.
    terms: dict[str, str] = {}
    for word in sorted(own, key=lambda word: -own[word] * own[word] / pages_with[word]):
        if word not in name.lower() and (own[word] > 1 or len(topic.pages) <= 10):
            terms.setdefault(stem(word), word)
    return {
        "name": name,
        "summary": words.covers + listing + words.stop,
        "query_terms": list(terms.values())[:_TERMS_A_GROUP],
        "page_urls": [topic.pages[0]["url"]],
    }


def _keyword_counts(rows: list[Row]) -> Counter[str]:
    """Count the keywords that stand in a title or heading. The others may be from an example."""
    counts: Counter[str] = Counter()
    for row in rows:
        titles = " ".join([row["title"], *row.get("headings", ())]).lower()
        counts.update(word for word in row["keywords"] if word in titles and can_be_subject(word))
    return counts


def _listing(names: list[str], most_chars: int, words: _Wording) -> str:
    """Join as many different names as fit, the earlier ones first."""
    kept: list[str] = []
    too_long = 0
    for name in names:
        if len(words.comma.join([*kept, name])) > most_chars:
            too_long += 1
        elif name and name.casefold() not in map(str.casefold, kept):
            kept.append(name)
        # The last gap is not worth filling with a name whose only merit is to be short.
        if kept and too_long > _NAMES_PASSED_OVER:
            break
    return words.comma.join(kept)


def _fill(sentence: str, *names: str, **values: object) -> str:
    """Put names in a sentence. Chinese has a space only beside Latin letters."""
    return re.sub(
        r"(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])", "", sentence.format(*names, **values)
    )
