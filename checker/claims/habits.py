"""The words that matter only in notes and worked solutions. They match as `phrases` do."""

import re

from checker.claims.patterns import words

# Between two lines of a worked solution.
REARRANGING = words(
    r"""simplif\w+, rearrang\w+, expand\w*, distribut\w+, like terms, both sides, factor\w*,
    cross[- ]multipl\w+, isolat\w+, reduces to, becomes, rewrit\w+"""
)
FOLLOWING = words(
    """so, thus, hence, therefore, implies, gives, yields, solv(?:e|ing), we (?:get|find|obtain),
    which means"""
)
DIVERTING = words(
    r"""or, and(?! (?:simplif|rearrang|solv|combin|then|expand|divid|factor|add|subtract)), if,
    case, other, another, second, first, next equation, similarly, also, substitut\w+, plug\w*,
    using, use, since, because, equations, recall, given, not, try, let, when, for(?! ¤), instead,
    however, but, wait, actually, know, into, replac\w+, modulo, mod, approx\w*, round\w*, each,
    derivative, differentiat\w+, integrat\w+, condition, numerator, denominator, original""",
    r"§|\(\d\)|equation \d",
)
IDENTITY = words(
    r"identity, expand\w*, expansion, factor\w*, for (?:all|every|any), complet\w+ the square"
)
SOLVING = re.compile(r"\b(?:solve|solving|equation|inequality):? $")
PROBLEM = re.compile(r" (?:problem|exercise|question)\b")
PROVING = words("prove, show, verify, true or false, which of")

# What a sentence, or all the rest of a section, does not vouch for.
OTHER_BASE = words(
    r"""binary(?! (?:operation|relation|tree|search|variable)), ternary, octal, hex(?:adecimal)?,
    bases?[ -](?:\d+|two|three|four|five|six|seven|eight|nine|twelve|sixteen)"""
)
INEXACT = words(
    r"""approx\w*, about(?! the| an?\b), roughly, round\w*, nearest, decimal places?, truncat\w+,
    carry, up to, in the limit, order of magnitude, on (?:a|the) clock, column vectors?,
    (?<=¤ )(?:[ap]\.?m|o'clock|db|instead of), principal (?:value|branch|root), regulari[sz]\w+,
    abel(?!['’]), ces[aà]ro, analytic continuation"""
)
DIGITS = re.compile(rf"{OTHER_BASE.pattern}|\bbases?[ -](?:¤|[b-z]\b)")
REDUCING = words("remainders?, mod, modulo, (?:integer|floor) division")
REMAINDER = re.compile(
    r" (?:, )?\(?(?:(?:with|leaving) (?:a )?)?(?:remainder|rem|r)(?: of)? "
    r"(?:$|(\d{1,30})(?![.,/]?\d| (?!and|so|which)[a-z]))"
)
OTHER_ARITHMETIC = words(
    r"""floating[- ]point, (?:single|double|half|machine)[- ]precision, ieee,
    (?:\w+-(?:bit|digit)|clock|saturating) arithmetic, \d+-bit (?:\w+ )?(?:integer|register|word)s?,
    (?:un)?signed (?:integer|byte)s?, two['’]s complement, boolean (?:algebra|arithmetic|semiring),
    tropical (?:semiring|arithmetic|algebra), (?:max|min)-plus, adic (?:numbers|integers|absolute),
    (?:homogeneous|projective) coordinates, nim[- ](?:sum|addition)"""
)
EXHIBITION = words(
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
    r"|years?|months?|feet|inches|dozen|[kmgtnµμ]i?(?:b|hz|wh?|j|v|a|n|pa|ev|f|ω|bps|mol|cal))\b"
)
STANDING = words(
    "throughout, henceforth, from now on, in (?:this|the whole) (?:paper|note|article|chapter)"
)

# After these, a letter may no longer have the value that it was given.
CHANGING = words(
    r"""inducti(?:on|ve) (?:step|hypothesis), (?:in|for) general, this time, under the alternative,
    (?:assume|suppose) (?:that )?(?:the (?:claim|statement|result|formula)|it) (?:holds|is|for),
    (?:doubl|halv|tripl|quadrupl)(?:ed|ing), with \w+ times as"""
)
NEW_PART = re.compile(r" (?:\d+ $|\(?[a-h]\) )")
