"""Lowers bindings to a formula for each tool. Polarity is computed here, and no word is read."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from types import MappingProxyType
from typing import assert_never

from guardagent.kinds.shell import Commands
from guardagent.language import bindings as b
from guardagent.language.doubts import Doubt
from guardagent.language.tokens import Token, Tokens
from guardagent.logic import formula as f

_Indexes = Mapping[Token, Sequence[f.Calls]]  # by the number that states the limit
_NO_INDEXES: _Indexes = MappingProxyType({})


@dataclass
class Receipts:
    """What lowering met on its way."""

    spent: list[tuple[Tokens, f.Formula]] = field(default_factory=list)
    asides: list[Tokens] = field(default_factory=list)
    gaps: list[b.Gap] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    counts: list[tuple[b.Counted, bool]] = field(default_factory=list)

    @property
    def tokens(self) -> Tokens:
        return tuple(
            token for tokens in (*(tokens for tokens, _ in self.spent), *self.asides) for token in tokens
        )


@dataclass
class Lowered:
    when: dict[str, f.Formula] = field(default_factory=dict)
    receipts: Receipts = field(default_factory=Receipts)  # its gaps are the words that no tool took
    left_out: list[tuple[b.Site, b.Gap]] = field(default_factory=list)  # firm tools that lack an argument
    reached: set[str] = field(default_factory=set)
    taken: int = 0  # the most words that any one tool took


def lower(
    binding: b.Binding, forbids: bool, receipts: Receipts, indexes: _Indexes = _NO_INDEXES
) -> f.Formula | None:
    """None if the tool lacks what the binding needs. `forbids` says that its truth counts against a call."""
    match binding:
        case b.Atom(formula, tokens):
            receipts.spent.append((tokens, formula))
            return formula
        case b.Conjunction(operands):
            parts = [lower(each, forbids, receipts, indexes) for each in operands]
            whole = [each for each in parts if each is not None]
            return f.all_of(dict.fromkeys(whole)) if len(whole) == len(parts) or f.FALSE in whole else None
        case b.Disjunction(operands):
            kept = []
            for operand in operands:
                before = len(receipts.spent)
                if (found := lower(operand, forbids, receipts, indexes)) is not None:
                    kept.append(found)
                else:
                    del receipts.spent[before:]  # a member that drops out takes no word
            return f.any_of(dict.fromkeys(kept)) if kept else None
        case b.Negation(operand):
            inner = lower(operand, not forbids, receipts, indexes)
            return None if inner is None else f.negate(inner)
        case b.Wrapped(wrap, operand, flips):
            inner = lower(operand, forbids != flips, receipts, indexes)
            return None if inner is None else wrap(inner)
        case b.Sided(given):
            return lower(given(forbids), forbids, receipts, indexes)
        case b.Aside(tokens):
            receipts.asides.append(tokens)
            return f.TRUE
        case b.Counted():
            receipts.counts.append((binding, forbids))
            formula = _limit(binding, indexes.get(binding.limit, ()))
            receipts.spent.append((binding.tokens, formula))
            return formula
        case b.Gap():
            receipts.gaps.append(binding)
            return None
        case b.Unsure(doubt):
            receipts.doubts.append(doubt)
            return f.Holds(f.Unknown("doubt"))
        case _:
            assert_never(binding)


def summed(terms: Iterable[f.Term]) -> f.Term:
    return reduce(lambda left, right: f.Apply("+", (left, right)), terms)


def _limit(counted: b.Counted, indexes: Sequence[f.Calls]) -> f.Formula:
    total = summed([*(f.Tally(calls, counted.key) for calls in indexes), counted.amount])
    within = f.all_of(f.Compare(relation, total, limit) for relation, limit in counted.bounds)
    if isinstance(counted.amount, f.Const | f.Apply):
        return within
    negative = f.Compare("<", counted.amount, f.Const(0))  # it would win budget back
    return (
        f.any_of([within, negative])
        if counted.bounds[0][0][0] == ">"
        else f.all_of([within, f.negate(negative)])
    )


def of_the_call_alone(node: f.Node) -> bool:
    """Whether it reads only the call's arguments, as the ledger keeps nothing else of a call."""
    outside = f.Fact | f.Now | f.Lookup | f.AllRecords | f.Tally | f.Latest | f.Approved
    return not any(
        isinstance(each, outside) or (isinstance(each, f.Apply) and each.function == "exists")
        for each in f.walk(node)
    )


def grouped(selectors: Iterable[f.Selector], template: f.Calls) -> list[f.Calls]:
    """One index for each set of tools that are selected alike."""
    alike = defaultdict(list)
    for selector in selectors:
        alike[selector.where, selector.key, selector.amount].append(selector)
    return [replace(template, selectors=tuple(group)) for group in alike.values()]


def _which_calls_count(site: b.Site) -> f.Formula:
    """What the ledger cannot know of an earlier call is taken to have held, which counts more calls."""
    kept: list[f.Formula] = []
    for part in b.conjuncts(site.binding):
        formula = lower(part, True, receipts := Receipts())
        if formula is not None and not receipts.counts:
            kept += filter(of_the_call_alone, formula.operands if isinstance(formula, f.And) else [formula])
    return f.all_of(kept)


