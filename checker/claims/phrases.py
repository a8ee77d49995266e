"""The words that signal what a formula is doing in its sentence.

Patterns match lower-case prose in which a citation has become "§" and a formula "¤"; `$` is the
place just before a formula. Each list errs on the side of reading less as asserted: a missed
assertion stays open, an invented one raises a false alarm.
"""

import re
from functools import lru_cache

from checker.claims.patterns import any_of, named, words

_FILLER = (
    r"(?:(?!(?:gives|yields|is|are|has|and|so|then|we|one|to|that|of|in|by|from) )[\w-]+ ){0,4}$"
)

# Clauses. Each of these cues starts one, and is named for what it does.
_CUE = named(
    {
        "iff": any_of(
            """if and only if, iff, only (?:if|when|for|at), equivalent to, amounts to, the same as,
            (?:exactly|precisely|just) (?:when|if|for|at), means(?: that)?"""
        ),
        "same": any_of(r"that is, i\.e, namely, (?:or )?equivalently, in other words"),
        "would": any_of(
            r"""would, otherwise, were, else, asserted, claimed, alleged, supposed, purported,
            naive(?:ly)?, (?:not|never|without) (?:assum|suppos)\w+,
            (?:claim|statement|assertion) (?:\w+ )?(?:asserts|says|gives|reads|yields|forces)"""
        ),
        "if": any_of(
            """if, when, whenever, unless, except (?:if|when|where), provided, as long as,
            as soon as, once, (?:after|by|on) (?:requiring|demanding|imposing)"""
        ),
        "suppose": any_of(
            """suppose, supposing, assume, assuming, in case, restrict(?:ing)?(?! $),
            (?<!this )(?<!that )(?<!any )(?<!either )(?<!each )(?<!every )(?<!not the )(?:sub)?case,
            under the (?:assumption|hypothesis), inducti(?:on|ve) hypothesis(?=:)"""
        ),
        "exists": any_of(
            """there (?:is|are|exists?|must be), some, choose, choosing, pick, picking, select,
            (?:gives?|supplies|yields?|produces?|provides?|get|obtain|find) (?:an?|two|unique)"""
        )
        + "|∃",
        "let": any_of(
            r"""let, letting, fix, fixing, take, taking, put, putting, define, defining, write,
            writing, (?<!the )(?<!a )(?<!an )set(?= $), setting, consider, say, denote,
            (?<=^ )use(?= an? ),
            (?:substitut(?:e|ing)|plug(?:ging)?(?: in)?|try(?:ing)?|testing|restrict\w*)(?= $)"""
        ),
        "each": any_of("(?:for|given|over|at|to) (?:every|each|all|any|arbitrary)")
        + rf"|given (?=an? |$)|over (?=$)|(?:every|any) (?={_FILLER})|∀",
        "for": rf"for (?!instance|example)(?={_FILLER})|(?<=^ )for (?!instance|example)"
        r"|for (?=(?:sufficiently|large|small|such|even|odd) )",
        "at": rf"(?:at|on|along|under|applied to|applying § to|near|off|inside"
        r"|except (?:at|for|on)|(?:away|apart) from|(?:about|around)(?= (?:the point )?$)) "
        rf"(?!most|least|once)(?={_FILLER})",
        "such": any_of("such that, satisfying, for which, subject to"),
        "with": rf"(?:with|where) (?={_FILLER})",
        "then": any_of(
            """then, so that, so, hence, thus, therefore, whence, consequently, it follows,
            we (?:have|get|obtain|find|see), one (?:has|gets|obtains|finds), gives?, giving,
            yields?, yielding, supplies, provides, produces, forces?, forcing, implies, imply,
            (?<!to )(?<!we )(?<!must )(?<!will )shows?, which means"""
        ),
        "since": any_of("since, because, indeed, using, from, as(?= $)"),
        "but": any_of(r"but, whereas, while, yet, although, though, contradict\w*, contrary to"),
        "stop": "[;:]",
        "open": r"\(",
        "close": r"\)",
    },
    ";:()∀∃",
)
LISTING = re.compile(r" (?:,|(?:, )?and|(?:, )?or) (?:(?:an?|every|all|each) )?(?:[\w-]+ ){0,3}")
CONSEQUENCE = words("then, we (?:have|get|obtain), one (?:has|gets|obtains)", ":")
NEW_THOUGHT = re.compile(r"(?:,|\b(?:and|now|also|conversely|similarly|likewise)) ?$")
PRODUCING = words("gives?, yields?, supplies, provides, produces, get, obtain, find")
QUALIFYING = words("with, such that, satisfying, so that, for which, where")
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
SUPPOSING = words(r"suppos\w+, assum\w+, case, if, when, hypothesis")
ADDITION = words("also, further, furthermore, in addition, moreover, additionally")
TURN = words("conversely, otherwise, in the (?:other|remaining|second|opposite) (?:case|direction)")
JOINING = re.compile(
    r"\bin (?:either|both|each) cases?|^ (?:\w+ ?,? ){0,2}(?:in (?:every|all|any) cases?|either way"
    r"|in general"
    r"|(?:for the )?inducti(?:on|ve) step|(?P<summary>combining|together|overall|in summary))\b"
)
DISMISSING = re.compile(
    r"\bcase ¤ (?:is|being|was) (?:trivial|clear|obvious|immediate|easy|similar|done|known)\b"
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
RESTARTING = re.compile(r" (?:starting )?(?:from|for|with|at) ")
NEW_CURVE = words("tangent, normal, line, curve, parabola, asymptote, another")
# What such a sentence finds for an arbitrary letter is its value at one point.
POINTWISE = words(
    r"""(?<=^ )setting, m(?:ini|axi)mi[sz]er, (?:critical|stationary) points?, optimum,
    (?<!the )(?<!an )equality (?:holds|occurs), attained (?:at|by|when)"""
)
CONTINUATION = re.compile(r" (?:then|in (?:this|that) case)\b")
# After these cues a formula says where a claim is not made, or only roughly where it is.
EXCLUDING = words("unless, except, away, apart, off, near, about, around")
NOT_ALL = words("sufficiently, enough, almost, eventually, but finitely, except, large, small")
# A definition with one of these in its sentence has exceptions that no formula states.
EXCEPTION = words(
    r"""otherwise, elsewhere, except, off, away from, extend\w*, outside, periodic\w*, piecewise,
    (?<=¤ )(?:near|almost everywhere|a\.e)"""
)

# Roles.
OR = re.compile(r"\bor ¤|¤[ ,]*or (?!equivalently)")
LISTED = words(r"alternatives, cases, possibilities, situations, respectively, exhaust\w*")
ALTERNATIVE = words("or(?! equivalently), either(?! case| way), one of, whether, neither, nor")
NEGATION = words(
    r"""no, not, never, cannot, none, nothing, false(?:ly)?, fails?, failure, impossible, without,
    rather than, instead of, violat\w+, wrong(?:ly)?, incorrect(?:ly)?, mistake\w*, erroneous\w*,
    rules? out, exclud\w+, forbid\w*, prevent\w*, deny, denies, refut\w+, negation""",
    "n't|¬",
)
QUOTING = words(
    r"""claims?(?! \(?[\divx]), assert\w*, (?<!in the )(?<!of the )statements?,
    propert(?:y|ies), predicate, conditions?,
    proposition(?! \d), conjectur\w+, requir\w+, needs?, needed, wants?, suffices, enough to, goal,
    asks?, (?:to|we|must|will) (?:show|prove|check|verify|ensure),
    demands?, solv(?:e|es|ing), solutions? (?:of|to), (?:equation|relationship)s?(?= $),
    equations? of, constraints?, called, calls?, reads? as, might, may, could, should, expect,
    guess, tempting, wrote, thinks?, thought, believe[sd]?, seems?, appears? to, convention"""
)
OPEN_QUESTION = words("what, how, why")  # It takes its formulas for granted.
CITING = words(
    r"claims?(?! \(?[\divx]), assert\w*, statements?, conjectur\w+, requir\w+, show, prove"
)
NAMING = words(
    """(?:be|denote|for|is) the (?:statement|assertion|claim|property|predicate|condition|formula),
    (?:the|a) (?:\\w+ )?(?:claim|assertion|conjecture)(?: is)?(?: that|(?= ¤)), say that, call"""
)
HEDGE = re.compile("|".join(one.pattern for one in (ALTERNATIVE, NEGATION, QUOTING)))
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
CONTRADICTION = words(
    rf"""contradict\w*, contrary, absurd\w*, impossib\w+, cannot (?:hold|happen|occur), forbid\w*,
    (?<!claim )(?<!statement )(?:is|are) (?:\w+ly )?(?:false|untrue), untenable, nonsense,
    (?:which|that|this|it) (?:is not(?! {_COMPARATIVE})|does not|do not|cannot|fails|isn't|doesn't),
    incompatible, inconsistent, irreflexiv\w+, violat\w+, exclud\w+, rule[sd]? out,
    against, not (?:true|possible|valid|correct|a solution), extraneous"""
)
# These may also just report that something else goes wrong.
FAILURE = words(r"fails?, false, refut\w+, no such, no solutions?, cannot, never")

# Notation that the words give another meaning.
DEFINING = words(r"defin\w+, operation")
ADOPTING = re.compile(r"\b(?:tak|us|assum|let|put|set|approximat|with)\w* (?:that )?$")
OTHER_PARAMETER = {
    "normal": words("standard deviation, precision"),
    "exponential": words("mean, scale"),
    "uniform": words("die, dice, discrete, integers?"),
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


@_remembered
def declared_before(gap: str) -> tuple[str | None, str] | None:
    """The sort and the sign in "a positive integer"."""
    return _declared(_DECLARED_BEFORE.fullmatch(gap[-50:]))


@_remembered
def declared_after(gap: str) -> tuple[str | None, str] | None:
    """The sort and the sign in "be a positive integer"."""
    return _declared(DECLARED_AFTER.match(gap))


def _declared(found: re.Match[str] | None) -> tuple[str | None, str] | None:
    if found is None or not (found["sort"] or found["sign"]):
        return None
    return found["sort"], SIGNS.get((found["sign"] or "").replace("-", ""), "")
