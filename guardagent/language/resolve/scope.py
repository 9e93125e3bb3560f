"""What a phrase is resolved in: one tool, a subject, and the names in reach."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar, cast

from guardagent.acts.conventions import Unit, listed
from guardagent.acts.describe import Act, Description
from guardagent.acts.lemmas import Lemmas
from guardagent.acts.slots import Slot
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.tokens import Tokens
from guardagent.language.vocabulary import Definition, Vocabulary
from guardagent.logic import evaluator
from guardagent.logic import formula as f
from guardagent.logic.evaluator import compile_test
from guardagent.tools.tool import Parameter, Tool

_T = TypeVar("_T")
MAX_EXPANSIONS = 2000  # definitions are inlined, which could otherwise double a formula at each level
NO_TOOL = Description(Tool("", "", {}, {}, dict), (), ())


@dataclass(frozen=True)
class Binder:
    """A quantifier inside a value ("any of the items"), which takes scope over the whole clause."""

    variable: str
    over: f.Term
    quantifier: str  # "any", "all", "none", or a relation to `count`
    count: int = 0


@dataclass(frozen=True)
class Value:
    term: f.Term | None = None  # None for a subject such as "the child", which has qualities but no value
    sort: f.Sort = f.Sort.ANY
    slot: Slot | None = None
    parameter: Parameter | None = None
    kind: str = ""  # how its text is matched
    names: Lemmas = ()
    unit: Unit | None = None
    time: str = ""  # "moment", "date" or "clock"
    binders: tuple[Binder, ...] = ()
    others: tuple["Value", ...] = ()  # where a word names several arguments: "the recipients"
    is_call: bool = False  # what is said of it may be said of the call
    is_settled: bool = False  # its own value has been given, so only an exception is about it
    record: Lemmas = ()  # the defined name under which it is looked up
    tokens: Tokens = ()
    trouble: b.Binding | None = None

    @property
    def node(self) -> f.Term:
        """The term of a value that is known to have one."""
        assert self.term is not None
        return self.term

    @property
    def members(self) -> tuple["Value", ...]:
        return (replace(self, others=()), *self.others) if self.others else (self,)

    @property
    def is_open(self) -> bool:
        return self.term is not None and not self.is_settled

    @property
    def choices(self) -> tuple[str, ...]:
        element = (self.parameter.items or self.parameter) if self.parameter else None
        return tuple(each for each in element.choices if isinstance(each, str)) if element else ()


CALL = Value(is_call=True)
BARE = Value(is_call=True)  # the subject of a lone word: "if expired"


def value_of(slots: Sequence[Slot], **more: Any) -> Value:
    first, *others = (
        Value(
            slot.term,
            slot.term.sort if isinstance(slot.term, f.Arg) else f.Sort.LIST if slot.is_list else _sort(slot),
            slot,
            slot.parameter,
            slot.kind,
            slot.words,
            slot.unit,
            **more,
        )
        for slot in slots
    )
    return replace(first, others=tuple(others)) if others else first


def _sort(slot: Slot) -> f.Sort:
    return f.Sort.BOOLEAN if slot.is_flag else f.Sort.TEXT if slot.parameter.type == "string" else f.Sort.ANY


@dataclass
class Work:
    """What is shared by all the scopes of one reading."""

    # Conditions hold things and things hold conditions, so they meet here.
    condition: Callable[[n.Condition, "Scope"], b.Binding]
    expansions: int = 0
    considered: set[str] = field(default_factory=set)
    known: dict[object, Any] = field(default_factory=dict)  # what does not depend on the tool


@dataclass
class Scope:
    vocabulary: Vocabulary
    work: Work
    tool: Description = NO_TOOL
    peers: tuple[Description, ...] = ()  # all the tools that the event could reach
    act: Act | None = None
    event: n.Event = field(default_factory=n.Event)
    when: n.Condition = n.ALWAYS  # of the rule
    verb: str = ""
    last_role: str = ""  # of the phrase before this one, which an exception may be to
    subject: Value = CALL
    topic: Lemmas = ()  # the rule's object, which "it" refers to
    variables: tuple[Value, ...] = ()
    expanding: tuple[Definition, ...] = ()
    spread: n.Spread = field(default_factory=n.Spread)
    as_last_seen: bool = False
    is_exact: bool = False  # the tool was named, so nothing is assumed about what it does
    is_secondary: bool = False  # a noun reached this tool because it changes such a thing

    def but(self, **changes: Any) -> "Scope":
        copy = object.__new__(Scope)
        copy.__dict__ = self.__dict__ | changes
        return copy

    def said(self, condition: n.Condition) -> b.Binding:
        return self.work.condition(condition, self)

    def with_variable(self, value: Value) -> "Scope":
        return self.but(variables=(*self.variables, replace(value, binders=(), tokens=())))

    def inside(self, definition: Definition, use: Tokens) -> "Scope | b.Unsure":
        self.work.expansions += 1
        if definition in self.expanding:
            return b.unsure(f"'{definition.name}' is defined in terms of itself", use)
        if self.work.expansions > MAX_EXPANSIONS * max(1, len(self.peers)):
            return b.unsure(f"this sentence is over the limit of {MAX_EXPANSIONS:,} uses of definitions", use)
        self.vocabulary.used.add(definition)
        return self.but(expanding=(*self.expanding, definition), variables=())

    @property
    def updates_a_record(self) -> bool:
        """Whether an omitted field is left as it was."""
        return not self.is_exact and "change" in self.tool.classes and "create" not in self.tool.classes

    @property
    def peer_slots(self) -> list[Slot]:
        return self.of_the_peers("slots", lambda: [slot for peer in self.peers for slot in peer.slots])

    def of_the_peers(self, key: Hashable, find: Callable[[], _T]) -> _T:
        """Worked out once for all of an event's tools, which would otherwise each look at all the others."""
        key = key, id(self.peers), self.verb, self.topic, self.act is None
        if key not in self.work.known:
            self.work.known[key] = find(), self.peers  # kept, so that its id is not reused
        return cast(_T, self.work.known[key][0])

    @property
    def peer_kinds(self) -> set[str]:
        return self.of_the_peers("kinds", lambda: {each.kind for each in self.peer_slots})

    def of_kind(self, *kinds: str) -> list[Slot]:
        return [slot for slot in self.tool.slots if slot.kind in kinds and slot.is_text]


