"""The words that signal what a formula is doing in its sentence. They are all in this file.

Patterns match lower-case prose in which a citation has become "§" and a formula "¤"; `$` is the
place just before a formula. Each list errs on the side of reading less as asserted: a missed
assertion stays open, an invented one raises a false alarm.
"""

import re
from functools import lru_cache


def _any(phrases: str) -> str:
    """Comma-separated patterns as one alternation that ends at the end of a word."""
    return "(?:" + re.sub(r",\s+", "|", phrases.strip()) + r")\b"


def _words(phrases: str, signs: str = "") -> re.Pattern[str]:
    return re.compile(rf"\b(?=\w){_any(phrases)}{signs and '|'}{signs}")


def _named(groups: dict[str, str], starts: str) -> re.Pattern[str]:
    """One search for many lists, tried only where a word or one of `starts` begins."""
    options = "|".join(f"(?P<{name}>{pattern})" for name, pattern in groups.items())
    return re.compile(rf"(?:\b(?=\w)|(?=[{starts}]))(?:{options})")


_FILLER = (
    r"(?:(?!(?:gives|yields|is|are|has|and|so|then|we|one|to|that|of|in|by|from) )[\w-]+ ){0,4}$"
)

# Clauses. Each of these cues starts one, and is named for what it does.
_CUE = _named(
    {
        "iff": _any(
            """if and only if, iff, only (?:if|when|for|at), equivalent to, amounts to, the same as,
            (?:exactly|precisely|just) (?:when|if|for|at), means(?: that)?"""
        ),
        "same": _any(r"that is, i\.e, namely, (?:or )?equivalently, in other words"),
        "would": _any(
            r"""would, otherwise, were, else, asserted, claimed, alleged, supposed, purported,
            naive(?:ly)?, (?:not|never|without) (?:assum|suppos)\w+,
            (?:claim|statement|assertion) (?:\w+ )?(?:asserts|says|gives|reads|yields|forces)"""
        ),
        "if": _any(
            """if, when, whenever, unless, except (?:if|when|where), provided, as long as,
            as soon as, once, (?:after|by|on) (?:requiring|demanding|imposing)"""
        ),
        "suppose": _any(
            """suppose, supposing, assume, assuming, in case, restrict(?:ing)?(?! $),
            (?<!this )(?<!that )(?<!any )(?<!either )(?<!each )(?<!every )(?<!not the )(?:sub)?case,
            under the (?:assumption|hypothesis), inducti(?:on|ve) hypothesis(?=:)"""
        ),
        "exists": _any(
            """there (?:is|are|exists?|must be), some, choose, choosing, pick, picking, select,
            (?:gives?|supplies|yields?|produces?|provides?|get|obtain|find) (?:an?|two|unique)"""
        )
        + "|∃",
        "let": _any(
            r"""let, letting, fix, fixing, take, taking, put, putting, define, defining, write,
            writing, (?<!the )(?<!a )(?<!an )set(?= $), setting, consider, say, denote,
            (?<=^ )use(?= an? ),
            (?:substitut(?:e|ing)|plug(?:ging)?(?: in)?|try(?:ing)?|testing|restrict\w*)(?= $)"""
        ),
        "each": _any("(?:for|given|over|at|to) (?:every|each|all|any|arbitrary)")
        + rf"|given (?=an? |$)|over (?=$)|(?:every|any) (?={_FILLER})|∀",
        "for": rf"for (?!instance|example)(?={_FILLER})|(?<=^ )for (?!instance|example)"
        r"|for (?=(?:sufficiently|large|small|such|even|odd) )",
        "at": rf"(?:at|on|along|under|applied to|applying § to|near|off|inside"
        r"|except (?:at|for|on)|(?:away|apart) from|(?:about|around)(?= (?:the point )?$)) "
        rf"(?!most|least|once)(?={_FILLER})",
        "such": _any("such that, satisfying, for which, subject to"),
        "with": rf"(?:with|where) (?={_FILLER})",
        "then": _any(
            """then, so that, so, hence, thus, therefore, whence, consequently, it follows,
            we (?:have|get|obtain|find|see), one (?:has|gets|obtains|finds), gives?, giving,
            yields?, yielding, supplies, provides, produces, forces?, forcing, implies, imply,
            (?<!to )(?<!we )(?<!must )(?<!will )shows?, which means"""
        ),
        "since": _any("since, because, indeed, using, from, as(?= $)"),
        "but": _any(r"but, whereas, while, yet, although, though, contradict\w*, contrary to"),
        "stop": "[;:]",
        "open": r"\(",
        "close": r"\)",
    },
    ";:()∀∃",
)
LISTING = re.compile(r" (?:,|(?:, )?and|(?:, )?or) (?:(?:an?|every|all|each) )?(?:[\w-]+ ){0,3}")
CONSEQUENCE = _words("then, we (?:have|get|obtain), one (?:has|gets|obtains)", ":")
NEW_THOUGHT = re.compile(r"(?:,|\b(?:and|now|also|conversely|similarly|likewise)) ?$")
PRODUCING = _words("gives?, yields?, supplies, provides, produces, get, obtain, find")
QUALIFYING = _words("with, such that, satisfying, so that, for which, where")
ITEM_END = re.compile(r",| and ")

