"""Binds what a rule says of earlier calls: that they happened, how often, and in what order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from guardagent.language import lexicon
from guardagent.language.binding import actions, conditions, limits, names, qualities, quantities, terms
from guardagent.language.binding.actions import Act
from guardagent.language.binding.context import Absent, Context, Value, conjunction_of, negated
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse, Refusal, Token
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

Outcome = Literal["any", "unfailed", "succeeded"]


@dataclass(frozen=True)
class Earlier:
    """Some earlier calls, and the key under which the present call looks for them."""

    calls: f.Calls
    key: tuple[f.Term, ...]


def key_term(value: Value, context: Context, fold: bool) -> f.Term:
    """A key in the form that other spellings of it share. Text is folded only where that counts more calls."""
    kind = (
        value.kind
        if value.kind in ("path", "email", "url")
        else "text"
        if fold and value.sort is f.Sort.TEXT
        else ""
    )
    root = context.vocabulary.root if kind == "path" else ""
    return f.Apply("key", (value.term, f.Const(kind), f.Const(root))) if kind else value.term


def key_argument(tokens: Sequence[Token], context: Context) -> Value:
    found = names.argument_value(tokens, context)
    if found is None:
        hint = "name an argument that all of these tools have"
        raise Absent(
            f"`{context.tool}` has no argument that says which '{tokens[-1].text}'", tokens, hint, strict=True
        )
    if found.group or found.sort is f.Sort.LIST:
        raise Refusal(
            f"a call of `{context.tool}` can have several '{tokens[-1].text}', so it cannot be a key", tokens
        )
    return found


def of_the_call_alone(formula: f.Formula | f.Term) -> bool:
    """Whether a formula reads only the call's arguments, as the ledger keeps nothing else of it."""
    outside = f.Fact | f.Now | f.Lookup | f.AllRecords | f.Tally | f.Latest | f.Approved
    return not any(
        isinstance(node, outside) or (isinstance(node, f.Apply) and node.function == "exists")
        for node in f.walk(formula)
    )


def grouped(selectors: Sequence[f.Selector], template: f.Calls) -> list[f.Calls]:
    """One index for each set of tools that are selected alike."""
    alike = defaultdict(list)
    for selector in selectors:
        alike[selector.where, selector.key, selector.amount].append(selector)
    return [replace(template, selectors=tuple(group)) for group in alike.values()]


def clause(phrase: Phrase, context: Context) -> f.Formula:
    """ "You have run tests", "the tests have passed", "authenticated"."""
    auxiliary, who = phrase.find("auxiliary"), phrase.find("things")
    words = auxiliary.words if auxiliary else ()
    count = sum(word in ("not", "never") for word in words)
    inner = context.flipped(count)
    if auxiliary and (auxiliary.find("MODAL", "KNOWN", "ONLY", "BE") or "been" in words):
        raise Misparse(phrase.tokens)
    if succeeded := phrase.find("SUCCEEDED"):
        assert who is not None
        if succeeded.word.startswith("pass") and not context.vocabulary.has_failure_test:
            hint = "write 'you have run ...', or say how to tell: 'A call fails if its result contains \"FAILED\".'"
            raise Refusal(f"nothing says whether a call '{succeeded.text}'", succeeded.tokens, hint)
        return negated(
            _happened(
                actions.nominal_acts(who), conjunction_of(who), phrase.find("since"), inner, succeeded=True
            ),
            count,
        )
    if who is not None and (
        len(who.parts) > 1 or stems_of(who.tokens)[-1] not in lexicon.PRINCIPALS | lexicon.AGENTS
    ):
        raise Misparse(who.tokens)
    listed = phrase.one("actions")
    has_subject = who is not None or phrase.find("AGENT") is not None
    forms = (
        ("PARTICIPLE",)
        if auxiliary and auxiliary.find("HAVE")
        else ("VERB", "PARTICIPLE", "THIRD_PERSON")
        if has_subject
        else ("PARTICIPLE",)
    )
    if (
        inner.positive
        and not (auxiliary and auxiliary.find("HAVE", "DO"))
        and not listed.parts[0].parts[0].find("PARTICIPLE")
    ):
        raise Misparse(phrase.tokens)  # "if you refund" is about this call, not an earlier one
    acts = actions.acts_of(listed, inner, forms)
    return negated(
        _happened(acts, conjunction_of(listed), phrase.find("since"), inner, "successfully" in words), count
    )


