"""What each reason means: whether it is a gap, how to say it, and what mends it."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from web_to_skill.model.coverage import Problem
from web_to_skill.model.discovery import FROM_LIST, Skip
from web_to_skill.model.translation import message, sentences
from web_to_skill.runtime.errors import ADVICE


class Remedy(Enum):
    """The change to the build that clears a finding."""

    NONE = auto()
    RUN_AGAIN = auto()
    ACCEPT = auto()
    ADD_ENTRY = auto()
    ADD_PAGE = auto()
    INCLUDE = auto()
    STOP_EXCLUDING = auto()
    FORCE = auto()
    IGNORE_ROBOTS = auto()
    RENDER_ALWAYS = auto()
    READ_PICTURES = auto()


@dataclass(frozen=True)
class Meaning:
    """How the verdict treats the addresses that share a reason."""

    what: str
    remedy: Remedy = Remedy.NONE
    advice: str = ""  # What a person must do first, or may do instead.
    is_gap: bool = True
    in_headline: str = ""  # For what is left out, although the owner may well expect it.


def _left_out(
    what: str, remedy: Remedy = Remedy.NONE, advice: str = "", in_headline: str = ""
) -> Meaning:
    return Meaning(what, remedy, advice, is_gap=False, in_headline=in_headline)


_DOCUMENTS = "some documents"
_WAIT = message("Wait until the site has recovered.")
_THE_ORIGINAL = message("Then remove the original from the source, or accept it.")
_ADD_THE_TEXT = "Write what is missing in a Markdown file, and add that file as a source."

# Why a page that was asked for could not be read. Each follows "Missing pages or files that".
_FAILURES = {
    "address": Meaning("lead to an address that is refused", Remedy.ADD_PAGE),
    "ads_only": Meaning("show only advertisements", Remedy.ACCEPT),
    "crashed": Meaning("crashed the browser or a converter", Remedy.RUN_AGAIN),
    "damaged": Meaning("are damaged, or not what their name says", Remedy.ACCEPT),
    "empty": Meaning("show no text", Remedy.ACCEPT),
    "error_page": Meaning("show the platform's error page", Remedy.ACCEPT),
    "http_error": Meaning("answer with an error", Remedy.ACCEPT),
    "locked": Meaning(
        "are locked with a password",
        Remedy.ACCEPT,
        sentences(message("Save a copy of each without its password."), _THE_ORIGINAL),
    ),
    "many_gone": Meaning("are gone, with much else of their source", Remedy.FORCE),
    "network": Meaning("could not be reached", Remedy.RUN_AGAIN, "Check the connection."),
    "no_text": Meaning("hold no text", Remedy.ACCEPT),
    "not_found": Meaning("were not found", Remedy.ACCEPT),
    "not_public": Meaning("are not public", Remedy.ACCEPT),
    "notice": Meaning(
        "show a notice in place of an article",
        Remedy.RUN_AGAIN,
        sentences(_WAIT, message("(If that text is the real page, add --force.)")),
    ),
    "rate_limited": Meaning("were refused as too many requests", Remedy.RUN_AGAIN, "Wait a while."),
    "redirect_loop": Meaning("redirect without end", Remedy.ACCEPT),
    "robots": Meaning("robots.txt forbids", Remedy.IGNORE_ROBOTS),
    "scanned": Meaning("are scans, whose text was not recognised", Remedy.READ_PICTURES),
    "server_error": Meaning("answer with a server error", Remedy.RUN_AGAIN, _WAIT),
    "signed_out": Meaning(
        "the site no longer shows with this log-in",
        Remedy.RUN_AGAIN,
        "The log-in may have expired: sign in again, or renew the token. "
        "(If the pages are really gone, add --force.)",
    ),
    "source_down": Meaning("belong to a source that could not be read", Remedy.RUN_AGAIN),
    "timeout": Meaning("timed out, or came after several that did", Remedy.RUN_AGAIN, _WAIT),
    "too_large": Meaning("are past a limit", Remedy.ACCEPT),
}
# Why an address or a file was not read.
_NOT_READ: dict[str, Meaning] = {
    Skip.UNREAD_LISTING: Meaning(
        "Sitemaps or other lists of pages that could not be read", Remedy.RUN_AGAIN, _WAIT
    ),
    Skip.UNKNOWN_TYPE: Meaning(
        "Missing files of an unknown type",
        Remedy.ACCEPT,
        sentences(
            message("If one holds text, save a copy as PDF, Word (.docx), Markdown or text."),
            _THE_ORIGINAL,
        ),
    ),
    Skip.UNREAD_FILE: Meaning(
        "Missing documents of a type that is not read",
        Remedy.ACCEPT,
        sentences(
            message("Save a copy of each in another form, as the note beside its name says."),
            _THE_ORIGINAL,
        ),
    ),
    Skip.UNOPENABLE: Meaning(
        "Missing folders that could not be opened", Remedy.ACCEPT, "Check their permissions."
    ),
    "unaccounted": Meaning("Missing pages that are listed, but were never read", Remedy.ADD_PAGE),
    Skip.TRANSLATION: _left_out(
        "Pages and folders of other languages and versions",
        Remedy.ADD_ENTRY,
        in_headline="other languages or versions",
    ),
    Skip.OUTSIDE: _left_out(
        "Other folders of the site that the saved pages link to",
        Remedy.ADD_ENTRY,
        in_headline="other folders",
    ),
    "outside_page": _left_out(
        "Linked pages in other folders of the site", Remedy.ADD_PAGE, in_headline="other folders"
    ),
    Skip.EXCLUDED: _left_out("Pages and files that --exclude matches", Remedy.STOP_EXCLUDING),
    "pdf": _left_out(
        "Linked PDFs that are on other sites, or not in the list of URLs",
        Remedy.ADD_PAGE,
        in_headline=_DOCUMENTS,
    ),
    "document": _left_out(
        "Linked documents that are on other sites, or not in the list of URLs",
        Remedy.ADD_PAGE,
        in_headline=_DOCUMENTS,
    ),
    "other_file": _left_out(
        "Linked files in other folders of the site", Remedy.ADD_PAGE, in_headline=_DOCUMENTS
    ),
    Skip.UNREAD_TYPE: _left_out(
        "Linked documents of a type that is not read",
        Remedy.ACCEPT,
        "Download each, and give it in another form, as the note beside its name says.",
        in_headline=_DOCUMENTS,
    ),
    "repeats": _left_out("Linked documents that only repeat the site's own pages", Remedy.ADD_PAGE),
    Skip.ACTION: _left_out(
        "Links that may sign out or change something",
        Remedy.ADD_PAGE,
        "Check that each is only a page, and take the others out of this step.",
        in_headline="links that may sign out or change something",
    ),
    "unlisted": _left_out(
        "Linked pages that are not in the list of URLs",
        Remedy.ADD_PAGE,
        in_headline="pages beyond the list",
    ),
    Skip.ENDLESS: _left_out("Links that continue a calendar, or a list that repeats itself"),
    Skip.ELSEWHERE: _left_out("Links that redirect out of this part of the site", Remedy.ADD_PAGE),
    Skip.NOT_FOUND: _left_out(
        "Dead links, to pages that were not found (such as HTTP 404)",
        Remedy.ACCEPT,
        "If the site is yours, correct the pages that have these links.",
    ),
    Skip.NOT_PAGE: _left_out("Downloads, search pages, generated indexes and print views"),
    Skip.LINKS_ONLY: _left_out("Pages with links and no text"),
    Skip.PICTURE: _left_out(
        "Picture files, whose text is not read",
        Remedy.READ_PICTURES,
        in_headline="some picture files",
    ),
    Skip.DRAFT: _left_out("Drafts", Remedy.INCLUDE),
    Skip.HOUSEKEEPING: _left_out(
        "Files about the repository itself, such as LICENSE and CONTRIBUTING.md", Remedy.INCLUDE
    ),
    Skip.PARTIAL: _left_out(
        "Pieces of text that are included in pages, and are no pages themselves"
    ),
    Skip.UNPUBLISHED: _left_out(
        "Documents that are outside the site's pages, as its generator's settings give them",
        Remedy.INCLUDE,
        in_headline="documents outside the site's pages",
    ),
    Skip.GENERATED_LIST: _left_out(
        "Lists that the site's generator makes without a file, such as those of tags"
    ),
    Skip.SUBMODULE: _left_out(
        "Git submodules",
        advice="To read one, give its repository as another source.",
        in_headline="git submodules",
    ),
    Skip.HIDDEN: _left_out("Hidden files", Remedy.INCLUDE),
    Skip.GIT_IGNORED: _left_out(
        "Files that git ignores", Remedy.INCLUDE, in_headline="files that git ignores"
    ),
    Skip.LINK_OUTSIDE: _left_out("Symbolic links that lead outside the folder, or nowhere"),
    Skip.BUILD_FILE: _left_out(
        "Files that configure a build or hold a log-in, such as a recipe or cookies"
    ),
    Skip.NO_DOCUMENT: _left_out("Files that are not documents, such as code, settings and fonts"),
    Skip.DUPLICATE: _left_out("Files that repeat another file or page"),
}
# What a page that is in the skill lacks. Most are the kinds of `UnreadPart`.
_PARTS = {
    "incomplete": Meaning(
        "Pages of which a script, a frame or some data did not load", Remedy.RUN_AGAIN, _WAIT
    ),
    "script_crash": Meaning(
        "Pages whose scripts crashed, so that only the text from the server is saved",
        Remedy.ACCEPT,
        "Open one in a browser, and compare it with its text in the report.",
    ),
    "same_text": Meaning(
        "Pages that all have the same short text, which may be a notice such as 'no permission'",
        Remedy.ACCEPT,
        "Open one in a browser. If it is a notice, get access to these pages, or exclude them.",
    ),
    "scanned_page": Meaning("Scanned pages whose text was not recognised", Remedy.READ_PICTURES),
    "damaged_page": Meaning(
        "Damaged pages within files", Remedy.ACCEPT, "Save or export the file again."
    ),
    "unmapped_font": Meaning(
        "Places where a font does not say which characters it draws",
        Remedy.ACCEPT,
        "Export the file again with standard fonts.",
    ),
    "doubtful_text": Meaning(
        "Lines in pictures that could not be recognised surely", Remedy.ACCEPT, _ADD_THE_TEXT
    ),
    "embedded_part": Meaning(
        "Charts, diagrams and embedded files that were not read", Remedy.ACCEPT, _ADD_THE_TEXT
    ),
    "unresolved_reference": Meaning(
        "References and includes whose target could not be read",
        Remedy.ACCEPT,
        "Put each file that is referred to where the reference expects it, within the source.",
    ),
    "unknown_markup": Meaning(
        "Macros, keys and elements that are not understood", Remedy.ACCEPT, _ADD_THE_TEXT
    ),
    "lost_text": Meaning(
        "Characters that a file holds, and that did not come out",
        Remedy.ACCEPT,
        "Compare the file with its text in the report. Save it in another format if much is lost.",
    ),
    "image_only": _left_out(
        "Image-only pages, whose text is not read",
        Remedy.READ_PICTURES,
        in_headline="text of image-only pages",
    ),
    "picture": _left_out(
        "Pictures within documents, whose text is not read",
        Remedy.READ_PICTURES,
        in_headline="text in the pictures within documents",
    ),
    "hidden_part": _left_out(
        "Hidden sheets, rows, columns, slides and notebook cells, and an API's internal parts"
    ),
    "code_mark": _left_out(
        "Code blocks that keep a mark such as [!code ++], where a site would colour the line"
    ),
}
ACCEPTED = _left_out("Known gaps that `accept` names", in_headline="accepted gaps")
SHORT_PAGES = _left_out(
    "Short pages, of a few words", Remedy.RENDER_ALWAYS, "Compare each with its original."
)
# What is doubtful about a whole run, by the name of its flag in a skill's facts.
RUN_DOUBTS = {
    "cut_short": Meaning("Discovery was cut short, so the site has more pages", Remedy.RUN_AGAIN),
    "debug": Meaning("This is a debug build of the first few pages", Remedy.RUN_AGAIN),
    "trust_cache": Meaning("Reused pages were not checked", Remedy.RUN_AGAIN),
}


def meaning_of(problem: Problem) -> Meaning:
    """Return what a problem means. A reason that is not known here is a gap."""
    reason = problem.reason
    if problem.is_accepted:
        return ACCEPTED
    if problem.status == "partial":
        return _PARTS.get(reason) or Meaning("Parts that were not read", Remedy.ACCEPT)
    # A dead link hides no page, but an address that the owner listed was wanted.
    was_wanted = problem.status == "failed" and problem.linked_from in ("", FROM_LIST)
    is_unconfirmed = problem.status == "unconfirmed"
    if reason in _NOT_READ and not (is_unconfirmed or (was_wanted and reason == Skip.NOT_FOUND)):
        return _NOT_READ[reason]
    failure = _FAILURES.get(reason) or Meaning("could not be read", Remedy.ACCEPT)
    cause = message(failure.what)
    if is_unconfirmed:
        what = message("Unconfirmed pages, kept from an earlier build, that {cause}", cause=cause)
    else:
        what = message("Missing pages or files that {cause}", cause=cause)
    general_advice = ADVICE.get(reason, "") if failure.remedy is Remedy.ACCEPT else ""
    return replace(failure, what=what, advice=failure.advice or general_advice)


def is_missing(problem: Problem) -> bool:
    """Return whether it is a page or file that was found, is wanted, and is not in the skill."""
    is_about_a_page = problem.reason != Skip.UNREAD_LISTING and not is_source_down(problem)
    return is_about_a_page and not problem.is_in_skill and meaning_of(problem).is_gap


def is_source_down(problem: Problem) -> bool:
    """Return whether it stands for a whole source that could not be read."""
    return (problem.status, problem.reason, problem.linked_from) == ("failed", "source_down", "")
