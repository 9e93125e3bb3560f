"""Asking Z3. Each thread has a context of its own, since threads that share one abort the process."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations, islice
from typing import Any, Literal, TypeAlias, cast

import z3

from guardagent.logic import smt
from guardagent.logic.encoding import Encoding, Frame
from guardagent.logic.formula import Compare, Const, Formula, Holds, Node, Unknown
from guardagent.logic.models import Model
from guardagent.logic.quantifiers import Quantifiers, ShortLists
from guardagent.logic.realism import preferences
from guardagent.logic.smt import Expr

Status: TypeAlias = Literal["sat", "unsat", "unknown"]

_MOST_SMALLER_SETS = 60


class _Engine:
    def __init__(self) -> None:
        context = z3.Context()
        self.solver, self.parser = z3.SimpleSolver(ctx=context), z3.ParserContext(context)
        self.parser.from_string(smt.PRELUDE)
        self._timeout_ms = 0

    def set_timeout(self, timeout_ms: int) -> None:
        if timeout_ms != self._timeout_ms:
            self._timeout_ms = timeout_ms
            self.solver.set(timeout=min(max(1, timeout_ms), 2**31))


class _IdleEngines(threading.local):
    """A thread needs a second one only where a guard replays a witness in the middle of an analysis."""

    def __init__(self) -> None:
        self.engines: list[_Engine] = []


_idle = _IdleEngines()


class Session:
    """Questions about one encoding, which may grow between them. It lives inside `session`."""

    def __init__(self, encoding: Encoding, engine: _Engine, timeout_ms: Callable[[], int]) -> None:
        self.encoding = encoding
        self._solver, self._parser = engine.solver, engine.parser
        self._engine, self._timeout_ms = engine, timeout_ms
        self._sent = 0
        self._assumed: dict[Expr, Any] = {}
        self._conditions: dict[int, Expr] = {}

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
        """A Boolean constant for each condition, which stands for it in assumptions and cores."""
        script = self.encoding.script
        new = {
            part: script.symbol(("assumed", part), "Bool") for part in conditions if part not in self._assumed
        }
        self._send([smt.implies(name, condition) for condition, name in new.items()])
        if new:
            parsed = self._parser.from_string("".join(f"(assert {name})" for name in new.values()))
            for condition, literal in zip(new, parsed, strict=True):
                self._assumed[condition] = literal
                self._conditions[literal.get_id()] = condition
        return [self._assumed[condition] for condition in conditions]

    def _check(self, conditions: Sequence[Expr]) -> Status:
        self._engine.set_timeout(self._timeout_ms())
        pointers = (z3.Ast * len(conditions))(*(literal.ast for literal in self._literals(conditions)))
        answer = z3.Z3_solver_check_assumptions(
            self._solver.ctx.ref(), self._solver.solver, len(pointers), pointers
        )
        return cast(Status, str(z3.CheckSatResult(answer)))

    def _core(self, conditions: Sequence[Expr]) -> list[int]:
        blamed = {self._conditions[literal.get_id()] for literal in self._solver.unsat_core()}
        return [index for index, condition in enumerate(conditions) if condition in blamed]

    def require(self, *conditions: Expr) -> None:
        self._send(conditions)

    def check(self, *conditions: Expr) -> Status:
        """Whether these can hold together with all that is required."""
        return self._check(conditions)

    def conflict(self, conditions: Sequence[Expr], *given: Expr) -> list[int] | None:
        """The places of the fewest conditions that cannot hold with the given ones, if there are such.

        Among many conditions, it may settle for a set that has none to spare.
        """

        def conflicts(places: Iterable[int]) -> bool:
            return self._check([*given, *(conditions[place] for place in places)]) == "unsat"

        if not conflicts(range(len(conditions))):
            return None
        needed = self._core(conditions)
        for place in reversed(needed):
            if conflicts(others := [other for other in needed if other != place]):
                needed = others
        smaller = (
            group for size in range(1, len(needed)) for group in combinations(range(len(conditions)), size)
        )
        return list(next(filter(conflicts, islice(smaller, _MOST_SMALLER_SETS)), needed))

    def model(self, *conditions: Expr, wishes: Sequence[Expr] = (), lifelike: bool = True) -> Model | None:
        """Values under which the conditions hold, with what wishes can be met. Earlier ones weigh more."""
        needs, likings = preferences(self.encoding) if lifelike else ([], [])
        kept = list(dict.fromkeys([*needs, *wishes, *likings]))
        while (status := self._check([*conditions, *kept])) != "sat":
            if status == "unsat" and (core := self._core(kept)):
                del kept[core[-1]]
            elif status == "unknown" and kept:
                kept = needs if len(kept) > len(needs) + len(wishes) else []
            else:
                return None
        found = self._solver.model()
        return Model(self.encoding, lambda expr: self._evaluate(found, expr))

    def tightest(self, count: Expr, *conditions: Expr) -> Expr:
        """The lowest bound on a whole number, never negative, that Z3 can meet along with the conditions."""
        if (model := self.model(*conditions, lifelike=False)) is None:
            return smt.TRUE
        too_low, enough = -1, int(model.number(count))
        while enough - too_low > 1:
            middle = min((too_low + enough) // 2, 8 * too_low + 16)
            if self._check([*conditions, f"(<= {count} {middle})"]) == "sat":
                enough = middle
            else:
                too_low = middle
        return f"(<= {count} {enough})"

    def _evaluate(self, found: Any, expr: Expr) -> bool | Fraction | str:
        value = found.eval(self._parser.from_string(f"(assert (= {expr} {expr}))")[0].arg(0), True)
        if z3.is_bool(value):
            return bool(z3.is_true(value))
        if z3.is_algebraic_value(value):
            value = value.approx()
        return Fraction(value.as_string()) if z3.is_arith(value) else str(value.sexpr())


@contextmanager
def session(encoding: Encoding, timeout_ms: int | Callable[[], int] = 1000) -> Iterator[Session]:
    """An empty solver of this thread's. The time-out is for each question."""
    engine = _idle.engines.pop() if _idle.engines else _Engine()
    engine.solver.push()
    engine.parser.from_string("(push 1)")
    yield Session(encoding, engine, timeout_ms if callable(timeout_ms) else lambda: timeout_ms)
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
        for lists in (ShortLists, Quantifiers) if self.status == "sat" else ():
            encoding = Encoding(lists=lists)
            with session(encoding, self.timeout_ms) as solver:
                if model := solver.model(*(encoding.test(formula, Frame()) for formula in self.formulas)):
                    return {read.leaf: model.of(read.value) for read in encoding.reads.values()}
        return {}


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
