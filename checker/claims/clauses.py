"""Cuts a sentence into clauses, each with one mood, so an "if" excuses only what it governs."""

from dataclasses import dataclass, field, replace
from typing import Literal, cast

from checker.claims import phrases
from checker.claims.declarations import subject_words
from checker.claims.sentences import Piece, Sentence, is_range

Mood = Literal[
    "assert",
    "would",  # Counterfactual.
    "iff",  # One side of an equivalence.
    "if",
    "each",  # For every.
    "for",
    "at",  # At a point, on a set.
    "with",  # A side remark: a value put in, or one more assertion.
    "suppose",
    "let",
    "exists",
]
CONDITIONS = ("if", "each", "for", "at", "with")
_INTRODUCING = ("let", "exists", "suppose")


@dataclass
class Clause:
    mood: Mood
    cue: str = ""
    text: str = ""  # Its words after the cue, with ¤ for each piece.
    pieces: list[Piece] = field(default_factory=list)
    conditions: list["Clause"] = field(default_factory=list)  # Those that follow and govern it.
    governors: list["Clause"] = field(default_factory=list)  # Later ones that may reach it.
    resumed: bool = False  # It carries on the clause before the last, in the same mood.
    fresh: bool = False  # It starts a new thought: after ";", "and", "while".
    depth: int = 0  # In parentheses.
    qualifies: bool = False  # It says more of letters that have just been introduced.
    end: int = 0  # Its end in `Sentence.text`.


def without_choice(clause: Clause) -> tuple[Clause, Clause] | None:
    """In "choose N with a_n < 1 for all n ≥ N", what does not use n stands outside."""
    if clause.mood not in ("let", "exists") or not clause.conditions:
        return None
    if clause.mood == "exists" and any("each" in condition.cue for condition in clause.conditions):
        return None  # One choice for each.
    pieces = (piece for condition in clause.conditions for piece in condition.pieces)
    running = {word for piece in pieces for words in subject_words(piece) for word in words[:1]}
    uses = [
        any(running.intersection(s.words) for s in piece.chain.sides) for piece in clause.pieces
    ]
    count = uses.index(True) if any(uses) else 0
    if not count:
        return None
    texts = clause.text.split("¤")
    word = phrases.QUALIFYING.search(texts[count])
    head = "¤".join([*texts[:count], texts[count][: word.start() if word else 0]])
    choice = replace(clause, text=head, pieces=clause.pieces[:count], conditions=[])
    rest = replace(clause, text=clause.text[len(head) :], pieces=clause.pieces[count:])
    return choice, replace(rest, qualifies=bool(word))


def clauses_of(sentence: Sentence, default: Mood = "assert") -> list[Clause]:
    return _Splitter(sentence, default).run()


