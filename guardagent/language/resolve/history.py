"""Resolves what a rule says of other calls: that they happened, how often, and in what order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from guardagent.acts.conventions import listed
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt
from guardagent.language.lower import Receipts, grouped, lower, of_the_call_alone, summed
from guardagent.language.resolve import events, keys, names, qualities, suggestions, terms, times
from guardagent.language.resolve.candidates import Purpose
from guardagent.language.resolve.events import Reached
from guardagent.language.resolve.scope import Scope, key_term, value_of
from guardagent.language.tokens import lemmas_in, respelled, written
from guardagent.logic import formula as f


@dataclass
class _Earlier:
    indexes: list[tuple[f.Calls, tuple[f.Term, ...]]]  # each with this call's key
    receipts: b.Binding
    count: tuple[str, f.Term] | None = None
    this_call: f.Formula = f.FALSE  # that it is itself such a call


def _reached(
    event: n.Event, scope: Scope, forbids: bool, demands: bool = False, by_element: bool = False
) -> list[Reached]:
    key = ("reached", id(event), event, forbids, demands, by_element)
    if key not in scope.work.known:
        scope.work.known[key] = events.reach(
            event,
            Scope(scope.vocabulary, scope.work, spread=scope.spread),
            Purpose(forbids, demands=demands, by_element=by_element),
        )
    return scope.work.known[key]  # type: ignore[no-any-return]


def does(said: n.Does, scope: Scope) -> b.Binding:
    return b.Sided(lambda forbids: _does(said, scope, forbids))


def _does(said: n.Does, scope: Scope, forbids: bool) -> b.Binding:
    found: list[b.Binding] = []
    for event in said.events:
        reached = _reached(event, scope, True, demands=not forbids, by_element=scope.tool.batch is not None)
        own = [
            each.binding.operand
            if each.scope.tool.batch and isinstance(each.binding, b.Wrapped)
            else each.binding
            for each in reached
            if each.scope.tool is scope.tool or not each.scope.tool.name
        ]
        is_of_tools = all(
            each.found.how in ("tool", "action", "any")
            and (each.scope.act is None or each.scope.act.slot is None)
            for each in reached
            if each.found.is_bound
        )
        if not any(each.found.is_bound for each in reached):
            found.append(reached[-1].binding)
        elif own:
            found += own
        else:
            tokens = event.verb or event.tokens
            lacking = b.Gap(
                tokens,
                partial(suggestions.unknown_words, event.tokens, scope),
                excuses=is_of_tools,
            )
            found.append(b.some([lacking, b.NO]) if is_of_tools else lacking)
    return b.some(found)


def happened(said: n.Happened, scope: Scope) -> b.Binding:
    if said.may_be_now and not said.since and all(_is_of_this_call(each, scope) for each in said.events):
        found = [does(n.Does((each,)), scope) for each in said.events]
        return b.every(found) if said.joiner == "and" else b.some(found)
    if (
        said.tense == "succeeded"
        and "pass" in lemmas_in(said.tokens)
        and not scope.vocabulary.has_failure_test
    ):
        hint = "write 'you have run ...', or say how to tell: 'A call fails if its result contains ...'"
        return b.Gap(said.tokens, lambda: replace(suggestions.unknown_words(said.tokens, scope), hint=hint))
    return b.Sided(lambda forbids: _happened(said, scope, forbids))


def _is_of_this_call(event: n.Event, scope: Scope) -> bool:
    """ "Without notifying the customer", where a flag of this call does that."""
    own = [
        each for each in _reached(event, scope, True) if each.scope.tool is scope.tool and each.found.is_bound
    ]
    return any(
        each.scope.act.source in ("flag", "argument")
        if each.scope.act
        else each.found.how in ("slot", "quality", "value") and each.scope.verb in listed("verbs.supplying")
        for each in own
    )


def _record(said: n.Happened, scope: Scope) -> f.Term | None:
    """The looked-up record that a passive is said of."""
    members = said.events[0].objects.members if said.events[0].objects else ()
    if "passive" not in said.tense or len(members) != 1 or not isinstance(members[0], n.Thing):
        return None
    subject = members[0]
    found = (
        scope.subject
        if not subject.words and scope.subject.term is not None and not scope.subject.is_call
        else terms.value(replace(subject, such_that=()), scope)
    )
    return (
        found.term
        if isinstance(found.term, f.Lookup | f.Var)
        or (isinstance(found.term, f.Field) and found.slot is None)
        else None
    )


def _happened(said: n.Happened, scope: Scope, forbids: bool) -> b.Binding:
    record, verb = _record(said, scope), said.events[0].verb
    is_a_quality = (
        "passive" in said.tense
        and len(verb) == 1
        and not said.events[0].such_that
        and qualities.quality(verb, scope) is not None
    )
    # What "is cancelled" now may have been cancelled elsewhere, so history can prove it but not rule it out.
    first = said.events[0].objects.members[0] if said.events[0].objects else None
    is_an_argument = (
        "passive" in said.tense
        and verb[0].word in listed("modifiers.given")
        and (
            bool(scope.subject.slot and not scope.subject.is_call)
            or (isinstance(first, n.Thing) and bool(names.slots_named(first.words, scope)))
        )
    )
    if (
        is_a_quality
        or is_an_argument
        or (record is not None and verb[0].word == "seen")
        or (said.tense == "passive" and (forbids or record is not None))
        or (record is not None and not isinstance(record, f.Lookup))
    ):
        return b.Gap(said.tokens or verb, lambda: suggestions.unknown_words(said.tokens or verb, scope))
    starts = [
        _earlier(each, replace(said, is_linked=False, spread=n.Spread()), scope, not forbids)
        for each in said.since
    ]
    found = [
        _occurred(_earlier(event, said, scope, forbids), starts, forbids)
        for each in said.events
        for event in _apart(each)
    ]
    is_all = said.joiner == "and" or any(each.objects and each.objects.joiner != "or" for each in said.events)
    whole = b.every([b.spent(said.spread.tokens), b.every(found) if is_all else b.some(found)])
    if record is not None and verb[0].word in listed("nouns.states"):
        return b.some([whole, b.Atom(f.Known(qualities.of_record(record, verb[0].word)))])
    return whole


def _apart(event: n.Event) -> list[n.Event]:
    """ "Running tests and lint" is two calls."""
    if event.objects is None or event.objects.joiner == "or":
        return [event]
    return [replace(event, objects=n.Things((each,))) for each in event.objects.members]


def _occurred(earlier: _Earlier, starts: Sequence[_Earlier], forbids: bool) -> b.Binding:
    receipts = [earlier.receipts, *(each.receipts for each in starts)]
    if not earlier.indexes or not all(each.indexes for each in starts):
        return b.every(receipts)
    if starts:
        latest = [f.Latest(*index) for start in starts for index in start.indexes]
        formula = f.any_of(
            f.all_of(f.Compare(">", f.Latest(*index), each) for each in latest) for index in earlier.indexes
        )
    else:
        relation, count = earlier.count or (">", f.Const(0))
        formula = f.Compare(relation, summed(f.Tally(*index) for index in earlier.indexes), count)  # type: ignore[arg-type]
    # A prerequisite does not wait for itself.
    return b.every([*receipts, b.Atom(formula if forbids else f.any_of([earlier.this_call, formula]))])


def _with_topic(event: n.Event, scope: Scope, forbids: bool) -> tuple[n.Event, list[Reached]]:
    """Of the tools that could be meant by "it", those that act on what the rule does."""
    reached = _reached(event, scope, forbids)
    first = event.objects.members[0] if event.objects else None
    if (
        not scope.topic
        or not isinstance(first, n.Thing)
        or first.words
        or first.determiner not in ("it", "them", "they")
    ):
        return event, reached
    named = replace(first, words=tuple(respelled(event.verb[0], *scope.topic)), determiner="the")
    own = _reached(about := replace(event, objects=n.Things((named,))), scope, forbids)
    return (about, own) if any(each.found.is_bound for each in own) else (event, reached)


def _earlier(event: n.Event, said: n.Happened, scope: Scope, forbids: bool) -> _Earlier:
    about, reached = _with_topic(event, scope, forbids)
    is_linked = said.is_linked or about is not event
    wheres: dict[tuple[str, tuple[f.Term, ...], f.Term], list[f.Formula]] = defaultdict(list)
    taken: list[b.Binding] = []
    this_call: f.Formula = f.FALSE
    own_keys, lacking, count = {}, [], None
    for each in reached:
        counted = [
            part
            for part in b.conjuncts(each.binding)
            if lower(part, forbids, receipts := Receipts()) and receipts.counts
        ]
        where = lower(
            b.every(part for part in b.conjuncts(each.binding) if not any(part is one for one in counted)),
            forbids,
            receipts := Receipts(),
        )
        if where is None or each.is_of_values:
            lacking += receipts.gaps
            continue
        amount: f.Term = f.Const(1)
        for part in counted:
            lower(part, True, receipts)
            limit, _ = receipts.counts[0]
            count, amount = limit.bounds[0], limit.amount
        pairs = (
            keys.between(about, is_linked, each.scope, scope, forbids, set(f.walk(where)))
            if not each.scope.is_exact
            or any(
                thing.mark or thing.determiner not in ("", "the")
                for thing in (*keys.things_of(event), *keys.things_of(scope.event))
            )
            or said.is_linked
            or not scope.is_exact
            else []
        )
        if isinstance(pairs, b.Unsure) and not all(
            keys.shared(other.scope, scope)
            for other in reached
            if other.found.is_bound and other.found.thing is each.found.thing
        ):
            pairs = []  # not every way to do it has that argument
        if isinstance(pairs, b.Gap):
            lacking.append(pairs)
            continue
        taken += [
            b.spent(receipts.tokens),
            *map(b.Unsure, receipts.doubts),
            *([] if isinstance(pairs, list) else [pairs]),
        ]
        taken += [b.some([gap, b.YES]) for gap in receipts.gaps]
        if not of_the_call_alone(where):
            taken.append(
                b.unsure(
                    f"'{written(event.tokens)}' needs more than an earlier call's arguments", event.tokens
                )
            )
        theirs, ours = (
            tuple(
                key_term(value_of([pair[side]]), scope, forbids)
                for pair in (pairs if isinstance(pairs, list) else ())
            )
            for side in (0, 1)
        )
        wheres[each.scope.tool.name, theirs, amount].append(where)
        own_keys[each.scope.tool.name] = ours
        acts = (each.scope.act, scope.act)
        is_another_act = all(act and act.source == "value" for act in acts) and acts[0] != acts[1]
        if (
            each.scope.tool is scope.tool
            and not count
            and not is_another_act
            and not (each.found.texts and scope.subject.is_settled and each.found.slots[0].kind != "shell")
        ):
            this_call = f.any_of([this_call, where])
    if not wheres:
        return _Earlier(
            [],
            lacking[0]
            if lacking
            else b.Gap(event.tokens, lambda: suggestions.unknown_action(event, (), scope)),
        )
    if not forbids and (
        doubt := _several(event, [each for each in reached if each.scope.tool.name in own_keys], scope)
    ):
        taken.append(b.Unsure(doubt))
    taken += [
        b.some([gap, b.YES])
        for gap in lacking
        if gap.tokens[-1:] != event.verb[:1] and gap.tokens[0].word not in ("the", "that", "same")
    ]
    is_successful = said.tense == "succeeded" or any(
        isinstance(each, n.Manner) and each.words[0].word == "successfully" for each in keys.phrases_of(event)
    )
    outcome = "succeeded" if not forbids else "unfailed" if is_successful else "any"
    template = f.Calls((), outcome, times.window(said.spread, scope), said.spread.across_conversations)  # type: ignore[arg-type]
    if said.spread.per or (said.spread.window and not said.spread.window.seconds):
        taken.append(
            b.unsure(
                f"it is not clear which earlier calls '{written(event.tokens)}' speaks of",
                event.tokens,
                "write 'the same ...'",
            )
        )
    selectors = [
        f.Selector(tool, f.any_of(dict.fromkeys(where)), key, amount)
        for (tool, key, amount), where in wheres.items()
    ]
    indexes = [
        (calls, ours)
        for ours in dict.fromkeys(own_keys.values())
        for calls in grouped((each for each in selectors if own_keys[each.tool] == ours), template)
    ]
    return _Earlier(indexes, b.every(taken), count, this_call)


def _several(event: n.Event, reached: Sequence[Reached], scope: Scope) -> Doubt | None:
    """A prerequisite that any of several tools would meet is weaker than it looks."""
    members = {each.found.thing.tokens[:1] for each in reached}
    is_plain = all(
        (
            each.found.strength >= 2
            and (
                each.scope.act is None or each.scope.act.verb == each.scope.verb or each.scope.tool.only_reads
            )
        )
        or (each.scope.act and each.scope.act.source == "policy")
        or each.found.how == "value"
        for each in reached
    )
    if len({each.scope.tool.name for each in reached}) <= len(members) or is_plain:
        return None
    noun = next(
        (
            each.found.thing.words
            for each in reached
            if each.found.thing.words and each.found.thing.words[0] in event.tokens
        ),
        (),
    )
    found = suggestions.unknown_action(event, noun, scope, [each.scope.tool for each in reached])
    return replace(found, message=f"'{written(event.tokens)}' could be any of several tools")
