"""Code against a policy: each call that a rule names is proved, refuted or reported as not proved."""

import ast
import builtins
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import islice, product
from pathlib import Path
from typing import Any

from guardagent.errors import GuardAgentError
from guardagent.language.code import CodePolicy, load_code_policy
from guardagent.language.diagnostics import Diagnostic, PolicyError
from guardagent.logic import evaluator
from guardagent.logic import formula as f
from guardagent.logic.formula import Formula
from guardagent.logic.rule import Rule
from guardagent.review import english
from guardagent.review.finding import NOT_PROVED, VIOLATION, Finding
from guardagent.review.flow import Flow
from guardagent.review.polarity import concepts
from guardagent.review.prover import Answer, decide, names_in
from guardagent.review.reporting import report
from guardagent.review.source import Source
from guardagent.review.state import State
from guardagent.review.syntax import Function, call_in, descend, dotted, last_name, mentions, spelling
from guardagent.review.walker import flows

_MOST_READINGS = 16
_MOST_TURNS = 12
_READABLE = f.Truth | f.Const | f.Fact | f.Holds | f.Not | f.And | f.Or | f.Present | f.Compare
_BEYOND_CODE = "a rule for code can only test and compare names: it has no history, approval or arithmetic"
_OPERATORS = {"==": ast.Eq, "<": ast.Lt, "<=": ast.LtE, ">": ast.Gt, ">=": ast.GtE}
# These keep the function as it is when they see it, so a decorator written above one never runs.
_REGISTERING = ("route", "get", "post", "put", "patch", "delete")
_TRANSPARENT = ("staticmethod", "classmethod", "property", "wraps", *_REGISTERING)


def load_policy(path: Path) -> CodePolicy:
    """Refuses a rule that code cannot be held to, whether or not any code makes its call."""
    policy = load_code_policy(path)
    refusals = [
        Diagnostic(_BEYOND_CODE, rule.span, hint=f"rewrite {english.quoted(rule.text)}")
        for rule in policy.rules
        if not all(
            isinstance(node, _READABLE) for formula in rule.forbids.values() for node in f.walk(formula)
        )
    ]
    if refusals:
        raise PolicyError(refusals)
    return policy


def check_policy(source: Source, policy: CodePolicy) -> Iterator[Finding]:
    rules = [
        (rule, name, formula)
        for rule in policy.rules
        for name, formula in rule.forbids.items()
        if name.rpartition(".")[2] in source.text or not source.text.isascii()  # Python normalises names
    ]
    if not rules:
        return
    stated = [
        *(k.formula for k in policy.knowledge),
        *policy.decorators.values(),
        *(rule[2] for rule in rules),
    ]
    walked = list(flows(source, {name for fact in _facts(stated) for name in _spellings(fact, source)}))
    for rule, name, forbidden in rules:
        for flow in walked:
            for node, state in flow.uses:
                if isinstance(node, ast.Call) and _refers_to(node.func, name, source):
                    yield from _Call(flow, node, state, policy).judge(rule, forbidden)
        if forbidden != f.FALSE:
            yield from _escapes(walked[0], rule, name)


def _facts(formulas: Sequence[Formula]) -> list[str]:
    return sorted({node.name for formula in formulas for node in f.walk(formula) if isinstance(node, f.Fact)})


def _spellings(fact: str, source: Source) -> set[str]:
    """The last part of a fact's name, and the aliases under which the file imports it."""
    name = fact.rpartition(".")[2]
    return {name} | {
        alias for alias, origins in source.imports.items() if any(o.endswith(f".{name}") for o in origins)
    }


def _refers_to(node: ast.AST, name: str, source: Source) -> bool:
    if isinstance(node, ast.Call):  # getattr(acl, "grant")
        return dotted(node.func) == "getattr" and last_name(node) == name.rpartition(".")[2]
    if not isinstance(node, ast.Name | ast.Attribute):
        return False
    written = dotted(node) or f"().{last_name(node)}"
    readings = {written, *source.resolve(written)}
    if hasattr(builtins, name):  # `model.eval()` is not `eval`
        return bool(readings & {name, f"builtins.{name}"})
    return any(f".{reading}".endswith(f".{name}") for reading in readings)