def done_to(subject: Value, done: Phrase, auxiliary: Sequence[str], context: Context) -> f.Formula:
    """ "The order has been cancelled"."""
    verb = done.one("verb")
    perfect = "been" in auxiliary or "was" in auxiliary or "were" in auxiliary
    is_record = isinstance(subject.term, f.Lookup)
    if not verb.find("PARTICIPLE") or not auxiliary or isinstance(subject.term, f.Var | f.Field):
        raise Misparse(done.tokens)
    # What "is cancelled" now may have been cancelled elsewhere, so history can prove it but not rule it out.
    if not perfect and (context.positive or is_record) and "already" not in auxiliary:
        raise Misparse(done.tokens)
    name = "_".join(subject.names) or "it"
    token = replace(done.tokens[0], kind="WORD", text=name, word=name)
    if name in context.vocabulary.tools and verb.one("PARTICIPLE").word in (
        "called",
        "run",
        "used",
        "executed",
    ):
        head = wrapped("thing", Phrase("noun", (), (token,)))
    elif (
        not subject.names
        or subject.names == context.topic
        and not any(subject.names[-1] in words for words in context.vocabulary.tool_words.values())
    ):
        head = Phrase("PRONOUN", (), (replace(token, text="it", word="it"),))
    else:
        parts = tuple(replace(token, text=word, word=word) for word in subject.names)
        head = Phrase("thing", (Phrase("noun", (), parts),), (replace(token, text="the", word="the"), *parts))
    act = Act(verb, wrapped("objects", wrapped("object", head, *done.all("place", "window"))))
    found = _happened([act], "or", done.find("since"), context, "successfully" in auxiliary)
    word = verb.one("PARTICIPLE").word
    return (
        f.any_of([found, f.Known(qualities.of_record(subject.term, word))])
        if is_record and word in lexicon.STATES
        else found
    )


def acts_in(events: Phrase, context: Context) -> tuple[list[Act], str]:
    listed = events.parts[0]
    if listed.kind == "things":
        return actions.nominal_acts(listed), conjunction_of(listed)
    return actions.acts_of(listed, context, ("GERUND",)), conjunction_of(listed)


def happened(events: Phrase, context: Context, after: Phrase | None = None) -> f.Formula:
    """Whether the events took place; with `after`, since the last of those."""
    return _happened(*acts_in(events, context), events.find("since"), context, after=after)


def prerequisite(acts: Sequence[Act], word: str, context: Context, keyed: bool) -> f.Formula:
    """For "Always A before B", where A is not in the form of an event."""
    return _happened(acts, word, None, context, keyed=keyed)


def _happened(
    acts: Sequence[Act],
    word: str,
    since: Phrase | None,
    context: Context,
    succeeded: bool = False,
    after: Phrase | None = None,
    keyed: bool = False,
) -> f.Formula:
    if since is not None and since.parts and not since.find("actions", "things"):
        since = replace(since, parts=())
    if since is not None and since.parts:
        listed = since.one("actions", "things")
        marks = (
            actions.nominal_acts(listed)
            if listed.kind == "things"
            else actions.acts_of(listed, context.flipped())
        )
    elif since is not None and after is None:
        raise Refusal(
            f"it is not clear since when '{since.text}' counts", since.tokens, "write 'since last ...'"
        )
    else:
        marks = acts_in(after, context.flipped())[0] if after is not None else []
    starts = [each for mark in marks for each in _earlier(mark, context.flipped())]
    formulas = []
    if (
        len(acts) == 1
        and acts[0].objects is not None
        and len(acts[0].heads) > 1
        and conjunction_of(acts[0].objects) == "and"
    ):
        # "Running tests and lint" is two calls.
        word, acts = (
            "and",
            [replace(acts[0], objects=wrapped("objects", each)) for each in acts[0].objects.all("object")],
        )
    elif any(
        act.objects is not None and len(act.heads) > 1 and conjunction_of(act.objects) == "and"
        for act in acts
    ):
        raise Refusal(
            "it is not clear which of these calls are all needed",
            acts[0].heads[0].tokens if acts[0].heads else (),
            "give each its own verb",
        )
    for act in acts:
        found = _earlier(act, context, succeeded, keyed)
        everything = len(context.peers) == len(context.vocabulary.tools) > 1 and not context.positive
        if everything and any(
            each.tool == context.tool and each.where == f.TRUE
            for one in found
            for each in one.calls.selectors
        ):
            formulas.append(f.TRUE)  # "nothing before authenticating" leaves authenticating itself alone
            continue
        frequency = next(iter(act.restrictors("frequency")), None)
        if frequency is not None and starts:
            raise Refusal("calls cannot be counted since another call", frequency.tokens)
        if starts:
            formulas.append(
                f.any_of(
                    f.all_of(
                        f.Compare(">", f.Latest(each.calls, each.key), f.Latest(start.calls, start.key))
                        for start in starts
                    )
                    for each in found
                )
            )
        else:
            relation, count = limits.frequency_of(frequency, ">=") if frequency else (">", 0)
            formulas.append(
                quantities.compared(
                    relation,
                    quantities.summed([f.Tally(each.calls, each.key) for each in found]),
                    f.Const(count),
                )
            )
    return f.all_of(formulas) if word == "and" else f.any_of(formulas)


