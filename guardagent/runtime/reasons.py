"""Why a rule stands in a call's way and what would change that, in English that a model can act on."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, cast

from guardagent.logic import formula as f
from guardagent.logic.evaluator import History, Key, Scope, compile_reader
from guardagent.logic.rule import Rule
from guardagent.logic.values import Number
from guardagent.runtime.rulebook import Check
from guardagent.runtime.tallies import STILL_RUNNING

_reader = lru_cache(maxsize=4096)(compile_reader)


class Finding(NamedTuple):
    check: Check
    reason: str
    missing: tuple[str, ...] = ()


def quoted(rule: Rule) -> str:
    return f"[{rule.label}] “{rule.text}”"


def broken(check: Check, scope: Scope) -> Finding:
    reason = f"This breaks the rule {quoted(check.rule)}"
    exceptions = (f"The exception “{lift.text}” does not apply." for lift in check.rule.exceptions)
    finding = Finding(check, " ".join([reason, *exceptions, *dict.fromkeys(_history_hints(check, scope))]))
    if not check.history:
        check.when_broken = finding
    return finding


def in_doubt(check: Check, residual: f.Formula, problem: str = "") -> Finding:
    unknowns = [node for node in f.walk(residual) if isinstance(node, f.Fact | f.Unknown)]
    missing = tuple(sorted({node.name for node in unknowns}))
    reason = (
        f"This may break the rule {quoted(check.rule)} That depends on {_listed(missing, 'and')}, "
        f"which {'is' if len(missing) == 1 else 'are'} unknown{problem and f', and {problem}'}."
    )
    return Finding(check, " ".join([reason, *sorted(set(map(_how_to_settle, unknowns)))]), missing)


def unreadable(check: Check, error: Exception) -> Finding:
    return Finding(check, f"This cannot be checked against the rule {quoted(check.rule)} ({error}).")


def needs_approval(findings: Iterable[Finding], approvers: Iterable[str]) -> str:
    named = _listed([name for name in approvers if name], "and")
    rules = " ".join(quoted(finding.check.rule) for finding in findings)
    return f"This needs approval{named and f' from {named}'}, by the rule {rules}"


def _listed(names: Iterable[str], conjunction: str) -> str:
    *others, last = list(dict.fromkeys(names)) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def _how_to_settle(unknown: f.Fact | f.Unknown) -> str:
    if isinstance(unknown, f.Fact):
        return f"The application must set the fact {unknown.name}."
    if unknown.omitted:
        return f"Give the argument {unknown.name}."
    if isinstance(unknown.identity, f.Lookup):
        return _look_up(unknown.identity.records)
    return f"No exact, comparable value was found for {unknown.name}."


@lru_cache(maxsize=4096)
def _look_up(records: f.Records) -> str:
    # Writes return records too, but the tool to suggest is one that only reads.
    tools = [source.tool for source in records.sources]
    reads = [
        tool for tool in tools if tool.lower().startswith(("get", "find", "list", "read", "look", "search"))
    ]
    return f"Call {_listed(reads or tools, 'or')} first, for a current {records.name}."


def _history_hints(check: Check, scope: Scope) -> Iterator[str]:
    for term in check.history:
        value = _reader(term)(scope)
        if isinstance(term, f.Lookup):
            if isinstance(value, f.Unknown):
                yield _look_up(term.records)
            continue
        tools = _listed((selector.tool for selector in term.calls.selectors), "or")
        if term.calls.outcome == "succeeded" and _would_settle(check, scope, term.calls):
            yield f"Call {tools} successfully first."
        elif isinstance(term, f.Tally) and not isinstance(value, f.Node) and value:
            yield f"Earlier calls of {tools} count for {value}."


def _would_settle(check: Check, scope: Scope, calls: f.Calls) -> bool:
    history = cast(History, _AfterOneMore(cast(History, scope.history), calls))
    return check.test(Scope(scope.args, scope.facts, history, scope.approvals)) is False


class _AfterOneMore:
    """History as it would be after one more of `calls`."""

    def __init__(self, history: History, calls: f.Calls) -> None:
        self._history = history
        self._calls = calls

    def __getattr__(self, name: str) -> Any:
        return getattr(self._history, name)

    def tally(self, calls: f.Calls, key: Key) -> Number | None:
        tally = self._history.tally(calls, key)
        return tally + 1 if calls == self._calls and tally is not None else tally

    def latest(self, calls: f.Calls, key: Key) -> Number | None:
        return STILL_RUNNING - 1 if calls == self._calls else self._history.latest(calls, key)
