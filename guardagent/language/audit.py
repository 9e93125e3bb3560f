"""Holds a formula to its text, apart from the stages that made it. A failure here is a compiler bug."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from guardagent.acts.conventions import units
from guardagent.acts.describe import Act
from guardagent.acts.lemmas import lemma
from guardagent.language.lexicon import words
from guardagent.language.tokens import Token, Tokens
from guardagent.logic import formula as f


@dataclass(frozen=True)
class Account:
    """What the compiler says that it did with one sentence."""

    tokens: Tokens
    content: Tokens  # those that the grammar did not read as its own words
    receipts: Sequence[tuple[Tokens, f.Formula]]  # which tokens made which node
    asides: Sequence[Tokens]
    clauses: Sequence[
        tuple[bool, Mapping[str, f.Formula]]
    ]  # whether each forbids, and its formula for each tool
    considered: frozenset[str]  # the tools that were covered, or that a word of the sentence ruled out
    verbs: Tokens


def failures(account: Account, acts: Mapping[str, Sequence[Act]]) -> Iterator[tuple[str, Token]]:
    yield from _unspent(account)
    yield from _unaccounted(account, acts)
    yield from _lost_numbers(account)
    yield from _wrong_signs(account)
    yield from _lost_keys(account)
    only = next((token for token in account.tokens if token.word == "only"), None)
    if only and account.clauses and not any(forbids for forbids, _ in account.clauses):
        yield "'only' forbids nothing", only


def _unspent(account: Account) -> Iterator[tuple[str, Token]]:
    spent = {
        token.place
        for tokens in (*(each for each, _ in account.receipts), *account.asides)
        for token in tokens
    }
    for token in account.content:
        if token.place not in spent:
            yield f"'{token.text}' was dropped", token


def _unaccounted(account: Account, acts: Mapping[str, Sequence[Act]]) -> Iterator[tuple[str, Token]]:
    for verb in account.verbs:
        for act in acts.get(lemma(verb.word), ()):
            if act.source == "name" and act.tool not in account.considered:
                yield f"`{act.tool}` was never considered", verb


@cache
def _factors() -> frozenset[Decimal]:
    """Between any two units of a measure."""
    sizes = {(each.measure, each.size) for each in units().values()}
    return frozenset(
        Decimal(one) / other for measure, one in sizes for same, other in sizes if measure == same
    ) | {Decimal("0.01")}


def _constants(formula: f.Node) -> Iterator[object]:
    for node in f.walk(formula):
        if isinstance(node, f.Const):
            yield node.value
        elif isinstance(node, f.Matches):
            yield node.pattern.describe()
        elif isinstance(node, f.Tally | f.Latest):
            yield node.calls.window.seconds if node.calls.window else 1
            yield from (each for selector in node.calls.selectors for each in _constants(selector.where))


def _lost_numbers(account: Account) -> Iterator[tuple[str, Token]]:
    """Each number of the text is in the formula, in its own unit or another."""
    aside = {token for tokens in account.asides for token in tokens}
    stated = [
        token
        for token in account.content
        if token.number is not None and token not in aside and token.number != 1
    ]
    if not stated or not all(when for _, when in account.clauses):
        return
    found = {
        each for _, when in account.clauses for formula in set(when.values()) for each in _constants(formula)
    }
    numbers = {
        Decimal(each) for each in found if isinstance(each, int | Decimal) and not isinstance(each, bool)
    }
    for token in stated:
        assert token.number is not None
        if token.number in numbers or any(isinstance(each, str) and token.text in each for each in found):
            continue
        if not any(
            abs(token.number * factor - each) < Decimal("1e-9") for factor in _factors() for each in numbers
        ):
            yield f"{token.text} is not in the formula", token


def _lost_keys(account: Account) -> Iterator[tuple[str, Token]]:
    """ "The same" makes a key, unless it compares two values of one call."""
    said = [token.word for token in account.tokens]
    nodes = (
        [node for _, when in account.clauses for formula in set(when.values()) for node in f.walk(formula)]
        if "same" in said
        else []
    )
    for at in (at for at, word in enumerate(said[:-1]) if word == "same" and said[at + 1] != "as"):
        is_a_span = lemma(said[at + 1]) in units() or said[at + 1] in words("audit.spans")
        if not is_a_span and not any(
            isinstance(node, f.Tally | f.Latest | f.Lookup) and node.key for node in nodes
        ):
            yield "'the same' makes no key", account.tokens[at]


def _atoms(formula: f.Formula, sign: bool) -> Iterable[tuple[f.Formula, bool]]:
    match formula:
        case f.Not(operand):
            yield from _atoms(operand, not sign)
        case f.And(operands) | f.Or(operands):
            for operand in operands:
                yield from _atoms(operand, sign)
        case f.Known(body) | f.Exists(_, _, body):
            yield from _atoms(body, sign)
        case _:
            yield formula, sign


def _wrong_signs(account: Account) -> Iterator[tuple[str, Token]]:
    """A search that forbids errs towards a match. Under one negation, all that is named forbids."""
    turning = [token for token in account.tokens if token.word in words("audit.turning")]
    is_plain = len(turning) == 1 and turning[0].word in ("never", "not") and turning[0] in account.tokens[:4]
    literal = {
        formula: tokens[0]
        for tokens, formula in account.receipts
        if tokens and isinstance(formula, f.Matches)
    }
    for forbids, when in account.clauses:
        for atom, sign in (each for formula in set(when.values()) for each in _atoms(formula, forbids)):
            is_a_search = isinstance(atom, f.Matches) and atom in literal
            if isinstance(atom, f.Matches) and is_a_search and (atom.mode == "mentions") != sign:
                yield f"'{literal[atom].text}' is searched for in the wrong way", literal[atom]
            elif (
                is_plain
                and forbids
                and not sign
                and (is_a_search or isinstance(atom, f.Approved))
                and len(account.clauses) == 1
                and not any(token.word in words("audit.obliging") for token in account.tokens)
            ):
                yield "a prohibition was turned round", turning[0]
