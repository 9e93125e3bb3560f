"""Rules and permissions that an app tells during a conversation."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from guardagent.kinds.words import Words
from guardagent.language.compiler import Compiler, Permission
from guardagent.language.diagnostics import Diagnostic, PolicyError
from guardagent.language.sources import Sources
from guardagent.language.tokens import span_of
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic import formula as f
from guardagent.logic.evaluator import Scope, as_formula, compile_test
from guardagent.logic.rule import Clause, Rule


def compiled(text: str, vocabulary: Vocabulary, prefix: str, start: int = 0) -> Compiler:
    """Sentences read in a policy's vocabulary, which they cannot change."""
    sources, numbers = Sources(text, f"<{prefix}>", vocabulary, declares=False), itertools.count(start + 1)
    compiler = Compiler(sources, lambda: f"{prefix} {next(numbers)}")
    if any(entry.is_refused and entry.as_definition for entry in sources.entries):
        hint = "only the policy itself can define or declare words"
        sources.diagnostics = [replace(each, hint=hint) for each in sources.diagnostics]
    sources.raise_refusals()
    if compiler.knowledge or not (compiler.rules or compiler.permissions):
        raise sources.error("only rules and permissions can be added to a policy")
    return compiler


def tell(text: str, vocabulary: Vocabulary, fixed: Sequence[Rule], told: Sequence[Rule]) -> tuple[Rule, ...]:
    numbers = [int(rule.label.split()[1]) for rule in told if re.fullmatch(r"told \d+", rule.label)]
    compiler = compiled(text, vocabulary, "told", max(numbers, default=0))
    standing = {rule.label: rule for rule in told}
    permissions = {each.clause.label: each for each in compiler.permissions}
    for label in (reading.label for reading in compiler.readings):
        if label in permissions:
            standing = _lifted(permissions[label], standing, fixed)
            continue
        rule = compiler.rules[label]
        if any(each.label == label for each in fixed) or standing.get(label, rule).when != rule.when:
            raise PolicyError([Diagnostic(f"the label [{label}] is already used", rule.span)])
        if not any(each.when == rule.when and not each.exceptions for each in standing.values()):
            standing[label] = rule
    return tuple(standing.values())


def _lifted(permission: Permission, standing: Mapping[str, Rule], fixed: Sequence[Rule]) -> dict[str, Rule]:
    clause = permission.clause
    for label in permission.lifts:
        if label not in standing:
            raise _refused(permission, f"[{label}] is not a told rule, so it cannot be lifted")
    matched = permission.lifts or [label for label, rule in standing.items() if _overlaps(clause, rule)]
    if matched and not (matched := [label for label in matched if permission.can_lift(standing[label])]):
        raise _refused(permission, "this waives something that no told rule asks for")
    for rule in fixed:
        # "You may refund" takes back a told "Don't refund" and leaves the policy's cap alone.
        if (not matched or _speaks_against(clause, rule)) and _overlaps(clause, rule):
            raise _refused(permission, f"this would loosen the policy's rule [{rule.label}], '{rule.text}'")
    return {
        label: replace(rule, exceptions=(*rule.exceptions, clause)) if label in matched else rule
        for label, rule in standing.items()
        if not (label in matched and _takes_back(clause, rule))
    }


def _refused(permission: Permission, message: str) -> PolicyError:
    tokens = permission.tokens
    return PolicyError(
        [Diagnostic(message, span_of(tokens), tokens[0].line, "a told permission lifts only told rules")]
    )


def _takes_back(clause: Clause, rule: Rule) -> bool:
    def outline(formula: f.Formula) -> object:
        """The formula, less the difference between mentioning a thing and being all of it."""
        parts = formula.operands if isinstance(formula, f.And | f.Or) else (formula,)
        patterns = [part.pattern for part in parts if isinstance(part, f.Matches)]
        patterns = [replace(each, categories={}) if isinstance(each, Words) else each for each in patterns]
        return set(patterns) if len(patterns) == len(parts) else formula

    permitted = [(clause.when.get(tool, f.FALSE), when) for tool, when in rule.when.items()]
    return all(one == f.TRUE or outline(one) == outline(other) for one, other in permitted)


def _speaks_against(clause: Clause, rule: Rule) -> bool:
    def subjects(formula: f.Formula) -> set[f.Node]:
        return {node for node in f.walk(formula) if isinstance(node, f.Arg | f.Fact)}

    shared = [(clause.when[tool], forbids) for tool, forbids in rule.forbids.items() if tool in clause.when]
    return any(forbids == f.TRUE or subjects(permitted) & subjects(forbids) for permitted, forbids in shared)


def _overlaps(clause: Clause, rule: Rule) -> bool:
    """Whether the rule could forbid a call that the clause permits."""
    from guardagent.logic.solver import solve  # Z3 is loaded only when it is needed

    for tool in clause.when.keys() & rule.when.keys():
        both = f.all_of([clause.when[tool], rule.forbids[tool]])
        for args in _sample_calls(clause.when[tool], both):
            if solve([as_formula(compile_test(both)(Scope(args, {})))]).status != "unsat":
                return True
    return False


def _sample_calls(permitted: f.Formula, both: f.Formula) -> Iterator[dict[str, object]]:
    """The solver knows nothing of words, so each thing that the permission names is tried as it stands."""
    open_args: dict[str, object] = {node.name: node for node in f.walk(both) if isinstance(node, f.Arg)}
    samples = [
        {node.term.name: [sample] if node.term.sort is f.Sort.LIST else sample}
        for node in f.walk(permitted)
        if isinstance(node, f.Matches) and node.mode == "covers" and isinstance(node.term, f.Arg)
        for sample in node.pattern.samples()
    ]
    for sample_args in samples or [{}]:
        # The other texts of the call are whatever the caller likes, so they need not break the rule.
        others = {
            name: "" for name, node in open_args.items() if samples and node == f.Arg(name, f.Sort.TEXT)
        }
        yield (
            open_args
            | {name: value for name, value in others.items() if _is_only_searched(name, both)}
            | sample_args
        )


def _is_only_searched(name: str, formula: f.Formula) -> bool:
    argument = f.Arg(name, f.Sort.TEXT)
    readers = [node for node in f.walk(formula) if argument in f.children(node)]
    return all(isinstance(node, f.Matches) and node.mode == "mentions" for node in readers)
