"""What a question asks for: its terms, their weights, and other ways to say them."""

from __future__ import annotations

import re
from math import log

from web_to_skill.search.index import Index
from web_to_skill.search.terms import OPERATOR, Tokenizer, encode, is_unspaced, stem

MOST_TERMS = 64
_MOST_RESPELT = 3
_PUNCTUATION = ("?", "??", "???", "!", "!!", "!!!", "?!", "-", "--", ":", "&", "/", ">")

# Words that make a sentence a question, and that the answer has no reason to hold.
_FILLERS = (
    "a about am an and any anyone are as at be been being by can could did do does doesnt dont for "
    "from had has have hello hi how i if in into is it its m me my of on or our please possible s "
    "should so t tell than thanks that the their them then there these they this those to us want "
    "was way we were what when where whether which who why will with would you your"
)
_UNSPACED_FILLERS = (
    "请问 請問 你好 您好 谢谢 怎么样 怎么办 怎么 怎麼 怎样 咋 如何 为什么 为啥 什么 什麼 啥 "
    "哪里 哪儿 哪些 哪个 哪 是否 是不是 能不能 可不可以 有没有 可以 能否 多少 一下 一个 这个 "
    "那个 我们 你们 我想 我要 我 你 吗 嗎 呢 吧 啊 呀 的 了 是 谁 どう ですか ますか 어떻게"
)
# What customers say and what manuals say, whatever the product.
_SYNONYMS = (
    "max,maximum,limit,quota;min,minimum;delete,remove;price,pricing,cost,fee,charge;"
    "change,modify,edit;disable,turn off;enable,turn on;login,log in,sign in;"
    "logout,log out,sign out;register,sign up;folder,directory;picture,image,photo;"
    "config,configuration;db,database;app,application;"
    "多少钱,价格,费用,收费,计费;删除,删掉,移除;修改,更改,改,变更,编辑;登录,登陆,登入;"
    "账号,帐号,账户,帐户;创建,新建,建立;添加,新增,增加;开启,启用,打开;关闭,禁用,停用,关掉;"
    "设置,配置,设定;上限,最多,最大,限制;报错,错误,出错;无法,不能,不了,失败;"
    "文件夹,目录;图片,图像,照片;查看,查询;退款,退钱,退费;密码,口令;搜索,查找;升级,更新"
)


class Question:
    """One phrasing, weighed against an index."""

    def __init__(self, index: Index, text: str) -> None:
        self._index, self._tokenize = index, Tokenizer()
        self.respelt: dict[str, str] = {}
        # Pages have their operators in code spans. A lone sign in a sentence is punctuation.
        text = " ".join(
            f"`{word}`" if re.fullmatch(OPERATOR, word) and word not in _PUNCTUATION else word
            for word in text.split()
        )
        self.terms = self._terms(text)
        shares = self._shares(text)
        self._respell(text, shares)
        self.weights = {term: share * self.rarity(term) for term, share in shares.items()}
        """The weight of each term that was asked for, whether or not the site has it."""
        self.stand_ins: list[tuple[list[str], list[str], float]] = []
        """Terms that together may replace asked ones, and the share of the weight they earn."""
        self._add_synonyms(index.aliases, 0.95)
        groups = (group for group in _SYNONYMS.split(";") if group.isascii() or not text.isascii())
        self._add_synonyms([group.split(",") for group in groups], 0.6)
        for first, second in zip(self.terms, self.terms[1:]):
            joined = stem(first + second)  # "time zone" for "timezone"
            if first in shares and joined.isascii() and joined not in shares and self.count(joined):
                self.stand_ins.append(([joined], [first, second], 0.7))

    def count(self, term: str) -> int:
        return self._index.lookup(term)[1]

    def rarity(self, term: str) -> float:
        count = self.count(term)
        return log(1 + (self._index.passage_count - count + 0.5) / (count + 0.5))

    def sought(self) -> dict[str, float]:
        """The terms to look up, stand-ins too, with their weights."""
        weights = dict(self.weights)
        for terms, replaced, share in self.stand_ins:
            weight = sum(self.weights.get(term, 0) for term in replaced)
            rarity = sum(map(self.rarity, terms))
            for term in terms:
                earned = share * self.rarity(term) * min(1, weight / rarity)
                weights[term] = max(weights.get(term, 0), earned)
        return {term: weight for term, weight in weights.items() if self.count(term)}

    def _terms(self, text: str) -> list[str]:
        return self._tokenize(encode(text))

    def _shares(self, text: str) -> dict[str, float]:
        """How much each term counts, apart from how rare it is."""
        fillers = set(map(stem, _FILLERS.split()))
        if not text.isascii():
            for filler in _UNSPACED_FILLERS.split():
                text = text.replace(filler, " ")
        meant = set(self._terms(text)) - fillers or set(self.terms)
        shares = {}
        for term in self.terms:
            if is_unspaced(term):
                shares[term] = (1 if term in meant else 0.15) * (0.4 if len(term) == 1 else 0.8)
            elif term in meant:
                shares[term] = 1
        if len(shares) > MOST_TERMS:
            kept = sorted(shares, key=lambda term: (-shares[term], self.count(term) or 1 << 30))
            return {term: shares[term] for term in kept[:MOST_TERMS]}
        return shares

    def _respell(self, text: str, shares: dict[str, float]) -> None:
        """Swap each word that the site lacks for the nearest that it has."""
        words = "".join(c if c.isascii() and c.isalpha() else " " for c in text).lower().split()
        unknown = [w for w in words if len(w) > 3 and stem(w) in shares and not self.count(stem(w))]
        for word in list(dict.fromkeys(unknown))[:_MOST_RESPELT]:
            near = [
                (edits, -self.count(stem(other)), other)
                for other in self._index.words(word[0]) + self._index.words(word[1])
                if abs(len(other) - len(word)) <= 2
                and (edits := _edits(word, other, 2 if len(word) > 8 else 1)) < 3
            ]
            if near and stem(word) in shares:
                self.respelt[word] = best = min(near)[2]
                shares[stem(best)] = 0.8 * shares.pop(stem(word))
                self.terms = [stem(best) if term == stem(word) else term for term in self.terms]

    def _add_synonyms(self, groups: list[list[str]], share: float) -> None:
        asked = f" {' '.join(self.terms)} "
        for group in groups:
            phrases = [terms for terms in map(self._terms, group) if terms]
            said = [terms for terms in phrases if f" {' '.join(terms)} " in asked]
            if said:
                self.stand_ins += [
                    (terms, max(said, key=len), share)
                    for terms in phrases
                    if terms not in said and all(map(self.count, terms))
                ]


def _edits(word: str, other: str, most: int) -> int:
    """How many letters are missing, extra, wrong or swapped; 3 if over `most`."""
    if word == other:
        return 0
    if not most or abs(len(word) - len(other)) > most:
        return 3
    same = 0
    while word[same : same + 1] == other[same : same + 1]:
        same += 1
    word, other = word[same:], other[same:]
    rests = [(word[1:], other), (word, other[1:]), (word[1:], other[1:])]
    if word[:2] == other[1::-1]:
        rests.append((word[2:], other[2:]))
    return min(3, 1 + min(_edits(*rest, most - 1) for rest in rests))
