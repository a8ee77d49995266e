"""Makes regular expressions from lists of words."""

import re
from functools import lru_cache


def any_of(listed: str) -> str:
    """Comma-separated patterns as one alternation that ends at the end of a word."""
    return "(?:" + re.sub(r",\s+", "|", listed.strip()) + r")\b"


def words(listed: str, signs: str = "") -> re.Pattern[str]:
    return re.compile(rf"\b(?=\w){any_of(listed)}{signs and '|'}{signs}")


def named(groups: dict[str, str], starts: str) -> re.Pattern[str]:
    """One search for many lists, tried only where a word or one of `starts` begins."""
    options = "|".join(f"(?P<{name}>{pattern})" for name, pattern in groups.items())
    return re.compile(rf"(?:\b(?=\w)|(?=[{starts}]))(?:{options})")


@lru_cache(maxsize=32)
def occurs(pattern: re.Pattern[str], text: str) -> bool:
    """For a text that is asked about once for each of its formulas."""
    return bool(pattern.search(text))