VERBS = frozenset(
    {"give", "gives", "yield", "yields", "show", "shows", "forces", "provides", "produces"}
)
NEW_LETTER = re.compile(r"\b(?:an?|of|some) (?:[\w-]+ ){1,3}$")

# The reach of a condition. All the ways to announce a reductio are first made one word.
REDUCTIO = re.compile(
    r",? ?\b(?:(?:for|towards?|seeking|by(?: way of)?) (?:the sake of )?(?:an? )?contradiction"
    r"|(?:to|on) the contrary|(?<=suppose )not|(?<=assume )not)\b,?"
)
SUPPOSING = _words(r"suppos\w+, assum\w+, case, if, when, hypothesis")
ADDITION = _words("also, further, furthermore, in addition, moreover, additionally")
TURN = _words(
    "conversely, otherwise, in the (?:other|remaining|second|opposite) (?:case|direction)"
)
JOINING = re.compile(
    r"\bin (?:either|both|each) cases?|^ (?:\w+ ?,? ){0,2}(?:in (?:every|all|any) cases?|either way"
    r"|in general"
    r"|(?:for the )?inducti(?:on|ve) step|(?P<summary>combining|together|overall|in summary))\b"
)
DISMISSING = re.compile(
    r"\bcase ¤ (?:is|being|was) (?:trivial|clear|obvious|immediate|easy|similar|done|known)\b"
)
# After these, a letter may no longer have the value that it was given.
CHANGING = _words(
    r"""inducti(?:on|ve) (?:step|hypothesis), (?:in|for) general, this time, under the alternative,
    (?:assume|suppose) (?:that )?(?:the (?:claim|statement|result|formula)|it) (?:holds|is|for),
    (?:doubl|halv|tripl|quadrupl)(?:ed|ing), with \w+ times as"""
)
# A sentence that moves to other circumstances in words, where earlier values may not hold.
_CALCULATING = (
    "add|appl|bound|cancell?|chain|collect|combin|compar|complet|comput|differentiat|divid|equat"
    "|evaluat|expand|factor|(?:re)?group|insert|integrat|multipl|not|plugg|rearrang|recall|reduc"
    "|reindex|rewrit|simplif|solv|splitt|squar|substitut|subtract|summ|tak|telescop|us|writ"
)
SHIFTING = re.compile(
    rf"(?:^|, and|, but) (?!(?:{_CALCULATING})y?ing)\w{{3,}}ing (?!¤)"
    r"|^ (?:with (?:twice|half|\w+ times)|after (?:the|an?|one|two)|for the \w+ ?,)"
    r"|\b(?:instead|another|the (?:second|other|latter|former)(?: \w+)? (?:has|is|satisfies))\b"
)
NEW_CURVE = _words("tangent, normal, line, curve, parabola, asymptote, another")
# What such a sentence finds for an arbitrary letter is its value at one point.
POINTWISE = _words(
    r"""(?<=^ )setting, m(?:ini|axi)mi[sz]er, (?:critical|stationary) points?, optimum,
    (?<!the )(?<!an )equality (?:holds|occurs), attained (?:at|by|when)"""
)
NEW_PART = re.compile(r" (?:\d+ $|\(?[a-h]\) )")
CONTINUATION = re.compile(r" (?:then|in (?:this|that) case)\b")
# After these cues a formula says where a claim is not made, or only roughly where it is.
EXCLUDING = _words("unless, except, away, apart, off, near, about, around")
NOT_ALL = _words("sufficiently, enough, almost, eventually, but finitely, except, large, small")
# A definition with one of these in its sentence has exceptions that no formula states.
EXCEPTION = _words(
    r"""otherwise, elsewhere, except, off, away from, extend\w*, outside, periodic\w*, piecewise,
    (?<=¤ )(?:near|almost everywhere|a\.e)"""
)

