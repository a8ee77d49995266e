"""The words that signal what a formula is doing in its sentence. They are all in this file.

Patterns match lower-case prose in which a citation or a link has become "§". Each list errs on
the side of reading less as asserted: a missed assertion stays open, an invented one raises a
false alarm.
"""

import re


def _any(phrases: str) -> str:
    """Comma-separated patterns as one alternation of whole words."""
    return r"\b(?:" + re.sub(r",\s+", "|", phrases.strip()) + r")\b"


def _words(phrases: str) -> re.Pattern[str]:
    return re.compile(_any(phrases))


_SORT_WORDS = r"natural|integer|rational|real|complex|index|indices|prime"
_QUANTIFIER = r"every|each|all|any|arbitrary"
_FILLER = r"(?:(?!gives|yields|is|are|has|and|so|then|we|one|to|that|of|in|by|from)[\w-]+ ){0,4}"

# Each of these starts a clause; the group's name is the clause's mood.
CUE = re.compile(
    "|".join(
        f"(?P<{mood}>{pattern})"
        for mood, pattern in {
            "iff": _any(
                """if and only if, iff, only if, only when, (?:exactly|precisely|just) (?:when|if|for|at),
                equivalent to, amounts to, the same as, only (?:for|at), means(?: that)?"""
            ),
            "same": _any(r"that is, i\.e, namely, equivalently, or equivalently, in other words"),
            "would": _any(
                """would, otherwise, were, else, (?:claim|statement|assertion|formula) (?:\\w+ )?(?:asserts|says|gives|reads|predicts|requires|yields|demands|forces),
                asserted, claimed, alleged, supposed, purported, predicted, naive(?:ly)?"""
            ),
            "if": _any("if, when, whenever, unless, provided, as long as, as soon as, once"),
            "suppose": _any(
                """suppose, supposing, assume, assuming, in case, restrict(?:ing)?,
                (?<!any )(?<!either )(?<!each )(?<!every )(?<!not the )(?:sub)?case,
                under the (?:assumption|hypothesis), inducti(?:on|ve) hypothesis(?=:)"""
            ),
            "exists": _any(
                """there (?:is|are|exists?|must be), some, choose, choosing, pick, picking, select,
                (?:gives?|supplies|supply|yields?|produces?|provides?|furnishes|get|obtain|find) (?:us )?(?:an?|two|unique)"""
            )
            + "|∃",
            "let": _any(
                """let, letting, fix, fixing, take, taking, put, putting, define, defining, write, writing,
                (?<!the )(?<!a )(?<!an )set(?= ?$), setting, consider, say, denote, substitut(?:e|ing)(?= ?$)"""
            ),
            "each": rf"(?:\b(?:for|given|over|at|to) (?:{_QUANTIFIER})\b|\bgiven (?=an? |$)|∀)",
            "for": rf"\bfor (?={_FILLER}$)|(?<=^ )for\b|\bfor (?:sufficiently|large|small|such|even|odd)\b",
            "at": rf"\b(?:at|on|along|under|applied to|applying § to|near|off|inside) (?={_FILLER}$)",
            "such": _any("such that, satisfying, for which, subject to"),
            "with": rf"\b(?:with|where) (?={_FILLER}$)",
            "then": _any(
                """then, so that, so, hence, thus, therefore, whence, consequently, it follows,
                we (?:have|get|obtain|find|see), one (?:has|gets|obtains|finds), gives?, giving, yields?,
                yielding, shows?, forces?, forcing, implies, imply"""
            ),
            "since": _any("since, because, indeed, using, from, as(?= ?$)"),
            "but": _any("but, whereas, while, yet, although, though, contradict\\w*, contrary to"),
            "stop": "[;:]",
            "open": r"\(",
            "close": r"\)",
        }.items()
    )
)

# Between the pieces of one list of conditions.
LISTING = re.compile(r" ?(?:,|,? ?and|,? ?or) ?(?:(?:an?|every|all|each) )?(?:[\w-]+ ){0,3}")
CONSEQUENCE = re.compile(_any("then, we (?:have|get|obtain), one (?:has|gets|obtains)") + "|:")
NEW_THOUGHT = re.compile(r"(?:,|\band|\bnow|\balso|\bconversely|\bsimilarly|\blikewise) ?$")
QUALIFYING = _words("with, such that, satisfying, so that, for which, where, and hence")
ADDITION = _words("also, further, furthermore, in addition, moreover, additionally")
TURN = _words(
    "conversely, otherwise, in the (?:other|remaining|second|opposite) (?:case|direction)"
)
CONTINUATION = re.compile(r" ?(?:then|in (?:this|that) case)\b")
INSTANCE_ONLY = _words(
    "unless, sufficiently, enough, almost, eventually, but finitely, except, large, small"
)

