from contextlib import suppress
from datetime import date, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from web_to_skill.scrape.schema import Field
from web_to_skill.scrape.values import Setting, convert

NOW = datetime(2026, 3, 15, 10, 0, tzinfo=timezone(timedelta(hours=8)))


def value(text, kind, lang="en", **options):
    field = Field(selector="p", type=kind, **options)
    return convert(text, field, Setting("https://a.example/news/", lang, NOW))


NUMBERS = {
    "¥1,299.50": 1299.5,
    "价格：１２９９元": 1299,
    "1,299": 1299,
    "1.234": 1.234,
    "1.299,50 €": 1299.5,
    "12,5": 12.5,
    "0,125": 0.125,
    "1\u202f299,50": 1299.5,
    "1,23,456": 123456,
    "1.2万": 12000,
    "3 亿": 300_000_000,
    "2千万": 20_000_000,
    "5千克": 5,
    "3.4k stars": 3400,
    "5kg": 5,
    "3百": 300,
    "£1.2bn": 1_200_000_000,
    "3 Mio. €": 3_000_000,
    "5m": 5,
    "10w+": 100_000,
    "12MB": 12,
    "1.5 Million": 1_500_000,
    "-$5.25": -5.25,
    "−3": -3,
    "SKU-123": 123,
    "15%": 15,
    "$.99": 0.99,
    "No.5": 5,
    "Costs 20.": 20,
    "80 m²": 80,
    "1e3": 1000,
    "0": 0,
    "9007199254740993": 9007199254740993,
}
DATES = {
    "2026/3/13": "2026-03-13",
    "2026.3.4": "2026-03-04",
    "20260313": "2026-03-13",
    "2026年3月13日": "2026-03-13",
    "2026 年 3 月 13 日 星期五": "2026-03-13",
    "2026年03月13日14:30": "2026-03-13T14:30:00",
    "2026年3月13日（周五） 下午3点20分": "2026-03-13T15:20:00",
    "二〇二六年三月十三日": "2026-03-13",
    "发布时间：2026-03-13 09:05:07 来源：本站": "2026-03-13T09:05:07",
    "发布于2026-03-13": "2026-03-13",
    "2026-03-13T09:05:07.123Z": "2026-03-13T09:05:07+00:00",
    "2026-03-13T09:05:07-05:00": "2026-03-13T09:05:07-05:00",
    "2026-03-13T09:05:07+05:45": "2026-03-13T09:05:07+05:45",
    "Fri, 13 Mar 2026 14:00:00 GMT": "2026-03-13T14:00:00+00:00",
    "Posted on March 3rd, 2026 at 4:05 pm by Ann": "2026-03-03T16:05:00",
    "Mar 3, 2026 · 5 min read": "2026-03-03",
    "13/04/2026": "2026-04-13",
    "04/13/2026": "2026-04-13",
    "04/04/2026": "2026-04-04",
    "March 2026": "2026-03",
    "2026年3月": "2026-03",
    "1773360000": "2026-03-13T00:00:00+00:00",
    "2小时前": "2026-03-15T08:00:00+08:00",
    "更新于 5 分钟前": "2026-03-15T09:55:00+08:00",
    "2小時前": "2026-03-15T08:00:00+08:00",
    "半小时前": "2026-03-15T09:30:00+08:00",
    "两天前": "2026-03-13T10:00:00+08:00",
    "一周前": "2026-03-08T10:00:00+08:00",
    "1个月前": "2026-02-15T10:00:00+08:00",
    "一个半小时前": "2026-03-15T08:30:00+08:00",
    "half an hour ago": "2026-03-15T09:30:00+08:00",
    "半年前": "2025-09-15T10:00:00+08:00",
    "2026年3月13日 9:00-11:30": "2026-03-13T09:00:00",
    "2026 Mar 13": "2026-03-13",
    "刚刚": "2026-03-15T10:00:00+08:00",
    "3 days ago": "2026-03-12T10:00:00+08:00",
    "Updated about an hour ago": "2026-03-15T09:00:00+08:00",
    "1 day, 2 hours ago": "2026-03-14T08:00:00+08:00",
    "2h ago": "2026-03-15T08:00:00+08:00",
    "昨天": "2026-03-14",
    "昨天 12:30": "2026-03-14T12:30:00",
    "Yesterday at 9:15 PM": "2026-03-14T21:15:00",
}