# Roles.
OR = re.compile(r"\bor ¤|¤[ ,]*or (?!equivalently)")
LISTED = _words(r"alternatives, cases, possibilities, situations, respectively, exhaust\w*")
ALTERNATIVE = _words("or(?! equivalently), either(?! case| way), one of, whether, neither, nor")
NEGATION = _words(
    r"""no, not, never, cannot, none, nothing, false(?:ly)?, fails?, failure, impossible, without,
    rather than, instead of, violat\w+, wrong(?:ly)?, incorrect(?:ly)?, mistake\w*, erroneous\w*,
    rules? out, exclud\w+, forbid\w*, prevent\w*, deny, denies, refut\w+, negation""",
    "n't|¬",
)
QUOTING = _words(
    r"""claims?(?! \(?[\divx]), assert\w*, (?<!in the )(?<!of the )statements?,
    propert(?:y|ies), predicate, conditions?,
    proposition(?! \d), conjectur\w+, requir\w+, needs?, needed, wants?, suffices, enough to, goal,
    asks?, (?:to|we|must|will) (?:show|prove|check|verify|ensure),
    demands?, solv(?:e|es|ing), solutions? (?:of|to), (?:equation|relationship)s?(?= $),
    equations? of, constraints?, called, calls?, reads? as, might, may, could, should, expect,
    guess, tempting, wrote, thinks?, thought, believe[sd]?, seems?, appears? to, convention"""
)
OPEN_QUESTION = _words("what, how, why")  # It takes its formulas for granted.
CITING = _words(
    r"claims?(?! \(?[\divx]), assert\w*, statements?, conjectur\w+, requir\w+, show, prove"
)
NAMING = _words(
    """(?:be|denote|for|is) the (?:statement|assertion|claim|property|predicate|condition|formula),
    (?:the|a) (?:\\w+ )?(?:claim|assertion|conjecture)(?: is)?(?: that|(?= ¤)), say that, call"""
)
HEDGE = re.compile("|".join(words.pattern for words in (ALTERNATIVE, NEGATION, QUOTING)))
_COMPARATIVE = "(?:less|greater|smaller|larger|below|above|equal|an?|in|prime|zero|divisible|¤|$)"
BY_CHANCE = re.compile(r" (?:, )?(?:each )?with (?:\w+ )?probabilit(?!y one)")
ILLUSTRATING = re.compile(
    r"\b(?:for (?:example|instance)|e\.g\.|such as|typically|usually|possibly|perhaps)(?: ?,)? $"
)
DENIED_BEFORE = re.compile(
    r"(?:\b(?:not the case that|not true that|false that|not|nor|fails?|never|violates?)|¬) $"
)
DENIED_AFTER = re.compile(
    r" (?:, )?\(?(?:which |that |this )?"
    r"(?:(?:is|are|being|was) (?:\w+ly |also |then |both |again )?"
    rf"(?:false|impossible|absurd|not(?! {_COMPARATIVE})|never|excluded|ruled"
    r"|forbidden|untrue|wrong|incorrect|invalid)"
    r"|(?:also |already |now )?(?:fails?|cannot|can't|does not|doesn't|do not|never|would|could)\b)"
)
SUBJECT = re.compile(
    r" (?:is|are|has|have|says|reads|becomes|requires|admits|defines|describes|can|may|must"
    r"|occurs|happens|needs|expresses|states)\b(?! (?:true|immediate|clear|trivial|obvious))"
)
DESCRIBING = re.compile(rf"{SUBJECT.pattern}| (?:lies|satisf|be )")
PREMISE = re.compile(r" (?:gives?|yields?|forces?|impl(?:y|ies)|makes?|entails?|means|leads to)\b")
OPERATING = re.compile(r"\b(?:\w{3,}ing|to|into|in|by|of|with) $")
CONTRADICTION = _words(
    rf"""contradict\w*, contrary, absurd\w*, impossib\w+, cannot (?:hold|happen|occur), forbid\w*,
    (?<!claim )(?<!statement )(?:is|are) (?:\w+ly )?(?:false|untrue), untenable, nonsense,
    (?:which|that|this|it) (?:is not(?! {_COMPARATIVE})|does not|do not|cannot|fails|isn't|doesn't),
    incompatible, inconsistent, irreflexiv\w+, violat\w+, exclud\w+, rule[sd]? out,
    against, not (?:true|possible|valid|correct|a solution), extraneous"""
)
# These may also just report that something else goes wrong.
FAILURE = _words(r"fails?, false, refut\w+, no such, no solutions?, cannot, never")

