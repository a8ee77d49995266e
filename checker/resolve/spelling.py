"""Finds the known name nearest to a misspelt one.

Comparing with every name of a large library takes too long when many names are wrong. So only a
shortlist is compared: the names that begin alike, that end alike, or that share rare words.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable

_NEIGHBOURS = 4
_COMMON = 300  # A word in more names than this says little about which was meant.
_LONGEST = 200


class Speller:
    """
    >>> Speller(["algebra", "given"]).hint("algbera")
    'did you mean `algebra`?'
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._forwards = sorted(set(names))
        self._backwards = sorted(name[::-1] for name in self._forwards)
        self._hints: dict[str, str] = {}
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for name in self._forwards:
            for word in name.split("-"):
                self._by_word[word].append(name)

    def nearest(self, name: str) -> str:
        """The nearest known name, or "" if none is near."""
        from difflib import get_close_matches

        name = name[:_LONGEST].lower()
        shared: Counter[str] = Counter()
        for word in name.split("-"):
            if len(holders := self._by_word.get(word, ())) <= _COMMON:
                shared.update(holders)
        shortlist = {
            *_around(self._forwards, name),
            *(other[::-1] for other in _around(self._backwards, name[::-1])),
            *(other for other, _ in shared.most_common(2 * _NEIGHBOURS)),
        }
        return next(iter(get_close_matches(name, shortlist, 1, 0.7)), "")

    def hint(self, name: str) -> str:
        if name not in self._hints:
            nearest = self.nearest(name)
            self._hints[name] = f"did you mean `{nearest}`?" if nearest else ""
        return self._hints[name]


def _around(names: list[str], name: str) -> list[str]:
    at = bisect_left(names, name)
    return names[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
