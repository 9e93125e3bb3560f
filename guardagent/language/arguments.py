"""A tool's arguments, nested ones included, with the kind and the words by which a rule can name them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from guardagent.kinds.detect import kind_of
from guardagent.kinds.inflection import split_name
from guardagent.language.lexicon import ID_ARGUMENTS, UNITS, stem
from guardagent.logic import formula as f
from guardagent.tools.tool import Parameter, Tool

_IN_CENTS = re.compile(r"\bin cents\b|\b(smallest|minor) (currency )?unit", re.IGNORECASE)
SORTS = {
    "string": f.Sort.TEXT,
    "number": f.Sort.NUMBER,
    "integer": f.Sort.INTEGER,
    "boolean": f.Sort.BOOLEAN,
    "array": f.Sort.LIST,
}


def stems(name: str) -> tuple[str, ...]:
    return tuple(map(stem, split_name(name)))


def choices_in(parameter: Parameter) -> tuple[str, ...]:
    return tuple(choice for choice in (parameter.items or parameter).choices if isinstance(choice, str))


@dataclass(frozen=True)
class Argument:
    parameter: Parameter
    term: f.Term
    kind: str  # "words", "shell", "path", "sql", "email" or "url"; "" if it holds no text
    nested: bool = False

    @property
    def name(self) -> str:
        return self.parameter.name

    @cached_property
    def stems(self) -> tuple[str, ...]:
        return stems(self.name)

    @property
    def choices(self) -> tuple[str, ...]:
        return choices_in(self.parameter)

    @property
    def has_fields(self) -> bool:
        return bool((self.parameter.items or self.parameter).fields)

    @property
    def is_number(self) -> bool:
        return self.parameter.type in ("number", "integer")

    @property
    def is_list(self) -> bool:
        return self.parameter.type == "array" or isinstance(self.term, f.Each)

    @property
    def is_identifier(self) -> bool:
        return bool(self.stems) and self.stems[-1] in ID_ARGUMENTS

    @property
    def is_time(self) -> bool:
        named = self.stems[-1:] in (("date",), ("time",), ("datetime",), ("at",))
        return (
            bool(self.kind) and not self.is_list and (named or self.parameter.format in ("date", "date-time"))
        )

    @property
    def unit(self) -> str:
        in_cents = self.is_number and _IN_CENTS.search(self.parameter.description)
        return next(
            (UNITS[word] for word in reversed(self.stems) if word in UNITS), "cent" if in_cents else ""
        )

    def is_called(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.stems)


def arguments_of(tool: Tool, declared: Mapping[tuple[str, str], str]) -> tuple[Argument, ...]:
    """`declared` gives the kind of (tool, argument) where the policy states it."""

    def kind(parameter: Parameter) -> str:
        if (tool.name, parameter.name) in declared:
            return declared[tool.name, parameter.name]
        element = parameter.items or parameter
        return "" if element.type in ("number", "integer", "boolean") else kind_of(tool, parameter)

    def inside(parameter: Parameter, term: f.Term, depth: int) -> Iterator[Argument]:
        listed = parameter.items is not None or isinstance(term, f.Each)
        for inner in (parameter.items or parameter).fields.values():
            over = f.Apply("flatten", (term,)) if isinstance(term, f.Each) else term
            value = f.Each("each", over, f.TRUE, f.Field(f.Var("each"), inner.name)) if listed else None
            yield Argument(inner, value or f.Field(term, inner.name), kind(inner), nested=True)
            if depth < 4:
                yield from inside(inner, value or f.Field(term, inner.name), depth + 1)

    found = []
    for parameter in tool.parameters.values():
        term = f.Arg(parameter.name, SORTS.get(parameter.type, f.Sort.ANY))
        found += [Argument(parameter, term, kind(parameter)), *inside(parameter, term, 1)]
    return tuple(found)