def _indexes(counted: Iterable[tuple[b.Site, b.Counted]]) -> _Indexes:
    wheres: dict[tuple[Token, f.Calls], dict[f.Selector, list[f.Formula]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for site, count in counted:
        wheres[count.limit, count.calls][f.Selector(site.tool, f.TRUE, count.key, count.amount)].append(
            _which_calls_count(site)
        )
    return {
        limit: grouped(
            (replace(each, where=f.any_of(dict.fromkeys(where))) for each, where in selectors.items()), calls
        )
        for (limit, calls), selectors in wheres.items()
    }


def lower_sites(sites: Sequence[b.Site], forbids: bool) -> Lowered:
    tried = [(site, receipts := Receipts(), lower(site.binding, forbids, receipts)) for site in sites]
    live = [
        (site, receipts, formula)
        for site, receipts, formula in tried
        if formula is not None and _is_reached(site, receipts, formula)
    ]
    counted = [
        (site, count)
        for site, receipts, formula in live
        if formula != f.FALSE
        for count, _ in receipts.counts
    ]
    found, formulas, indexes = Lowered(), defaultdict(list), _indexes(counted)
    if len({(count.limit, len(count.key)) for _, count in counted}) > len(
        {count.limit for _, count in counted}
    ):
        found.receipts.doubts.append(
            Doubt(
                "these tools do not say in the same way what the limit is for",
                (counted[0][1].limit,),
                hint="name one tool",
            )
        )
    for site, receipts, formula in live:
        formulas[site.tool].append(
            lower(site.binding, forbids, Receipts(), indexes) if receipts.counts else formula
        )
        for name in ("spent", "asides", "doubts", "counts"):
            getattr(found.receipts, name).extend(getattr(receipts, name))
    found.reached = set(formulas)
    merged = {
        tool: _merged(f.any_of(dict.fromkeys(each for each in listed if each)))
        for tool, listed in formulas.items()
    }
    found.when = {tool: formula for tool, formula in merged.items() if formula != f.FALSE}
    found.taken = max(
        (len({token.place for token in receipts.tokens}) for _, receipts, _ in tried), default=0
    )
    if not any(receipts.gaps for _, receipts, _ in tried):
        return found
    taken = {token.place for token in found.receipts.tokens}
    # The tool that took the most words shows best what is missing.
    for site, receipts, lowered in sorted(
        tried, key=lambda each: (-len({token.place for token in each[1].tokens}), not each[0].is_firm)
    ):
        for gap in receipts.gaps:
            if not gap.tokens or gap.tokens[-1].place not in taken:
                found.receipts.gaps.append(gap)
            elif (
                lowered is None
                and site.is_firm
                and site.tool not in found.reached
                and not any(each.excuses for each in receipts.gaps)
            ):
                found.left_out.append((site, gap))
    return found


def _is_reached(site: b.Site, receipts: Receipts, formula: f.Formula) -> bool:
    return not site.is_of_values or (
        not receipts.counts
        and not receipts.doubts
        and any(isinstance(each, f.Arg) for each in f.walk(formula))
    )


def _merged(formula: f.Formula) -> f.Formula:
    """ "A and C, or B and C" as "A or B, and C"."""
    if not isinstance(formula, f.Or):
        return formula
    parts = [each.operands if isinstance(each, f.And) else (each,) for each in formula.operands]
    shared = [each for each in parts[0] if all(each in others for others in parts[1:])]
    rest = f.any_of(f.all_of(each for each in own if each not in shared) for own in parts)
    return f.all_of([rest, *shared]) if shared and rest != f.TRUE else formula


def normal_form(formula: f.Formula, sign: bool = True) -> Hashable:
    """Equal for formulas that differ only in the order and grouping of their parts."""
    match formula:
        case f.Not(operand):
            return normal_form(operand, not sign)
        case f.And(operands) | f.Or(operands):
            joiner = isinstance(formula, f.And) == sign
            parts: set[object] = set()
            read = {node for each in operands if not isinstance(each, f.Present) for node in f.walk(each)}
            for part in (
                normal_form(each, sign)
                for each in operands
                if not (isinstance(formula, f.And) and isinstance(each, f.Present) and each.term in read)
            ):
                parts |= part[1] if isinstance(part, tuple) and part[0] is joiner else {part}
            return (joiner, frozenset(parts)) if len(parts) > 1 else parts.pop()
        case f.Matches(_, pattern, "mentions") if len(alternatives := pattern.alternatives()) > 1:
            return not sign, frozenset((replace(formula, pattern=each), sign) for each in alternatives)
        case f.Compare("<" | "<=" as relation, left, right):
            return f.Compare(">=" if relation == "<" else ">", left, right), not sign
    return formula, sign


def tied(formula: f.Formula, forbidden: Mapping[f.Term, tuple[str, ...]] = {}) -> f.Formula:
    """Ties a required option to its command: another one's `--dry-run` does not excuse `git push`."""
    match formula:
        case f.And(operands):
            found = dict(forbidden)
            for each in operands:
                if (
                    isinstance(each, f.Matches)
                    and isinstance(each.pattern, Commands)
                    and each.mode == "mentions"
                ):
                    found[each.term] = (*found.get(each.term, ()), *each.pattern.commands)
            return f.And(tuple(tied(each, found) for each in operands))
        case f.Or(operands):
            return f.Or(tuple(tied(each, forbidden) for each in operands))
        case f.Not(operand):
            return f.Not(tied(operand, forbidden))
        case f.Matches(term, Commands(commands) as pattern, "states") if any(
            each.startswith("-") for each in commands
        ):
            return replace(formula, pattern=replace(pattern, needed_on=forbidden.get(term, ("*",))))
    return formula
