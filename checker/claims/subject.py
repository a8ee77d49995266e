"""What a result is about: which letters are functions, and what kind of thing each letter is.

Nothing here depends on the order of the text. A letter's sort is the widest that any sentence
gives it, which is the safe side for a proof; a scope narrows it where a declaration is in force.
"""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from checker.claims.sentences import Sentence
from checker.claims.topics import topics_of
from checker.claims.usage import Usage
from checker.model.claim import Conventions
from checker.model.problem import Sort
from checker.syntax.lexicon import Lexicon

_WIDTH: tuple[Sort, ...] = get_args(Sort)
_COUNTERS = frozenset("ijklmnNKJ")
_USUAL_FUNCTIONS = frozenset({"f", "f_"})


class Subject(NamedTuple):
    lexicon: Lexicon
    sorts: dict[str, Sort]  # Keyed as in `Lexicon`.
    default: Sort
    matrices: bool  # Capital letters may not commute.
    modular: bool  # It speaks of residues.
    residues: bool  # And it never writes ≡, so its = may be a congruence.
    finite: bool  # Notes that name a finite ring, in which other identities hold.
    abstract: bool  # 0 and 1 may belong to a ring.
    domains: dict[str, str]  # The letter that names each function's domain.
    restricted: frozenset[str]  # Letters that are given a range somewhere in the result.
    extended: frozenset[str]  # Sequences whose term at -1 the text speaks of.
    truncated: bool  # A difference of naturals may stop at 0.

    def sort(self, key: str) -> Sort:
        if key in self.sorts:
            return self.sorts[key]
        capital = self.matrices and key[0].isupper() and self.default != "other"
        return "ring" if capital else self.default


def survey(
    own: Sequence[Sentence],
    quoted: Sequence[Sentence],
    title: str,
    conventions: Conventions,
    notes: bool,
) -> Subject:
    """`own` is the statement and proof; `quoted`, facts and remarks, may be about other things."""
    usage = Usage()
    for sentence in own:
        usage.add(sentence)
    topics = topics_of(
        " ".join([title.lower(), *(s.text for s in own), *sorted(usage.roles.notation)])
    )
    declared = {
        key: max(found, key=_WIDTH.index) for key, found in (usage.values | usage.sorts).items()
    }
    stated = frozenset(usage.sorts) - usage.maps
    restricted = frozenset(usage.roles.restricted | usage.sorts.keys())
    arrays = usage.vectors | usage.matrices
    for sentence in quoted:
        usage.add(sentence)
    nearby = topics | topics_of(" ".join(sentence.text for sentence in quoted))
    default = _default_sort(topics)
    sorts: dict[str, Sort] = {}
    if default == "real":
        sorts |= {key: "complex" for key, found in usage.sorts.items() if "complex" in found}
    if default != "other":
        scalars = usage.ordered | (usage.valued if default == "real" else set())
        sorts |= {key: "real" for key in scalars if key not in sorts}
        counters = usage.roles.counters & _COUNTERS
        narrow: Sort = "integer" if notes else "natural"
        for key in counters:
            sorts[key] = "integer" if "integer" in usage.sorts.get(key, ()) else narrow
        sorts |= dict.fromkeys(arrays, "ring")
    sorts |= dict.fromkeys(usage.roles.sets, "other")
    sorts |= declared
    lexicon = Lexicon(
        naturals_from=None if notes else conventions.naturals_from,
        conjugates=default == "complex",
        probability="probability" in nearby and "E" not in usage.introduced,
        cycles=bool(nearby & {"permutations", "legendre"}),
        differentials="d" not in usage.roles.alone,
        natural_log="bases" not in nearby,
        segments=notes and "linear" not in topics,
        notes=notes,
        vectors=frozenset((usage.vectors & arrays) - declared.keys()),
        redefined=frozenset(usage.redefined),
    )
    lexicon = _with_letters(lexicon, usage, stated, sorts, nearby, conventions)
    abstract = bool(topics & {"algebra", "commutative", "field"})
    modular = "modular" in topics
    domains = {key: min(found) for key, found in usage.domains.items() if len(found) == 1}
    finite = notes and "finite" in topics
    residues = modular and (finite or not usage.congruences)
    return Subject(
        lexicon,
        sorts,
        default,
        "linear" in topics,
        modular,
        residues,
        finite,
        abstract,
        domains,
        restricted,
        frozenset(usage.roles.extended),
        "truncated" in nearby,
    )


def _default_sort(topics: frozenset[str]) -> Sort:
    if "ordinals" in topics:
        return "other"
    if topics & {"algebra", "permutations"}:
        return "ring"
    if "complex" in topics:
        return "complex"
    if topics & {"commutative", "field"}:
        return "real" if "ordered" in topics and "modular" not in topics else "field"
    return "real"


def _with_letters(
    lexicon: Lexicon,
    usage: Usage,
    stated: frozenset[str],
    sorts: dict[str, Sort],
    topics: frozenset[str],
    conventions: Conventions,
) -> Lexicon:
    roles = usage.roles
    constants = lexicon.constants - usage.introduced - usage.maps
    if "complex" not in topics:
        constants -= {"i"} & (roles.counters | usage.mentioned | {x for _, x in roles.arguments})
        if topics & {"algebra", "graphs"} and not topics & {"exponential", "bases"}:
            constants -= {"e"}
    if topics & {"primes", "chains"} or ("algebra" in topics and not lexicon.notes):
        constants -= {"π"} & roles.functions

    doubtful = {"π"} & usage.introduced  # A value taken for π is not its value under a sine.
    if lexicon.notes and "j" in roles.numbers - roles.counters - usage.introduced:
        doubtful |= {"i", "j"}  # Unit vectors, or an engineer's square root of -1.

    def counts(letter: str) -> bool:
        """Is this letter applied, and for all we can see to whole numbers?"""
        found = [first for key, first in roles.arguments if key == letter]
        whole = [x for x in found if x.isdigit() or sorts.get(x) in _WIDTH[:3] or x in "jkmnpqrσ"]
        return letter not in usage.maps and 2 * len(whole) >= len(found) > 0

    embeddings = frozenset(conventions.embeddings) | ({"ι"} if counts("ι") else set())
    successive = (
        "successor" in topics
        and not topics & {"permutations", "divisors", "rearranging"}
        and counts("σ")
    )
    certain = (_USUAL_FUNCTIONS - stated) | usage.maps | embeddings | set(conventions.functions)
    return lexicon._replace(
        functions=frozenset(roles.functions - constants | certain),
        numbers=frozenset(roles.numbers | stated) - certain,
        constants=constants,
        doubtful=frozenset(doubtful),
        embeddings=embeddings,
        presumed=not conventions.successor,
        successor=conventions.successor or ("σ" if successive else ""),
    )
