"""From what is left of the rules to a grammar of the calls that they do not forbid.

It never rules out an allowed call. It is exact for enums and booleans, bounds on a number or on a list's
length, and comparisons with known text. An atom that it cannot read rules out nothing, and is left to the
evaluator, which sees each argument as soon as it is complete. Order and types are the syntax grammar's job.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, assert_never

from guardagent.decoding import terminals as t
from guardagent.decoding.mentions import in_argument, in_reply
from guardagent.decoding.terminals import ANYTHING, NOTHING, Terminal
from guardagent.logic import formula as f
from guardagent.logic.evaluator import Scope, compile_test
from guardagent.logic.formula import Formula, Term
from guardagent.logic.values import EXACT, number
from guardagent.tools.tool import Parameter, Tool

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}
_LONGEST_LIST = 200  # a longer bound is left to the evaluator, as its automaton would be slow to build
_SORTS = {
    "boolean": f.Sort.BOOLEAN,
    "integer": f.Sort.INTEGER,
    "number": f.Sort.NUMBER,
    "string": f.Sort.TEXT,
    "array": f.Sort.LIST,
}


def open_arguments(tool: Tool) -> dict[str, Any]:
    return {name: f.Arg(name, _SORTS.get(p.type, f.Sort.ANY)) for name, p in tool.parameters.items()}


def call_grammar(tool: Tool, forbidden: Formula, scope: Scope) -> str | None:
    """`forbidden` is a residual in `scope`. None where the grammar would rule out nothing."""
    named = {node.name for node in f.walk(forbidden) if isinstance(node, f.Arg)}
    members = {}
    for name, parameter in tool.parameters.items():
        if (
            name in named
            and (banned := _Value(scope.args[name], parameter, scope).making(forbidden)) != NOTHING
        ):
            members[t.constant(name)] = f'({t.without(_syntax(parameter), banned)}) EXPONENT? | "null"'
    if not members:
        return None
    lines = [
        'start: "{" (member ("," member)*)? "}"',
        'member: OTHER ":" value',
        *(f'    | KEY{i} ":" ALLOWED{i}' for i in range(len(members))),
        'value: VALUE0 | "[" (value ("," value)*)? "]" | "{" (STRING ":" value ","?)* "}"',
        f"OTHER: {t.without('STRING', t.either(f'KEY{i}' for i in range(len(members))))}",
        *(f"KEY{i}: {key}\nALLOWED{i}: {allowed}" for i, (key, allowed) in enumerate(members.items())),
    ]
    return t.with_definitions("\n".join(lines))


def reply_grammar(forbidden: Iterable[Formula]) -> str | None:
    """Rules out the replies that mention what is forbidden whatever else they say."""
    disjunction = f.any_of(forbidden)
    banned = t.either(
        in_reply(atom.pattern)
        for atom in (disjunction.operands if isinstance(disjunction, f.Or) else [disjunction])
        if isinstance(atom, f.Matches) and isinstance(atom.term, f.Arg) and atom.mode == "mentions"
    )
    if banned == NOTHING:
        return None
    return t.with_definitions(f"start: REPLY\nREPLY: {t.without('/(?s:.+)/', banned)}")


def _syntax(parameter: Parameter) -> Terminal:
    return {"string": "STRING", "integer": "NUMBER", "number": "NUMBER"}.get(parameter.type, t.VALUE)


@dataclass(frozen=True)
class _Value:
    """An open argument, or an element of one."""

    term: f.Arg | f.Var
    parameter: Parameter
    scope: Scope

    def making(self, formula: Formula, outcome: bool = True) -> Terminal:
        """The spellings of this value that settle the formula to `outcome`, whatever else is open."""
        choices = (True, False) if self.parameter.type == "boolean" else self.parameter.choices
        if choices:
            test = compile_test(formula)
            return t.either(t.constant(choice) for choice in choices if test(self._given(choice)) is outcome)
        match formula:
            case f.Truth(value):
                return ANYTHING if value is outcome else NOTHING
            case f.Not(operand):
                return self.making(operand, not outcome)
            case f.And(operands):
                return (t.both if outcome else t.either)(self.making(one, outcome) for one in operands)
            case f.Or(operands):
                return (t.either if outcome else t.both)(self.making(one, outcome) for one in operands)
            case f.Compare():
                true = self._comparison(formula)
                return NOTHING if true is None else true if outcome else t.without(ANYTHING, true)
            case f.Matches():
                return self._mention(formula) if outcome and formula.mode == "mentions" else NOTHING
            case f.Exists():
                return self._existence(formula, outcome)
            case f.Present(term):
                return ANYTHING if outcome and self._is(term) else NOTHING
            case f.Holds() | f.Known() | f.Approved():
                return NOTHING
            case _:
                assert_never(formula)

    def _is(self, term: Term) -> bool:
        return self._is(term.first) if isinstance(term, f.Otherwise) else term == self.term

    def _given(self, value: Any) -> Scope:
        scope = self.scope
        if isinstance(self.term, f.Var):
            return scope.binding(self.term.name, value)
        args: Mapping[str, Any] = {**scope.args, self.term.name: value}
        return Scope(args, scope.facts, scope.history, scope.approvals, scope.variables)

    def _comparison(self, atom: f.Compare) -> Terminal | None:
        """The spellings that make it true. The rest make it false, or unknown and so possibly false."""
        match atom:
            case f.Compare("contains", f.Const(tuple() | dict() as whole), part) if self._is(part):
                members = [self._comparison(f.Compare("==", part, f.Const(member))) for member in whole]
                return None if None in members else t.either(filter(None, members))
            case f.Compare(relation, f.Const() as known, term) if relation in _MIRRORED:
                return self._relation(_MIRRORED[relation], term, known.value)
            case f.Compare(relation, term, f.Const(known)):
                return self._relation(relation, term, known)
        return None

    def _relation(self, relation: str, term: Term, known: Any) -> Terminal | None:
        if self._is(term) and self.parameter.type == "string":
            return _text_relation(relation, known) if isinstance(known, str) else None
        bound = number(known)
        if bound is None or relation not in _MIRRORED:
            return None
        match term:
            case _ if self._is(term) and self.parameter.type in ("integer", "number"):
                return _order(relation, t.number_above(Decimal(bound)), t.number_equal_to(Decimal(bound)))
            case f.Apply("length", (listed,)) if self._is(listed) and self.parameter.type == "array":
                above, reached = (
                    t.list_longer_than(math.floor(bound)),
                    t.list_longer_than(math.ceil(bound) - 1),
                )
                return _order(relation, above, reached) if bound <= _LONGEST_LIST else None
            case f.Apply("+", (f.Const(spent), rest) | (rest, f.Const(spent))) if number(spent) is not None:
                return self._relation(relation, rest, EXACT.subtract(bound, number(spent) or 0))
        return None

    def _mention(self, atom: f.Matches) -> Terminal:
        if not self._is(atom.term):
            return NOTHING
        if self.parameter.type == "string":
            return in_argument(atom.pattern)
        return t.list_with(in_argument(atom.pattern)) if self.parameter.type == "array" else NOTHING

    def _existence(self, atom: f.Exists, outcome: bool) -> Terminal:
        items = self.parameter.items
        if not self._is(atom.over) or self.parameter.type != "array" or items is None:
            return NOTHING
        element = replace(self, term=f.Var(atom.variable), parameter=items)
        settling = t.both([_syntax(items), element.making(atom.body, outcome)])
        return t.list_with(settling) if outcome else t.list_of(settling)


def _order(relation: str, above: Terminal, reached: Terminal) -> Terminal:
    """`reached` holds the values at the bound, and may hold those above it."""
    at_least = t.either([above, reached])
    return {
        ">": above,
        ">=": at_least,
        "<": t.without(ANYTHING, at_least),
        "<=": t.without(ANYTHING, above),
        "==": t.without(reached, above),
    }[relation]


def _text_relation(relation: str, known: str) -> Terminal | None:
    text, rest = t.characters(known, escapes=True), "CHARACTER*"
    parts = {"==": [text], "starts": [text, rest], "ends": [rest, text], "contains": [rest, text, rest]}
    return t.string(*parts[relation]) if relation in parts else None
