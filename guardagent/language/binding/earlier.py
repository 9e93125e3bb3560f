"""Builds the indexes of earlier calls that a rule reads, and the keys that tie them to the present call."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from guardagent.language import lexicon
from guardagent.language.binding import actions, conditions, names, nouns, terms, windows
from guardagent.language.binding.acts import Act
from guardagent.language.binding.context import Absent, Context, Value, value_of
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token, respelled
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

Outcome = Literal["any", "unfailed", "succeeded"]
_Pair = tuple[Value, Value]  # an argument of the earlier call, and of this one


@dataclass(frozen=True)
class Earlier:
    calls: f.Calls
    key: tuple[f.Term, ...]  # of the present call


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


def earlier(act: Act, context: Context, succeeded: bool = False, keyed: bool = False) -> list[Earlier]:
    """The calls that an event speaks of. Where they lift the rule, only those that succeeded."""
    found = actions.targets(act, Context(context.vocabulary, context.notes, positive=context.positive))
    _check_event(act, found, context)
    selectors, keys = [], {}
    for tool, target in found.items():
        if not of_the_call_alone(target.whole):
            raise Refusal(
                f"'{act.phrase.text}' needs more than an earlier call's arguments", act.phrase.tokens
            )
        pairs = _shared_keys(act, target.context, context, keyed)
        theirs, ours = (
            tuple(names.key_term(pair[side], context, context.positive) for pair in pairs) for side in (0, 1)
        )
        selectors.append(f.Selector(tool, target.whole, theirs))
        keys[tool] = ours
    outcome: Outcome = (
        "succeeded" if not context.positive else "unfailed" if succeeded or act.is_successful else "any"
    )
    template = windows.calls_in(act.restrictors("window", "across"), outcome, context)
    return [Earlier(calls, keys[calls.selectors[0].tool]) for calls in grouped(selectors, template)]


def _check_event(act: Act, found: "dict[str, actions.Target]", context: Context) -> None:
    vocabulary, phrase, inner = context.vocabulary, act.phrase, next(iter(found.values())).context
    if act.verb is None and not actions.names_tools(act, context):
        raise Refusal(
            f"'{phrase.text}' is not something that a tool does",
            phrase.tokens,
            "name a tool, or declare a fact",
        )
    is_listed = len(act.heads) > 1 or inner.verb in vocabulary.defined_verbs
    is_listed = is_listed or any(stems_of(head.tokens) in vocabulary.members for head in act.heads)
    if not context.positive and len(found) > 1 and not is_listed:
        tools = " or ".join(f"`{tool}`" for tool in found)
        hint = f"name the one that is meant, or list them: 'calling {tools}'"
        raise Refusal(f"'{phrase.text}' could be any of several tools", phrase.tokens, hint)
    for stray in act.restrictors("total", "per", "each_call"):
        hint = "write 'the same ...', or a limit of its own"
        raise Refusal(f"'{stray.text}' cannot stand in a condition on earlier calls", stray.tokens, hint)


def _shared_keys(act: Act, theirs: Context, ours: Context, keyed: bool) -> list[_Pair]:
    """The arguments that must be equal in the earlier call and in this one."""
    pairs = [pair for thing in act.things if (pair := _key_in(thing, theirs, ours, keyed))]
    pairs += [
        pair for thing in ours.same if (pair := _key_in(thing, theirs, ours, keyed)) and pair not in pairs
    ]
    return pairs or ([_common(act.phrase, theirs, ours)] if keyed else _implied(act, theirs, ours))


def _implied(act: Act, theirs: Context, ours: Context) -> list[_Pair]:
    """To notify attendees "before an event is cancelled" is to notify those of that event.

    People are left out, since the user who signed in need not be the user that a call is about.
    """
    named = [
        thing.noun[-1:] for thing in ours.any_one if lexicon.stem(thing.words[-1]) not in lexicon.PERSONS
    ]
    if ours.positive or theirs.tool == ours.tool or any(each.word in ("any", "some") for each in act.things):
        return []
    sides = ([names.identifier(noun, side) for side in (theirs, ours)] for noun in named)
    return [(one, other) for one, other in sides if one and other][:1]


def _key_in(thing: Phrase, theirs: Context, ours: Context, keyed: bool) -> _Pair | None:
    if thing.kind == "PRONOUN" and thing.word in ("it", "them"):
        return _named(respelled(thing.tokens[0], *ours.topic), theirs, ours) or _common(thing, theirs, ours)
    if thing.kind != "thing":
        return None
    if (owner := thing.find("owner")) and (pair := _named(owner.tokens, theirs, ours)):
        return pair
    if thing.find("SAME"):
        return _named(thing.noun, theirs, ours) or _same(thing, theirs, ours)
    if thing.word in lexicon.OWNERS and (pair := _the_person(thing, theirs, ours)):
        return pair
    must_be_one = (
        keyed
        or thing.word == "that"
        or (ours.keyed and thing.word in ("a", "an") and ours.topic in ((), stems_of(thing.noun[-1:])))
    )
    # In "preview a campaign before launching a campaign" the stricter reading is the likelier one.
    is_repeated = not ours.positive and thing.word in ("a", "an") and stems_of(thing.noun[-1:]) == ours.topic
    if thing.noun[-1].kind != "WORD" or not (must_be_one or is_repeated or thing.word in ("the", "this")):
        return None
    if not must_be_one and nouns.analyse(thing, theirs, "place").things:
        return None  # "the internal board" says which
    if pair := _named(thing.noun[-1:], theirs, ours):
        return pair
    try:  # "a document that has been shared", where both tools call it `path`
        is_the_object = thing.word == "the" and stems_of(thing.noun) == ours.topic
        pair = _common(thing, theirs, ours) if must_be_one or is_the_object else None
    except Absent:
        if must_be_one:
            raise
    return pair if pair and (must_be_one or not ours.positive or pair[0].kind in ("path", "url")) else None


def _named(tokens: Sequence[Token], theirs: Context, ours: Context) -> _Pair | None:
    with suppress(Absent):
        return (names.key_argument(tokens, theirs), names.key_argument(tokens, ours)) if tokens else None
    return None


def _the_person(thing: Phrase, theirs: Context, ours: Context) -> _Pair | None:
    """Whose "their flight" is: the one person that both tools name."""
    people = {word for each in ours.arguments for word in each.stems if word in lexicon.PERSONS}
    sides = (
        [names.identifier(respelled(thing.tokens[0], word), side) for side in (theirs, ours)]
        for word in people
    )
    pairs = [(one, other) for one, other in sides if one and other]
    return pairs[0] if len(pairs) == 1 else None


def _same(thing: Phrase, theirs: Context, ours: Context) -> _Pair:
    """ "The same file", where the word is in both tools' names but in neither's arguments."""
    words = ours.vocabulary.tool_words
    if set(stems_of(thing.noun)) <= words[ours.tool] & words[theirs.tool]:
        return _common(thing, theirs, ours)
    return names.key_argument(thing.noun, theirs), names.key_argument(thing.noun, ours)


def _common(phrase: Phrase, theirs: Context, ours: Context) -> _Pair:
    """The one argument by which both tools say what they work on."""
    sides = [
        [each for each in side.arguments if not (each.nested or each.is_list)] for side in (theirs, ours)
    ]
    pairs = [
        (one, other)
        for one in sides[0]
        for other in sides[1]
        if one.parameter.required and (one.name == other.name or one.kind == other.kind in ("path", "url"))
    ]
    if len(pairs) > 1:
        pairs = [(one, other) for one, other in pairs if one.is_identifier or one.kind in ("path", "url")]
    if len(pairs) != 1:
        message = (
            f"it is not clear which argument of `{theirs.tool}` and `{ours.tool}` '{phrase.text}' stands for"
        )
        raise Absent(message, phrase.tokens, "write 'with the same ARGUMENT'", strict=True)
    return value_of(pairs[0][0]), value_of(pairs[0][1])


def spelled_out(phrase: Phrase, context: Context) -> f.Term:
    """The exact form that the read-back uses: "the number of earlier calls to ..."."""
    stated, keys = phrase.find("OUTCOME"), phrase.all("call_key")
    outcome: Outcome = "any" if stated is None else "succeeded" if stated.word == "successful" else "unfailed"
    where, amount, fold = phrase.find("calls_where"), phrase.find(*terms.TERMS), outcome != "succeeded"

    def key_in(side: Context, at: int) -> tuple[f.Term, ...]:
        return tuple(names.key_term(terms.value(each.parts[at], side), side, fold) for each in keys)

    selectors = []
    for tool in context.vocabulary.named_tools(phrase.one("tool_names")):
        theirs = Context(context.vocabulary, context.notes, tool, (tool,), positive=fold)
        kept = conditions.clause(where.parts[0], theirs) if where else f.TRUE
        selector = f.Selector(
            tool, kept, key_in(theirs, 0), terms.value(amount, theirs).term if amount else f.Const(1)
        )
        if not all(map(of_the_call_alone, (selector.where, selector.amount, *selector.key))):
            raise Refusal("earlier calls can be told apart only by their arguments", phrase.tokens)
        selectors.append(selector)
    calls = replace(
        windows.calls_in(phrase.all("window", "across"), outcome, context), selectors=tuple(selectors)
    )
    return (f.Latest if phrase.words[1] == "position" else f.Tally)(calls, key_in(context, -1))
