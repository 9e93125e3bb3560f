"""A tool's arguments at any depth, each with its kind, its unit and the words that name it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from guardagent.acts.conventions import Unit, listed, units
from guardagent.acts.lemmas import Lemmas, lemmas_of
from guardagent.kinds.detect import kind_of
from guardagent.logic import formula as f
from guardagent.tools.tool import Parameter, Tool

SORTS = {
    "string": f.Sort.TEXT,
    "number": f.Sort.NUMBER,
    "integer": f.Sort.INTEGER,
    "boolean": f.Sort.BOOLEAN,
    "array": f.Sort.LIST,
}
MONEY = Unit("dollar", "money", 100)
ELEMENT = f.Var("element")
_DEEPEST = 5
_STATED_DEFAULT = re.compile(
    r"\bdefaults?(?: value)?(?: to| is|:) ?[`\"']?(true|false|\d+\b(?![.,]\d))", re.IGNORECASE
)
_UNSTATED_UNIT = re.compile(r"(?:smallest|minor)(?: \w+)? unit", re.IGNORECASE)
_STATED_ID = re.compile(r"(?:the )?(?:\w+ )?(?:id|identifier)s? (?:of|for)\b", re.IGNORECASE)
_STATED_UNIT = re.compile(r"\b(?:in|number of) (?:the )?(\w+)|\((\w+)\)", re.IGNORECASE)

Declared = Mapping[tuple[str, str], str | Unit]  # a kind or a unit, by tool and argument


@dataclass(frozen=True, eq=False)
class Slot:
    parameter: Parameter
    term: f.Term
    kind: str  # "words", "shell", "path", "sql", "email" or "url"; "" if it holds no text
    parent: "Slot | None" = None
    declared_unit: Unit | None = None

    @property
    def name(self) -> str:
        return self.parameter.name

    @property
    def path(self) -> str:
        return f"{self.parent.path}.{self.name}" if self.parent else self.name

    @cached_property
    def words(self) -> Lemmas:
        return lemmas_of(self.name)

    @cached_property
    def core(self) -> Lemmas:
        """What it holds: "order" for `order_id`, and "amount" for the `value` of an `amount`."""
        silent = listed("arguments.silent")
        core = tuple(word for word in self.words if word not in silent and word not in units())
        return self.parent.core if self.parent and core in ((), ("value",)) and self.is_sole_value else core

    @property
    def is_sole_value(self) -> bool:
        return self.words in (("value",), ("name",), ("id",))

    @cached_property
    def element(self) -> Parameter:
        return self.parameter.items or self.parameter

    @cached_property
    def choices(self) -> tuple[str, ...]:
        return tuple(choice for choice in self.element.choices if isinstance(choice, str))

    @cached_property
    def choice_words(self) -> frozenset[str]:
        return frozenset(word for choice in self.choices for word in lemmas_of(choice))

    @property
    def has_fields(self) -> bool:
        return bool(self.element.fields)

    @property
    def is_flag(self) -> bool:
        return self.parameter.type == "boolean"

    @cached_property
    def is_number(self) -> bool:
        """A quantity, which may be passed as text. An identifier is none."""
        is_spelled = self.parameter.type in ("string", "any") and not self.choices and not self.has_fields
        is_counted = self.is_called("money") or self.core in (("quantity",), ("percent",))
        return not self.is_identifier and (
            self.parameter.type in ("number", "integer")
            or (is_spelled and is_counted and self.core != ("value",) and self.kind == "words")
        )

    @cached_property
    def is_text(self) -> bool:
        return bool(self.kind) and not (self.has_fields or self.is_number)

    @cached_property
    def is_list(self) -> bool:
        return self.parameter.type == "array" or isinstance(self.term, f.Each)

    @cached_property
    def is_identifier(self) -> bool:
        is_said = self.parameter.type == "string" and _STATED_ID.match(self.parameter.description)
        return bool(is_said) or (bool(self.words) and self.words[-1] in listed("arguments.identifier"))

    @cached_property
    def is_required(self) -> bool:
        return self.parameter.required and (self.parent is None or self.parent.is_required)

    @cached_property
    def is_time(self) -> bool:
        named = not {"date", "time", "datetime", "day"}.isdisjoint(self.words) or self.words[-1:] == ("at",)
        named |= self.words in (("start",), ("end",)) and "time" in lemmas_of(self.parameter.description)
        named &= not {"zone", "timezone", "format"} & set(self.words)
        return self.is_text and (named or self.parameter.format in ("date", "date-time"))

    @cached_property
    def unit(self) -> Unit | None:
        if self.declared_unit:
            return self.declared_unit
        stated = (word for match in _STATED_UNIT.findall(self.parameter.description) for word in match)
        words = [*reversed(self.words), *(word for text in stated for word in lemmas_of(text))]
        found = next((units()[word] for word in words if word in units() and len(word) > 1), None)
        # "Minor" units are cents for some currencies only.
        is_money = self.is_called("money") and "minor" not in self.words
        return found or (
            MONEY if is_money and not _UNSTATED_UNIT.search(self.parameter.description) else None
        )

    @cached_property
    def stated_default(self) -> bool | int | None:
        """What its description says that a call without it gets."""
        found = (
            None if self.is_required or self.parent else _STATED_DEFAULT.search(self.parameter.description)
        )
        if found is None or self.is_flag == found[1].isdigit() or self.parameter.type == "string":
            return None
        return found[1].lower() == "true" if self.is_flag else int(found[1])

    def is_called(self, convention: str) -> bool:
        """Whether the last word of what it holds is one that the convention lists."""
        return not listed(f"arguments.{convention}").isdisjoint(self.core[-1:] or self.words[-1:])


def slots_of(tool: Tool, declared: Declared, batch: Parameter | None = None) -> tuple[Slot, ...]:
    """With `batch`, the fields of one of its elements stand in its place."""

    def slots(parameter: Parameter, term: f.Term, parent: Slot | None, depth: int) -> Iterator[Slot]:
        element, stated = parameter.items or parameter, declared.get((tool.name, parameter.name))
        kind = "" if element.type in ("number", "integer", "boolean") else kind_of(tool, parameter)
        unit = stated if isinstance(stated, Unit) else None
        yield (slot := Slot(parameter, term, stated if isinstance(stated, str) else kind, parent, unit))
        over = f.Apply("flatten", (term,)) if isinstance(term, f.Each) else term
        for field in element.fields.values() if depth < _DEEPEST else ():
            each = f.Each("each", over, f.TRUE, f.Field(f.Var("each"), field.name))
            yield from slots(field, each if slot.is_list else f.Field(term, field.name), slot, depth + 1)

    own: list[tuple[Parameter, f.Term]] = [
        (each, f.Arg(each.name, SORTS.get(each.type, f.Sort.ANY)))
        for each in tool.parameters.values()
        if each is not batch
    ]
    inner: list[tuple[Parameter, f.Term]] = [
        (each, f.Field(ELEMENT, each.name))
        for each in (batch.items.fields.values() if batch and batch.items else ())
    ]
    return tuple(slot for parameter, term in (*own, *inner) for slot in slots(parameter, term, None, 1))
