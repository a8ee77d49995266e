"""Where notes show a formula without vouching for it, or compute in an arithmetic of their own."""

from collections.abc import Sequence
from typing import NamedTuple

from checker.claims import habits
from checker.claims.patterns import occurs
from checker.claims.roles import ASSERTED, Role
from checker.claims.sentences import Piece, Sentence

_EXHIBITED = Role("none", "it may be shown as a mistake, or for the reader to judge", binding=False)
TESTED = Role("none", "it may be a trial that fails", binding=False)
_INEXACT = Role("none", "it may be meant approximately, or in another arithmetic", binding=False)


class Disclaimers(NamedTuple):
    """What a section has announced so far. It holds until the section ends."""

    arithmetic: str = ""  # The words that name it.
    exhibits: bool = False
    working: bool = False  # There has been a relation between letters.
    changed: frozenset[str] = frozenset()  # Letters whose values may or may not have lapsed.

    def under(self, title: str) -> "Disclaimers":
        title = f" {title.lower()} "
        bases = habits.OTHER_BASE.search(title)
        return self._replace(
            arithmetic=bases[0] if bases else self.arithmetic,
            exhibits=self.exhibits or bool(habits.EXHIBITION.search(title)),
        )._told(title)

    def after(self, sentence: Sentence) -> "Disclaimers":
        related = (side for p in sentence.pieces if p.chain.signs for side in p.chain.sides)
        working = self.working or any(k == "LETTER" for side in related for k, _ in side.words)
        return self._replace(working=working)._told(sentence.text)

    def _told(self, text: str) -> "Disclaimers":
        named = habits.OTHER_ARITHMETIC.search(text)
        return self._replace(
            arithmetic=named[0] if named else self.arithmetic,
            exhibits=self.exhibits or bool(habits.EXHIBITING.search(text)),
        )

    def role(self, sentences: Sequence[Sentence], number: int) -> Role:
        """The most that an assertion of this sentence can be."""
        sentence, following = sentences[number], sentences[number + 1 : number + 2]
        if self.exhibits or habits.MARKED_WRONG.search(sentence.text):
            return _EXHIBITED
        if any(habits.REJECTING.match(other.text) for other in following):
            return TESTED
        if (self.working or sentence.pieces[1:]) and any(map(_is_absurd, sentence.pieces)):
            return TESTED
        return _INEXACT if self.arithmetic or habits.INEXACT.search(sentence.text) else ASSERTED


def piece_role(piece: Piece, sentence: Sentence) -> Role:
    """Beside such words = may be meant of residues or digits. A congruence says which itself."""
    exact = piece.chain.modulus or remainder_after(piece, sentence)
    if not exact and occurs(habits.REDUCING, sentence.text):
        return _INEXACT
    logarithmic = any(("NAME", "log") in side.words for side in piece.chain.sides)
    return _INEXACT if not logarithmic and occurs(habits.DIGITS, sentence.text) else ASSERTED


def remainder_after(piece: Piece, sentence: Sentence) -> str | None:
    """The 2 of "17 ÷ 5 = 3 remainder 2"."""
    if not (found := habits.REMAINDER.match(piece.after)) or piece.chain.signs[-1:] != ("=",):
        return None
    later = sentence.pieces[sentence.pieces.index(piece) + 1 :]
    words = later[0].chain.sides[0].words if later and not later[0].chain.signs else ()
    stated = found[1] or (words[0][1] if len(words) == 1 else "")
    if not found[1] and later and habits.UNIT.match(later[0].after):
        return None
    quotient = piece.chain.sides[-1].words
    return stated if stated.isdecimal() and [kind for kind, _ in quotient] == ["NUMBER"] else None


def _is_absurd(piece: Piece) -> bool:
    """After some working, 2 = 5 is written only to show where that has led."""
    sides, signs, modulus = piece.chain
    words = [[word for word in side.words if word[0] != "MINUS"] for side in sides]
    whole = all(len(own) == 1 and own[0][1].isdigit() for own in words)
    alone = signs == ("=",) and not (modulus or piece.continues)
    return whole and alone and sides[0].words != sides[1].words
