"""The solver that is shared among linear questions answers each as if it were the first."""

from random import Random

import pytest

from checker.kernel.methods import linear, smt


def query(fixed, *optional, whole=False):
    variables = tuple((f"a{n}", whole) for n in range(3))
    return smt.Query(variables, (fixed,), optional, (), 1, 0, False)


def comparison(random):
    terms = " ".join(f"(* {random.choice(['0', '1', '2', '(- 1)'])} a{n})" for n in range(3))
    return f"({random.choice(['<', '<=', '=', '>', 'distinct'])} (+ {terms}) {random.randrange(3)})"


def queries(seed, count):
    random = Random(seed)
    return [query(*(comparison(random) for _ in range(7))) for _ in range(count)]


def contradicts(whole, places):
    kept = tuple(whole.optional[place] for place in places)
    return isinstance(smt.answer(whole._replace(optional=kept)), tuple)


def test_answers_do_not_depend_on_the_order_of_the_questions():
    asked = queries(0, 150)
    first = {each: linear.answer(each) for each in asked}
    assert {type(answer) for answer in first.values()} == {bool, tuple}
    Random(1).shuffle(asked)
    assert {each: linear.answer(each) for each in asked} == first


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_a_new_solver_and_names_nothing_needless(seed):
    for each in queries(seed, 15):
        answer = linear.answer(each)
        if answer is True:
            assert not contradicts(each, range(len(each.optional)))
        else:
            assert contradicts(each, answer)
            assert not any(contradicts(each, set(answer) - {place}) for place in answer)


def test_of_two_ways_to_a_contradiction_the_earlier_is_named():
    assert linear.answer(query("(< a0 0)", "(> a0 a1)", "(> a1 0)", "(> a0 5)")) == (0, 1)


def test_a_question_with_many_cases_is_left_to_a_solver_with_a_limit():
    def signs(count):
        return query("(= a0 0)", *[f"(or (= a{n} 1) (= a{n} (- 1)))" for n in range(count)])

    assert linear.suits(signs(4))
    assert not linear.suits(signs(20))


def test_a_fraction_is_no_solution_in_integers():
    assert linear.answer(query("(= (* 2 a0) (+ 1 (* 2 a1)))", whole=True)) is False
