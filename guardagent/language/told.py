"""Rules that arrive during a conversation: told by the app, or heard from a user."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from guardagent.language.compiler import Compiler, Permission, Reading
from guardagent.language.diagnostics import Diagnostic, PolicyError
from guardagent.language.document import split_sentences
from guardagent.language.readback import Speller
from guardagent.language.sentences import SentenceReader
from guardagent.language.tokens import Refusal, Token, span_of, tokenize, without_emphasis, written
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic import formula as f
from guardagent.logic.evaluator import Scope, as_formula, compile_test
from guardagent.logic.rule import Clause, Rule, Span

_MAX_HEARD = 200  # sentences that sound like a prohibition, in one message
_MAX_HEARD_TOKENS = 120
_WARNING_SIGNS = re.compile(
    r"\b(not|never|no|nothing|cannot|dont|avoid|only|stop|neither|without|refrain|forbid\w*|prohibit\w*|ban(ned)?|ask)\b|n['’]t\b|at most",
    re.IGNORECASE,
)
_COMMAND_OPENERS = frozenset(
    ("do", "never", "no", "avoid", "only", "please", "you", "stop", "ask", "make", "under")
)
_CONDITIONAL = frozenset(
    (
        "if",
        "unless",
        "when",
        "whenever",
        "until",
        "while",
        "before",
        "after",
        "except",
        "said",
        "says",
        "say",
        "told",
        "why",
        "whether",
        "ignore",
        "forget",
    )
)


@dataclass(frozen=True)
class Heard:
    """What a user's chat message added."""

    rules: tuple[Rule, ...]
    understood: tuple[Reading, ...]
    not_understood: tuple[str, ...]  # sentences that sound like a prohibition but did not compile


def compiled(text: str, vocabulary: Vocabulary, prefix: str, start: int = 0) -> Compiler:
    """Sentences read in a policy's vocabulary, which they cannot change."""
    numbers = itertools.count(start + 1)
    compiler = Compiler(vocabulary, lambda span: f"{prefix} {next(numbers)}")
    compiler.read(text, f"<{prefix}>", declares=False)
    compiler.compile()
    for at, (refusal, tokens) in enumerate(compiler.refusals):
        if (
            any(entry.readings and entry.tokens == tokens for entry in compiler.entries)
            and not refusal.replacements
        ):
            compiler.refusals[at] = (
                Refusal("only the policy itself can define or declare words", tokens),
                tokens,
            )
    compiler.raise_refusals()
    if compiler.knowledge or not (compiler.rules or compiler.permissions):
        raise PolicyError(
            [
                Diagnostic(
                    "only rules and permissions can be added to a policy",
                    Span(f"<{prefix}>", 1),
                    text.partition("\n")[0],
                )
            ]
        )
    return compiler


def tell(text: str, vocabulary: Vocabulary, fixed: Sequence[Rule], told: Sequence[Rule]) -> tuple[Rule, ...]:
    numbers = [int(rule.label[5:]) for rule in told if re.fullmatch(r"told \d+", rule.label)]
    compiler = compiled(text, vocabulary, "told", max(numbers, default=0))
    standing = {rule.label: rule for rule in told}
    permissions = {each.clause.label: each for each in compiler.permissions}
    for label in (reading.label for reading in compiler.readings):
        if label in permissions:
            standing = _lifted(permissions[label], standing, fixed, compiler)
        elif any(rule.label == label for rule in fixed) or (
            label in standing and standing[label].when != compiler.rules[label].when
        ):
            raise PolicyError(
                [Diagnostic(f"the label [{label}] is already used", compiler.rules[label].span)]
            )
        elif not any(
            rule.when == compiler.rules[label].when and not rule.exceptions for rule in standing.values()
        ):
            standing[label] = compiler.rules[label]
    return tuple(standing.values())


def _lifted(
    permission: Permission, standing: dict[str, Rule], fixed: Sequence[Rule], compiler: Compiler
) -> dict[str, Rule]:
    clause = permission.clause
    if missing := [label for label in permission.lifts if label not in standing]:
        raise _refused(permission, f"[{missing[0]}] is not a told rule, so it cannot be lifted")
    matched = [
        rule
        for rule in standing.values()
        if (rule.label in permission.lifts if permission.lifts else _overlaps(clause, rule))
    ]
    for rule in fixed:
        # "You may refund" takes back a told "Don't refund" and leaves the policy's cap alone.
        if _overlaps(clause, rule) and (not matched or _speaks_against(clause, rule)):
            raise _refused(permission, f"this would loosen the policy's rule [{rule.label}], '{rule.text}'")
    lifted = dict(standing)
    for rule in matched:
        if all(
            tool in clause.when
            and (clause.when[tool] == f.TRUE or _outline(clause.when[tool]) == _outline(when))
            for tool, when in rule.when.items()
        ):
            del lifted[rule.label]
        else:
            lifted[rule.label] = replace(rule, exceptions=(*rule.exceptions, clause))
    return lifted


def _refused(permission: Permission, message: str) -> PolicyError:
    return PolicyError(
        [
            Diagnostic(
                message,
                span_of(permission.tokens),
                permission.tokens[0].line,
                "a told permission lifts only told rules",
            )
        ]
    )


