"""Reads one formula with no text around it."""

from checker.model.term import COMPARISONS, Term, node
from checker.syntax.chains import Chain, split_formula
from checker.syntax.conditions import conjunction, law, membership
from checker.syntax.layout import UnreadableError, parse_layout
from checker.syntax.lexicon import Lexicon
from checker.syntax.meaning import Reader

_LETTERS = "abcdjklmnpqrstuvwxyzABCDKLMNRSTUVWXYZαβγδεηθκλμνρστω"
_PLAIN = Lexicon(frozenset({"f", "g", "h", "f_", "g_"}), frozenset(_LETTERS))


def parse_formula(tex: str, lexicon: Lexicon = _PLAIN) -> Term:
    r"""A chain as the conjunction of its links, or a lone term. By default f, g, h are functions.

    >>> from checker.model.notation import show
    >>> show(parse_formula(r"0 < \frac12 x^23"))
    '0 < (1/2)*x**2*3'
    """
    chains = [piece for piece in split_formula(tex) if isinstance(piece, Chain)]
    if len(chains) != 1:
        raise UnreadableError(tex, "this is not one chain")
    reader, chain = Reader(lexicon), chains[0]
    trees = [
        parse_layout(tuple(("THING", "°") if w == ("UNIT", "°") else w for w in side.words))
        for side in chain.sides
    ]
    links = []
    for sign, left, right in zip(chain.signs, trees, trees[1:], strict=False):
        first, link = reader.side(left), None
        if sign in COMPARISONS or sign == "∣":
            link = node("divides" if sign == "∣" else sign, first, reader.side(right))
        elif sign == "≡" and chain.modulus:
            modulus = reader.term(parse_layout(chain.modulus.words))
            link = node("congruent", first, reader.side(right), modulus)
        elif sign in ("∈", "∼"):
            link = (membership if sign == "∈" else law)(reader, first, right)
        if link is None:
            raise UnreadableError(sign)
        links.append(link)
    return conjunction(links) if links else reader.side(trees[0])