def _earlier(act: Act, context: Context, succeeded: bool = False, keyed: bool = False) -> list[Earlier]:
    inner = Context(context.vocabulary, context.notes, positive=context.positive)
    found = actions.targets(act, inner)
    where = act.verb or act.objects
    assert where is not None
    if (
        act.verb is None
        and len(found) == len(context.vocabulary.tools) > 1
        or (act.verb is None and not _names_tools(act, inner))
    ):
        raise Refusal(
            f"'{where.text}' is not something that a tool does",
            where.tokens,
            "name a tool, or declare a fact",
        )
    listed = len(act.heads) > 1 or (
        act.verb is not None and next(iter(found.values())).context.verb in context.vocabulary.defined_verbs
    )
    if (
        not context.positive
        and len(found) > 1
        and not listed
        and not any(stems_of(head.tokens) in context.vocabulary.members for head in act.heads)
    ):
        names_ = " or ".join(f"`{tool}`" for tool in found)
        raise Refusal(
            f"'{where.text}' could be any of several tools",
            where.tokens,
            f"name the one that is meant, or list them: 'calling {names_}'",
        )
    if stray := act.restrictors("total", "per", "each_call"):
        raise Refusal(
            f"'{stray[0].text}' cannot stand in a condition on earlier calls",
            stray[0].tokens,
            "write 'the same ...', or a limit of its own",
        )
    outcome: Outcome = (
        "succeeded"
        if not context.positive
        else "unfailed"
        if succeeded or "successfully" in act.words
        else "any"
    )
    selectors, keys = [], {}
    for tool, target in found.items():
        if not of_the_call_alone(target.whole):
            raise Refusal(
                f"'{act.objects.text if act.objects else ''}' needs more than an earlier call's arguments",
                where.tokens,
            )
        pairs = _keys(act, target.context, context, keyed)
        selector = f.Selector(
            tool, target.whole, tuple(key_term(theirs, context, context.positive) for theirs, _ in pairs)
        )
        selectors.append(selector)
        keys[tool] = tuple(key_term(ours, context, context.positive) for _, ours in pairs)
    template = f.Calls(
        (),
        outcome,
        limits.window_of(act.restrictors("window"), context),
        limits.is_across(act.restrictors("across")),
    )
    return [Earlier(calls, keys[calls.selectors[0].tool]) for calls in grouped(selectors, template)]


def _names_tools(act: Act, context: Context) -> bool:
    peers = replace(context, peers=tuple(context.vocabulary.tools), tool=next(iter(context.vocabulary.tools)))
    return all(actions.objects.nouns.analyse(head, peers).tools is not None for head in act.heads)


