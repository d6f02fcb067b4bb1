"""Reading each source into its corpus. One that fails keeps its old pages, and stops no other."""

from web_to_skill.corpus.corpus import Corpus
from web_to_skill.corpus.loss import measure_loss
from web_to_skill.corpus.notices import PageText
from web_to_skill.corpus.store import Store
from web_to_skill.model.progress import Progress
from web_to_skill.model.recipe import Recipe
from web_to_skill.pipeline.side_by_side import for_each
from web_to_skill.runtime.errors import Failure
from web_to_skill.skill.archive.skill_zip import SkillZip
from web_to_skill.sources.old_skill import OldSkill
from web_to_skill.sources.reuse import Reuse
from web_to_skill.sources.secrets import secrets_of
from web_to_skill.sources.web.reading.engines import Engines


def read_sources(
    recipe: Recipe,
    corpora: list[Corpus],
    old_skill: OldSkill,
    from_discovery: dict[int, Store],
    progress: Progress,
) -> None:
    """Fill the corpora. `from_discovery` has the pages read so far, by their source's number."""
    secrets = secrets_of(recipe.sources)
    reuses = [Reuse(each, old_skill.seen_by(each.source, recipe), secrets) for each in corpora]
    options = corpora[0].options

    async def read(number: int, engines: Engines, progress: Progress) -> None:
        reuse = reuses[number]
        source, notes = reuse.corpus.source, reuse.corpus.discovery
        try:
            # Each reader takes a while to import, and most builds need only one of them.
            if source.addresses and not notes.failure:
                from web_to_skill.sources.web.source import read_site

                await read_site(reuse, from_discovery.get(number), engines, progress)
            if (source.local_paths or source.git) and not notes.failure:
                from web_to_skill.sources.files.source import read_files

                await read_files(reuse, recipe.settings_files, engines.files, progress)
        except Failure as error:
            if len(corpora) == 1:
                raise
            notes.failure = str(error)
            progress.note(f"{source.label} could not be read: {error}")
        if notes.failure:
            reuse.keep_whole_source()

    for_each(recipe.sources, read, progress, side_by_side=not options.is_chain)
    if old_skill.zip and len(corpora) > 1 and not (options.force or options.debug):
        _hold_back_large_losses(recipe, reuses, old_skill.zip)


def _hold_back_large_losses(recipe: Recipe, reuses: list[Reuse], old: SkillZip) -> None:
    """Keep the old pages of a source that has lost too much, so that the others can be updated.

    With only one source there is nothing else to update, and `refuse_loss` keeps the whole ZIP.
    """
    known = old.record["pages"]
    saved = [item for reuse in reuses for item in reuse.corpus.saved.items()]
    present = [url for listed, page in saved for url in (page.url, listed)]
    fresh = [
        PageText.of(page.document())
        for _, page in saved
        if page.status == "saved" or page.url not in known
    ]
    for reuse in reuses:
        if before := recipe.earlier_self(reuse.corpus.source, old.recipe):
            loss = measure_loss(old, before, reuse.corpus.source, present, fresh)
            if loss.is_large:
                reuse.keep_after_large_loss([*loss.gone, *loss.shrunk])