class _Splitter:
    def __init__(self, sentence: Sentence, default: Mood) -> None:
        self.sentence = sentence
        self.default: Mood = default
        self.current = Clause(default)
        self.clauses = [self.current]
        self.host: Clause | None = None  # What the current clause trails.
        self.suspended: list[Clause] = []
        self.position = 0

    def run(self) -> list[Clause]:
        pieces = self.sentence.pieces
        for number, gap in enumerate(self.sentence.gaps):
            following = pieces[number] if number < len(pieces) else None
            # Cues that need a piece after them look for the end of the gap.
            self.gap(gap if following else gap + "∎", following, number)
            if following:
                self.current.pieces.append(following)
                self.words("¤")
        return [c for c in self.clauses if c.pieces or c.conditions or c.cue or c.text.strip()]

    def words(self, text: str) -> None:
        self.current.text += text
        self.position += len(text)
        self.current.end = self.position

    def gap(self, gap: str, following: Piece | None, number: int) -> None:
        at = 0
        for kind, start, end in phrases.cues(gap):
            self.plain(gap[at:start], None, number)
            self.position += end - start
            self.cue(kind, gap[start:end].strip(), following)
            at = end
        self.plain(gap[at:], following, number)

    def plain(self, text: str, following: Piece | None, number: int) -> None:
        """Words with no cue; a condition may end among them."""
        clause = self.current
        if clause.mood in CONDITIONS and (cut := self.ending(text, following, number)) is not None:
            self.words(text[:cut])
            self.finish_condition()
            text = text[cut:]
        self.words(text)

    def ending(self, text: str, following: Piece | None, number: int) -> int | None:
        clause = self.current
        comma = text.find(",")
        if following and text.endswith(" and ") and self.is_parallel(following):
            return len(text) - len(" and ")
        if not clause.text.endswith("¤"):
            return comma if comma >= 0 else None
        if following and phrases.LISTING.fullmatch(text):
            later = "¤".join(self.sentence.gaps[number + 1 :])
            if not self.host and (comma < 0 or _announces(later)):
                return None
            rest = len(self.sentence.pieces) - number - 1
            ranged = is_range(following.chain, clause.mood in ("at", "with"))
            return None if ranged and (self.host or rest) and not _starts_anew(text) else 0
        if comma >= 0:
            return comma
        if clause.mood == "if" or not following:
            return None
        return None if phrases.DECLARED_AFTER.match(text) or text.strip() in ("in", "of") else 0

    def is_parallel(self, following: Piece) -> bool:
        """Does this begin the next arm of "f(x) = 1 when ... and f(x) = 0 when ..."?"""
        arms = self.host.pieces[-1:] if self.host else []
        return any(
            arm.chain.signs and arm.chain.sides[0].words == following.chain.sides[0].words
            for arm in arms
        )

    def finish_condition(self) -> None:
        """Go back to the mood that the condition broke into, or on to its consequence."""
        host = self.host
        if host and host.mood != "iff":
            self.begin(host.mood, "")
            self.current.resumed = True
        else:
            self.begin(self.running(), "")

    def running(self) -> Mood:
        """The mood of a consequence: what follows from a counterfactual is one too."""
        for clause in reversed(self.clauses):
            if clause.mood == "would":
                return "would"
            if clause.fresh:
                break
        return self.default if self.default == "let" else "assert"

    def begin(self, mood: Mood, cue: str, fresh: bool = False) -> None:
        self.host = None
        self.current = Clause(mood, cue, fresh=fresh, depth=len(self.suspended), end=self.position)
        self.clauses.append(self.current)

    def cue(self, kind: str, cue: str, following: Piece | None) -> None:
        clause = self.current
        mood = clause.mood
        weak = kind in ("at", "with") and not (following and following.chain.signs)
        if kind in ("with", "such") and self.is_produced():
            clause.mood = mood = "exists"
        if kind == "open" and following and self.is_ranged(following):
            self.suspended.append(self.host or clause)
            self.condition("for", "for")
        elif kind == "open":
            self.suspended.append(self.host or clause)
            self.begin("would" if mood in ("would", "iff") else "with", cue)
        elif kind == "close":
            if self.suspended:
                self.begin(self.suspended.pop().mood, "")
                self.current.resumed = True
        elif kind == "iff":
            self.equivalence(cue)
        elif kind == "would":
            # "x would be 0, so ..." and "that x = 0 would give": both halves are unreal.
            if mood == "assert" and cue in ("would", "were"):
                clause.mood = "would"
            self.begin("would", cue)
        elif cue == "implies" and mood in _INTRODUCING and clause.text.endswith("¤ "):
            self.implication(clause)
        elif weak or kind == "same" or self.is_inner(kind, cue):
            clause.text += f"{cue} "
        elif kind in CONDITIONS or kind == "such":
            self.condition(cast("Mood", "if" if kind == "such" else kind), cue)
        elif kind in _INTRODUCING:
            trial = kind == "let" and cue.split()[0].endswith("ing") and _is_value(following)
            self.introduction(cast("Mood", "at" if trial else kind), cue)
        elif kind in ("but", "stop"):
            # After a colon a counterfactual, or a quoted claim, is spelled out.
            carried = cue == ":" and (mood == "would" or bool(phrases.CITING.search(clause.text)))
            self.begin("would" if carried else self.default, cue, fresh=cue != ":")
        else:
            unreal = kind == "then" and self.running() == "would"
            self.begin("would" if unreal else "assert", cue)

    def is_produced(self) -> bool:
        """ "[F1] gives $N \\ge 1$ with ..." chooses N."""
        clause = self.current
        only = clause.text.strip(" ,") == "¤" and is_range(clause.pieces[0].chain)
        return only and clause.mood == "assert" and bool(phrases.PRODUCING.search(clause.cue))

    def is_ranged(self, following: Piece) -> bool:
        """Is this the bracket of "$a_n > 0$ ($n \\ge 1$)"?"""
        return (
            following.before == " ( "
            and is_range(following.chain)
            and self.current.text.endswith("¤ ")
        )

    def is_inner(self, kind: str, cue: str) -> bool:
        """Does this cue only carry on the current clause?"""
        mood = self.current.mood
        if mood == "iff":
            return kind in (*CONDITIONS, "such", "exists") or cue in ("from", "as", "implies")
        if cue == "take" and self.current.text.endswith("¤ "):
            return True  # "Let Y take the values".
        if mood in ("suppose", "if") and cue in phrases.VERBS:
            return not self.current.cue.endswith("ing") and "," not in self.current.text
        if mood == "would":
            return kind in ("with", "such", "exists", "at")
        if mood in (*_INTRODUCING, "if", "each", "for") and (
            kind in ("with", "such") or cue == "from"
        ):
            return True
        return mood == "exists" and cue == "so that"

    def implication(self, clause: Clause) -> None:
        """In "choose δ such that A implies B", A is a condition, and only B is chosen."""
        premise = clause.pieces.pop()
        clause.text = clause.text[:-2]
        self.begin("if", "if")
        self.current.pieces.append(premise)
        self.current.text = "¤"
        self.begin(clause.mood if clause.mood != "suppose" else "exists", "")
        self.current.qualifies = True

    def equivalence(self, cue: str) -> None:
        clause = self.host or self.current
        if clause.mood in ("assert", "with") or (clause.mood == "let" and "means" not in cue):
            clause.mood = "iff"
        self.begin("iff", cue)

    def condition(self, mood: Mood, cue: str) -> None:
        clause = self.current
        host = self.host or clause
        anew = bool(phrases.NEW_THOUGHT.search(clause.text)) and mood != "with"
        # A display is often followed by a comma, or by \quad, before its condition.
        if anew and clause.text.rstrip(" ,").endswith("¤") and not self.consequence_follows():
            anew = False
        trails = host.pieces or (
            host.mood == "assert" and len(host.text.split()) > 1 and mood == "if"
        )
        if anew or not trails or (host.mood in ("each", "for", "at") and not self.host):
            self.begin(mood, cue, fresh=anew or (clause.fresh and not clause.text.strip()))
            return
        self.current = Clause(mood, cue, depth=host.depth, end=self.position)
        self.host = host
        host.conditions.append(self.current)
        for earlier, later in zip(self.clauses[-2::-1], self.clauses[::-1], strict=False):
            if earlier.conditions or earlier.mood in CONDITIONS or later.fresh or mood == "with":
                break
            earlier.governors.append(self.current)

    def consequence_follows(self) -> bool:
        rest = self.sentence.text[self.position :]
        return "¤" in rest[rest.find("¤") + 1 :] and not rest.lstrip().startswith("some")

    def introduction(self, mood: Mood, cue: str) -> None:
        clause = self.host or self.current
        if cue == "some" and clause.pieces and self.current.cue == "for" and self.host:
            # "A for some k" says that k exists; it asserts A of no k in particular.
            clause.conditions.pop()
            if clause.mood in ("assert", "let"):
                clause.mood = "exists"
            self.begin(clause.mood, cue)
            self.current.resumed = True
        elif mood == "let" and self.suspended and self.current.cue == "(":
            self.begin("at", cue)  # What is put in brackets is for that remark alone.
        elif self.running() == "would":
            self.begin("would", cue)
        elif clause.mood == "if" and not self.host and mood == "exists":
            clause.text += f"{cue} "
        else:
            self.begin(mood, cue, fresh=clause.fresh and not clause.text.strip())


def _is_value(piece: Piece | None) -> bool:
    """After "setting" or "taking", x = 0 is a trial that ends with its sentence."""
    if piece is None or set(piece.chain.signs) != {"="}:
        return False
    *letters, value = (side.words for side in piece.chain.sides)
    return all(len(x) == 1 for x in letters) and all(kind != "LETTER" for kind, _ in value)


def _announces(later: str) -> bool:
    """Is the consequence marked by a word further on, so that commas before it only list?"""
    marker = phrases.CONSEQUENCE.search(later)
    return marker is not None and not later[: marker.start()].replace("and", "").strip(" ,¤")


def _starts_anew(text: str) -> bool:
    return "," in text and "and" in text
