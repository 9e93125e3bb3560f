"""SMT-LIB text, which Z3 reads far faster than its Python API builds terms.

No text of a user's enters a script: texts are numbered, and so are symbols.
"""

from collections.abc import Callable, Hashable, Iterable
from decimal import Decimal
from typing import Any, TypeAlias

from guardagent.logic.evaluator import Scope, compile_reader
from guardagent.logic.formula import Field, Node, Var
from guardagent.logic.values import Number, number

Expr: TypeAlias = str

TRUE, FALSE, NULL = "true", "false", "null"

PRELUDE = """
(declare-datatype Value ((null) (flag (flag_of Bool)) (num (num_of Real)) (text (text_of Int))
                         (list (list_of Int)) (record (record_of Int))))
(declare-fun spelled (Value) Real)
(declare-fun numeral (Value) Bool)
(declare-fun size (Value) Int)
(declare-fun item (Value Int) Value)
(declare-fun alike (Value Value) Bool)
(define-fun number ((v Value)) Real (ite ((_ is num) v) (num_of v) (spelled v)))
(define-fun numeric ((v Value)) Bool (or ((_ is num) v) (and ((_ is text) v) (numeral v))))
(define-fun collection ((v Value)) Bool (or ((_ is list) v) ((_ is record) v)))
(define-fun same ((a Value) (b Value)) Bool
  (ite (or ((_ is num) a) ((_ is num) b))
       (and (numeric a) (numeric b) (= (number a) (number b)))
       (or (= a b) (and (collection a) (collection b) (alike a b) (alike b a) (= (size a) (size b))))))
"""
_KINDS = ("flag", "num", "text", "list", "record")


def call(function: str, *operands: Expr) -> Expr:
    return f"({function} {' '.join(operands)})" if operands else function


def negation(operand: Expr) -> Expr:
    return FALSE if operand == TRUE else TRUE if operand == FALSE else f"(not {operand})"


def _join(connective: str, operands: Iterable[Expr], neutral: Expr) -> Expr:
    kept = [operand for operand in operands if operand != neutral]
    if (decisive := negation(neutral)) in kept:
        return decisive
    return call(connective, *kept) if len(kept) > 1 else kept[0] if kept else neutral


def every(operands: Iterable[Expr]) -> Expr:
    return _join("and", operands, TRUE)


def some(operands: Iterable[Expr]) -> Expr:
    return _join("or", operands, FALSE)


def implies(premise: Expr, conclusion: Expr) -> Expr:
    return some([negation(premise), conclusion])


def equals(left: Expr, right: Expr) -> Expr:
    return TRUE if left == right else f"(= {left} {right})"


