"""The glance that passes nearly every formula passes none that has a fault."""

from random import Random

from checker.rules.formulas import _SOUND, _fault

PARTS = [
    *("{", "}", "{", "}", "^", "_", "\\", "$", "[", "]", " ", ",", "2", "\t", "\f"),
    *("x", "g", "e", "V", "le", "log", "frac", "heta", "ert", "[[def-a]]"),
    *(r"\frac", r"\text{", r"\text{the log}", r"\operatorname{", r"\operatorname{exp}"),
]


def test_a_formula_that_looks_sound_has_no_fault():
    random = Random(0)
    formulas = {"".join(random.choices(PARTS, k=random.randint(1, 6))) for _ in range(20_000)}
    passed = [tex for tex in formulas if _SOUND.fullmatch(tex)]
    assert len(passed) > 1000
    assert [tex for tex in passed if _fault(tex, True)] == []