def _escapes(module: Flow, rule: Rule, name: str) -> Iterator[Finding]:
    """Places that hand the function on without calling it."""
    nodes = descend(module.scope)
    settled = {node.func for node in nodes if isinstance(node, ast.Call)}
    settled |= {node.value for node in nodes if isinstance(node, ast.Attribute) and node.attr != "__call__"}
    for node in nodes:
        read = isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if read and node not in settled and _refers_to(node, name, module.source):
            assert isinstance(node, ast.expr)
            problem = f"Not proved: {_cited(rule)} {english.code(node)} is handed on here, not called."
            when = "It may run wherever the reference is used, which is not followed."
            example = "a caller that makes no check"
            yield report(
                module, NOT_PROVED, node, problem, when, example, "call it directly, after the check."
            )


def _cited(rule: Rule) -> str:
    label = "" if rule.label == f"line {rule.span.line}" else f"[{rule.label}] "
    return f"{label}{english.quoted(rule.text)} ({Path(rule.span.path).name}:{rule.span.line})."


class _Call:
    def __init__(self, flow: Flow, call: ast.Call, state: State, policy: CodePolicy) -> None:
        self.flow, self.call, self.state = flow, call, state
        self.atoms = flow.conditions.atoms
        self.known = [knowledge.formula for knowledge in policy.knowledge]
        self.undeclared: list[ast.expr] = []
        for decorator in reversed(flow.scope.decorator_list) if isinstance(flow.scope, Function) else ():
            named = decorator.func if isinstance(decorator, ast.Call) else decorator
            ensured = [
                formula for name, formula in policy.decorators.items() if _refers_to(named, name, flow.source)
            ]
            self.known += ensured
            if (
                isinstance(decorator, ast.Call)
                and isinstance(named, ast.Attribute)
                and named.attr in _REGISTERING
            ):
                break
            if not ensured and last_name(named) not in _TRANSPARENT:
                self.undeclared.append(named)

    def judge(self, rule: Rule, forbidden: Formula) -> Iterator[Finding]:
        facts = _facts([forbidden, *self.known])
        candidates = [self._candidates(fact) for fact in facts]
        outcomes = []
        for chosen in islice(product(*candidates), _MOST_READINGS + 1):
            reading = dict(zip(facts, chosen, strict=True))
            test = _python(forbidden, reading)
            breach, *known = (
                self._formula(_python(formula, reading)) for formula in [forbidden, *self.known]
            )
            outcomes.append(
                (decide([*self.state.formulas, *known, breach], self.atoms, with_example=True), test, breach)
            )
        statuses = {answer.status for answer, _, _ in outcomes}
        if statuses == {"unsat"} and len(outcomes) <= _MOST_READINGS:
            return
        answer, test, breach = next(
            (outcome for outcome in outcomes if outcome[0].status == "sat"), outcomes[0]
        )
        doubt = self._doubt(statuses, facts, candidates)
        callee = english.code(self.call.func)
        always = isinstance(test, ast.Constant)
        problem = (
            f"{callee} is called." if always else f"{callee} can be called when {english.describe(test)}."
        )
        yield report(
            self.flow,
            NOT_PROVED if doubt else VIOLATION,
            self.call,
            f"Not proved: {_cited(rule)} {doubt}" if doubt else f"This breaks {_cited(rule)} {problem}",
            self._route(answer),
            english.values(answer, self.atoms, [breach, *reversed(self.state.formulas)]) or "any input",
            "remove the call." if always else f"make the call only when {english.describe(test, False)}.",
        )

    def _formula(self, test: ast.expr) -> Formula:
        return self.flow.conditions.formula(test, self.state)

    def _candidates(self, fact: str) -> list[ast.expr]:
        """What the fact may stand for here: an argument of that name, or else what the path has tested."""
        if argument := self._argument(fact):
            return [argument]
        path = names_in(self.state.formulas)
        tested = {subject for name in path for subject in (self.atoms[name].subject, *self.atoms[name].sides)}
        conditions, found = self.flow.conditions, {}
        owner, names = fact.rpartition(".")[0], _spellings(fact, self.flow.source)
        for node in descend([self.flow.scope, *(branch.test for branch in self.flow.branches)]):
            if isinstance(node, ast.expr) and _is_named(node, owner, names):
                subject = conditions.subject(node, self.state)
                followed = isinstance(node, ast.Name) and not set(path).isdisjoint(
                    names_in([self._formula(node)])
                )
                if followed or subject in tested:
                    found[subject] = node
        return list(found.values()) or [ast.Name(fact)]

    def _argument(self, name: str) -> ast.expr | None:
        given = {keyword.arg: keyword.value for keyword in self.call.keywords}
        for definition in self.flow.source.definitions(self.call)[:1]:
            declared = [parameter.arg for parameter in definition.args.posonlyargs + definition.args.args]
            given |= zip(
                [each for each in declared if each not in ("self", "cls")], self.call.args, strict=False
            )
        if name in given:
            return given[name]
        # In `refund(amount * 2)`, a check of `amount` says nothing of what is refunded.
        changed = [
            argument
            for argument in self.call.args
            if isinstance(argument, ast.BinOp | ast.UnaryOp) and mentions(argument, ast.Name(name))
        ]
        return changed[0] if changed else None

    def _doubt(self, statuses: set[str], facts: list[str], candidates: list[list[ast.expr]]) -> str:
        """Why a path that seems to break the rule may not."""
        if "unknown" in statuses or self.flow.conditions.gave_up:
            return "The function is too intricate to decide."
        if any(outer in self.flow.source.functions for outer in self.flow.name.split(".")[:-1]):
            return "The call is in an inner function, and the tests around that are not followed."
        if "unsat" in statuses:
            fact, options = max(zip(facts, candidates, strict=True), key=lambda pair: len(pair[1]))
            return f"`{fact}` could mean {' or '.join(map(english.code, options))}: say which in the policy."
        about = {concept for fact in facts for concept in concepts(fact)}
        earlier = [
            call
            for statement, _ in self.flow.statements
            if isinstance(statement, ast.Expr)
            and (call := call_in(statement))
            and call.lineno < self.call.lineno
        ]
        for node in [*self.undeclared, *earlier]:
            if about & concepts(last_name(node)):
                return f"{english.code(node)} may make the check, but the policy does not say so."
        return ""

    def _route(self, answer: Answer) -> str:
        """The turns that the example takes on its way to the call."""
        scope = evaluator.Scope({}, answer.truths)
        turns = []
        for branch in self.flow.branches:
            if (branch.test.lineno, branch.test.col_offset) == (self.call.lineno, self.call.col_offset):
                break
            outcome = evaluator.compile_test(branch.formula)(scope)
            reached = evaluator.compile_test(f.all_of(branch.state.formulas))(scope) is True
            if reached and isinstance(outcome, bool) and branch.test.lineno <= self.call.lineno:
                turns.append(
                    f"{english.describe(branch.test, outcome, nested=True)} (line {branch.test.lineno})"
                )
        return (
            f"It runs when {', then '.join(turns[-_MOST_TURNS:])}."
            if turns
            else english.when("It runs", self.state.path)
        )


