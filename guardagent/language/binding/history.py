"""Binds what a rule says of earlier calls: that they happened, how often, and in what order."""

from collections.abc import Sequence
from dataclasses import replace

from guardagent.language import lexicon
from guardagent.language.binding import actions, earlier, limits, qualities, quantities
from guardagent.language.binding.acts import Act, objects_of
from guardagent.language.binding.context import Context, Value, conjunction_of, negated
from guardagent.language.phrase import Phrase, thing_of, wrapped
from guardagent.language.tokens import Misparse, Refusal, respelled
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f


def clause(phrase: Phrase, context: Context) -> f.Formula:
    """ "You have run tests", "the tests have passed", "authenticated"."""
    auxiliary, who = phrase.find("auxiliary"), phrase.find("things")
    words = auxiliary.words if auxiliary else ()
    if auxiliary and (auxiliary.find("MODAL", "KNOWN", "ONLY", "BE") or "been" in words):
        raise Misparse(phrase.tokens)
    negations = sum(word in ("not", "never") for word in words)
    context = context.flipped(negations)
    if (succeeded := phrase.find("SUCCEEDED")) and who is not None:
        if succeeded.word.startswith("pass") and not context.vocabulary.has_failure_test:
            hint = "write 'you have run ...', or say how to tell: 'A call fails if its result contains ...'"
            raise Refusal(f"nothing says whether a call '{succeeded.text}'", succeeded.tokens, hint)
        acts, word = actions.nominal_acts(who), conjunction_of(who)
    else:
        acts, word = _acts_of_the_agent(phrase, context), conjunction_of(phrase.one("actions"))
    succeeds = succeeded is not None or "successfully" in words
    return negated(
        took_place(acts, word, context, _marks(phrase.find("since"), None, context), succeeds), negations
    )


def _acts_of_the_agent(phrase: Phrase, context: Context) -> list[Act]:
    auxiliary, who = phrase.find("auxiliary"), phrase.find("things")
    if who is not None and (
        len(who.parts) > 1 or not set(stems_of(who.tokens)[-1:]) & (lexicon.PRINCIPALS | lexicon.AGENTS)
    ):
        raise Misparse(who.tokens)
    is_perfect = auxiliary is not None and auxiliary.find("HAVE") is not None
    # "Until you authenticate" is about an earlier call, but "if you refund" is about this one.
    is_present = phrase.find("AGENT", "things") and (
        not context.positive or (auxiliary and auxiliary.find("DO"))
    )
    forms = ("VERB", "PARTICIPLE", "THIRD_PERSON") if is_present and not is_perfect else ("PARTICIPLE",)
    return actions.acts_of(phrase.one("actions"), context, forms)


def done_to(subject: Value, done: Phrase, auxiliary: Sequence[str], context: Context) -> f.Formula:
    """ "The order has been cancelled"."""
    verb, is_record = done.one("verb"), isinstance(subject.term, f.Lookup)
    # What "is cancelled" now may have been cancelled elsewhere, so history can prove it but not rule it out.
    is_past = bool({"been", "was", "were", "already"} & set(auxiliary)) or not (context.positive or is_record)
    is_past |= context.is_past and not is_record
    if not (verb.find("PARTICIPLE") and auxiliary and is_past) or isinstance(subject.term, f.Var | f.Field):
        raise Misparse(done.tokens)
    act = Act(verb, objects_of(_as_object(subject, done, context), *done.all("place", "window")))
    found = took_place(
        [act], "or", context, _marks(done.find("since"), None, context), "successfully" in auxiliary
    )
    word = verb.one("PARTICIPLE").word
    if is_record and word in lexicon.STATES:
        return f.any_of([found, f.Known(qualities.of_record(subject.term, word))])
    return found


def done_by_the_agent(phrase: Phrase, context: Context) -> f.Formula:
    """ "A file you have not read"."""
    auxiliary, verb = phrase.find("auxiliary"), phrase.one("verb")
    form = "VERB" if auxiliary and auxiliary.find("DO") else "PARTICIPLE"
    if (
        not verb.find(form)
        or (auxiliary and auxiliary.find("MODAL", "KNOWN", "ONLY", "BE"))
        or "do" in phrase.words
    ):
        raise Misparse(phrase.tokens)
    negations = len(auxiliary.all("NOT")) if auxiliary else 0
    act = Act(verb, objects_of(Phrase("PRONOUN", (), tuple(respelled(verb.tokens[0], "it")))))
    return negated(took_place([act], "or", replace(context.flipped(negations), prohibits=False)), negations)


