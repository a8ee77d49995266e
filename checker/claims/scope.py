"""What is known at a point of a proof, and about which letters.

A letter is bound anew each time the text introduces it, and a piece of knowledge is stamped with
the bindings that it is about, so that it lapses when a letter is reused. A frame holds a condition
("if", "for every"); what is learned inside leaves it quantified and guarded by that condition.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal, NamedTuple

from checker.claims.links import label
from checker.model.problem import Sort
from checker.model.term import BINDERS, Term, free_symbols

Kind = Literal["condition", "definition", "derived"]
Status = Literal[
    "free",  # Arbitrary, and we have read all that is said of it.
    "defined",
    "chosen",  # It has some property that we may not have read.
]


class Binding(NamedTuple):
    serial: int
    status: Status
    sort: Sort | None = None


@dataclass(frozen=True, eq=False)
class Known:
    formula: Term
    kind: Kind
    source: str  # "given", "step 1.2", "F3".
    serial: int
    stamps: tuple[tuple[str, int], ...]
    firm: bool  # It surely holds here, so what contradicts it is an error.
    origin: int | None = None  # The question that asserted it.
    bound: tuple[tuple[str, Sort | None], ...] = ()
    guards: tuple[Term, ...] = ()
    cases: frozenset[int] = frozenset()  # The suppositions of earlier steps that it rests on.


@dataclass
class Frame:
    mood: str
    serial: int
    start: int  # How much was known when it opened.
    depth: int = 0
    shadowed: dict[str, Binding | None] = field(default_factory=dict)
    guards: list[Term] = field(default_factory=list)
    own: set[int] = field(default_factory=set)  # Serials of its conditions.
    vague: bool = False
    used: bool = False  # Something has been asserted under it.


def name_of(term: Term) -> str:
    """The name under which a letter is bound: x, f, x_ for a sequence, x_0 for one of its terms."""
    if (
        term.op == "apply"
        and term.name[-1] == "_"
        and len(term.args) == 1
        and term.args[0].op == "number"
    ):
        return term.name + term.args[0].name
    return term.name


def names(term: Term) -> set[str]:
    if term.op == "symbol":
        return {term.name}
    found = {name_of(term)} if term.op == "apply" else set()
    for position, arg in enumerate(term.args):
        if arg.op != "number":
            found |= names(arg)
            if not position and term.op in BINDERS:
                found.discard(term.name)
    return found


class Scope:
    def __init__(self, serials: Iterator[int] | None = None) -> None:
        self.serials = serials or count(1)
        self.known: list[Known] = []
        self.bindings: dict[str, Binding] = {}
        self.frames: list[Frame] = []
        self.constrained: set[str] = set()  # Letters of which more was said than we read.
        self.cases: frozenset[int] = frozenset()
        self.murky = False  # Some condition in force names no letter.
        self.plain = True  # No word so far may hide a condition.
        self.doubted = False  # Under a reductio.

    def branch(self, cited: Sequence["Scope"] = (), joins: bool = False) -> "Scope":
        """The scope of a step that builds on this one and on the steps it cites."""
        scope = Scope(self.serials)
        sources = [self, *cited]
        scope.cases = frozenset() if joins else _common_cases([s.cases for s in cited])
        known = {item.serial: item for source in sources for item in source.known}
        scope.known = [
            known[serial] for serial in sorted(known) if known[serial].cases <= scope.cases
        ]
        scope.bindings = dict(self.bindings)
        for source in cited:
            for name, binding in source.bindings.items():
                ours = scope.bindings.get(name)
                if ours is None or ours == self.bindings.get(name):
                    scope.bindings[name] = binding
                elif binding not in (ours, self.bindings.get(name)):
                    scope.bindings[name] = Binding(next(self.serials), "chosen")
        scope.constrained = set().union(*(source.constrained for source in sources))
        scope.murky = any(source.murky or source.cases for source in sources)
        scope.plain = all(source.plain for source in sources)
        scope.doubted = any(source.doubted for source in cited)
        return scope

    def bind(
        self, name: str, status: Status, sort: Sort | None = None, frame: Frame | None = None
    ) -> None:
        if frame is not None:
            frame.shadowed.setdefault(name, self.bindings.get(name))
        self.bindings[name] = Binding(next(self.serials), status, sort)

    def learn(
        self,
        formula: Term,
        kind: Kind,
        source: str,
        firm: bool,
        origin: int | None = None,
        bound: Iterable[str] = (),
        guards: tuple[Term, ...] = (),
    ) -> Known:
        general = tuple((name, self.sort(name)) for name in bound)
        free = names(Term("and", (formula, *guards))).difference(name for name, _ in general)
        stamps = tuple((name, self.bindings[name].serial) for name in free if name in self.bindings)
        known = Known(
            formula,
            kind,
            source,
            next(self.serials),
            stamps,
            firm,
            origin,
            general,
            guards,
            self.cases,
        )
        self.known.append(known)
        return known

    def sort(self, name: str) -> Sort | None:
        binding = self.bindings.get(name)
        return binding.sort if binding else None

    def is_live(self, known: Known) -> bool:
        bindings = self.bindings
        return all(
            name in bindings and bindings[name].serial == serial for name, serial in known.stamps
        )

    def open(self, mood: str, depth: int = 0) -> Frame:
        self.frames.append(Frame(mood, next(self.serials), len(self.known), depth))
        return self.frames[-1]

    def obscure(self, frame: Frame) -> None:
        """Part of this frame's condition is prose."""
        if not frame.vague:
            frame.vague = True
            frame.guards.append(label(f"prose {frame.serial}"))

    def close(self, frame: Frame | None = None, keep: bool = True) -> None:
        """Close frames down to this one; by default, the innermost."""
        frame = frame or self.frames[-1]
        while frame in self.frames:
            last = self.frames.pop()
            inner = [k for k in self.known[last.start :] if keep and k.serial not in last.own]
            letters = {name: self.bindings[name] for name in last.shadowed}
            self.known[last.start :] = [self.outside(known, last, letters) for known in inner]
            for name, binding in last.shadowed.items():
                if binding is None:
                    del self.bindings[name]
                else:
                    self.bindings[name] = binding

    def outside(self, known: Known, frame: Frame, letters: dict[str, Binding]) -> Known:
        guards = tuple(dict.fromkeys((*frame.guards, *known.guards)))
        if known.kind == "definition" and known.bound:
            return known  # It took the guards on its own parameters with it.
        stamps = dict(known.stamps)
        for guard in frame.guards:
            stamps |= {n: self.bindings[n].serial for n in names(guard) if n in self.bindings}
        # A letter chosen inside depends on the frame's letters, so nothing holds for them all.
        if any(
            serial > frame.serial and name not in letters and "_" not in name
            for name, serial in stamps.items()
        ):
            letters = {}
        used = free_symbols(Term("and", (known.formula, *guards)))
        taken = {name for name, _ in known.bound}
        bound = tuple((name, b.sort) for name, b in letters.items() if name in used - taken)
        kept = tuple(
            stamp for stamp in stamps.items() if stamp[0] not in letters and stamp[0] not in taken
        )
        return replace(known, stamps=kept, bound=known.bound + bound, guards=guards)

    def leave_open(self, frame: Frame) -> None:
        """Keep the outermost frame in force for the steps that cite this one, as a case."""
        self.frames.remove(frame)
        self.cases |= {frame.serial}
        self.known[frame.start :] = [
            replace(
                known,
                cases=known.cases | {frame.serial},
                firm=known.firm and known.serial not in frame.own,
            )
            for known in self.known[frame.start :]
        ]

    def discharge(self) -> None:
        """A contradiction has been reached: nothing that was supposed is still in force."""
        supposed = [frame for frame in self.frames if frame.mood in ("if", "suppose")]
        if supposed:
            self.close(supposed[0], keep=False)
        if self.cases and not self.frames:
            self.known = [known for known in self.known if not known.cases]
            self.cases = frozenset()


def _common_cases(cited: Sequence[frozenset[int]]) -> frozenset[int]:
    """One case may lie inside another; two that stand side by side are being joined."""
    widest = [cases for cases in set(cited) if not any(cases < other for other in cited)]
    return frozenset.intersection(*widest) if widest else frozenset()
