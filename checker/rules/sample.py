"""A small, faultless library. Each rule's failing example is this library after an edit or two."""

PARITY = "items/def-parity.md"
SQUARE = "items/lem-odd-square.md"
ROOT = "items/thm-even-root.md"
NINE = "items/ex-nine.md"
REMARK = "items/rem-four-squares.md"
PAGE = "pages/parity.md"
EXAMPLES = "pages/parity-examples.md"

SAMPLE = {
    PARITY: """\
---
id: def-parity
kind: definition
title: Even and odd integers
status: published
deps: []
aliases: [def-odd]
forward_refs: [ex-nine]
provenance: {statement: literature-derived}
verification: {audited: 2026-03-01}
---
## Definition

An integer is odd if it is $2k+1$ for an integer $k$, and even otherwise.

## Remarks

See [[ex-nine]].
""",
    SQUARE: r"""---
id: lem-odd-square
kind: lemma
title: Odd numbers have odd squares
status: published
deps: [def-parity]
proof_strategy: direct
verification: {precheck: pass, audited: 2026-03-02}
---
## Statement

If $n$ is an odd integer, so is $n^2$.

## Facts & Assumptions

**Given:** An odd integer $n$.

[F1] The odd integers are those of the form $2k+1$ ([[def-parity]]).

## Proof

**Proof technique:** direct.

1.1 By [F1], write $n = 2k+1$. [given, F1, choose]

1.2 Every real $t$ has $(2t+1)^2 = 2(2t^2+2t)+1$. [algebra]

2.1 Steps 1.1 and 1.2 show that $n^2$ is odd. [step 1.1, step 1.2, F1] ∎
""",
    ROOT: """\
---
id: thm-even-root
kind: theorem
title: An even square has an even root
status: published
deps: [def-parity, lem-odd-square]
external_refs: [rem-four-squares]
proof_strategy: contradiction
verification: {audited: 2026-03-03}
---
## Statement

If $n$ is an integer and $n^2$ is even, then $n$ is even.

## Facts & Assumptions

**Given:** An integer $n$ whose square is even.

[F1] No integer is both even and odd ([[def-parity]]).

[F2] An odd integer has an odd square ([[lem-odd-square]]).

## Proof

**Proof technique:** contradiction.

1.1 Suppose that $n$ is odd. [assume-contra]

2.1 By [F2] and step 1.1, $n^2$ is odd. [step 1.1, F2]

3.1 That is absurd, so $n$ is even. [step 2.1, given, F1, discharge-contradiction] ∎

## Remarks

The work is in step 1.2 of [[lem-odd-square]]. For sums of squares see [[rem-four-squares]].
""",
    NINE: """\
---
id: ex-nine
kind: example
title: Nine is odd
status: published
deps: [def-parity]
verification: {audited: 2026-03-04}
---
## Example

Nine is odd, since $9 = 2 \\cdot 4 + 1$.
""",
    REMARK: """\
---
id: rem-four-squares
kind: remark
title: Sums of four squares
status: published
proved_here: false
sources: {references: [{title: "Hardy and Wright, An Introduction to the Theory of Numbers"}]}
verification: {sources_checked: {date: 2026-03-05}}
---
Every natural number is a sum of four squares.
""",
    PAGE: """\
---
page: parity
title: Parity
status: published
items: [def-parity, lem-odd-square, thm-even-root, rem-four-squares]
---
""",
    EXAMPLES: """\
---
page: parity-examples
title: Examples of parity
status: published
examples: [ex-nine]
---
""",
}