ALTERNATIVE = _words("or, either, one of, whether, neither, nor, respectively")
NEGATION = re.compile(
    _any(
        """no, not, never, cannot, none, nothing, false(?:ly)?, fails?, failure, impossible, without,
        rather than, instead of, violat\\w+, wrong(?:ly)?, incorrect(?:ly)?, mistake\\w*, erroneous\\w*,
        rules? out, exclud\\w+, forbid\\w*, prevent\\w*, deny, denies, refut\\w+, negation"""
    )
    + "|n't|¬"
)
DENIED_BEFORE = re.compile(
    r"(?:\b(?:not the case that|not true that|false that|not|nor|fails?|never|violates?)|¬) ?$"
)
DENIED_AFTER = re.compile(
    r" ?,? ?\(?(?:which |that |this )?(?:(?:is|are|being|was) (?:\w+ly |also |then |both |again )?"
    r"(?:false|impossible|absurd|not|never|excluded|ruled|forbidden|untrue|wrong|incorrect|invalid)"
    r"|(?:also |already |now )?(?:fails?|cannot|can't|does not|doesn't|do not|never|would|could)\b)"
)
# The formula is talked about, or wanted, rather than stated.
QUOTING = _words(
    """claims?(?! \\(?[\\divx]), assert\\w*, statements?, propert(?:y|ies), predicate, proposition(?! \\d),
    conjectur\\w+, conditions?, requir\\w+, needs?, needed, wants?, suffices, enough to, goal, asks?,
    to (?:show|prove|check|verify|see|ensure|get|make|have), we (?:show|prove|check|verify), demands?,
    solv(?:e|es|ing), solutions? (?:of|to), equations?(?= ?$), constraints?, called, calls?, reads? as,
    might, may, could, should, expect, guess, tempting, seems?, appears? to, convention"""
)
SUBJECT = re.compile(
    r" ?(?:is|are|has|have|says|reads|becomes|requires|admits|defines|describes|can|may|must"
    r"|occurs|happens|needs|expresses|states)\b(?! (?:true|immediate|clear|trivial|obvious))"
)
OPERATING = re.compile(r"\b(?:\w{3,}ing|to|into|in|by|of|with) $")
PREMISE = re.compile(r" ?(?:gives?|yields?|forces?|impl(?:y|ies)|makes?|entails?|means|leads to)\b")
CONTRADICTION = _words(
    """contradict\\w*, contrary, absurd\\w*, impossib\\w+, (?:is|are) false, cannot (?:hold|be|happen|occur),
    forbid\\w*, exclud\\w+, violat\\w+, against, (?:which|that|this) (?:is|does|do) not, untenable, rule[sd]? out,
    nonsense, incompatible, inconsistent, irreflexiv\\w+, fails?, refut\\w+, no such, no solutions?"""
)
# A definition with these in its sentence has exceptions that no formula states.
EXCEPTION = _words(
    "otherwise, elsewhere, except, off, away from, extend\\w*, outside, periodic\\w*, piecewise"
)
INEXACT = _words(
    """remainder, approx\\w*, about, roughly, round\\w*, nearest, decimal places?, truncat\\w+, mod, modulo,
    base[ -](?:\\w+), binary, ternary, carry, up to, in the limit, order of magnitude"""
)