def key_term(value: Value, scope: Scope, fold: bool) -> f.Term:
    """A key in the form that its other spellings share. Text is folded only where that counts more calls."""
    assert value.term is not None
    is_parsed = value.kind in ("path", "email", "url")
    if not is_parsed and not (fold and value.sort is f.Sort.TEXT):
        return value.term
    root = scope.vocabulary.root if value.kind == "path" else ""
    return f.Apply("key", (value.term, f.Const(value.kind if is_parsed else "text"), f.Const(root)))


def on_each(
    subject: Value, scope: Scope, test: Callable[[Value], b.Binding], opens_lists: bool = True
) -> b.Binding:
    """A test of every value that the subject stands for. Any one is enough to forbid, and all must permit."""

    def one(value: Value, forbids: bool) -> b.Binding:
        term = value.term
        assert term is not None
        if opens_lists and value.sort is f.Sort.LIST:
            over = (
                f.Apply("flatten", (term,))
                if isinstance(term, f.Each) and value.parameter and value.parameter.items
                else term
            )
            element = replace(value, term=f.Var("each"), sort=f.Sort.ANY)
            body = (
                unless_omitted(element, test(element), forbids)
                if isinstance(term, f.Each) and _may_be_omitted(value) and scope.updates_a_record
                else test(element)
            )
            return b.Wrapped(
                lambda inner: f.Exists("each", over, inner) if forbids else f.for_all("each", over, inner),
                body,
            )
        if (
            isinstance(term, f.Each) and _may_be_omitted(value) and value.kind and not value.choices
        ):  # omitted text mentions nothing
            value = replace(value, term=replace(term, where=f.Present(term.value)))
        is_spared = _may_be_omitted(value) and (
            scope.updates_a_record
            or (bool(subject.others) and not forbids)
            or (forbids and bool(value.choices) and scope.verb in listed("verbs.switching"))
        )
        if is_spared and value.sort is not f.Sort.LIST:
            return unless_omitted(value, test(value), forbids)
        if (
            value.slot
            and isinstance(term, f.Arg)
            and not scope.is_exact
            and value.slot.stated_default is not None
        ):
            return b.Wrapped(partial(_with_default, {term.name: value.slot.stated_default}), test(value))
        return test(value)

    def given(forbids: bool) -> b.Binding:
        tests = [one(each, forbids) for each in subject.members]
        if forbids or len(tests) == 1:
            return b.some(tests)
        is_needed = not scope.updates_a_record and all(
            _may_be_omitted(each) and each.sort is not f.Sort.LIST for each in subject.members
        )
        present = (
            f.any_of(f.Present(each.term) for each in subject.members if each.term) if is_needed else f.TRUE
        )
        return b.every([*tests, b.Atom(present)])

    return b.Sided(given)


def _with_default(args: dict[str, object], formula: f.Formula) -> f.Formula:
    """Where the argument is left out, the test comes out as it does for the stated default."""
    outcome = compile_test(formula)(evaluator.Scope(args, {}))
    return (
        f.Not(f.Known(f.negate(formula)))
        if outcome is True
        else f.Known(formula)
        if outcome is False
        else formula
    )


def _may_be_omitted(value: Value) -> bool:
    return value.slot is not None and not value.slot.is_required


def unless_omitted(value: Value, test: b.Binding, forbids: bool) -> b.Binding:
    assert value.term is not None
    present = b.Atom(f.Present(value.term))
    return (
        b.Conjunction((present, test))
        if forbids
        else b.Wrapped(lambda inner: f.any_of([f.negate(present.formula), inner]), test)
    )
