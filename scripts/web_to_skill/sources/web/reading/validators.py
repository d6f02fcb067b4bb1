"""Whether a site's ETag and Last-Modified headers can be believed.

Some do not follow the content: nginx makes its ETag of a file's time and size, and a reproducible
build gives every file one time. An update that believed them would keep old text for ever.
"""

import random
from collections import Counter

from web_to_skill.net import urls
from web_to_skill.runtime.messages import ResourceVersion

_FIRST_SAMPLES, _SAMPLE_STEP = 3, 10


class Validators:
    """Leaves the conditions off a sample of requests, and learns from the answers."""

    def __init__(self) -> None:
        self.unreliable: set[str] = set()  # Origins.
        self._asked: Counter[tuple[str, str]] = Counter()
        self._offset = random.randrange(_SAMPLE_STEP)  # Each update samples other pages.

    def conditions(self, old: ResourceVersion, kind: str) -> dict[str, str]:
        """Return the headers that ask for a 304, or none if this request is one of the sample.

        Pages, and the files that they load, are each a `kind` with a sample of its own.
        """
        origin = urls.origin(old.url)
        if origin in self.unreliable or not old.conditions:
            return {}
        self._asked[origin, kind] += 1
        number = self._asked[origin, kind]
        is_sample = number <= _FIRST_SAMPLES or number % _SAMPLE_STEP == self._offset
        return {} if is_sample else old.conditions

    def compare(self, old: ResourceVersion, new: ResourceVersion) -> None:
        """Learn from a response that came with its body."""
        same_validator = old.conditions and old.conditions == new.conditions
        if same_validator and old.url == new.url and old.digest != new.digest:
            self.unreliable.add(urls.origin(old.url))