def _keys(act: Act, theirs: Context, ours: Context, keyed: bool) -> list[tuple[Value, Value]]:
    """The arguments that must be equal in the earlier call and in this one."""
    things = [
        *act.heads,
        *(thing for place in act.restrictors("place") for thing in place.one("things").parts),
    ]
    pairs = []
    for thing in things:
        noun = thing.find("noun")
        is_pronoun = thing.kind == "PRONOUN" and thing.word in ("it", "them")
        if (owner := thing.find("owner")) and (pair := _pair(owner.tokens, theirs, ours)):
            pairs.append(pair)
        elif noun is not None and thing.find("SAME"):
            pairs.append(_pair(noun.tokens, theirs, ours) or _required(noun.tokens, theirs, ours))
        elif (
            noun is not None
            and (
                thing.word in ("the", "that", "this", "its")
                or keyed
                or (ours.keyed and thing.word in ("a", "an"))
            )
            and noun.tokens[-1].kind == "WORD"
        ):
            pair = _pair(noun.tokens[-1:], theirs, ours)
            pairs += (
                [pair or _common(thing, theirs, ours)]
                if pair or keyed or thing.word in ("that", "its", "a", "an")
                else []
            )
        elif is_pronoun:
            topic = [replace(thing.tokens[0], text=word, word=word) for word in ours.topic]
            pairs.append((_pair(topic, theirs, ours) if topic else None) or _common(thing, theirs, ours))
    if keyed and not pairs:
        assert act.verb is not None
        pairs.append(_common(act.verb, theirs, ours))
    return pairs


def _pair(tokens: Sequence[Token], theirs: Context, ours: Context) -> tuple[Value, Value] | None:
    try:
        pair = key_argument(tokens, theirs), key_argument(tokens, ours)
    except Absent:
        return None
    return pair


def _required(tokens: Sequence[Token], theirs: Context, ours: Context) -> tuple[Value, Value]:
    try:
        if (
            stems_of(tokens)[-1]
            in ours.vocabulary.tool_words[ours.tool] & theirs.vocabulary.tool_words[theirs.tool]
        ):
            return _common(Phrase("noun", (), tuple(tokens)), theirs, ours)
    except Absent:
        pass
    return key_argument(tokens, theirs), key_argument(tokens, ours)


def _common(phrase: Phrase, theirs: Context, ours: Context) -> tuple[Value, Value]:
    """The one argument by which both tools say what they work on."""
    pairs = [
        (one, other)
        for one in theirs.arguments
        for other in ours.arguments
        if one.parameter.required
        and not (one.nested or other.nested or one.is_list or other.is_list)
        and (one.name == other.name or one.kind == other.kind in ("path", "url"))
    ]
    if len(pairs) > 1:
        pairs = [(one, other) for one, other in pairs if one.is_identifier or one.kind in ("path", "url")]
    if len(pairs) != 1:
        message = (
            f"it is not clear which argument of `{theirs.tool}` and `{ours.tool}` '{phrase.text}' stands for"
        )
        raise Absent(message, phrase.tokens, "write 'with the same ARGUMENT'", strict=True)
    return actions.objects.value_of(pairs[0][0]), actions.objects.value_of(pairs[0][1])


def exact_term(phrase: Phrase, context: Context) -> f.Term:
    """The spelled-out form that the read-back uses."""
    stated = phrase.find("OUTCOME")
    outcome: Outcome = "any" if stated is None else "succeeded" if stated.word == "successful" else "unfailed"
    fold, selectors = outcome != "succeeded", []
    keys = phrase.all("call_key")
    for tool in context.vocabulary.named_tools(phrase.one("tool_names")):
        theirs = Context(context.vocabulary, context.notes, tool, (tool,), positive=fold)
        where, amount = phrase.find("calls_where"), phrase.find(*terms.TERMS)
        key = tuple(key_term(terms.value(each.parts[0], theirs), theirs, fold) for each in keys)
        selector = f.Selector(
            tool,
            conditions.clause(where.parts[0], theirs) if where else f.TRUE,
            key,
            terms.value(amount, theirs).term if amount else f.Const(1),
        )
        if not all(map(of_the_call_alone, (selector.where, selector.amount, *key))):
            raise Refusal("earlier calls can be told apart only by their arguments", phrase.tokens)
        selectors.append(selector)
    calls = f.Calls(
        tuple(selectors),
        outcome,
        limits.window_of(phrase.all("window"), context),
        limits.is_across(phrase.all("across")),
    )
    ours = tuple(key_term(terms.value(each.parts[-1], context), context, fold) for each in keys)
    return (f.Latest if phrase.words[1] == "position" else f.Tally)(calls, ours)
