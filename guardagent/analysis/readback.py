"""Each sentence's reading, with what it binds to."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from guardagent.acts.lemmas import lemmas_of
from guardagent.analysis.usage import argument_names, feeds, indexes_in, nodes_in
from guardagent.kinds.words import Words
from guardagent.language.policy import Policy, Reading
from guardagent.language.readback import spelled_categories
from guardagent.logic import formula as f
from guardagent.logic.rule import Clause, Span
from guardagent.runtime.rulebook import fact_names


class Entry(NamedTuple):
    span: Span
    reading: str
    notes: tuple[str, ...]


def read_back(policy: Policy, readings: Iterable[Reading]) -> Iterator[Entry]:
    clauses: dict[str, list[Clause]] = {}
    for rule in policy.rules:
        for clause in (rule, *rule.exceptions):
            clauses.setdefault(clause.label, []).append(clause)
    for reading in readings:
        label = f"[{reading.label}] " if reading.label and not reading.reading.startswith("[") else ""
        notes = [
            *_bindings(clauses.get(reading.label, []), policy),
            *(f"set aside: {text}" for text in reading.set_aside),
        ]
        yield Entry(reading.span, label + reading.reading, tuple(notes))


def _bindings(clauses: list[Clause], policy: Policy) -> Iterator[str]:
    by_tool: dict[str, list[f.Formula]] = {}
    for clause in clauses:
        for tool, formula in clause.when.items():
            by_tool.setdefault("reply" if tool == f.REPLY else tool, []).append(formula)
    formulas = [formula for group in by_tool.values() for formula in group]
    calls = [
        f"{tool}({', '.join(argument_names(group))})".removesuffix("()") for tool, group in by_tool.items()
    ]
    earlier = dict.fromkeys(tool for index in indexes_in(formulas) for tool, _ in feeds(index))
    for heading, names in (
        ("binds to", calls),
        ("facts", sorted(fact_names(nodes_in(formulas)))),
        ("earlier calls", earlier),
        ("no kinds or synonyms are listed for", _unlisted_words(formulas, policy)),
    ):
        if names:
            yield f"{heading}: {', '.join(names)}"
    yield from spelled_categories(formulas)


def _unlisted_words(formulas: list[f.Formula], policy: Policy) -> list[str]:
    """The compiler cannot always tell that "toys" is a category, but the author can."""
    words = (
        word
        for node in nodes_in(formulas)
        if isinstance(node, f.Matches) and node.mode == "mentions" and isinstance(node.pattern, Words)
        for word in node.pattern.phrases
        if word not in node.pattern.categories
    )
    known = policy.vocabulary.known_phrases
    return [word for word in dict.fromkeys(words) if word.islower() and lemmas_of(word) not in known]
