"""The encoding agrees with the evaluator. An "unknown" from the solver never passes for an answer."""

import os
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from random import Random

import pytest

from guardagent.logic import formula as f
from guardagent.logic import smt
from guardagent.logic.encoding import Encoding, Frame
from guardagent.logic.evaluator import Scope, as_formula, compile_test
from guardagent.logic.solver import session, solve
from tests.logic.generate import AMOUNT, COUNT, ITEMS, REGION, Formulas, RandomHistory, Word, random_values

SEEDS = range(int(os.environ.get("GUARDAGENT_SEEDS", 300)))
PATIENCE_MS = 60_000


def evaluate(formula, values, history=None, approvals=("manager",)):
    return compile_test(formula)(Scope(values, values, history, approvals))


def without_some(random, values):
    return {name: value for name, value in values.items() if random.random() < 0.75}


def status_on(formula, values):
    """Whether the encoding lets the formula be true of exactly this call."""
    encoding = Encoding()
    conditions = [encoding.test(formula, Frame())]
    encoding.render()
    for read in list(encoding.reads.values()):
        if isinstance(read.leaf, f.Approved):
            conditions.append(smt.equals(read.value, encoding.script.constant(read.leaf.by == "manager")))
        elif isinstance(read.leaf, f.Arg | f.Fact):
            value = values.get(read.leaf.name, [] if read.leaf.sort is f.Sort.LIST else None)
            pinned = [read.given, smt.equals(read.value, encoding.script.constant(value))]
            conditions.append(smt.negation(read.given) if value is None else smt.every(pinned))
    with session(encoding, PATIENCE_MS) as solver:
        return solver.check(*conditions)


def as_answered(formula, outcome):
    return formula if outcome else f.Not(formula)


def test_whatever_the_evaluator_answers_the_encoding_allows():
    answered = 0
    for seed in SEEDS:
        random = Random(seed)
        formula = Formulas(random).formula()
        values = without_some(random, random_values(random, longest=5, odd=True))
        outcome = evaluate(formula, values, RandomHistory(random))
        if isinstance(outcome, bool):
            answered += 1
            assert status_on(as_answered(formula, outcome), values) == "sat", seed
    assert answered > len(SEEDS) / 2


def test_where_it_is_exact_the_encoding_allows_nothing_else():
    answered = 0
    for seed in SEEDS:
        random = Random(seed)
        formula = Formulas(random, exact=True).formula()
        values = without_some(random, random_values(random))
        if isinstance(outcome := evaluate(formula, values), bool):
            answered += 1
            assert status_on(as_answered(formula, outcome), values) == "sat", seed
            assert status_on(as_answered(formula, not outcome), values) == "unsat", seed
    assert answered > len(SEEDS) / 2


def test_a_residual_allows_every_way_of_filling_in_the_missing_values():
    open_cases = 0
    for seed in SEEDS:
        random = Random(seed)
        formula, history = Formulas(random, total=True).formula(), RandomHistory(random)
        values = random_values(random)
        # An omitted list is empty, and not unknown.
        partial = without_some(random, values) | {name: values[name] for name in ("items", "tags", "extra")}
        residual = evaluate(formula, partial, random.choice([history, None]), approvals=None)
        if isinstance(outcome := evaluate(formula, values, history), bool):
            open_cases += not isinstance(residual, bool)
            assert solve([as_answered(as_formula(residual), outcome)], PATIENCE_MS).status == "sat", seed
    assert open_cases > len(SEEDS) / 8


def test_a_model_makes_the_evaluator_answer_true():
    replayed = satisfiable = 0
    for seed in SEEDS[::3]:
        formula = Formulas(Random(seed), exact=True, total=True).formula()
        solution = solve([formula], PATIENCE_MS)
        assert solution.status != "unknown", seed
        if solution.status == "sat":
            satisfiable += 1
            values = {leaf.name: value for leaf, value in solution.model.items() if hasattr(leaf, "name")}
            approvals = [leaf.by for leaf, given in solution.model.items() if hasattr(leaf, "by") and given]
            replayed += evaluate(formula, values, approvals=approvals) is True
    assert replayed >= 0.95 * satisfiable > 0


def price(relation, bound, variable="item"):
    return f.Compare(relation, f.Field(f.Var(variable), "price"), f.Const(bound))


STATUS = f.Field(f.Unknown("order"), "status")


@pytest.mark.parametrize(
    "formulas",
    [
        [f.Compare("==", STATUS, f.Const("pending")), f.Compare("==", STATUS, f.Const("shipped"))],
        [f.Compare(">", COUNT, f.Const(1)), f.Compare("<", COUNT, f.Const(2))],
        [f.Compare(">", f.Apply("+", (f.Const(0.1), f.Const(Decimal("0.2")))), f.Const(Decimal("0.3")))],
        [f.Exists("item", ITEMS, price(">", 5)), f.for_all("other", ITEMS, price("<=", 3, "other"))],
        [f.Exists("item", ITEMS, f.TRUE), f.Compare("==", f.Apply("length", (ITEMS,)), f.Const(0))],
        [f.Compare("==", REGION, f.Const("eu")), f.Matches(REGION, Word("nut"))],
        [f.Known(f.Compare(">", AMOUNT, f.Const(1))), f.Not(f.Present(AMOUNT))],
        [f.Matches(f.Unknown("note", omitted=True), Word("nut"))],
    ],
)
def test_contradictions_are_found(formulas):
    solution = solve(formulas)
    assert (solution.status, solution.model) == ("unsat", {})


def test_unknowns_with_one_name_are_told_apart():
    assert solve([f.Holds(f.Unknown("paid", 1)), f.Not(f.Holds(f.Unknown("paid", 2)))]).status == "sat"


def test_text_stays_text():
    text = '") (assert false) ; \\u{0} é\n'
    assert solve([f.Compare("==", f.Fact(text, f.Sort.TEXT), f.Const(text))]).model == {
        f.Fact(text, f.Sort.TEXT): text
    }


def test_threads_solve_side_by_side():
    def between(bound):
        return solve([f.Compare(">", COUNT, f.Const(bound)), f.Compare("<", COUNT, f.Const(bound + 2))]).model

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(between, range(40))) == [{COUNT: bound + 1} for bound in range(40)]
