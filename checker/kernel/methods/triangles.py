"""Instances of the triangle inequality, for the norms and complex moduli that a problem has.

Whenever three or four of its vectors satisfy Σ cᵢvᵢ = 0, each |cᵢ|‖vᵢ‖ is at most the others' sum.
"""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import combinations

from checker.kernel.algebra import NORM, Algebra
from checker.kernel.methods.encoding import Encoding, given
from checker.kernel.powers import absolute
from checker.kernel.ratios import NOUGHT, RING, UNIT, Polynomial, Ratio, generator, indices
from checker.kernel.sorts import NUMBERS

MOST_VECTORS = 12
Coordinates = dict[object, Ratio]


def triangles(encoding: Encoding) -> Iterator[str]:
    algebra = encoding.algebra
    families: dict[object, dict[Polynomial, Ratio]] = {None: dict(algebra.lengths)}
    for index in encoding.mentioned:
        head, args, _ = algebra.atoms[index]
        if head == NORM and not args[0].bottom:
            families.setdefault(args[1:], {})[args[0].top] = generator(index)
    for lengths in families.values():
        vectors = list(lengths)[:MOST_VECTORS]
        # Where every atom is a number, none can be told to be a scalar.
        atoms = {index for vector in vectors for index in indices(vector)}
        axes = {index for index in atoms if algebra.atoms[index].sort not in NUMBERS} or atoms
        coordinates = {vector: _coordinates(vector, axes) for vector in vectors}
        for chosen in (*combinations(vectors, 3), *combinations(vectors, 4)):
            scales = _dependence(algebra, [coordinates[vector] for vector in chosen])
            if scales:
                pairs = zip(scales, chosen, strict=True)
                sides = [algebra.multiply(absolute(algebra, c), lengths[v]) for c, v in pairs]
                total = reduce(algebra.add, sides)
                for side in sides:
                    yield given(
                        encoding.defined(*scales),
                        encoding.compare(algebra.add(side, side), "<=", total),
                    )


def _coordinates(vector: Polynomial, axes: set[int]) -> Coordinates:
    found: Coordinates = {}
    for monomial, coefficient in vector.items():
        axis = tuple(n if index in axes else 0 for index, n in enumerate(monomial))
        scalar = RING({RING.monomial_div(monomial, axis): coefficient})
        found[axis] = Ratio(found.get(axis, NOUGHT).top + scalar)
    return found


def _dependence(algebra: Algebra, vectors: list[Coordinates]) -> list[Ratio] | None:
    """Scalars, none of them zero, under which the vectors sum to zero. By elimination."""
    if 1 in Counter(axis for vector in vectors for axis in vector).values():
        return None
    pivots: list[tuple[object, Coordinates]] = []
    for place, vector in enumerate(vectors):
        row = vector | {place: UNIT}
        for axis, pivot in pivots:
            if axis in row:
                ours, theirs = row[axis], pivot[axis]
                row = {
                    key: algebra.subtract(
                        algebra.multiply(row.get(key, NOUGHT), theirs),
                        algebra.multiply(pivot.get(key, NOUGHT), ours),
                    )
                    for key in row | pivot
                }
                row = {key: entry for key, entry in row.items() if entry.top}
        left = [key for key in row if not isinstance(key, int)]
        if not left:
            return [row[at] for at in range(len(vectors))] if len(row) == len(vectors) else None
        pivots.append((left[0], row))
    return None