# Between two lines of a worked solution.
REARRANGING = _words(
    r"""simplif\w+, rearrang\w+, expand\w*, distribut\w+, like terms, both sides, factor\w*,
    cross[- ]multipl\w+, isolat\w+, reduces to, becomes, rewrit\w+"""
)
FOLLOWING = _words(
    """so, thus, hence, therefore, implies, gives, yields, solv(?:e|ing), we (?:get|find|obtain),
    which means"""
)
DIVERTING = _words(
    r"""or, and(?! (?:simplif|rearrang|solv|combin|then|expand|divid|factor|add|subtract)), if,
    case, other, another, second, first, next equation, similarly, also, substitut\w+, plug\w*,
    using, use, since, because, equations, recall, given, not, try, let, when, for(?! ¤), instead,
    however, but, wait, actually, know, into, replac\w+, modulo, mod, approx\w*, round\w*, each,
    derivative, differentiat\w+, integrat\w+, condition, numerator, denominator, original""",
    r"§|\(\d\)|equation \d",
)
IDENTITY = _words(
    r"identity, expand\w*, expansion, factor\w*, for (?:all|every|any), complet\w+ the square"
)
SOLVING = re.compile(r"\b(?:solve|solving|equation|inequality):? $")
PROBLEM = re.compile(r" (?:problem|exercise|question)\b")
PROVING = _words("prove, show, verify, true or false, which of")

