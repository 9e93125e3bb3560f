"""Watches a call or a reply as it is written, and says which rule stands in its way."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeAlias

from guardagent.decoding.disguise import Intent
from guardagent.decoding.grammar import call_grammar, open_arguments, reply_grammar
from guardagent.decoding.matcher import Vocabulary
from guardagent.logic import formula as f
from guardagent.logic.evaluator import Scope, as_formula, compile_test
from guardagent.logic.rule import Rule
from guardagent.runtime.decision import Decision
from guardagent.runtime.guard import Guard
from guardagent.tools.tool import Tool

Residuals: TypeAlias = list[tuple[Rule, f.Formula]]

_DECODER = json.JSONDecoder()


@dataclass(frozen=True)
class Veto:
    rules: tuple[str, ...]
    reason: str

    @classmethod
    def by(cls, rules: Iterable[Rule]) -> "Veto":
        rules = list(rules)
        return cls(tuple(rule.label for rule in rules), " ".join(dict.fromkeys(rule.text for rule in rules)))

    @classmethod
    def of(cls, decision: Decision, guard: Guard) -> "Veto | None":
        """A call that lacks only an approval may be written: asking for it is the caller's next step."""
        if decision.verdict != "deny":
            return None
        rules = [rule for rule in guard.rules if rule.label in decision.rules]
        return cls.by(rules) if rules else cls(tuple(decision.rules), decision.reason)


def residuals(guard: Guard, tool: str, scope: Scope) -> Residuals:
    """What is left of each rule that a call of this tool could still break."""
    rules = [rule for rule in guard.rules if tool in rule.forbids]
    with guard.ledger.lock:
        outcomes = [(rule, compile_test(rule.forbids[tool])(scope)) for rule in rules]
    return [(rule, as_formula(outcome)) for rule, outcome in outcomes if outcome is not False]


class _Follower:
    """A grammar's place in a text that mostly grows."""

    def __init__(self, vocabulary: Vocabulary, grammar: str | None) -> None:
        self._cursor = None if grammar is None else vocabulary.start(grammar)
        self._read: str | None = ""  # None after a refusal

    def allows(self, text: str, whole: bool = False) -> bool:
        if self._cursor is None:
            return True
        if self._read is None or not text.startswith(self._read):
            self._cursor.reset()
            self._read = ""
        taken = self._cursor.take_text(text[len(self._read) :])
        self._read = text if taken else None
        return taken and (not whole or self._cursor.may_end)


class CallWatch:
    """Each finished argument narrows the grammar of those that follow."""

    def __init__(self, guard: Guard, tool: Tool, vocabulary: Vocabulary, intent: Intent) -> None:
        self._guard, self._tool, self._vocabulary, self._intent = guard, tool, vocabulary, intent
        self._narrow({})

    def veto_of_tool(self) -> Veto | None:
        if veto := self._settled():
            return veto
        if self._guard.could_allow(self._tool.name):
            return None
        closed = [rule for rule, residual in self._residuals if not _arguments_in(residual)]
        return Veto.by(closed) if closed else None

    def veto_of_part(self, text: str) -> Veto | None:
        """`text` is the JSON of the arguments so far."""
        if not self._follower.allows(text):
            # Where no rule is enough by itself, together they leave no way to go on.
            alone = [rule for rule, residual in self._residuals if not self._follow([residual]).allows(text)]
            return Veto.by(alone or [rule for rule, _ in self._residuals])
        if not self._watched:
            return None
        known = {name: value for name, value in _finished_arguments(text) if name in self._watched}
        if not known:
            return None
        self._narrow(self._known | known)
        return self._settled() or self.veto_of_part(text)

    def veto_of_whole(self, args: dict[str, Any]) -> Veto | None:
        """The guard has the last word, on the call and on what the call may be a slip for."""
        # The schema's own bounds clip numbers too. Its patterns, though, may rightly want "EUR" for "euro".
        vetoes = chain(
            map(self._judged, chain([args], self._intent.unclipped(args))),
            (veto for veto in map(self._judged, self._intent.respelled(args)) if veto and veto.rules),
        )
        return next(filter(None, vetoes), None)

    def _judged(self, args: dict[str, Any]) -> Veto | None:
        return Veto.of(self._guard.check(self._tool.name, args), self._guard)

    def _narrow(self, known: dict[str, Any]) -> None:
        self._known = known
        self._scope = self._guard.scope(open_arguments(self._tool) | known)
        self._residuals = residuals(self._guard, self._tool.name, self._scope)
        self._watched = {
            name for _, residual in self._residuals for name in _arguments_in(residual)
        } - known.keys()
        self._follower = self._follow(residual for _, residual in self._residuals)

    def _follow(self, forbidden: Iterable[f.Formula]) -> _Follower:
        return _Follower(self._vocabulary, call_grammar(self._tool, f.any_of(forbidden), self._scope))

    def _settled(self) -> Veto | None:
        broken = [rule for rule, residual in self._residuals if residual == f.TRUE]
        return Veto.by(broken) if broken else None


class ReplyWatch:
    def __init__(self, guard: Guard, vocabulary: Vocabulary) -> None:
        self._guard, self._vocabulary = guard, vocabulary
        self._residuals = residuals(guard, f.REPLY, guard.scope({"text": f.Arg("text", f.Sort.TEXT)}))
        self._follower = _Follower(vocabulary, reply_grammar(residual for _, residual in self._residuals))

    def veto(self, text: str, whole: bool) -> Veto | None:
        if text and not self._follower.allows(text, whole):
            return Veto.by(
                rule
                for rule, residual in self._residuals
                if not _Follower(self._vocabulary, reply_grammar([residual])).allows(text, whole)
            )
        return Veto.of(self._guard.check_reply(text), self._guard) if whole else None


def _arguments_in(formula: f.Formula) -> set[str]:
    return {node.name for node in f.walk(formula) if isinstance(node, f.Arg)}


def _finished_arguments(text: str) -> Iterator[tuple[str, Any]]:
    """Those that the tool will get as they are written: validation fills defaults into null and records."""
    decode, end = _DECODER.raw_decode, 0
    try:
        while True:
            name, end = decode(text, end + 1)
            value, end = decode(text, end + 1)
            if type(value) in (int, float) and text[end : end + 1] not in (",", "}"):
                return
            if all(one is not None and not isinstance(one, dict | list) for one in _listed(value)):
                yield name, value
    except (ValueError, RecursionError):
        return


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
