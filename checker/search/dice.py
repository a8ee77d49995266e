"""Seeded draws. Seeding `random` for each attempt at a point would take longer than many do."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

Option = TypeVar("Option")

_COUNT = 4093
_DRAWS = Random(0).choices(range(1 << 24), k=_COUNT)


class Dice:
    def __init__(self, seed: int) -> None:
        self._at = 67 * seed

    def below(self, bound: int) -> int:
        self._at = (self._at + 1) % _COUNT
        return _DRAWS[self._at] % bound

    def choice(self, options: Sequence[Option]) -> Option:
        return options[self.below(len(options))]