# In notes: what a sentence, or all the rest of a section, does not vouch for.
OTHER_BASE = _words(
    r"""binary(?! (?:operation|relation|tree|search|variable)), ternary, octal, hex(?:adecimal)?,
    bases?[ -](?:\d+|two|three|four|five|six|seven|eight|nine|twelve|sixteen)"""
)
INEXACT = _words(
    r"""approx\w*, about(?! the| an?\b), roughly, round\w*, nearest, decimal places?, truncat\w+,
    carry, up to, in the limit, order of magnitude, on (?:a|the) clock, column vectors?,
    (?<=¤ )(?:[ap]\.?m|o'clock|instead of), principal (?:value|branch|root), regulari[sz]\w+,
    abel(?!['’]), ces[aà]ro, analytic continuation"""
)
DIGITS = re.compile(rf"{OTHER_BASE.pattern}|\bbases?[ -](?:¤|[b-z]\b)")
REDUCING = _words("remainders?, mod, modulo, (?:integer|floor) division")
REMAINDER = re.compile(
    r" (?:, )?\(?(?:(?:with|leaving) (?:a )?)?(?:remainder|rem|r)(?: of)? "
    r"(?:$|(\d{1,30})(?![.,/]?\d| (?!and|so|which)[a-z]))"
)
OTHER_ARITHMETIC = _words(
    r"""floating[- ]point, (?:single|double|half|machine)[- ]precision, ieee,
    (?:\w+-(?:bit|digit)|clock|saturating) arithmetic, \d+-bit (?:\w+ )?(?:integer|register|word)s?,
    (?:un)?signed (?:integer|byte)s?, two['’]s complement, boolean (?:algebra|arithmetic|semiring),
    tropical (?:semiring|arithmetic|algebra), (?:max|min)-plus, adic (?:numbers|integers|absolute),
    (?:homogeneous|projective) coordinates, nim[- ](?:sum|addition)"""
)
EXHIBITION = _words(
    r"quiz, mistakes?, fallac\w+, paradox\w*, misconceptions?, pitfalls?, multiple[- ]choice"
)
_WRONG = "(?:wrong|incorrect|false|mistake|error|myth)"
EXHIBITING = re.compile(
    r"^ (?:true or false|which (?:one )?of\b|(?:find|spot|where is) the (?:error|mistake|flaw))"
    rf"|\bcommon (?:error|mistake)s|\| {_WRONG} \||^ (?:wrong|incorrect|myth) $"
)
MARKED_WRONG = re.compile(rf"[✗✘❌]|^\W*(?:common )?{_WRONG} ?:")
REJECTING = re.compile(
    r" (?:(?:no|false|wrong|oops)(?: $|,)|[✗✘❌]|(?:wait, |but )?(?:that|this|which)"
    r"(?:['’]s| is) (?:not right|not true|false|impossible|absurd|a contradiction))"
)
TESTING = re.compile(r" (?:test|check|try)(?:ing)?\b")
UNIT = re.compile(
    r" (?:(?:per ?)?cents?|thousand|[mb]illion|dollars?|euros?|pounds?|pence|[kcm]?[mgl]|[mh]?s|h"
    r"|(?:kilo|centi|milli)?(?:met(?:er|re)|gram|lit(?:er|re))s?|hours?|minutes?|seconds?|days?"
    r"|years?|months?|feet|inches|dozen)\b"
)
STANDING = _words(
    "throughout, henceforth, from now on, in (?:this|the whole) (?:paper|note|article|chapter)"
)

# Notation that the words give another meaning.
DEFINING = _words(r"defin\w+, operation")
ADOPTING = re.compile(r"\b(?:tak|us|assum|let|put|set|approximat|with)\w* (?:that )?$")
OTHER_PARAMETER = {
    "normal": _words("standard deviation, precision"),
    "exponential": _words("mean, scale"),
    "uniform": _words("die, dice, discrete, integers?"),
}
WITHIN = (" in ", " over ")
ARRAY_BEFORE = re.compile(r"\b(?:(?P<vector>vectors?)|matrix|matrices) $")
ARRAY_AFTER = re.compile(
    r" (?:be|is|are) (?:\w+ ){0,2}(?:(?P<vector>vectors?(?! (?:space|field)))|matrix|matrices)\b"
)

