"""Fields that the rules read from a lookup, and that no recorded result has."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple, cast

from guardagent.analysis.check.finding import Finding, listed, named
from guardagent.analysis.usage import feeds, formulas_of, indexes_in
from guardagent.language.policy import Policy
from guardagent.logic import formula as f
from guardagent.logic.evaluator import History
from guardagent.logic.rule import Rule
from guardagent.logic.smt import read_field
from guardagent.logic.values import elements
from guardagent.runtime.calls import failure_test
from guardagent.runtime.guard import Guard
from guardagent.runtime.results import parse
from guardagent.runtime.traces import Trace


class _Path(NamedTuple):
    """A way into a record. The step None is "each element"."""

    records: f.Records
    steps: tuple[str | None, ...] = ()

    def then(self, step: str | None) -> "_Path":
        return _Path(self.records, (*self.steps, step))


def unseen_fields(policy: Policy, traces: Iterable[Trace]) -> Iterator[Finding]:
    readers: dict[_Path, Rule] = {}
    for rule in policy.rules:
        for formula in rule.forbids.values():
            readers |= {path: rule for path in _paths(formula, {}) if path not in readers}
    names: dict[_Path, set[str]] = {}  # of the fields found at each path; absent if nothing was found there
    asked: set[f.Records] = set()
    for records, values in _sightings(policy, traces):
        asked.add(records)
        for path in (path for path in readers if path.records == records):
            for value in _follow(values, path.steps):
                names.setdefault(path, set()).update(value if isinstance(value, dict) else ())
    for path, rule in readers.items():
        if path.records in asked and path not in names and (message := _complaint(path, rule, names)):
            yield Finding("unseen-field", rule.span, message)


def _complaint(path: _Path, rule: Rule, names: Mapping[_Path, set[str]]) -> str | None:
    """Only of the first step that finds nothing. An empty list is no fault."""
    if not path.steps:
        tools = listed(tool for tool, _ in feeds(path.records))
        return f"no recorded result of {tools} yields {path.records.name}: check the fields that define it"
    parent, field = _Path(path.records, path.steps[:-1]), path.steps[-1]
    if field is None or parent not in names:
        return None
    near = "".join(f": did you mean {name}?" for name in get_close_matches(field, sorted(names[parent]), 1))
    return f"{named([rule])} reads the field {field}, which no recorded {path.records.name} has{near}"


def _path(term: f.Node, variables: Mapping[str, _Path | None]) -> _Path | None:
    match term:
        case f.Lookup(records):
            return _Path(records)
        case f.Var(name):
            return variables.get(name)
        case f.Field(of, name):
            return (path := _path(of, variables)) and path.then(name)
        case f.Apply("first" | "last", (over,)):
            return _element(over, variables)
    return None


def _element(over: f.Term, variables: Mapping[str, _Path | None]) -> _Path | None:
    if isinstance(over, f.AllRecords):
        return _Path(over.records)
    if isinstance(over, f.Each):
        return _path(over.value, {**variables, over.variable: _element(over.over, variables)})
    return (path := _path(over, variables)) and path.then(None)


def _paths(node: f.Node, variables: Mapping[str, _Path | None]) -> Iterator[_Path]:
    if path := _path(node, variables):
        yield from (_Path(path.records, path.steps[:length]) for length in range(len(path.steps) + 1))
    for child in f.children(node):
        if isinstance(node, f.Exists | f.Each) and child is not node.over:
            yield from _paths(child, {**variables, node.variable: _element(node.over, variables)})
        else:
            yield from _paths(child, variables)


def _follow(values: list[Any], steps: Iterable[str | None]) -> list[Any]:
    for step in steps:
        if step is None:
            values = [element for value in values for element in elements(value) or ()]
        else:
            found = (read_field(value, step) for value in values if value is not None)
            values = [value for value in found if not isinstance(value, f.Node)]
    return values


def _sightings(policy: Policy, traces: Iterable[Trace]) -> Iterator[tuple[f.Records, list[Any]]]:
    """After each call that could yield records, those of its conversation."""
    lookups = [index for index in indexes_in(formulas_of(policy)) if isinstance(index, f.Records)]
    fails = failure_test(policy.fails)
    for trace in traces:
        guard = Guard(policy)
        for call in trace.calls:
            if call.tool == f.REPLY:
                continue
            guard.record(call.tool, call.args, call.result, call.ok)
            fed = [records for records in lookups if call.tool in dict(feeds(records))]
            if fed and call.ok and not (fails and fails(parse(call.result))):
                history = cast(History, guard.scope({}).history)
                yield from ((records, list(history.records(records).values())) for records in fed)