def _is_named(node: ast.expr, owner: str, names: set[str]) -> bool:
    if last_name(node) not in names or isinstance(node, ast.NamedExpr):
        return False
    return not owner or any(
        f".{spelling(part)}".endswith(f".{owner}") for part in descend(node)[1:] if dotted(part)
    )


def _python(node: f.Node, reading: Mapping[str, ast.expr]) -> ast.expr:
    """A policy's condition as Python, which is then read just as the code's own conditions are."""
    match node:
        case f.Truth(value) | f.Const(value):
            return _literal(value)
        case f.Fact(name):
            return reading[name]
        case f.Holds(term):
            return _python(term, reading)
        case f.Not(operand):
            return ast.UnaryOp(ast.Not(), _python(operand, reading))
        case f.And(operands) | f.Or(operands):
            return ast.BoolOp(
                ast.And() if isinstance(node, f.And) else ast.Or(), [_python(o, reading) for o in operands]
            )
        case f.Present(term):
            return ast.Compare(_python(term, reading), [ast.IsNot()], [ast.Constant(None)])
        case f.Compare("contains", whole, part):
            return ast.Compare(_python(part, reading), [ast.In()], [_python(whole, reading)])
        case f.Compare("starts" | "ends" as end, text, affix):
            return ast.Call(
                ast.Attribute(_python(text, reading), f"{end}with"), [_python(affix, reading)], []
            )
        case f.Compare(relation, left, right):
            return ast.Compare(_python(left, reading), [_OPERATORS[relation]()], [_python(right, reading)])
    raise GuardAgentError(_BEYOND_CODE)


def _literal(value: Any) -> ast.expr:
    if isinstance(value, tuple):
        return ast.Tuple(list(map(_literal, value)))
    return ast.Constant(
        (int if value == int(value) else float)(value) if isinstance(value, Decimal) else value
    )