# Declarations: "a positive integer ¤", "let ¤ be a positive integer".
_SIGN = "positive|non-?negative|negative|non-?zero|non-?positive"
_SORT = "natural|integer|rational|real|complex|index|indices|prime"
_KIND = rf"(?:(?P<sign>{_SIGN}) )?(?:(?P<sort>{_SORT})s? ?)?"
_NOUN = "(?:number|constant|parameter|scalar|variable|exponent)s?|radius"
_DECLARED_BEFORE = re.compile(rf"(?:.*?[ (])??{_KIND}(?:(?:{_NOUN}) )?")
DECLARED_AFTER = re.compile(
    rf" (?:be|is|are|an?) (?:(?:an?|any|fixed|arbitrary) )*{_KIND}(?:{_NOUN})? ?"
    r"(?=$|[,;.∎]|and|with|such)"
)
SIGNS = {
    "positive": ">",
    "nonnegative": ">=",
    "negative": "<",
    "nonzero": "!=",
    "nonpositive": "<=",
}
_NORMAL = "standard (?:normal|gaussian)"
STANDARD_NORMAL = re.compile(rf"\b{_NORMAL}s? (?:(?:random|noise) )*(?:variables? )?$")
STANDARD_NORMAL_AFTER = re.compile(rf" (?:be|is|are) (?:an? |independent )?{_NORMAL}")
TABLE = re.compile(r" (?:takes?|taking|be|is|equals?) (?:the )?(?:values? )?")
TABLE_WEIGHT = re.compile(r" (?:each )?with (?:respective )?probabilit(?:y|ies) ")
INDEPENDENT = re.compile(
    r"(?<!not )(?<!pairwise )(?<!linearly )(?<!necessarily )\b(?:independent(?! of)|i\.i\.d)"
)
OBJECT = re.compile(
    r"\b(?:(?:function|map|sequence|polynomial|vector|point)s?|matrix|witness|family)"
    r"(?: is| are)? $"
)
# Words that say nothing about a variable's range.
NEUTRAL = frozenset(
    """a an and any all are arbitrary be each every fix fixed for given let with such that then
    suppose assume number numbers constant constants parameter parameters scalar scalars variable
    variables radius exponent point points element elements random independent standard normal
    gaussian noise two three now nothing satisfying where reals integers naturals rationals to
    restrict put set define write take non-negative nonnegative non-zero nonzero positive negative
    natural integer rational real complex index indices step rate instead reductio
    probability loss value values""".split()  # noqa: SIM905
)
# Words that carry a calculation along and hide no condition.
PLAIN = NEUTRAL | frozenset(
    """we have has one get gets obtain obtains so hence thus therefore by since because also
    moreover finally first next it follows gives give yields shows note observe the this direct
    directly computation calculation algebra expanding expansion expand multiplying factoring
    simplifying rearranging completing square identity inequality holds clearly indeed steps using
    from compute is true in particular""".split()  # noqa: SIM905
)

