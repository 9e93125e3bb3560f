"""Writes a formula as English that has one reading, and that compiles back to the same meaning."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import assert_never

from guardagent.acts.conventions import units
from guardagent.acts.lemmas import lemmas_of
from guardagent.kinds.email import Addresses
from guardagent.kinds.expression import Expressions
from guardagent.kinds.literal import Literal
from guardagent.kinds.names import Names
from guardagent.kinds.path import Paths
from guardagent.kinds.pattern import Pattern
from guardagent.kinds.shell import Commands, ShellWords
from guardagent.kinds.sql import Statements, Tables
from guardagent.kinds.url import Hosts
from guardagent.kinds.words import Words
from guardagent.language.doubts import code, quoted
from guardagent.language.resolve.qualities import of_record
from guardagent.language.vocabulary import Lookup, Vocabulary
from guardagent.logic import formula as f

_RELATIONS = {
    "==": ("is", "is not"),
    "<": ("is less than", "is not less than"),
    "<=": ("is at most", "is not at most"),
    ">": ("is more than", "is not more than"),
    ">=": ("is at least", "is not at least"),
    "starts": ("starts with", "does not start with"),
    "ends": ("ends with", "does not end with"),
    "contains": ("includes", "does not include"),
}
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
_NOUNS: dict[type, str] = {Words: "word", Commands: "command", Paths: "path", Statements: "statement"}
_NOUNS |= {Tables: "table", Addresses: "address", Hosts: "host", Names: "name", Expressions: "pattern"}


def spelled_categories(formulas: Iterable[f.Formula]) -> list[str]:
    """What each shipped category that the formulas name takes in."""
    categories = dict.fromkeys(
        category
        for formula in formulas
        for node in f.walk(formula)
        if isinstance(node, f.Matches) and isinstance(node.pattern, Words)
        for category in node.pattern.categories.values()
    )
    return [f"'{each.name}' also covers: {', '.join(sorted(each.members))}" for each in categories]


class Speller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._call = next(
            (verb for verb in ("call", "invoke", "use") if verb not in (*vocabulary.acts, *vocabulary.verbs)),
            "execute",
        )
        self._reply = next(
            (
                verb
                for verb in ("reply", "respond", "answer")
                if verb not in (*vocabulary.acts, *vocabulary.verbs)
            ),
            "utter",
        )

    def sentence(self, role: str, when: Mapping[str, f.Formula], despite: Sequence[str] = ()) -> str:
        if role == "knowledge":
            return self._knowledge(when[""])
        alike = defaultdict(list)
        for tool, formula in when.items():
            alike[formula, tool == f.REPLY].append(tool)
        marker = "never" if role == "rule" else "you may"
        text = "; ".join(
            f"{marker} {self._action(tools)}{self._tail(formula)}" for (formula, _), tools in alike.items()
        )
        if despite:
            return f"Despite {' and '.join(f'[{label}]' for label in despite)}, {text}."
        return f"{text[0].upper()}{text[1:]}."

    def _action(self, tools: Sequence[str]) -> str:
        return self._reply if tools[0] == f.REPLY else f"{self._call} {' or '.join(map(code, tools))}"

    def _tail(self, formula: f.Formula) -> str:
        parts = list(formula.operands) if isinstance(formula, f.And) else [formula]
        match parts[-1]:
            case f.Not(f.Approved(by)):
                given = f" if {self.condition(f.all_of(parts[:-1]))}," if len(parts) > 1 else ""
                return f"{given} without {_approval(by)}"
            case f.Not(inner) if len(parts) == 1:
                return f" unless {self.condition(inner)}"
        return "" if formula == f.TRUE else f" if {self.condition(formula)}"

    def _knowledge(self, formula: f.Formula) -> str:
        broken = f.negate(formula)
        *given, last = broken.operands if isinstance(broken, f.And) else (broken,)
        return f"If {self.condition(f.all_of(given))}, then {self.condition(f.negate(last))}."

    def condition(self, formula: f.Formula, negated: bool = False) -> str:
        no = "not " * negated
        match formula:
            case f.Truth(value):
                return str(value != negated).lower()
            case f.Not(operand) if not negated:
                return self.condition(operand, negated=True)
            case f.Or((f.And((f.Present(f.Field(record, word)), _)), _)) if formula == of_record(
                record, word
            ):
                return f"{self.term(record)} is {no}{word}"
            case f.And(operands) | f.Or(operands) if not negated:
                return (" and " if isinstance(formula, f.And) else " or ").join(map(self._operand, operands))
            case f.Holds(f.Apply("exists", (path, _))):
                return f"{self.term(path)} {'does not exist' if negated else 'exists'}"
            case f.Holds(term):
                return f"{self.term(term)} is {'false' if negated else 'true'}"
            case f.Compare(relation, left, right):
                return f"{self.term(left)} {_RELATIONS[relation][negated]} {self._simple(right)}"
            case f.Matches(term, pattern, mode):
                verb = (
                    f"is {no}entirely" if mode == "covers" else "does not mention" if negated else "mentions"
                )
                return f"{self.term(term)} {verb} {_pattern(pattern)}"
            case f.Present(term):
                return f"{self.term(term)} is {no}present"
            case f.Exists(variable, over, body) if not negated:
                one = f"{'an' if variable[0] in 'aeiou' else 'a'} {code(variable)}"
                return f"there is {one} in {self._simple(over)} such that ({self.condition(body)})"
            case f.Known(operand) if not negated:
                return f"it is known that ({self.condition(operand)})"
            case f.Approved(by) if not negated:
                return f"you have {_approval(by)}"
        return f"not ({self.condition(formula)})"

    def _operand(self, formula: f.Formula) -> str:
        """In parentheses, unless nothing after it could be taken as a part of it."""
        text, inner = self.condition(formula), formula.operand if isinstance(formula, f.Not) else formula
        ends_plainly = isinstance(inner, f.Compare) and isinstance(inner.right, f.Const)
        is_closed = isinstance(inner, f.Holds | f.Exists | f.Known) or (
            inner is not formula and text.startswith("not (")
        )
        return text if ends_plainly or is_closed else f"({text})"

    def term(self, term: f.Term) -> str:
        match term:
            case f.Const(value):
                return _constant(value)
            case f.Arg(name) | f.Fact(name) | f.Var(name) | f.Unknown(name):
                return code(name)
            case f.Now():
                return "now"
            case f.Field(of, name):
                return f"{self._simple(of)}'s {code(name)}"
            case f.Apply():
                return self._applied(term)
            case f.Otherwise(first, second):
                return f"({self.term(first)}) or else ({self.term(second)})"
            case f.Each(variable, over, where, value):
                kept = "" if where == f.TRUE else f" where ({self.condition(where)})"
                each = f"each {code(variable)} in {self._simple(over)}"
                return f"the list of {self._simple(value)} for {each}{kept}"
            case f.Lookup():
                return self._lookup(term)
            case f.AllRecords(records):
                return f"the {records.name} seen"
            case f.Tally(calls, key) | f.Latest(calls, key):
                return self._calls(calls, key, isinstance(term, f.Latest))
            case _:
                assert_never(term)

    def _simple(self, term: f.Term) -> str:
        """In parentheses, unless it is a name, a constant or a possessive."""
        match term:
            case f.Apply("key", (value, *_)):
                return self._simple(value)
            case f.Apply("moment", (f.Const(), _)):
                return self.term(term)
            case f.Apply() | f.Otherwise() | f.Each() | f.Tally() | f.Latest():
                return f"({self.term(term)})"
        return self.term(term)

    def _applied(self, term: f.Apply) -> str:
        first = term.operands[0]
        if term.function in _OPERATORS:
            leads = isinstance(first, f.Tally) or (
                isinstance(first, f.Apply) and first.function == term.function
            )
            left = self.term(first) if leads else self._simple(first)
            return f"{left} {_OPERATORS[term.function]} {self._simple(term.operands[1])}"
        if term.function == "key":
            return self.term(first)
        if term.function == "pairs":
            return f"the pairs of {self._simple(first)} and {self._simple(term.operands[1])}"
        if term.function == "moment" and isinstance(first, f.Const):
            return str(first.value)
        return f"the {'flattening' if term.function == 'flatten' else term.function} of {self._simple(first)}"

    def _lookup(self, term: f.Lookup) -> str:
        definition = self._vocabulary.values[lemmas_of(term.records.name)]
        body = definition.body
        assert isinstance(body, Lookup)
        marked = not term.fresh and term.records.keep == "latest" and not body.as_last_seen
        key = (
            " and ".join(f"({self.term(part)})" for part in term.key)
            if definition.parameter or any(each.wanted for each in body.keys)
            else ""
        )
        text = f"the {term.records.name}{f' under the key {key}' * bool(key)}{', as last seen' * marked}"
        return f"({text})" if key or marked else text

    def _calls(self, calls: f.Calls, key: Sequence[f.Term], latest: bool) -> str:
        selector = calls.selectors[0]
        measure = "number" if selector.amount == f.Const(1) else f"total {self._simple(selector.amount)}"
        measure = "position" if latest else measure
        outcome = {"any": "", "unfailed": "unfailed ", "succeeded": "successful "}[calls.outcome]
        tools = " or ".join(code(each.tool) for each in calls.selectors)
        text = f"the {measure} of earlier {outcome}calls to {tools}"
        if selector.where != f.TRUE:
            text += f" where ({self.condition(selector.where)})"
        for theirs, ours in zip(map(self._simple, selector.key), map(self._simple, key), strict=True):
            text += f" with the same {theirs}" if theirs == ours else f" with {theirs} as {ours}"
        return text + _window(calls.window) + " across conversations" * calls.across_conversations


def _approval(by: str) -> str:
    return f"approval from the {by}" if by else "approval"


def _window(window: f.Window | None) -> str:
    if window is None:
        return ""
    if window.calendar:
        return f" per calendar {window.calendar}"
    unit = next(
        unit for unit in ("hour", "minute", "second") if window.seconds * 1000 % units()[unit].size == 0
    )
    count = window.seconds * 1000 // units()[unit].size
    return f" in the last {count} {unit}{'s' * (count != 1)}"


def _constant(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    return format(value, "f") if isinstance(value, Decimal) else str(value).lower()


def _pattern(pattern: Pattern) -> str:
    match pattern:
        case ShellWords(inner):
            return _pattern(inner)
        case Literal(texts):
            return " or ".join(f"the text {quoted(text)}" for text in texts)
        case Words(texts, categories=categories) if categories:
            # Categories come first, since "the word" would reach over them too.
            words = (_pattern(Words((text,))) for text in texts if text not in categories)
            return " or ".join([*categories, *words])
        case (
            Words(texts)
            | Commands(texts)
            | Paths(texts)
            | Statements(texts)
            | Tables(texts)
            | Addresses(texts)
            | Hosts(texts)
            | Names(texts)
            | Expressions(texts)
        ):
            return " or ".join(f"the {_NOUNS[type(pattern)]} {code(text)}" for text in texts)
    return "a secret"
