"""Binds conditions: clauses, their negations and their combinations."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from guardagent.kinds.listing import word_set
from guardagent.language import lexicon
from guardagent.language.binding import (
    approval,
    history,
    lists,
    names,
    predicates,
    qualities,
    quantities,
    terms,
)
from guardagent.language.binding.choice import settled
from guardagent.language.binding.context import Context, ambiguous, conjunction_of, junction, negated, unbound
from guardagent.language.phrase import Phrase
from guardagent.language.tagging import tagger_of
from guardagent.language.tokens import Misparse, Refusal
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

_LINKS = word_set("is not == = != must be set to")


def condition(phrase: Phrase, context: Context) -> f.Formula:
    clauses = phrase.but("conjunction")
    word = conjunction_of(phrase, default="")
    if len(clauses) == 1:
        return clause(clauses[0], context)
    if word in ("", "nor"):
        if word == "nor":
            raise Misparse(phrase.tokens)
        doubt = ambiguous(
            phrase.tokens, [f" {joiner} ".join(each.text for each in clauses) for joiner in ("and", "or")]
        )
        doubt.is_final = False  # the comma may end the condition
        raise doubt
    _check_scope_of_negation(clauses, word)
    return junction(word, clauses, lambda each: clause(each, context), context)


def body(phrase: Phrase, context: Context) -> f.Formula:
    """The condition in a definition."""
    tokens = phrase.tokens
    if phrase.words[-3:] == ("as", "last", "seen"):
        tokens, context = tokens[: -3 - (phrase.words[-4:-3] == (",",))], replace(context, as_last_seen=True)
    return settled(tokens, tagger_of(context.vocabulary), "condition", lambda each: condition(each, context))


def _is_negated(phrase: Phrase) -> bool:
    if phrase.kind == "name":
        return phrase.tokens[-1].word == "not-fact"
    predicates = phrase.find("predicates")
    auxiliary = predicates.parts[-1].find("auxiliary") if predicates else None
    return phrase.kind == "negation" or (auxiliary is not None and auxiliary.find("NOT") is not None)


def _check_scope_of_negation(clauses: Sequence[Phrase], word: str) -> None:
    """ "Not a or b" may or may not negate b."""
    for first, second in pairwise(clauses):
        if (
            not _is_negated(first)
            or _is_negated(second)
            or (first.kind == "negation" and first.parts[-1].kind == "group" and first.word == "not")
        ):
            continue
        is_adjective = second.kind == "name" and second.tokens[-1].kind == "WORD" and "_" not in second.text
        bare = second.kind in ("name", "group") or word == "or" or first.word == "it"
        if is_adjective or (first.kind == "negation" and bare):
            inner = first.parts[-1].text if first.kind == "negation" else first.tokens[-1].text
            readings = (f"({first.text}) {word} {second.text}", f"not ({inner} {word} {second.text})")
            raise ambiguous([*first.tokens, *second.tokens], readings)


def clause(phrase: Phrase, context: Context) -> f.Formula:
    match phrase.kind:
        case "group":
            return condition(phrase.parts[0], context)
        case "negation":
            return _negation(phrase, context)
        case "certain":
            count = len(phrase.all("NOT"))
            inner = clause(phrase.parts[-1], context.flipped(count))
            return negated(f.Known(inner), count) if phrase.find("KNOWN") else inner
        case "paired":
            word, neither = paired_word(phrase), phrase.word == "neither"
            inner_context = context.flipped(neither)
            return negated(
                junction(
                    word,
                    phrase.but("PAIRING", "conjunction"),
                    lambda each: clause(each, inner_context),
                    inner_context,
                ),
                neither,
            )
        case "name":
            return _name(phrase, context)
        case "comparison":
            return _comparison(phrase, context)
        case "witness":
            name, over, body = phrase.parts
            items = terms.value(over, context)
            _, variable = lists.variable_over(items, context, name.tokens[0].text)
            return f.Exists(name.tokens[0].text, items.term, clause(body, context.with_variable(variable)))
        case "switched":
            return _switched(phrase, context)
        case "assent":
            return approval.approved(phrase, context)
        case _:
            return history.clause(phrase, context)


def paired_word(phrase: Phrase) -> str:
    """The connective of "both ... and", "either ... or" or "neither ... nor"."""
    word = conjunction_of(phrase)
    if word not in {"both": ("and",), "either": ("or",), "neither": ("nor", "or")}[phrase.word]:
        raise Misparse(phrase.tokens)
    return "and" if word == "and" else "or"


def _negation(phrase: Phrase, context: Context) -> f.Formula:
    count = 0
    while phrase.kind == "negation":
        phrase, count = phrase.parts[-1], count + 1
    return negated(clause(phrase, context.flipped(count)), count)


def _name(phrase: Phrase, context: Context) -> f.Formula:
    if truth := phrase.find("TRUTH"):
        return f.Truth(truth.word == "true")
    tokens = phrase.tokens
    if thing := phrase.find("thing"):
        tokens = thing.one("noun").tokens
        if (found := qualities.quality([phrase.tokens[0], *tokens], context)) is not None:
            return found
    if (found := qualities.quality(tokens, context)) is not None:
        return found
    if thing is None:
        value = terms.named(tokens, context)
        if value.unbound is None and value.sort is f.Sort.ANY and not isinstance(value.term, f.Lookup):
            return f.Holds(value.term)
        if value.unbound is None:
            raise Refusal(
                f"'{phrase.text}' is a value, not something true or false", tokens, "compare it: 'is ...'"
            )
        if (
            context.topic in context.vocabulary.values
            and len(tokens) == 1
            and tokens[0].word in lexicon.STATES
        ):
            return qualities.of_record(
                terms.named([replace(tokens[0], text="_".join(context.topic))], context).term, tokens[0].word
            )
    raise names.nameless(tokens, context)


def _switched(phrase: Phrase, context: Context) -> f.Formula:
    """ "Crisis mode is on", "a freeze is in effect"."""
    thing = phrase.one("thing")
    count = len(phrase.all("NOT")) + (phrase.words[-1] == "off") + (thing.word == "no")
    found = qualities.quality(thing.noun, context.flipped(count))
    if found is None or thing.find("SAME", "OTHER") or lexicon.stem(thing.words[-1]) in lexicon.PERSONS:
        raise Misparse(phrase.tokens)
    return negated(found, count)


def _comparison(phrase: Phrase, context: Context) -> f.Formula:
    if quantity := phrase.find("quantity"):  # "there are more than 5 guests"
        size = quantities.within(unbound(Misparse(phrase.tokens)), quantities.bounds_of(quantity), context)
        return negated(size, len(phrase.one("auxiliary").all("NOT")))
    if phrase.word == "there":
        thing = phrase.one("thing")
        count = len(phrase.one("auxiliary").all("NOT")) + (thing.word == "no")
        tokens, inner = thing.one("noun").tokens, context.flipped(count)
        found = qualities.quality(tokens, inner)
        return negated(found or predicates.is_there(terms.named(tokens, inner).required()), count)
    about = phrase.parts[0]
    context = replace(context, as_last_seen=context.as_last_seen or phrase.find("seen_last") is not None)
    if about.kind == "thing" and len(about.one("noun").tokens) == 1 and about.word != "no":
        tokens = about.one("noun").tokens
        if truth := _said_true_or_false(phrase.one("predicates")):
            inner = context.flipped(truth == "false")
            if (found := qualities.quality(tokens, inner)) is not None:
                return negated(found, truth == "false")
    subject = terms.subject(about, context)
    if subject.unbound is None and about.kind == "thing" and not subject.binders:
        subject = replace(subject, names=stems_of(about.one("noun").tokens))
    if about.kind == "thing" and about.word in lexicon.OWNERS:
        subject = replace(subject, owner=about.word)
    return predicates.predicates(subject, phrase.one("predicates"), context)


def _said_true_or_false(said: Phrase) -> str:
    """ "true" or "false" for a predicate such as "is not false", else nothing."""
    *link, last = said.words
    if last not in ("true", "false") or not _LINKS.issuperset(link):
        return ""
    return "true" if (last == "true") == ((link.count("not") + link.count("!=")) % 2 == 0) else "false"
