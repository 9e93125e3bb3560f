"""When a missing value alone is enough for the guard to deny a call.

The guard denies if some value of what is missing would break a rule. Z3 is shown one such value at a time,
so by itself it cannot tell that "only if the order is pending" needs the order to have been looked up.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator
from functools import lru_cache
from itertools import product
from math import prod

from guardagent.logic import formula as f
from guardagent.logic.solver import solve

_MOST_CASES = 32
_Case = tuple[f.Formula, ...]


@lru_cache(maxsize=8192)
def broken_in_doubt(formula: f.Formula, given: frozenset[str], related: frozenset[str]) -> f.Formula:
    """A part of the rule that, unless it is surely false, some value of what is missing makes true.

    `given` names the arguments that are always there, and `related` the facts that knowledge constrains.
    """
    return f.any_of(f.all_of(case) for case in _cases(formula, True) if _is_free(case, given, related))


def _cases(formula: f.Formula, wanted: bool) -> list[_Case]:
    """Conjunctions of literals, each of which gives the formula the wanted value. Some may be left out."""
    if isinstance(formula, f.Not):
        return _cases(formula.operand, not wanted)
    if not isinstance(formula, f.And | f.Or):
        return [(formula if wanted else f.negate(formula),)]
    parts = [_cases(operand, wanted) for operand in formula.operands]
    if isinstance(formula, f.Or) == wanted:
        return [case for part in parts for case in part][:_MOST_CASES]
    return [sum(cases, ()) for cases in product(*parts)] if prod(map(len, parts)) <= _MOST_CASES else []


def _is_free(case: _Case, given: Collection[str], related: Collection[str]) -> bool:
    """Whether each missing value can be chosen to suit its literals, whatever the other values are."""
    if any(isinstance(node, f.Fact) and node.name in related for part in case for node in f.walk(part)):
        return False
    inputs = [list(_inputs(literal)) for literal in case]
    uses = Counter(name for names in inputs for name in names if name not in given)
    if not uses or None in uses:
        return False
    if any(len(names) > 1 and any(uses[name] > 1 for name in names) for names in inputs):
        return False
    alone = [
        literal for literal, names in zip(case, inputs, strict=True) if len(names) == 1 and names[0] in uses
    ]
    return solve(alone).status == "sat"


def _inputs(node: f.Node) -> Iterator[Hashable]:
    """A name for each use of a value; None for what cannot be trusted to take any value."""
    match node:
        case f.Present() | f.Known() | f.Approved():
            return
        case f.Arg(name):
            yield name
        case f.Fact() | f.Field() | f.Lookup():
            yield node
        case f.Exists() | f.Each() | f.Otherwise() | f.Tally() | f.Latest() | f.Now():
            yield None
        case f.Apply(function) if function not in ("+", "-"):
            yield None
        case _:
            for child in f.children(node):
                yield from _inputs(child)
