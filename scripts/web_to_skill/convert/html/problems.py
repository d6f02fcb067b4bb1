"""Tell a page that only says "not found", "log in" or "loading" from a short real one."""

import re

from selectolax.lexbor import LexborNode

from web_to_skill.convert.html import dom
from web_to_skill.convert.html.element_index import ElementIndex
from web_to_skill.runtime.errors import PageError

# A notice is short, and its heading is nothing but the notice. An article on the subject is not.
_NOTICE_CHARS = 400
_APOLOGY = r"(?:(?:oops|sorry|whoops|uh.oh|error|http|抱歉|对不起|很抱歉|哎呀|错误)\W*)*"
_NOT_FOUND = re.compile(
    rf"\W*{_APOLOGY}(?:404\W*(?:error\W*)?)?(?:404"
    r"|(?:(?:this|that|the) )?(?:requested )?(?:(?:page|file|document|article|content|url) )?"
    r"(?:(?:you(?:.re| are| were)? (?:looking for|requested)) )?"
    r"(?:(?:was |is )?not found|(?:could ?n.?o?t|can ?n?.?o?t) be found|does ?n.?o?t exist"
    r"|no longer exists)"
    r"|(?:we )?(?:could ?n.?o?t|can ?n?.?o?t) find (?:that|the|this) page[\w ’']{0,30}"
    r"|no such page|nothing (?:found|here)"
    r"|(?:[您你](?:所|要)?(?:访问|查找|请求|寻找)的|该|此)?(?:页面|网页|文档|文章|内容)"
    r"(?:不存在|未找到|没有?找到|找不到了?|走丢了|不见了|已被?删除)(?:或已?被?删除)?"
    r"|(?:找不到|未找到|没有找到|无法找到)(?:该|此)?(?:页面|网页|文档))(?:\W*404)?\W*",
    re.I,
)
_LOG_IN = re.compile(
    r"\W*(?:(?:please |you must |you need to )?(?:log|sign)[ -]?(?:in|on)"
    r"(?: required| to (?:continue|view|read|access)\b.{0,40})|(?:authentication|password) required"
    r"|access denied|请先?登[录陆](?:后.{0,10})?"
    r"|登[录陆]后(?:才能|可|即可)?(?:查看|访问|继续|阅读).{0,6}"
    r"|请输入(?:访问)?密码(?:访问|查看)?|[暂您你]?(?:无|没有)(?:访问权限|权限访问).{0,6})\W*",
    re.I,
)
_CHALLENGE = re.compile(
    r"\W*(?:just a moment|attention required|(?:please )?(?:verify|confirm)(?:ing)? (?:that )?you"
    r"(?: are|.re) (?:a )?(?:human|not a robot).{0,60}|are you a (?:robot|human)"
    r"|checking your browser.{0,80}|(?:请完成)?(?:安全|人机)验证|请?[拖滑]动.{0,4}滑块.{0,12})\W*",
    re.I,
)
_NAMES_404 = re.compile(r"(error|status|code|http|troubleshoot)\w*[/_-](\w+[/_-])?404\b", re.I)
_SIGN_IN_WORDS = re.compile(r"(log|sign)[ -]?(in|on)|password|protected|登[录陆]|密码", re.I)
_CAPTCHA = ".g-recaptcha,.h-captcha,.cf-turnstile,#challenge-form,iframe[src*=captcha],#nocaptcha"
_PLACEHOLDER = re.compile(
    r"\W*(?:loading(?: (?:the )?\w+)?|(?:loading\W+)?please wait"
    r"|(?:正在|努力|页面)?加载中?\W*(?:请稍[候后等])?"
    r"|(?:please |you need to )?(?:enable|turn on) javascript.{0,60}"
    r"|.{0,40}(?:requires|without) javascript.{0,60}|请(?:启用|开启)\s*javascript.{0,30})\W*",
    re.I,
)


def has_gate(elements: ElementIndex) -> bool:
    """Return whether the page asks for a password or captcha. Call it before cleaning removes
    forms.
    """
    return bool(elements.search(f"input[type=password i],{_CAPTCHA}"))


def find_problem(
    article: LexborNode, title: str, url: str, *, gated: bool, had_ads: bool
) -> PageError | None:
    """Return why a cleaned article is no content, if it is none."""
    if article.css_first("pre,th") is not None or len(article.text()) > _NOTICE_CHARS * 2:
        return None
    text = dom.text_of(article)
    weight = len(text.encode())  # A Chinese character says as much as three letters.
    heading = dom.text_of(article.css_first(dom.HEADINGS))
    lines = [dom.text_of(node) for node in article.css("p,div")[:6]]
    said = [line for line in (heading or title, text, *([] if heading else lines)) if line]
    explains = len(article.css("h2,h3,ol,code")) > 1 or weight > _NOTICE_CHARS
    if not explains:
        is_its_subject = _is_about_errors(text, heading) or (
            weight > 150 and _NAMES_404.search(url)
        )
        if any(map(_NOT_FOUND.fullmatch, said)) and not is_its_subject:
            return PageError("not_found", "the page says that it was not found")
        if any(map(_CHALLENGE.fullmatch, said)) and (gated or weight < 200):
            return PageError("not_public", "the page asks for a captcha")
        asks = gated and (weight < 40 or _SIGN_IN_WORDS.search(f"{title} {heading}"))
        rest = text.removeprefix(heading).strip()
        says_only_that = len(rest.encode()) < 25 or _LOG_IN.fullmatch(rest)
        if asks or (says_only_that and any(map(_LOG_IN.fullmatch, (*said, rest)))):
            return PageError("not_public", "the page asks for a log-in or captcha")
    is_blank = not text and article.css_first("img,a") is None
    if had_ads and (is_blank or text == heading) and article.css_first("img") is None:
        return PageError("ads_only", "the page holds nothing but advertisements")
    if is_blank or (text != heading and not heading and _PLACEHOLDER.fullmatch(text)):
        return PageError("empty", "the page holds no text")
    return None


def _is_about_errors(text: str, heading: str) -> bool:
    """Return whether the page explains an error.

    A reference entry headed "404 Not Found" explains when the API returns it.
    """
    rest = text.removeprefix(heading)
    return bool(
        re.search(r"\b(returns?|returned|means|indicates|responds?|API)\b|返回此|表示|接口", rest)
    )
