"""Telling whether a page is not due to be published yet, or has expired."""

import re
import time
from typing import Any

_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def is_after_today(stated: Any) -> bool:
    """Return whether a value starts with an ISO date that is still to come."""
    day = _DAY.match(str(stated))
    return bool(day and day[0] > time.strftime("%Y-%m-%d"))


def is_before_today(stated: Any) -> bool:
    """Return whether a value starts with an ISO date that has passed."""
    day = _DAY.match(str(stated))
    return bool(day and day[0] < time.strftime("%Y-%m-%d"))
