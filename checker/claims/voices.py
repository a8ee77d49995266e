"""What differs between kinds of block, and what the blocks of one result share."""

from dataclasses import dataclass, field
from typing import NamedTuple

from checker.claims import roles
from checker.claims.boundaries import Probe
from checker.claims.clauses import Mood
from checker.claims.questions import Question
from checker.claims.roles import Role
from checker.claims.scope import Binding
from checker.syntax.chains import Word


class Voice(NamedTuple):
    """How a kind of block speaks."""

    source: str
    mood: Mood = "assert"
    role: Role = roles.ASSERTED  # The most that an assertion can be here.
    settles: tuple[str, ...] = ()  # Conditions in these moods hold for the whole proof.
    concludes: bool = False  # Its assertions are what is to be proved, so nothing rests on them.
    quoted: bool = False
    apart: bool = False  # It stands outside the argument.
    refuted_later: bool = False  # A step that rests on it reaches a contradiction.


@dataclass
class Record:
    """What the walks through one result have found."""

    questions: list[Question]
    probes: list[Probe]
    introduced: set[str] = field(default_factory=set)  # Letters bound by earlier steps.
    conditioned: set[str] = field(default_factory=set)  # Letters that some condition restricts.
    given: set[str] = field(default_factory=set)  # Letters that the Given line names.
    derived: set[Word] = field(default_factory=set)  # Letters that some step finds a formula for.
    # The letters bound, and the serial reached, when the statement first asserts something.
    hypotheses: dict[str, Binding] | None = None
    concluded_at: int = 0
