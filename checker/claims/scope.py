"""What is known at a point of a proof, and about which letters.

A letter is bound anew each time the text introduces it, and a piece of knowledge is stamped with
the bindings that it is about, so that it lapses when a letter is reused. A frame holds a condition
("if", "for every"); what is learned inside leaves it quantified and guarded by that condition.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal, NamedTuple

from checker.claims.terms import atoms, clash, label, names, stems
from checker.model.problem import Sort
from checker.model.term import Term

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


@dataclass(slots=True, eq=False)
class Known:
    formula: Term
    kind: Kind
    source: str  # "given", "step 1.2", "F3".
    serial: int
    stamps: dict[str, int]
    firm: bool  # It surely holds here, so what contradicts it is an error.
    origin: int | None = None  # The question that asserted it.
    bound: tuple[tuple[str, Sort | None], ...] = ()
    guards: tuple[Term, ...] = ()
    presumed: tuple[Term, ...] = ()  # Guards that the use of a defined function takes for granted.
    loose: frozenset[str] = (
        frozenset()
    )  # Letters that had not been introduced; binding one ends it.
    cases: frozenset[int] = frozenset()  # The suppositions of earlier steps that it rests on.
    _variables: frozenset[str] | None = field(default=None, init=False)

    @property
    def variables(self) -> frozenset[str]:
        """The letters that may be given other values: not b, where b_j or b(j) occurs."""
        if self._variables is None:
            named = frozenset([name for name, _ in self.bound])
            self._variables = named and named - stems(self.formula)
        return self._variables


@dataclass(slots=True, eq=False)
class Frame:
    mood: str
    serial: int
    start: int  # How much was known when it opened.
    depth: int = 0  # In parentheses.
    shadowed: dict[str, Binding | None] = field(default_factory=dict)  # By its own letters.
    guards: list[Term] = field(default_factory=list)
    own: set[int] = field(default_factory=set)  # Serials of its conditions.
    vague: bool = False  # Part of its condition is prose.
    used: bool = False  # Something has been asserted under it.

    @property
    def supposes(self) -> bool:
        """Its condition may turn out to be impossible."""
        return self.mood in ("if", "suppose", "premise")


class Scope:
    def __init__(self, serials: Iterator[int] | None = None) -> None:
        self.serials = serials or count(1)
        self.known: list[Known] = []
        self.bindings: dict[str, Binding] = {}
        self.frames: list[Frame] = []
        self.constrained: set[str] = set()  # Letters of which more was said than we read.
        self.cases: frozenset[int] = frozenset()
        self.murky = False  # Some condition in force names no letter.
        self.plain = True  # No word so far could hide a condition.
        self.doubted = False  # Under a reductio.

    def branch(self, cited: Sequence["Scope"] = (), joins: bool = False) -> "Scope":
        """The scope of a step that builds on this one and on the steps it cites."""
        scope = Scope(self.serials)
        sources = [self, *cited]
        scope.cases = frozenset() if joins else _common_cases([step.cases for step in cited])
        known = {item.serial: item for source in sources for item in source.known}
        scope.known = [known[at] for at in sorted(known) if known[at].cases <= scope.cases]
        # A condition that an earlier step laid down may have been for that step alone.
        shared = {item.serial for item in self.known}
        scope.known = [
            replace(k, firm=False)
            if k.firm and k.kind == "condition" and k.serial not in shared
            else k
            for k in scope.known
        ]
        scope.bindings = dict(self.bindings)
        for source in cited:
            for name, binding in source.bindings.items():
                ours, outer = scope.bindings.get(name), self.bindings.get(name)
                if ours == outer:
                    scope.bindings[name] = binding
                elif binding not in (ours, outer):
                    scope.bind(name, "chosen")  # Two steps use the letter for different things.
        scope.constrained = set().union(*(source.constrained for source in sources))
        scope.murky = any(source.murky or source.cases for source in sources)
        scope.plain = all(source.plain for source in sources)
        scope.doubted = any(source.doubted for source in cited)
        return scope

    def outer_bindings(self) -> dict[str, Binding]:
        inner = {name for frame in self.frames for name in frame.shadowed}
        return {name: binding for name, binding in self.bindings.items() if name not in inner}

    def within_frames(self) -> "Scope":
        """Only what the open frames have bound and supposed."""
        scope, start = Scope(self.serials), self.frames[0].serial if self.frames else 0
        scope.bindings = {name: b for name, b in self.bindings.items() if b.serial > start}
        scope.known = [known for known in self.known if known.serial > start]
        # A supposition in words is about the letters that it names.
        scope.frames = [frame for frame in self.frames if frame.mood != "suppose"]
        scope.constrained = self.constrained & scope.bindings.keys()
        return scope

    def letters_only(self) -> "Scope":
        """The same letters, with nothing known about them."""
        scope = Scope(self.serials)
        scope.bindings, scope.murky = self.bindings, True
        return scope

    @property
    def supposing(self) -> bool:
        return bool(self.doubted or self.cases) or any(frame.supposes for frame in self.frames)

    def bind(
        self, name: str, status: Status, sort: Sort | None = None, frame: Frame | None = None
    ) -> None:
        if frame is not None:
            frame.shadowed.setdefault(name, self.bindings.get(name))
        self.bindings[name] = Binding(next(self.serials), status, sort)

    def constrain(self, found: Set[str]) -> None:
        """More is said of these letters than we can read; of a frame's own, only within it."""
        local = found & {name for frame in self.frames for name in frame.shadowed}
        self.constrained |= found - local
        for name in local:
            self.bindings[name] = self.bindings[name]._replace(status="chosen")

    def is_free(self, name: str) -> bool:
        binding = self.bindings.get(name)
        return binding is not None and binding.status == "free" and name not in self.constrained

    def sort(self, name: str) -> Sort | None:
        binding = self.bindings.get(name)
        return binding.sort if binding else None

    def learn(
        self,
        formula: Term,
        kind: Kind,
        source: str,
        firm: bool,
        origin: int | None = None,
        bound: Sequence[str] = (),
        guards: tuple[Term, ...] = (),
    ) -> Known:
        general = tuple((name, self.sort(name)) for name in bound)
        stamps = self.stamps((formula, *guards), bound)
        serial = next(self.serials)
        known = Known(
            formula, kind, source, serial, stamps, firm, origin, general, guards, cases=self.cases
        )
        if kind == "derived":
            known.loose = (
                frozenset(t.name for t in atoms(formula) if t.op == "symbol") - stamps.keys()
            )
        self.known.append(known)
        return known

    def derive(self, formula: Term, source: str, origin: int | None) -> None:
        """Two assertions that clash outright belong to cases that we did not see: drop both."""
        rivals = [
            k
            for k in self.known
            if k.kind == "derived" and not k.guards and clash(k.formula, formula)
        ]
        for rival in rivals:
            self.retract(rival)
        if not rivals:
            self.learn(formula, "derived", source, False, origin)

    def retract(self, known: Known) -> None:
        """It keeps its place, since frames count from there."""
        blank = replace(known, formula=label("a case"), kind="derived", bound=())
        self.known[self.known.index(known)] = blank

    def stamps(self, formulas: Iterable[Term], bound: Iterable[str] = ()) -> dict[str, int]:
        letters = frozenset[str]().union(*map(names, formulas)).difference(bound)
        return {name: self.bindings[name].serial for name in letters & self.bindings.keys()}

    def live(self) -> list[Known]:
        """What is still about the letters as they are now bound, oldest first."""
        current = {name: binding.serial for name, binding in self.bindings.items()}.items()
        bound = self.bindings.keys()
        return [k for k in self.known if k.stamps.items() <= current and bound.isdisjoint(k.loose)]

    def open(self, mood: str, depth: int = 0) -> Frame:
        self.frames.append(Frame(mood, next(self.serials), len(self.known), depth))
        return self.frames[-1]

    def obscure(self, frame: Frame) -> None:
        if not frame.vague:
            frame.vague = True
            frame.guards.append(label(f"prose {frame.serial}"))

    def close(self, frame: Frame | None, keep: bool = True) -> None:
        """Close this frame and those inside it."""
        while frame and frame in self.frames:
            last = self.frames.pop()
            inner = [k for k in self.known[last.start :] if keep and k.serial not in last.own]
            self.known[last.start :] = [self.outside(known, last) for known in inner]
            for name, binding in last.shadowed.items():
                if binding is None:
                    del self.bindings[name]
                else:
                    self.bindings[name] = binding

    def outside(self, known: Known, frame: Frame) -> Known:
        if known.kind == "definition" and known.bound:
            return known  # It took the guards on its own parameters with it.
        guards = tuple(dict.fromkeys((*frame.guards, *known.guards)))
        stamps = self.stamps(frame.guards, known.variables) | known.stamps
        # A letter chosen inside depends on the frame's letters, so nothing holds for them all.
        chosen = any(_is_chosen_in(frame, name, serial) for name, serial in stamps.items())
        general = [] if chosen else [name for name in frame.shadowed if name in stamps]
        bound = tuple((name, self.sort(name)) for name in general)
        stamps = {name: serial for name, serial in stamps.items() if name not in general}
        return replace(known, stamps=stamps, bound=known.bound + bound, guards=guards)

    def chooses(self, frame: Frame) -> bool:
        """Has a letter been chosen that depends on this frame's?"""
        inner = {name for other in self.frames for name in other.shadowed}
        bindings = self.bindings.items()
        return any(
            name not in inner and _is_chosen_in(frame, name, b.serial) for name, b in bindings
        )

    def leave_open(self, frame: Frame) -> None:
        """Keep the outermost frame in force, as a case, for the steps that cite this one."""
        self.frames.remove(frame)
        self.cases |= {frame.serial}
        self.soften(frame)
        inner = self.known[frame.start :]
        self.known[frame.start :] = [replace(k, cases=k.cases | {frame.serial}) for k in inner]

    def soften(self, frame: Frame) -> None:
        """From here on the frame's condition is probably, not surely, in force."""
        for at in range(frame.start, len(self.known)):
            if self.known[at].serial in frame.own and self.known[at].firm:
                self.known[at] = replace(self.known[at], firm=False)

    def discharge(self) -> None:
        """A contradiction has been reached: nothing that was supposed is still in force."""
        self.close(next((frame for frame in self.frames if frame.supposes), None), keep=False)
        if self.cases and not self.frames:
            self.known = [known for known in self.known if not known.cases]
            self.cases = frozenset()


def _is_chosen_in(frame: Frame, name: str, serial: int) -> bool:
    """An indexed letter carries its dependence in its index."""
    return serial > frame.serial and name not in frame.shadowed and not name.endswith("_")


def _common_cases(cited: Sequence[frozenset[int]]) -> frozenset[int]:
    """One case may lie inside another; two that stand side by side are being joined."""
    widest = [cases for cases in set(cited) if not any(cases < other for other in cited)]
    return frozenset.intersection(*widest) if widest else frozenset()