@pytest.mark.parametrize(("text", "number"), NUMBERS.items())
def test_numbers(text, number):
    assert repr(value(text, "number")) == repr(number)


@pytest.mark.parametrize(("text", "iso"), DATES.items())
def test_dates(text, iso):
    assert value(text, "datetime") == iso


@pytest.mark.parametrize(
    ("text", "kind", "why"),
    [
        ("Free", "number", "no number"),
        ("10-20", "number", "several numbers"),
        ("60w", "number", "watts"),
        ("1.2.3", "number", "not a number"),
        ("1.299", "number", "ambiguous; set `decimal`"),
        ("03/04/2026", "datetime", "ambiguous; set `date_order`"),
        ("26-03-04", "datetime", "ambiguous"),
        ("2026-13-01", "datetime", "not a date"),
        ("2026-02-30", "datetime", "not a date"),
        ("2026-13", "datetime", "not a date"),
        ("February 30, 2026", "datetime", "not a date"),
        ("2026-03-01 to 2026-03-05", "datetime", "several dates"),
        ("3月13日", "datetime", "no year"),
        ("Mar 13", "datetime", "no year"),
        ("12", "datetime", "not a date"),
        ("12:30", "datetime", "not a date"),
        ("3 days", "datetime", "not a date"),
        ("the day before yesterday", "datetime", "not a date"),
        ("maybe", "boolean", "not yes or no"),
        ("javascript:void(0)", "url", "not a web address"),
    ],
)
def test_nothing_is_guessed(text, kind, why):
    with pytest.raises(ValueError, match=why):
        value(text, kind, "de")


def test_options_and_language_settle_what_is_ambiguous():
    assert value("1.299", "number", "de", decimal=",") == 1299
    assert value("03/04/2026", "datetime", date_order="DMY") == "2026-04-03"
    assert value("03/04/26", "datetime", date_order="mdy") == "2026-03-04"
    assert value("13. März 2026", "datetime", "de") == "2026-03-13"
    assert value("2026-03-13 10:00 CST", "datetime", "zh") == "2026-03-13T10:00:00+08:00"


def test_booleans_and_urls():
    assert [value(text, "boolean") for text in ("是", "Yes", "有货：是")] == [True] * 3
    assert [value(text, "boolean") for text in ("否", "FALSE", "0")] == [False] * 3
    assert value("../a b", "url") == "https://a.example/a%20b"
    assert value("b", "string", post_process="absolute_url") == "https://a.example/news/b"


@given(st.integers(-(10**12), 10**12), st.sampled_from([",.", ".,", " ,"]))
def test_a_written_amount_is_read_back(cents, marks):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert value(text, "number", "") == cents / 100


@given(st.dates(date(1970, 1, 1), date(2099, 1, 1)))
def test_a_written_date_is_read_back(day):
    year, month = day.year, day.month
    for text in (f"{year}/{month}/{day.day}", f"{year}年{month}月{day.day}日", f"{day:%b %d, %Y}"):
        assert value(text, "datetime") == day.isoformat()


@given(st.text("0123456789.,-/: 年月日天前万十点eTkM", max_size=14))
def test_any_text_gives_a_value_or_a_reason(text):
    with suppress(ValueError):
        assert isinstance(value(text, "number"), int | float)
    with suppress(ValueError):
        assert value(text, "datetime")[4] == "-"


@pytest.mark.parametrize("text", ["$5m", "£1.2 M", "€ 40 k"])
def test_an_amount_with_an_unclear_scale_is_not_guessed(text):
    with pytest.raises(ValueError, match="thousands or millions"):
        value(text, "number")