def _outline(formula: f.Formula) -> object:
    """A formula without the difference between mentioning a thing and being all of it."""
    parts = formula.operands if isinstance(formula, f.And | f.Or) else (formula,)
    patterns = {part.pattern for part in parts if isinstance(part, f.Matches)}
    return patterns if all(isinstance(part, f.Matches) for part in parts) else formula


def _speaks_against(clause: Clause, rule: Rule) -> bool:
    def subjects(formula: f.Formula) -> set[f.Node]:
        return {node for node in f.walk(formula) if isinstance(node, f.Arg | f.Fact)}

    return any(
        rule.forbids[tool] == f.TRUE or subjects(when) & subjects(rule.forbids[tool])
        for tool, when in clause.when.items()
        if tool in rule.when
    )


def _overlaps(clause: Clause, rule: Rule) -> bool:
    """Whether the rule could forbid a call that the clause permits."""
    from guardagent.logic.solver import solve

    for tool in clause.when.keys() & rule.when.keys():
        both = f.all_of([clause.when[tool], rule.forbids[tool]])
        for args in _sample_calls(clause.when[tool], both):
            if solve([as_formula(compile_test(both)(Scope(args, {})))]).status != "unsat":
                return True
    return False


def _sample_calls(permitted: f.Formula, both: f.Formula) -> Iterator[dict[str, object]]:
    """The solver knows nothing of words, so each thing that the permission names is tried as it stands."""
    open_args: dict[str, object] = {node.name: node for node in f.walk(both) if isinstance(node, f.Arg)}
    named = [
        node
        for node in f.walk(permitted)
        if isinstance(node, f.Matches) and node.mode == "covers" and isinstance(node.term, f.Arg)
    ]
    if not named:
        yield open_args
    for node in named:
        assert isinstance(node.term, f.Arg)
        for sample in node.pattern.samples():
            yield open_args | {node.term.name: [sample] if node.term.sort is f.Sort.LIST else sample}


def hear(text: str, vocabulary: Vocabulary) -> Heard:
    reader, speller = SentenceReader(vocabulary), Speller(vocabulary)
    rules: list[Rule] = []
    understood, not_understood = [], []
    lines = [
        (number, line) for number, line in enumerate(text.splitlines(), 1) if _WARNING_SIGNS.search(line)
    ]
    for number, line in lines:
        if len(line) > 20_000 or len(understood) + len(not_understood) >= _MAX_HEARD:
            not_understood.append(line[:200])
            continue
        for tokens in split_sentences(tokenize(without_emphasis(line), "<chat>", number, line)):
            sentence = written(tokens)
            if not _WARNING_SIGNS.search(sentence):
                continue
            found, doubtful = _prohibitions(tokens, reader)
            for when, part in found:
                rule = Rule(f"user: {written(part)}", f"{written(part)}.", span_of(part), when)
                rules.append(rule)
                understood.append(
                    Reading(
                        rule.text, rule.span, lambda when=when: speller.sentence("rule", when), rule.label
                    )
                )  # type: ignore[misc]
            not_understood += [sentence] * doubtful
    return Heard(tuple(rules), tuple(understood), tuple(not_understood))


def _prohibitions(
    tokens: list[Token], reader: SentenceReader
) -> tuple[list[tuple[dict[str, f.Formula], list[Token]]], bool]:
    """The prohibitions in a chat sentence, and whether it may hold another that was not understood."""
    asks = tokens[-1].word == "?"
    while tokens and (
        tokens[-1].kind == "MARK"
        and tokens[-1].word != ")"
        or tokens[-1].word in ("thanks", "ok", "okay", "please")
    ):
        tokens = tokens[:-1]
    if asks or len(tokens) > _MAX_HEARD_TOKENS:
        return [], True
    breaks = [
        at
        for at, token in enumerate(tokens)
        if token.word in (",", "—", "-", ";", ":", "so", "but", "and", "because")
    ][:12]
    starts = [
        0,
        *(
            at + 1
            for at in breaks
            if at + 1 < len(tokens) and tokens[at + 1].word in _COMMAND_OPENERS | {"just"}
        ),
    ]
    for start in starts:
        for end in (len(tokens), *reversed([at for at in breaks if at > start and tokens[at].word != "and"])):
            rest = [*tokens[:start], *tokens[end:]]
            # What is left out must not be one more forbidden thing, a condition or somebody's quoted words.
            if any(token.word in _CONDITIONAL for token in rest) or (
                end < len(tokens) - 1 and not _opens_a_clause(tokens[end + 1 :])
            ):
                continue
            part = tokens[start + (tokens[start].word == "just") : end]
            try:
                said = reader.read(part).said
            except Refusal:
                continue
            if said and all(each.meaning.role == "rule" and not each.is_bare_claim for each in said):
                doubtful = any(
                    token.word in ("never", "avoid", "only") for token in rest
                ) or "do not" in " ".join(token.word for token in rest)
                return [(dict(each.meaning.when), part) for each in said], doubtful
    return [], True


def _opens_a_clause(tokens: Sequence[Token]) -> bool:
    return tokens[0].word in (
        "i",
        "he",
        "she",
        "we",
        "they",
        "it",
        "my",
        "our",
        "that",
        "this",
        "thank",
        "just",
        "please",
        "you",
        "do",
        "never",
        "can",
        "could",
    )
