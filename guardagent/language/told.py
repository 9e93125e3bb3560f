"""Rules and permissions that an app tells during a conversation."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from guardagent.kinds.words import Words
from guardagent.language.compiler import WAIVES_NOTHING, Compiler, asks_for_approval
from guardagent.language.diagnostics import Diagnostic, PolicyError
from guardagent.language.doubts import Doubt
from guardagent.language.questions import raise_doubts
from guardagent.language.sources import Sources
from guardagent.language.tokens import span_of
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic import formula as f
from guardagent.logic.evaluator import Scope, as_formula, compile_test
from guardagent.logic.rule import Clause, Rule


@dataclass(frozen=True)
class Permit(Clause):
    lifts: tuple[str, ...] = ()  # labels; with none, it lifts the told rules that it overlaps
    source_line: str = ""
    waives_approval: bool = False


def added(
    text: str, vocabulary: Vocabulary, prefix: str, start: int = 0, defines_after: int | None = None
) -> Compiler:
    """Sentences read in a policy's vocabulary, which they cannot change.

    The lines after `defines_after` are answers to questions, and may define words for this text alone.
    """

    def compiled(texts: Mapping[str, str], only: range | None = None) -> Compiler:
        words = vocabulary if defines_after is None else _copied(vocabulary)
        sources, numbers = Sources(texts, f"<{prefix}>", words, declares=False), itertools.count(start + 1)
        if defines_after is not None:
            for entry in (each for each in sources.entries if each.sentence.span.line <= defines_after):
                entry.as_definition = []
            sources.define()
        compiler = Compiler(sources, lambda: f"{prefix} {next(numbers)}", only)
        for entry in (each for each in sources.entries if each.doubts and each.as_definition):
            entry.doubts[0] = replace(
                entry.doubts[0], hint="only the policy itself can define or declare words"
            )
        if not compiler.doubts and (compiler.knowledge or not (compiler.rules or compiler.permissions)):
            sources.doubts.append(Doubt("only rules and permissions can be added to a policy", ()))
        return compiler

    compiler = compiled({f"<{prefix}>": text})
    raise_doubts(compiler, compiled)
    return compiler


def _copied(vocabulary: Vocabulary) -> Vocabulary:
    """Its containers are copied, and not the tools and definitions in them."""

    def copy(value: Any) -> Any:
        if type(value) is dict:
            return {name: copy(inner) for name, inner in value.items()}
        return value.copy() if isinstance(value, list | set) else value

    return Vocabulary(*(copy(getattr(vocabulary, each.name)) for each in fields(vocabulary)))


def clauses_of(
    text: str, vocabulary: Vocabulary, told: Iterable[Rule] = (), defines_after: int | None = None
) -> list[Rule | Permit]:
    """In order, and numbered after the rules already told. Raises PolicyError."""
    numbers = [int(rule.label.split()[1]) for rule in told if re.fullmatch(r"told \d+", rule.label)]
    compiler = added(text, vocabulary, "told", max(numbers, default=0), defines_after)
    found: dict[str, Rule | Permit] = dict(compiler.rules)
    for each in compiler.permissions:
        clause, tokens = each.clause, each.entry.tokens
        found[clause.label] = Permit(
            clause.label,
            clause.text,
            span_of(tokens),
            clause.when,
            each.lifts,
            tokens[0].line,
            each.norm.waives_approval,
        )
    return [found[reading.label] for reading in compiler.readings if reading.label]


def tell(clauses: Iterable[Rule | Permit], fixed: Sequence[Rule], told: Iterable[Rule]) -> tuple[Rule, ...]:
    """The told rules that stand after these. Raises PolicyError."""
    standing = {rule.label: rule for rule in told}
    for new in clauses:
        if isinstance(new, Permit):
            standing = _lifted(new, standing, fixed)
        elif any(each.label == new.label for each in fixed) or standing.get(new.label, new).when != new.when:
            raise PolicyError([Diagnostic(f"the label [{new.label}] is already used", new.span)])
        elif not any(each.when == new.when and not each.exceptions for each in standing.values()):
            standing[new.label] = new
    return tuple(standing.values())


def _lifted(clause: Permit, standing: Mapping[str, Rule], fixed: Sequence[Rule]) -> dict[str, Rule]:
    for label in clause.lifts:
        if label not in standing:
            raise _refused(clause, f"[{label}] is not a told rule, so it cannot be lifted")
    matched = clause.lifts or [label for label, rule in standing.items() if _overlaps(clause, rule)]
    if clause.waives_approval and not all(asks_for_approval(standing[label]) for label in matched):
        raise _refused(clause, WAIVES_NOTHING)
    for rule in fixed:
        # "You may refund" takes back a told "Don't refund" and leaves the policy's cap alone.
        if (not matched or _speaks_against(clause, rule)) and _overlaps(clause, rule):
            raise _refused(clause, f"this would loosen the policy's rule [{rule.label}], '{rule.text}'")
    return {
        label: replace(rule, exceptions=(*rule.exceptions, clause)) if label in matched else rule
        for label, rule in standing.items()
        if not (label in matched and _takes_back(clause, rule))
    }


def _refused(clause: Permit, message: str) -> PolicyError:
    hint = "a told permission lifts only told rules"
    return PolicyError([Diagnostic(message, clause.span, clause.source_line, hint)])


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
