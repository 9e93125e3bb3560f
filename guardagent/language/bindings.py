"""What the words of a Norm came to in one tool: a formula without its polarity, with doubts in place."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from guardagent.language.doubts import Doubt
from guardagent.language.tokens import Token, Tokens
from guardagent.logic import formula as f


@dataclass(frozen=True, slots=True)
class Atom:
    formula: f.Formula
    tokens: Tokens = ()  # that were spent on it


@dataclass(frozen=True, slots=True)
class Aside:
    """Words that a prohibition holds without, so that it is wider than it was written."""

    tokens: Tokens


@dataclass(frozen=True, slots=True)
class Negation:
    operand: "Binding"


@dataclass(frozen=True, slots=True)
class Conjunction:
    operands: tuple["Binding", ...]


@dataclass(frozen=True, slots=True)
class Disjunction:
    operands: tuple["Binding", ...]


@dataclass(frozen=True, slots=True)
class Wrapped:
    wrap: Callable[[f.Formula], f.Formula]
    operand: "Binding"
    flips: bool = False


@dataclass(frozen=True, slots=True)
class Sided:
    """It is read in one way where its truth forbids a call, and in another where its truth permits one."""

    given: Callable[[bool], "Binding"]


@dataclass(frozen=True, slots=True)
class Counted:
    """A limit over the calls that the rest of its rule speaks of."""

    bounds: tuple[tuple[f.Relation, f.Term], ...]
    amount: f.Term
    key: tuple[f.Term, ...]
    calls: f.Calls  # with no selectors yet
    limit: Token
    tokens: Tokens


@dataclass(frozen=True, slots=True)
class Gap:
    """This tool has nothing for the words to name. Some other tool of the rule must."""

    tokens: Tokens
    doubt: Callable[[], Doubt]
    excuses: bool = False  # the words name a kind of thing, so a tool that cannot hold one is not meant


@dataclass(frozen=True, slots=True)
class Unsure:
    doubt: Doubt


Binding: TypeAlias = (
    Atom | Aside | Negation | Conjunction | Disjunction | Wrapped | Sided | Counted | Gap | Unsure
)  # fmt: skip

YES = Atom(f.TRUE)
NO = Atom(f.FALSE)


@dataclass(frozen=True, slots=True)
class Site:
    """One way in which a rule reaches one tool."""

    tool: str
    binding: Binding
    is_firm: bool = False  # the tool has the rule's own verb, so it may not drop out unasked
    is_of_values: bool = False  # it is reached only for what a rule says about its arguments
    defined: str = ""  # how a definition of the rule's verb or noun begins
    call: str = ""  # how it would name this tool


def spent(tokens: Iterable[Token]) -> Atom:
    return Atom(f.TRUE, tuple(tokens))


def every(bindings: Iterable[Binding]) -> Binding:
    kept = tuple(each for each in bindings if each is not YES)
    return kept[0] if len(kept) == 1 else Conjunction(kept) if kept else YES


def some(bindings: Iterable[Binding]) -> Binding:
    kept = tuple(bindings)
    return kept[0] if len(kept) == 1 else Disjunction(kept)


def negated(binding: Binding, times: int = 1) -> Binding:
    return Negation(binding) if times % 2 else binding


def sided(forbidding: Binding, permitting: Binding) -> Binding:
    return Sided(lambda forbids: forbidding if forbids else permitting)


def unsure(message: str, tokens: Sequence[Token], hint: str = "") -> Unsure:
    return Unsure(Doubt(message, tuple(tokens), hint=hint))


def conjuncts(binding: Binding) -> Iterator[Binding]:
    if isinstance(binding, Conjunction):
        for operand in binding.operands:
            yield from conjuncts(operand)
    else:
        yield binding