def choice(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    if condition in (TRUE, FALSE):
        return then if condition == TRUE else otherwise
    return f"(ite {condition} {then} {otherwise})"


def total(operands: Iterable[Expr]) -> Expr:
    return call("+", "0.0", "0.0", *operands)


def larger(one: Expr, other: Expr) -> Expr:
    return f"(let ((a {one}) (b {other})) (ite (< a b) b a))"


def boolean(value: bool) -> Expr:
    return TRUE if value else FALSE


def real(value: Number) -> Expr:
    digits = f"{Decimal(value).copy_abs():f}"
    digits += "" if "." in digits else ".0"
    return f"(- {digits})" if value < 0 else digits


def kind_of(value: Expr) -> str | None:
    """The kind of a Value, where its spelling shows it."""
    head = value[1 : value.find(" ")]
    return NULL if value == NULL else head if head in _KINDS else None


def is_kind(kind: str, value: Expr) -> Expr:
    known = kind_of(value)
    return f"((_ is {kind}) {value})" if known is None else boolean(known == kind)


def is_collection(value: Expr) -> Expr:
    return some([is_kind("list", value), is_kind("record", value)])


def is_numeric(value: Expr) -> Expr:
    return TRUE if kind_of(value) == "num" else f"(numeric {value})"


def as_number(value: Expr) -> Expr:
    return value[len("(num ") : -1] if kind_of(value) == "num" else f"(number {value})"


def as_truth(value: Expr) -> Expr:
    return value[len("(flag ") : -1] if kind_of(value) == "flag" else f"(= {value} (flag true))"


def read_field(record: Any, name: str) -> Any:
    """As the evaluator reads it, under any spelling. A missing one is a Node."""
    return compile_reader(Field(Var("record"), name))(Scope({}, {}, variables={"record": record}))


class Script:
    """Declarations, and axioms that hold of all real values."""

    def __init__(self) -> None:
        self.texts: dict[str, Expr] = {}
        self.numbers: dict[Expr, Number] = {}
        self.fields: dict[tuple[Expr, str], tuple[Expr, Expr]] = {}
        self.lengths: dict[Expr, int] = {}  # of the constant lists and records
        self.constants: dict[Expr, Any] = {}
        self._symbols: dict[Hashable, str] = {}
        self._lines: dict[str, None] = {}
        self._tables: dict[str, Callable[[str], Expr | None]] = {}
        self._tabulated: dict[str, int] = {}  # on how many of the texts
        self._rendered = 0, 0

    def symbol(self, key: Hashable, sort: str, *operands: Expr) -> Expr:
        """The constant, or the function of Values, that `key` names, applied to the operands."""
        key = key, sort, len(operands)
        if (name := self._symbols.get(key)) is None:
            name = self._symbols[key] = f"s{len(self._symbols)}"
            self._lines[f"(declare-fun {name} ({' Value' * len(operands)}) {sort})"] = None
        return call(name, *operands)

    def require(self, axiom: Expr) -> None:
        if axiom != TRUE:
            self._lines[f"(assert {axiom})"] = None

    def tabulated(self, key: Hashable, sort: str, value: Expr, compute: Callable[[str], Expr | None]) -> Expr:
        """A function of one value that is free, except on the script's texts, where it is computed."""
        applied = self.symbol(key, sort, value)
        self._tables.setdefault(applied[1 : applied.index(" ")], compute)
        return applied

    def size(self, value: Expr) -> Expr:
        if value in self.lengths:
            return str(self.lengths[value])
        self._tables.setdefault("size", lambda text: str(len(text)))
        self.require(f"(<= 0 (size {value}))")
        return f"(size {value})"

    def field(self, record: Expr, name: str) -> tuple[Expr, Expr]:
        """A field's value, and whether the record has it."""
        if isinstance(known := self.constants.get(record), dict):
            if not isinstance(found := read_field(known, name), Node):
                return self.constant(found), TRUE
            return self.symbol(("field", name), "Value", record), FALSE
        return self._field(record, name)

    def _field(self, record: Expr, name: str) -> tuple[Expr, Expr]:
        value, has = self.symbol(("field", name), "Value", record), self.symbol(("has", name), "Bool", record)
        self.fields[record, name] = value, every([is_kind("record", record), has])
        return self.fields[record, name]

    def constant(self, value: Any) -> Expr:
        if value is None:
            return NULL
        if isinstance(value, bool):
            return f"(flag {boolean(value)})"
        if isinstance(value, str):
            return self.texts.get(value) or self._text(value)
        if isinstance(value, list | tuple | dict):
            return self._collection(value)
        if (exact := number(value)) is None:
            return self.symbol(("opaque", id(value)), "Value")
        self.numbers[spelled := f"(num {real(exact)})"] = exact
        return spelled

    def _text(self, text: str) -> Expr:
        value = self.texts[text] = f"(text {len(self.texts)})"
        self.constants[value] = text
        spelled = number(text)
        self.require(equals(f"(numeral {value})", boolean(spelled is not None)))
        if spelled is not None:
            self.require(equals(f"(spelled {value})", real(spelled)))
        return value

    def _collection(self, collection: Any) -> Expr:
        is_record = isinstance(collection, dict)
        items = [self.constant(item) for item in (collection.values() if is_record else collection)]
        names = tuple(collection) if is_record else None
        value = call("record" if is_record else "list", self.symbol(("constant", names, *items), "Int"))
        self.lengths[value], self.constants[value] = len(items), collection
        self.require(f"(= (size {value}) {len(items)})")
        for index, item in enumerate(items):
            self.require(f"(= (item {value} {index}) {item})")
        for name, item in zip(names or (), items, strict=False):
            inner, has = self._field(value, name)
            self.require(every([equals(inner, item), has]))
        return value

    def render(self) -> list[str]:
        if self._rendered != (extent := (len(self.texts), len(self._tables))):
            self._rendered, texts = extent, list(self.texts.items())
            for function, compute in self._tables.items():
                for text, value in texts[self._tabulated.get(function, 0) :]:
                    if (result := compute(text)) is not None:
                        self.require(f"(= ({function} {value}) {result})")
                self._tabulated[function] = len(texts)
        return list(self._lines)
