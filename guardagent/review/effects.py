"""Whether two versions of a function run the same statements under the same conditions."""

import ast
from collections import defaultdict
from collections.abc import Set

from guardagent.logic.formula import Formula, all_of, any_of
from guardagent.review.conditions import Everything
from guardagent.review.flow import Flow
from guardagent.review.prover import decide, difference
from guardagent.review.source import Source
from guardagent.review.syntax import blocks, is_skip
from guardagent.review.walker import flows


def by_name(source: Source) -> dict[str, list[Flow]]:
    found = defaultdict(list)
    for flow in flows(source, Everything()):
        found[flow.name].append(flow)
    return found


def is_rewrite(old: Source, new: Source, scope: str) -> bool:
    match by_name(old)[scope], by_name(new)[scope]:
        case [before], [after]:
            return _effects(before).keys() == _effects(after).keys() and runs_alike(before, after)
    return False


def runs_alike(old: Flow, new: Flow, among: Set[object] = frozenset()) -> bool:
    """Judges the statements that both versions have: all of them, or those `among` some."""
    before, after = _effects(old), _effects(new)
    shared = [effect for effect in before if effect in after and (effect in among or not among)]
    changes = any_of([difference(any_of(before[effect]), any_of(after[effect])) for effect in shared])
    return bool(shared) and decide([changes], old.conditions.atoms | new.conditions.atoms).status == "unsat"


def _effects(flow: Flow) -> dict[str, list[Formula]]:
    found = defaultdict(list)
    for statement, state in flow.statements:
        if not blocks(statement) and not is_skip([statement]):
            found[ast.dump(statement)].append(all_of(state.formulas))
    return found