def _as_object(subject: Value, done: Phrase, context: Context) -> Phrase:
    vocabulary, token = context.vocabulary, done.tokens[0]
    if (name := "_".join(subject.names)) in vocabulary.tools:
        return thing_of(respelled(token, name))
    if not subject.names or (
        subject.names == context.topic and subject.names[-1] not in vocabulary.all_tool_words
    ):
        return Phrase("PRONOUN", (), tuple(respelled(token, "it")))
    noun = thing_of(respelled(token, *subject.names))
    return replace(noun, tokens=(*respelled(token, subject.owner or "the"), *noun.tokens))


def acts_in(events: Phrase, context: Context) -> tuple[list[Act], str]:
    """The acts in "running tests or authentication", and the word that joins them."""
    listed, form = events.parts[0], "PARTICIPLE" if events.word == "having" else "GERUND"
    acts = (
        actions.nominal_acts(listed) if listed.kind == "things" else actions.acts_of(listed, context, (form,))
    )
    return acts, conjunction_of(listed)


def happened(events: Phrase, context: Context, after: Phrase | None = None) -> f.Formula:
    """Whether the events took place; with `after`, since the last of those."""
    return took_place(*acts_in(events, context), context, _marks(events.find("since"), after, context))


def _marks(since: Phrase | None, after: Phrase | None, context: Context) -> list[Act]:
    """The acts whose latest call the events must come after."""
    if listed := since and since.find("actions", "things"):
        return (
            actions.nominal_acts(listed)
            if listed.kind == "things"
            else actions.acts_of(listed, context.flipped())
        )
    if after is not None:
        return acts_in(after, context.flipped())[0]
    if since is not None:
        raise Refusal(
            f"it is not clear since when '{since.text}' counts", since.tokens, "write 'since last ...'"
        )
    return []


def took_place(
    acts: Sequence[Act],
    word: str,
    context: Context,
    marks: Sequence[Act] = (),
    succeeded: bool = False,
    keyed: bool = False,
) -> f.Formula:
    starts = [each for mark in marks for each in earlier.earlier(mark, context.flipped())]

    def one(act: Act) -> f.Formula:
        is_one_call = len(act.heads) < 2 or act.heads[0].find("SAME")
        if act.objects is not None and not is_one_call and conjunction_of(act.objects) == "and":
            # "Running tests and lint" is two calls.
            return f.all_of(one(replace(act, objects=wrapped("objects", each))) for each in act.items)
        act = _with_calls_counted(act, context)
        return _occurred(act, earlier.earlier(act, context, succeeded, keyed), starts, context)

    return f.all_of(map(one, acts)) if word == "and" else f.any_of(map(one, acts))


def _with_calls_counted(act: Act, context: Context) -> Act:
    """ "Request at least two quotes" is "request quotes at least twice"."""
    size = act.items[0].parts[0] if len(act.items) == 1 else None
    measure = size.one("quantity").find("measure") if size and size.kind == "size" else None
    if size is None or measure is None or size.word == "between":
        return act
    found = actions.targets(act, Context(context.vocabulary, context.notes, positive=context.positive))
    if not all(pick.size and pick.size.amount is None for target in found.values() for pick in target.picks):
        return act
    times = wrapped("frequency", *size.one("quantity").all("comparator", "or_more"), measure.parts[0])
    return replace(
        act, objects=objects_of(wrapped("thing", measure.one("noun")), times, *act.items[0].parts[1:])
    )


def _occurred(
    act: Act, found: "Sequence[earlier.Earlier]", starts: "Sequence[earlier.Earlier]", context: Context
) -> f.Formula:
    guards_everything = len(context.peers) == len(context.vocabulary.tools) > 1 and not context.positive
    selectors = [selector for each in found for selector in each.calls.selectors]
    if guards_everything and any(each.tool == context.tool and each.where == f.TRUE for each in selectors):
        return f.TRUE  # "nothing before authenticating" leaves authenticating itself alone
    counts = act.restrictors("frequency")
    if not starts:
        relation, count = limits.frequency_of(counts[0], ">=") if counts else (">", 0)
        return quantities.compared(
            relation, quantities.summed([f.Tally(each.calls, each.key) for each in found]), f.Const(count)
        )
    if counts:
        raise Refusal("calls cannot be counted since another call", counts[0].tokens)
    return f.any_of(
        f.all_of(
            f.Compare(">", f.Latest(each.calls, each.key), f.Latest(start.calls, start.key))
            for start in starts
        )
        for each in found
    )
