"""Binds the conditions on a whole rule: if, unless, before, after, without."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from guardagent.language import asides
from guardagent.language.binding import actions, approval, conditions, history, names, times
from guardagent.language.binding.acts import SPREADS, Act
from guardagent.language.binding.command import Command
from guardagent.language.binding.context import Absent, Context, junction, negated
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Misparse, Refusal
from guardagent.logic import formula as f

_NEGATIVE = ("unless_tail", "before_tail", "without_tail")


@dataclass
class Chain:
    """Tails joined by one word: "if A or if B"."""

    tails: list[Phrase]
    word: str = ""
    required: bool = False  # after "only" or "except": the call is forbidden where the chain does not hold
    excepted: bool = False  # after "except", which also takes away from a permission
    after: Phrase | None = None  # events that a prerequisite must come after


def chains_in(command: Command) -> list[Chain]:
    return [*chains_of(command.leads), *chains_of(command.tails)]


def chains_of(phrases: Sequence[Phrase]) -> list[Chain]:
    """Groups tails, which may be mixed with the links between them."""
    chains: list[Chain] = []
    link = ""
    for phrase in phrases:
        if phrase.kind == "link":
            link = phrase.words[-1] if phrase.words[-1] in ("and", "or", "nor") else ""
            continue
        required = phrase.kind in ("only_tail", "except_tail")
        tail = phrase.parts[-1] if required else phrase
        if link and chains and (chains[-1].required or not required):
            word = "and" if link == "and" else "or"
            if chains[-1].word not in ("", word):
                raise Refusal(
                    "these conditions mix 'and' with 'or'",
                    tail.tokens,
                    "put them in one condition, with parentheses",
                )
            chains[-1].tails.append(tail)
            chains[-1].word = word
        else:
            chains.append(Chain([tail], required=required, excepted=phrase.kind == "except_tail"))
        link = ""
    # "Never deploy after writing a file without running tests": the tests must come after the writing.
    for first, second in pairwise(chains):
        events = first.tails[0].find("events") if first.tails[0].kind == "after_tail" else None
        again = second.tails[0].find("events")
        if events and again and not first.required and second.tails[0].kind in _NEGATIVE:
            second.after = events
    return chains


def holds(chains: Sequence[Chain], context: Context, permits: bool = False) -> f.Formula:
    """Whether the rule or the permission applies."""
    return f.all_of([_chain(chain, context, permits) for chain in chains])


def _chain(chain: Chain, context: Context, permits: bool) -> f.Formula:
    flips = chain.required and (not permits or chain.excepted)
    inner, word = context.flipped(flips), chain.word or "and"
    kinds = {tail.kind for tail in chain.tails}
    if len(chain.tails) > 1 and "unless_tail" in kinds:
        if len(kinds) > 1 or word == "and":
            raise Refusal(
                "it is not clear whether any or all of these exceptions are needed",
                chain.tails[1].tokens,
                "write 'unless A or B' or 'unless A and B'",
            )
        word = "and"
    elif len(chain.tails) > 1 and word == "and" and not chain.required and kinds <= set(_NEGATIVE):
        word = "or"  # as with objects, each is forbidden
    return negated(junction(word, chain.tails, lambda tail: _tail(tail, chain, inner, permits), inner), flips)


def _tail(tail: Phrase, chain: Chain, context: Context, permits: bool) -> f.Formula:
    if tail.kind == "time_tail":
        return times.present_time(tail, context)
    if tail.kind == "during":
        return _during(tail, context)
    if tail.kind == "regardless":
        if rule := asides.second_rule(tail.tokens, context.vocabulary.verbs):
            raise Misparse(rule)
        context.notes.note(tail.text)
        return f.TRUE
    body, negative = tail.parts[-1], tail.kind in _NEGATIVE
    things = body.find("things") if (tail.kind, body.kind) == ("without_tail", "events") else None
    if things and any(
        each.word in ("a", "an") and names.arguments_named(each.noun, context) for each in things.all("thing")
    ):
        raise Misparse(body.tokens)  # "without a comment" is this call's argument, and no earlier call
    if permits and tail.kind == "without_tail":
        _body(body, chain, context)
        return f.TRUE  # "you may refund without approval" waives it and asks for nothing
    inner = replace(context.flipped(negative), is_past=tail.kind == "after_tail")
    return negated(_body(body, chain, inner), negative)


def acts_during(tail: Phrase, context: Context) -> list[Act]:
    clause = tail.find("as_you")
    form = "GERUND" if clause is None else "PARTICIPLE" if clause.find("BE") else "VERB"
    return actions.acts_of((clause or tail).one("actions"), context, (form,))


def _during(tail: Phrase, context: Context) -> f.Formula:
    """ "When querying the database" and "when you query it" are about this very call."""
    clause = tail.find("as_you")
    listed = (clause or tail).one("actions")
    if clause and not context.positive:
        raise Misparse(clause.tokens)
    outside = Context(context.vocabulary, context.notes, positive=context.positive)
    acts = acts_during(tail, outside)
    if any(act.restrictors(*SPREADS) for act in acts):
        raise Misparse(listed.tokens)
    found = [actions.targets(act, outside).get(context.tool) for act in acts]
    if not any(found) and context.positive:
        raise Absent(f"a call of `{context.tool}` is not '{listed.text}'", listed.tokens)
    return f.any_of(target.whole for target in found if target)


def _body(body: Phrase, chain: Chain, context: Context) -> f.Formula:
    if body.kind == "condition":
        return conditions.condition(body, context)
    if body.kind == "anything_else":
        raise Misparse(body.tokens)
    if body.kind == "events":
        return history.happened(body, context, chain.after)
    return approval.approved(body, context)
