"""How far a condition reaches: which frames a new clause, or the end of a sentence, closes."""

from collections.abc import Set

from checker.claims import phrases
from checker.claims.clauses import CONDITIONS, Clause
from checker.claims.scope import Frame, Scope
from checker.claims.terms import names


def rival(scope: Scope, clause: Clause, subjects: Set[str], sentence: str) -> Frame | None:
    """The open frame that a new condition replaces, as "if x < 0" replaces "if x > 0"."""
    for frame in scope.frames:
        letters = frame.shadowed.keys() or {name for g in frame.guards for name in names(g)}
        shared = not subjects.isdisjoint(letters)
        if frame.mood == "premise" or (frame.mood == "at" and frame.used and clause.fresh):
            replaced = clause.fresh
        elif clause.mood == "suppose":
            replaced = frame.supposes and frame.used and not phrases.ADDITION.search(sentence)
        elif frame.mood == "if":
            parallel = clause.mood == "if" or (shared and clause.fresh)
            replaced = parallel and (frame.used or (frame.vague and not frame.own))
        else:
            aimless = frame.vague and not letters
            other = clause.mood != "if" and shared
            replaced = frame.mood in CONDITIONS and frame.used and (other or aimless)
        if replaced:
            return frame
    return None


def turn(scope: Scope, sentence: str) -> bool:
    """ "Conversely" and "otherwise" leave a case for another, "in both cases" for none.

    True when one was left.
    """
    if word := phrases.TURN.search(sentence[:40]):
        left = next((frame for frame in scope.frames if frame.supposes), None)
        unread = word[0] != "conversely"
    elif scope.frames and _joins(scope, sentence):
        left = next((frame for frame in scope.frames[::-1] if frame.supposes), None)
        unread = left is not None
    else:
        return False
    scope.close(left)
    if unread:  # What holds from here on is said in words.
        scope.obscure(scope.open("suppose"))
    return left is not None


def _joins(scope: Scope, sentence: str) -> bool:
    """A word such as "combining" does so only if another case has gone before."""
    found = phrases.JOINING.search(sentence)
    return bool(found and (not found["summary"] or any(known.guards for known in scope.known)))


def leave_point(scope: Scope, start: int) -> None:
    """Forget the values that a sentence, begun at this serial, has found for arbitrary letters."""
    free = set(filter(scope.is_free, scope.bindings))
    # What follows may be meant at that point or everywhere.
    found = (names(k.formula) for k in scope.known if k.serial > start and k.formula.op == "=")
    scope.constrained.update(*found)
    scope.close(next((f for f in scope.frames if f.serial > start and f.supposes), None))
    for known in scope.known:
        sides = known.formula.args if known.formula.op == "=" and known.serial > start else ()
        if known.kind != "definition" and any(side.name in free for side in sides):
            scope.retract(known)


def leave_brackets(scope: Scope, depth: int) -> None:
    scope.close(next((frame for frame in scope.frames if frame.depth > depth), None))


def end_sentence(scope: Scope, sentence: str, following: str) -> None:
    leave_brackets(scope, 0)
    if scope.frames and phrases.DISMISSING.search(sentence):
        scope.close(next((frame for frame in scope.frames[::-1] if frame.mood == "suppose"), None))
    for frame in scope.frames:
        if frame.mood == "premise" or (frame.mood == "at" and frame.used):
            scope.close(frame)
            break
        if frame.mood == "if" and frame.used and not phrases.CONTINUATION.match(following):
            scope.close(frame)
            if following:
                # The "if" has ended, but what comes next may still be meant under it.
                scope.obscure(scope.open("if"))
            break
    for frame in scope.frames:
        if frame.mood != "suppose":
            scope.soften(frame)


def settle(scope: Scope, moods: tuple[str, ...]) -> None:
    """Let the outer frames of these moods hold from now on, as a statement's hypotheses do."""
    while scope.frames and scope.frames[0].mood in moods and not scope.frames[0].depth:
        scope.frames.pop(0)


def end_step(scope: Scope, single_case: bool) -> None:
    """Close what ends with the step, and leave in force what the steps that cite it go on with."""
    while scope.frames:
        frame = scope.frames[0]
        if (frame.mood == "suppose" and single_case) or (
            frame.mood in ("each", "for") and scope.chooses(frame)
        ):
            scope.leave_open(frame)
        else:
            scope.close(frame)