# What a result is about, which decides what its undeclared letters are. The first match wins.
_TOPIC = _named(
    {
        "ordinals": _any(r"ordinals?, cardinals?, transfinite, order types?, cofinality") + "|[ℵℶ]",
        "commutative": _any("commutative rings?, integral domains?"),
        "ordered": _any(
            """ordered (?:fields?|rings?), reals?, rationals?, integers?,
            (?:scalar|vector|archimedean|complete) fields?"""
        ),
        "permutations": _any(r"permutations?, transpositions?, symmetric groups?, \d-cycles?")
        + "|∈S_[3-9]|(?<=[στπρgh])∈S_",
        "legendre": _any("legendre, jacobi symbols?, reciprocity, quadratic (?:non-?)?residues?"),
        "algebra": _any(
            r"""(?:sub|semi)?groups?(?! of \d), (?:sub|semi)?rings?, monoids?, (?:sub)?modules?,
            cosets?, ideals?, quaternions?, (?:homo|endo|auto)morphisms?,
            (?:lie|free) algebras?, operators?, commutators?, pauli, grassmann,
            (?:anti|non-?)commut\w+"""
        )
        + r"|∈(?:P?[GS]L|S[OU])(?:_|\([\dn])",
        "operations": _any("binary operations?"),
        "analysis": _any(r"continu(?:ous|ity), converge\w*, differentiable, integrable"),
        "modular": _any(
            """modulo, mod, characteristic(?! (?:function|polynomial)), residues,
            residue class(?:es)?, congruences?, boolean, gf(?= ?\\(),
            (?:two|finite|galois)[- ](?:element )?field"""
        )
        + "|ℤ[/_]|𝔽_|∈GF",
        "field": _any("fields?"),
        "linear": _any(
            r"""[pbv]?matrix, matrices, linear (?:maps?|transformations?), vector spaces?,
            jacobians?, hessians?, total derivatives?, determinants?, eigen\w+,
            invertible linear"""
        ),
        "complex": _any(
            "complex, imaginary, (?:holo|mero)morphic, roots? of unity, hermitian, contours?, Res_?"
        )
        + "|ℂ",
        "probability": _any(
            r"""random, expectations?, expected, variance, estimators?, standard normal,
            probabilit\w+, uniform on"""
        ),
        "successor": _any("successors?, peano, naturals?, induction"),
        "rearranging": _any(r"rearrang(?:ed|ements?)"),
        "truncated": _any("truncated (?:difference|subtraction), monus"),
        "graphs": _any("edges?"),
        "primes": _any("primes?"),
        "chains": _any(
            "stationary (?:distribution|law|measure), markov, polic(?:y|ies), posterior"
        ),
        "divisors": _any("divisor (?:sum|function)s?, sum of (?:the |its )?divisors"),
        "bases": _any(r"log(?:arithm)?s? (?:\w+ ){0,4}base, base[- ]\w+ log(?:arithm)?s?, entropy"),
        "exponential": _any("exponential, logarithms?"),
    },
    "ℵℶ∈",
)

# A value or a sign given in words.
QUANTITY = re.compile(
    r"\b(variance|mean|expectation|second moment|covariance|determinant|discriminant|trace)"
    r"(?: (?:is|of|equals|equal to))?(?: exactly)? $"
)
_MOMENT = "(variance|mean|expectation|expected value)"
HAS_MOMENT = re.compile(rf" (?:, which )?(?:is \w+ and )?has {_MOMENT} ")
MOMENT_OF = re.compile(rf"\bthe {_MOMENT} of $")
SIGNED = re.compile(
    r" is (?:an? |strictly )?(positive|negative|nonnegative|nonpositive)\b"
    r"(?![- ](?:semi|definite|only|iff|exactly|or))"
)

_remembered = lru_cache(maxsize=1 << 14)


@_remembered
def cues(gap: str) -> list[tuple[str, int, int]]:
    """The name, start and end of each cue."""
    return [(str(cue.lastgroup), *cue.span()) for cue in _CUE.finditer(gap)]


def topics(text: str) -> frozenset[str]:
    """Each stretch of words is searched once, however often the text repeats it."""
    found = frozenset[str]().union(*map(_topics, text.split("¤")))
    # Analysis, too, calls addition a binary operation.
    return found | {"algebra"} if found & {"operations", "analysis"} == {"operations"} else found


@_remembered
def _topics(gap: str) -> frozenset[str]:
    return frozenset(str(word.lastgroup) for word in _TOPIC.finditer(gap))


@_remembered
def declared_before(gap: str) -> tuple[str | None, str] | None:
    """The sort and the sign in "a positive integer"."""
    return _declared(_DECLARED_BEFORE.fullmatch(gap[-50:]))


@_remembered
def declared_after(gap: str) -> tuple[str | None, str] | None:
    """The sort and the sign in "be a positive integer"."""
    return _declared(DECLARED_AFTER.match(gap))


def _declared(words: re.Match[str] | None) -> tuple[str | None, str] | None:
    if words is None or not (words["sort"] or words["sign"]):
        return None
    return words["sort"], SIGNS.get((words["sign"] or "").replace("-", ""), "")
