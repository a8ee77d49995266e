"""What a result is about, by its words and notation. That decides what undeclared letters are."""

from functools import lru_cache

from checker.claims.patterns import any_of, named

# The first match wins.
_TOPIC = named(
    {
        "ordinals": any_of(r"ordinals?, cardinals?, transfinite, order types?, cofinality")
        + "|[ℵℶ]",
        "commutative": any_of("commutative rings?, integral domains?"),
        "ordered": any_of(
            """ordered (?:fields?|rings?), reals?, rationals?, integers?,
            (?:scalar|vector|archimedean|complete) fields?"""
        ),
        "permutations": any_of(r"permutations?, transpositions?, symmetric groups?, \d-cycles?")
        + "|∈S_[3-9]|(?<=[στπρgh])∈S_",
        "legendre": any_of("legendre, jacobi symbols?, reciprocity, quadratic (?:non-?)?residues?"),
        "algebra": any_of(
            r"""(?:sub|semi)?groups?(?! of \d), (?:sub|semi)?rings?, monoids?, (?:sub)?modules?,
            cosets?, ideals?, quaternions?, (?:homo|endo|auto)morphisms?,
            (?:lie|free) algebras?, operators?, commutators?, pauli, grassmann,
            (?:anti|non-?)commut\w+"""
        )
        + r"|∈(?:P?[GS]L|S[OU])(?:_|\([\dn])",
        "operations": any_of("binary operations?"),
        "analysis": any_of(r"continu(?:ous|ity), converge\w*, differentiable, integrable"),
        "modular": any_of(
            """modulo, mod, characteristic(?! (?:function|polynomial)), residues,
            residue class(?:es)?, congruences?, boolean"""
        ),
        "finite": any_of(r"(?:two|finite|galois)[- ](?:element )?field, gf(?= ?\()")
        + "|ℤ[/_]|𝔽_|∈GF",
        "field": any_of("fields?"),
        "linear": any_of(
            r"""[pbv]?matrix, matrices, linear (?:maps?|transformations?), vector spaces?,
            jacobians?, hessians?, total derivatives?, determinants?, eigen\w+,
            invertible linear"""
        ),
        "complex": any_of(
            "complex, imaginary, (?:holo|mero)morphic, roots? of unity, hermitian, contours?, Res_?"
        )
        + "|ℂ",
        "probability": any_of(
            r"""random, expectations?, expected, variance, estimators?, standard normal,
            probabilit\w+, uniform on"""
        ),
        "successor": any_of("successors?, peano, naturals?, induction"),
        "rearranging": any_of(r"rearrang(?:ed|ements?)"),
        "truncated": any_of("truncated (?:difference|subtraction), monus"),
        "graphs": any_of("edges?"),
        "primes": any_of("primes?"),
        "chains": any_of(
            "stationary (?:distribution|law|measure), markov, polic(?:y|ies), posterior"
        ),
        "divisors": any_of("divisor (?:sum|function)s?, sum of (?:the |its )?divisors"),
        "bases": any_of(
            r"log(?:arithm)?s? (?:\w+ ){0,4}base, base[- ]\w+ log(?:arithm)?s?, entropy"
        ),
        "exponential": any_of("exponential, logarithms?"),
    },
    "ℵℶ∈",
)


def topics_of(text: str) -> frozenset[str]:
    """Each stretch of words is searched once, however often the text repeats it."""
    found = frozenset[str]().union(*map(_topics, text.split("¤")))
    found |= {"modular"} if "finite" in found else set()
    # Analysis, too, calls addition a binary operation.
    return found | {"algebra"} if found & {"operations", "analysis"} == {"operations"} else found


@lru_cache(maxsize=1 << 14)
def _topics(gap: str) -> frozenset[str]:
    return frozenset(str(word.lastgroup) for word in _TOPIC.finditer(gap))