# "a positive integer $n$", and "$n$ be a positive integer".
_SIGN_WORDS = r"positive|non-?negative|negative|non-?zero|non-?positive"
_KIND = rf"(?:(?P<sign>{_SIGN_WORDS}) )?(?:(?P<sort>{_SORT_WORDS})s? ?)?"
DECLARED_BEFORE = re.compile(
    rf"\b{_KIND}(?:(?:numbers?|constants?|parameters?|scalars?|variables?|radius|exponents?) )?$"
)
DECLARED_AFTER = re.compile(
    rf" ?(?:be|is|are|an?)\b ?(?:(?:an?|any|fixed|arbitrary) )*{_KIND}(?:numbers?|constants?)? ?(?=$|[,;.]|and|with|such)"
)
SIGNS = {
    "positive": ">",
    "nonnegative": ">=",
    "negative": "<",
    "nonzero": "!=",
    "nonpositive": "<=",
}
STANDARD_NORMAL = re.compile(
    r"\bstandard (?:normal|gaussian)s? (?:(?:random|noise) )*(?:variables? )?$"
)
STANDARD_NORMAL_AFTER = re.compile(
    r" ?(?:be|is|are) (?:an? |independent )?standard (?:normal|gaussian)"
)
TABLE = re.compile(r" ?(?:takes?|taking|be|is|equals?) (?:the )?(?:values? )?$")
TABLE_WEIGHT = re.compile(r" ?(?:each )?with (?:respective )?probabilit(?:y|ies) $")
INDEPENDENT = re.compile(
    r"(?<!not )(?<!pairwise )(?<!linearly )(?<!necessarily )\b(?:independent(?! of)|i\.i\.d)"
)
OBJECT = re.compile(
    r"\b(?:functions?|maps?|sequences?|matrix|polynomials?|witness|vectors?|points?|field|family)(?: is| are)? $"
)

# Words that say nothing about a variable's range.
NEUTRAL = frozenset(
    """a an and any all are arbitrary be each every fix fixed for given let with such that then
    suppose assume number numbers constant constants parameter parameters scalar scalars variable
    variables radius exponent point points element elements random independent standard normal
    gaussian noise two three now nothing satisfying where reals integers naturals rationals to
    restrict put set define write take non-negative nonnegative non-zero nonzero positive negative
    natural integer rational real complex index indices step rate""".split()  # noqa: SIM905
)
# Words that carry a calculation along and hide no condition.
PLAIN = NEUTRAL | frozenset(
    """we have has one get gets obtain obtains so hence thus therefore by since because also
    moreover finally first next it follows gives give yields shows note observe the this direct
    directly computation calculation algebra expanding expansion expand multiplying factoring
    simplifying rearranging completing square identity inequality holds clearly indeed steps using
    from compute is true in particular""".split()  # noqa: SIM905
)

# What a result is about, which decides what its undeclared letters are.
ORDINALS = re.compile(
    _any("ordinals?, cardinals?, transfinite, order types?, cofinal\\w*") + "|[ℵℶ]"
)
ALGEBRA = _words(
    """(?:sub|semi)?groups?, (?:sub)?rings?, monoids?, (?:sub)?modules?, cosets?, ideals?, quaternions?,
    permutations?, (?:homo|endo|auto)morphisms?, binary operations?, integral domains?, lie algebras?,
    categor(?:y|ies), operators?, commutators?, semirings?, lattices?, free algebras?"""
)
COMMUTATIVE = _words("commutative rings?, integral domains?")
FIELD = re.compile(
    r"(?<!ordered )(?<!scalar )(?<!vector )(?<!archimedean )(?<!complete )\bfields?\b"
)
ORDERED = _words("ordered (?:fields?|rings?), reals?, rationals?, integers?")
LINEAR = _words(
    """matri(?:x|ces), linear (?:maps?|transformations?), vector spaces?, jacobians?, hessians?,
    total derivatives?, determinants?, eigen\\w+, invertible linear"""
)
COMPLEX = re.compile(_any("complex, imaginary, holomorphic, roots? of unity, hermitian") + "|ℂ")
MODULAR = re.compile(
    _any(
        "modulo, mod, characteristic(?! (?:function|polynomial)), residues?, congruen\\w+, boolean, (?:two|finite)[- ](?:element )?field"
    )
    + r"|ℤ ?[/_]|𝔽 ?_|F _ \{ [2-9p]"
)
CYCLES = _words(
    "permutations?, transpositions?, symmetric groups?, \\d-cycles?, legendre, jacobi, cycle notation"
)
PROBABILITY = _words(
    "random, expectations?, expected, variance, estimators?, standard normal, probabilit\\w+"
)
SUCCESSOR = _words("successors?, peano, natural numbers?, naturals?, induction")
QUANTITY = re.compile(
    r"\b(variance|mean|expectation|second moment|covariance|determinant|discriminant|trace)"
    r"(?: (?:is|of|equals|equal to))?(?: exactly)? $"
)
