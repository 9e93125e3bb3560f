"""Asking Z3. Each thread has a context of its own, since threads that share one abort the process."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Literal, TypeAlias, cast

import z3

from guardagent.logic import smt
from guardagent.logic.encoding import Encoding, Frame
from guardagent.logic.formula import Compare, Const, Formula, Holds, Node, Unknown
from guardagent.logic.models import Model
from guardagent.logic.realism import preferences
from guardagent.logic.smt import Expr

Status: TypeAlias = Literal["sat", "unsat", "unknown"]


class _Engine:
    def __init__(self) -> None:
        context = z3.Context()
        self.solver, self.parser = z3.SimpleSolver(ctx=context), z3.ParserContext(context)
        self.parser.from_string(smt.PRELUDE)
        self.timeout_ms = 0


class _IdleEngines(threading.local):
    """A thread needs a second one only where a guard replays a witness in the middle of an analysis."""

    def __init__(self) -> None:
        self.engines: list[_Engine] = []


_idle = _IdleEngines()


class Session:
    """Questions about one encoding, which may grow between them. It lives inside `session`."""

    def __init__(self, encoding: Encoding, engine: _Engine) -> None:
        self.encoding = encoding
        self._solver, self._parser = engine.solver, engine.parser
        self._sent = 0

    def _send(self, assertions: Sequence[Expr] = ()) -> None:
        lines = self.encoding.render()
        text = "\n".join([*lines[self._sent :], *(f"(assert {part})" for part in assertions)])
        self._sent = len(lines)
        if not text:
            return
        parsed, context = self._parser.from_string(text), self._solver.ctx.ref()
        for index in range(len(parsed)):  # Solver.add would wrap and check each one, at thrice the cost
            z3.Z3_solver_assert(
                context, self._solver.solver, z3.Z3_ast_vector_get(context, parsed.vector, index)
            )

    def _literals(self, conditions: Sequence[Expr]) -> list[Any]:
        script = self.encoding.script
        names = [script.symbol(("assumed", condition), "Bool") for condition in conditions]
        for name, condition in zip(names, conditions, strict=True):
            script.require(smt.implies(name, condition))
        self._send()
        return list(self._parser.from_string("".join(f"(assert {name})" for name in names))) if names else []

    def _check(self, literals: Sequence[Any]) -> Status:
        pointers = (z3.Ast * len(literals))(*(literal.ast for literal in literals))
        answer = z3.Z3_solver_check_assumptions(
            self._solver.ctx.ref(), self._solver.solver, len(literals), pointers
        )
        return cast(Status, str(z3.CheckSatResult(answer)))

    def _core(self, literals: Sequence[Any]) -> list[int]:
        blamed = {literal.get_id() for literal in self._solver.unsat_core()}
        return [index for index, literal in enumerate(literals) if literal.get_id() in blamed]

    def require(self, *conditions: Expr) -> None:
        self._send(conditions)

    def check(self, *conditions: Expr) -> Status:
        """Whether these can hold together with all that is required."""
        return self._check(self._literals(conditions))

    def conflict(self, conditions: Sequence[Expr], *given: Expr) -> list[int] | None:
        """The places of some conditions that cannot all hold, none to spare; None unless they conflict."""
        literals, fixed = self._literals(conditions), self._literals(given)
        if self._check([*fixed, *literals]) != "unsat":
            return None
        needed = self._core(literals)
        for index in reversed(needed):
            others = [other for other in needed if other != index]
            if self._check([*fixed, *(literals[other] for other in others)]) == "unsat":
                needed = others
        return needed

    def model(self, *conditions: Expr, wishes: Sequence[Expr] = ()) -> Model | None:
        """Values under which the conditions hold, as lifelike as can be. Earlier wishes weigh more."""
        needs, likings = preferences(self.encoding)
        fixed = self._literals(conditions)
        kept = self._literals(list(dict.fromkeys([*needs, *wishes, *likings])))
        while (status := self._check([*fixed, *kept])) == "unsat" and (core := self._core(kept)):
            del kept[core[-1]]
        if status != "sat":
            return None
        found = self._solver.model()
        return Model(self.encoding, lambda expr: self._evaluate(found, expr))

    def _evaluate(self, found: Any, expr: Expr) -> bool | Fraction | str:
        value = found.eval(self._parser.from_string(f"(assert (= {expr} {expr}))")[0].arg(0), True)
        if z3.is_bool(value):
            return bool(z3.is_true(value))
        if z3.is_algebraic_value(value):
            value = value.approx()
        return Fraction(value.as_string()) if z3.is_arith(value) else str(value.sexpr())


@contextmanager
def session(encoding: Encoding, timeout_ms: int = 1000) -> Iterator[Session]:
    """An empty solver of this thread's. The time-out is for each question."""
    engine = _idle.engines.pop() if _idle.engines else _Engine()
    if engine.timeout_ms != timeout_ms:
        engine.solver.set(timeout=max(1, timeout_ms))
        engine.timeout_ms = timeout_ms
    engine.solver.push()
    engine.parser.from_string("(push 1)")
    yield Session(encoding, engine)
    # After an error its state is in doubt, so it is not used again.
    engine.parser.from_string("(pop 1)")
    engine.solver.pop()
    _idle.engines.append(engine)


@dataclass(frozen=True)
class Solution:
    status: Status
    formulas: tuple[Formula, ...]
    timeout_ms: int

    @cached_property
    def model(self) -> Mapping[Node, Any]:
        """A value for each leaf under which the formulas hold; empty unless "sat". It costs another query."""
        encoding = Encoding()
        with session(encoding, self.timeout_ms) as solver:
            model = solver.model(*(encoding.test(formula, Frame()) for formula in self.formulas))
            return (
                {} if model is None else {read.leaf: model.of(read.value) for read in encoding.reads.values()}
            )


def solve(formulas: Sequence[Formula], timeout_ms: int = 1000) -> Solution:
    """Whether the formulas can all be true. Only "unsat" is a proof."""
    encoding = Encoding()
    with session(encoding, timeout_ms) as solver:
        solver.require(*(encoding.test(formula, Frame()) for formula in formulas))
        status = solver.check()
    return Solution(status, tuple(formulas), timeout_ms)


@cache
def warm_up() -> None:
    """Pay Z3's start-up, about 15 ms, now rather than in the first decision."""
    solve([Compare("<", Unknown("a"), Const(1)), Holds(Unknown("b"))])
