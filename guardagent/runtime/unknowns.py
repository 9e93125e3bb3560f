"""Whether what is unknown could make a formula true."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from guardagent.errors import GuardAgentError
from guardagent.logic import formula as f
from guardagent.runtime.rulebook import fact_names

TIMEOUT_MS = 1000

_SOME_RESULTS_IMPOSSIBLE = {"*", "/", "length", "count", "day", "hour", "weekday"}


class Undecided(GuardAgentError):
    """The solver gave no answer."""


@dataclass(frozen=True)
class Premises:
    """What the policy's knowledge still says once the known facts are filled in."""

    formula: f.Formula = f.TRUE

    @cached_property
    def facts(self) -> frozenset[str]:
        return fact_names(f.walk(self.formula))

    def consistent(self) -> bool:
        return self.formula != f.FALSE and Premises().allow(self.formula)

    def allow(self, residual: f.Formula) -> bool:
        """Whether the residual can be true. Raises Undecided."""
        alternatives = residual.operands if isinstance(residual, f.Or) else (residual,)
        return any(map(self._unconstrained, alternatives)) or _satisfiable(residual, self.formula)

    def _unconstrained(self, residual: f.Formula) -> bool:
        """The usual case needs no solver: each unknown occurs once, so each can be chosen as it suits."""
        seen: set[f.Node] = set()
        for node in _parts(residual):
            if isinstance(node, f.Fact | f.Unknown | f.Var | f.Arg | f.Field):
                if node in seen or (self.facts and self.facts & fact_names(f.walk(node))):
                    return False
                seen.add(node)
            elif isinstance(node, f.Apply) and node.function in _SOME_RESULTS_IMPOSSIBLE:
                return False
        return residual != f.FALSE


def _parts(node: f.Node) -> Iterator[f.Node]:
    """Like `walk`, but a field counts as an unknown of its own."""
    yield node
    if not isinstance(node, f.Field):
        for child in f.children(node):
            yield from _parts(child)


def start_solver() -> None:
    from guardagent.logic import solver

    solver.warm_up()


@lru_cache(maxsize=1024)
def _satisfiable(residual: f.Formula, premises: f.Formula) -> bool:
    from guardagent.logic import solver  # Z3 is slow to import

    status = solver.solve([residual, premises], timeout_ms=TIMEOUT_MS).status
    if status == "unknown":
        raise Undecided(f"the solver timed out after {TIMEOUT_MS} ms")
    return status == "sat"
