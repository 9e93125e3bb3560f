"""Rules compiled for each tool, when that tool is first called."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from guardagent.logic import formula as f
from guardagent.logic.evaluator import Outcome, Scope, Test, as_formula, compile_test
from guardagent.logic.rule import Rule
from guardagent.runtime.counted import Counted, counted_by
from guardagent.runtime.footprint import Footprint, footprints
from guardagent.runtime.screen import Screen

_ON_FACTS = (f.Fact, f.Const, f.Truth, f.Not, f.And, f.Or, f.Holds, f.Compare, f.Present, f.Known)


class Check:
    """One rule, as it applies to one tool."""

    def __init__(self, rule: Rule, formula: f.Formula) -> None:
        self.rule = rule
        self.formula: f.Formula = _interned(formula)
        self.test = _compile(self.formula)
        self.last_doubt: tuple[Any, Any, Any] = (None, None, None)  # the judge's: residual, premises, finding
        self.when_broken: Any = None  # its finding, where that is always the same

    @cached_property
    def nodes(self) -> list[f.Node]:
        return list(f.walk(self.formula))

    @cached_property
    def approvers(self) -> frozenset[str]:
        return frozenset(node.by for node in self.nodes if isinstance(node, f.Approved))

    @cached_property
    def history(self) -> list[f.Tally | f.Latest | f.Lookup]:
        return list(dict.fromkeys(n for n in self.nodes if isinstance(n, f.Tally | f.Latest | f.Lookup)))


def fact_names(nodes: Iterable[f.Node]) -> frozenset[str]:
    return frozenset(node.name for node in nodes if isinstance(node, f.Fact))


def _interned(part: Any) -> Any:
    """Makes equal indexes one object, so that finding an index does not compare all its sources."""
    if isinstance(part, f.Records | f.Calls):
        return _first_equal(part)
    if isinstance(part, tuple):
        return tuple(map(_interned, part))
    if not isinstance(part, f.Node) or isinstance(part, f.Const):
        return part
    return type(part)(*(_interned(getattr(part, name)) for name in part.__match_args__))  # type: ignore[attr-defined]


@lru_cache(maxsize=4096)
def _first_equal(index: f.Records | f.Calls) -> f.Records | f.Calls:
    return index


def _compile(formula: f.Formula) -> Test:
    """Facts seldom change, so the conditions on facts alone are evaluated once for each set of them."""
    parts = formula.operands if isinstance(formula, f.And) else (formula,)
    on_facts = [part for part in parts if all(isinstance(node, _ON_FACTS) for node in f.walk(part))]
    if not on_facts:
        return compile_test(formula)
    test_facts = compile_test(f.all_of(on_facts))
    test_rest = compile_test(f.all_of(part for part in parts if part not in on_facts))
    last: tuple[Mapping[str, Any] | None, Outcome] = (None, False)

    def test(scope: Scope) -> Outcome:
        nonlocal last
        facts, first = last
        if facts is not scope.facts:
            first = test_facts(scope)
            last = scope.facts, first
        if first is False or (second := test_rest(scope)) is False:
            return False
        return first if second is True else second if first is True else f.all_of([first, as_formula(second)])

    return test


class Rulebook(dict[str, list[Check]]):
    """For each tool, the checks of `base` and then those of `rules`."""

    def __init__(self, rules: Sequence[Rule], base: "Rulebook | None" = None) -> None:
        self._rules = rules
        self._base = base
        self._screens: dict[str, Screen[Check]] = {}
        self._footprints: dict[str, list[Footprint]] = {}
        self._facts: dict[str, frozenset[str]] = {}

    @cached_property
    def _rules_of(self) -> dict[str, list[Rule]]:
        rules_of: dict[str, list[Rule]] = {}
        for rule in self._rules:
            for tool in rule.when:
                rules_of.setdefault(tool, []).append(rule)
        return rules_of

    def __missing__(self, tool: str) -> list[Check]:
        own = [Check(rule, rule.forbids[tool]) for rule in self._rules_of.get(tool, ())]
        checks = own if self._base is None else self._base[tool] + own
        if checks:  # a model can invent names without end
            self[tool] = checks
        return checks

    def candidates(self, tool: str, args: Mapping[str, Any]) -> Sequence[Check]:
        """The checks that a call has to pass."""
        if (screen := self._screens.get(tool)) is None:
            if not (checks := self[tool]):
                return checks
            screen = self._screens[tool] = Screen(checks, [check.formula for check in checks])
        return screen.candidates(args)

    def facts(self, tool: str) -> frozenset[str]:
        """Those that a call is judged on, or counted under."""
        if tool not in self._facts:
            judged_on = fact_names(node for check in self[tool] for node in check.nodes)
            self._facts[tool] = judged_on.union(self.counted.facts.get(tool, ()))
        return self._facts[tool]

    def footprints(self, tool: str) -> list[Footprint]:
        if tool not in self._footprints:
            self._footprints[tool] = footprints(check.formula for check in self[tool] if check.history)
        return self._footprints[tool]

    @cached_property
    def counted(self) -> Counted:
        """What these rules read of earlier calls."""
        formulas = (formula for rule in self._rules for formula in rule.forbids.values())
        return counted_by(formulas, None if self._base is None else self._base.counted)
