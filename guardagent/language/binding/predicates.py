"""Binds what a clause says of its subject."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from guardagent.language import lexicon
from guardagent.language.binding import (
    conditions,
    history,
    matching,
    names,
    nouns,
    places,
    qualities,
    quantities,
    terms,
)
from guardagent.language.binding.context import (
    Binder,
    Context,
    Value,
    ambiguous,
    conjunction_of,
    junction,
    negated,
)
from guardagent.language.binding.matching import Named
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse, Refusal
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

_GIVEN = frozenset(("seen", "known", "given", "provided", "specified", "set", "supplied"))
_MISSING = frozenset(("missing", "unknown", "omitted", "absent", "unset", "unspecified", "null"))
_PLACES = frozenset(
    (
        "in",
        "under",
        "inside",
        "within",
        "on",
        "at",
        "from",
        "below",
        "to",
        "one",
        "among",
        "part",
        "listed",
        "for",
    )
)
_Body = Callable[[Value, Context], f.Formula]


def predicates(subject: Value, phrase: Phrase, context: Context) -> f.Formula:
    word = conjunction_of(phrase, default="and")
    parts = phrase.all("predicate")
    first = parts[0].find("auxiliary")
    if word == "nor" or (
        first
        and first.find("NOT")
        and any(not part.find("auxiliary") and not part.word.endswith("s") for part in parts[1:])
    ):
        raise Misparse(phrase.tokens)
    if (
        any(each.quantifier == "all" for each in subject.binders)
        and first
        and first.find("NOT")
        and not first.find("MODAL")
    ):
        raise Refusal(
            "'all ... not' can be read in two ways", phrase.tokens, "write 'none of ...' or 'not all of ...'"
        )
    return quantified(
        subject,
        context,
        lambda one, inner: junction(word, parts, lambda part: predicate(one, part, inner), inner),
    )


def quantified(value: Value, context: Context, body: _Body) -> f.Formula:
    """Wraps the body in the value's quantifiers, outermost first."""
    if value.group and value.unit in ("any", "all", "none"):
        each = [
            quantified(part, context.flipped(value.unit == "none" and not part.binders), body)
            for part in value.group
        ]
        each = [
            negated(formula, value.unit == "none" and not part.binders)
            for formula, part in zip(each, value.group, strict=True)
        ]
        return f.any_of(each) if value.unit == "any" else f.all_of(each)
    if not value.binders:
        return body(value, context)
    inner = context.flipped(sum(each.quantifier in ("none", "<", "<=") for each in value.binders))
    for binder in value.binders:
        inner = inner.with_variable(
            replace(value, term=f.Var(binder.variable))
            if value.term == f.Var(binder.variable)
            else Value(f.Var(binder.variable), names=nouns.stems(binder.variable))
        )
    formula = body(replace(value, binders=()), inner)
    for binder in reversed(value.binders):
        formula = _bound(binder, formula)
    return formula


def _bound(binder: Binder, body: f.Formula) -> f.Formula:
    if binder.quantifier == "all":
        return f.for_all(binder.variable, binder.over, body)
    if binder.quantifier in ("any", "none"):
        return negated(f.Exists(binder.variable, binder.over, body), binder.quantifier == "none")
    count = f.Apply("length", (f.Each(binder.variable, binder.over, body, f.Var(binder.variable)),))
    return quantities.compared(binder.quantifier, count, f.Const(binder.count))


def predicate(subject: Value, phrase: Phrase, context: Context) -> f.Formula:
    auxiliary, said = phrase.find("auxiliary"), phrase.parts[-1]
    words = auxiliary.words if auxiliary else ()
    _check_modal(auxiliary, context)
    known = words.index("known") if "known" in words else len(words)
    outer, inner = (sum(word in ("not", "never") for word in part) for part in (words[:known], words[known:]))
    if known == len(words):
        outer, inner = 0, outer
    context = context.flipped(outer)
    verbs = [
        word
        for word in words
        if word in ("is", "are", "was", "were", "am", "be", "been", "has", "have", "had")
    ]
    if said.kind == "complements":
        if not verbs:
            raise Misparse(phrase.tokens)
        formula = _complements(subject, said, context, inner, has=verbs[-1].startswith("ha"))
    else:
        formula = negated(_verb(subject, phrase, context.flipped(inner), words), inner)
    return negated(f.Known(formula) if known < len(words) else formula, outer)


def _check_modal(auxiliary: Phrase | None, context: Context) -> None:
    modal = auxiliary and auxiliary.find("MODAL")
    if auxiliary is None or not modal:
        return
    permits = modal.word in ("may", "can") and not auxiliary.find("NOT", "ONLY")
    if permits or not context.bare:
        raise Refusal(
            f"'{modal.text}' does not state a condition",
            modal.tokens,
            "write 'must', or a permission: 'However, you may ...'",
        )


def _verb(subject: Value, phrase: Phrase, context: Context, auxiliary: Sequence[str]) -> f.Formula:
    said = phrase.parts[-1]
    if symbol := phrase.find("SYMBOL"):
        relation = quantities.relation_of(symbol.words)
        if relation in ("==", "!="):
            inner = context.flipped(relation == "!=")
            return negated(_is_one_of(subject, [said], inner), relation == "!=")
        return quantities.within(subject, [quantities.Bound(relation, said)], context)
    match said.kind:
        case "quantity":
            return quantities.within(subject, quantities.bounds_of(said), context)
        case "EXISTS":
            return (
                qualities.file_exists(subject.term, context)
                if subject.required().kind == "path"
                else f.Present(subject.term)
            )
        case "done":
            return history.done_to(subject, said, auxiliary, context)
    values = said.one("values")
    if said.find("CONTAINS"):
        if "only" in auxiliary or values.find("ONLY"):
            return _is_one_of(subject, values.all(*terms.TERMS), context)
        return _contains(subject, values, context, said.word.startswith("mention"))
    if affix := said.find("STARTS", "ENDS"):
        relation_name: f.Relation = "starts" if affix.kind == "STARTS" else "ends"
        parts = values.all(*terms.TERMS)
        literals = [_literal(subject, part, context) for part in parts]
        if all(literals):
            return affixed(subject, relation_name, [each for each in literals if each], context)
        return f.any_of(
            f.Compare(relation_name, subject.required().term, terms.value(part, context).term)
            for part in parts
        )
    if said.word.startswith("belong"):
        raise Refusal(
            f"it is not clear how to tell what '{said.text}'",
            said.tokens,
            "compare the two values: 'the order's user_id is the user_id'",
        )
    return _same_as(subject, said, context, differs=said.find("DIFFERS") is not None)


def _same_as(subject: Value, said: Phrase, context: Context, differs: bool) -> f.Formula:
    values, fields = said.one("values"), said.find("by_fields")
    differs ^= values.word == "neither"
    inner, parts = context.flipped(differs), values.all(*terms.TERMS)
    if fields is None:
        return negated(_is_one_of(subject, parts, inner), differs)
    if len(parts) > 1:
        raise Misparse(values.tokens)
    left, right = subject.required().term, terms.value(parts[0], inner).term
    chosen = ["_".join(token.text for token in noun.tokens) for noun in fields.all("noun")]

    def alike(one: f.Term, other: f.Term) -> f.Formula:
        return f.all_of(f.Compare("==", f.Field(one, name), f.Field(other, name)) for name in chosen)

    if not terms.is_plural(subject):
        return negated(alike(left, right), differs)
    pair = alike(f.Var("one"), f.Var("other"))
    both_ways = [
        f.for_all("one", left, f.Exists("other", right, pair)),
        f.for_all("other", right, f.Exists("one", left, pair)),
    ]
    return negated(f.all_of(both_ways), differs)


def _complements(subject: Value, phrase: Phrase, context: Context, negations: int, has: bool) -> f.Formula:
    parts = phrase.but("conjunction", "PAIRING")
    paired = phrase.find("PAIRING") is not None
    word = (
        conditions.paired_word(phrase)
        if paired
        else conjunction_of(phrase, default="or" if len(parts) == 1 else "")
    )
    negations += phrase.word == "neither"
    if word in ("", "nor") and not (word == "nor" and negations):
        raise Misparse(phrase.tokens)
    inner = context.flipped(negations)
    if not has and all(_is_value(subject, part, inner) for part in parts):
        if word == "and":
            raise Refusal(f"nothing is both of '{phrase.text}'", phrase.tokens, "write 'or'")
        return negated(_is_one_of(subject, parts, inner), negations)
    for first, second in zip(parts, parts[1:], strict=False):
        if first.kind == "denied" and second.kind != "denied":
            raise _doubtful_negation(first.parts[-1], word, second)
    if negations and len(parts) > 1 and not paired and word != "nor":
        if any(part.kind != "denied" for part in parts[1:]):
            raise _doubtful_negation(parts[0], word, parts[1])
        parts = [wrapped("denied", parts[0]) if negations % 2 else parts[0], *parts[1:]]
        negations, inner = 0, context
    bind = _has if has else _complement
    return negated(
        junction("and" if word == "and" else "or", parts, lambda part: bind(subject, part, inner), inner),
        negations,
    )


def _doubtful_negation(first: Phrase, word: str, second: Phrase) -> Refusal:
    whole = (
        f"neither {first.text} nor {second.text}"
        if word == "or"
        else f"not both {first.text} and {second.text}"
    )
    return ambiguous([*first.tokens, *second.tokens], (whole, f"{second.text} {word} not {first.text}"))


def _complement(subject: Value, phrase: Phrase, context: Context) -> f.Formula:
    match phrase.kind:
        case "denied":
            return f.negate(_complement(subject, phrase.parts[-1], context.flipped()))
        case "complements":
            return _complements(subject, phrase, context, 0, has=False)
        case "quantity":
            return quantities.within(subject, quantities.bounds_of(phrase), context)
        case "timing":
            return quantities.timing(subject, phrase, context)
        case "same_as":
            return _same_as(subject, phrase, context, differs=phrase.find("DIFFERENT") is not None)
        case "among":
            return _among(subject, phrase, phrase.one("values").all(*terms.TERMS), context)
        case "outside":
            return f.negate(
                _among(subject, phrase, phrase.one("things").but("conjunction", "PAIRING"), context.flipped())
            )
        case "having":
            raise Misparse(phrase.tokens)
    found = _adjective(subject, phrase, context)
    return _is_one_of(subject, [phrase], context) if found is None else found


def _adjective(subject: Value, phrase: Phrase, context: Context) -> f.Formula | None:
    if phrase.kind != "thing" or phrase.find("QUANTIFIER", "OTHER", "SAME"):
        return None
    tokens = phrase.one("noun").tokens
    word = tokens[0].word if len(tokens) == 1 else ""
    if subject.unbound is None and any(
        choice == written for choice in matching.choices_of(subject) for written in (word, tokens[0].text)
    ):
        return None
    if tokens[0].kind != "QUOTE" and (found := qualities.quality(tokens, context, subject)) is not None:
        return found
    if word == "present":
        return f.Present(subject.required().term)
    if word in _GIVEN | _MISSING:
        return negated(is_given(subject.required()), word in _MISSING)
    if word in ("empty", "blank"):
        return f.any_of(
            [
                f.negate(is_given(subject.required())),
                f.Compare("==", f.Apply("length", (subject.term,)), f.Const(0)),
            ]
            if isinstance(subject.term, f.Arg) and subject.sort is not f.Sort.LIST
            else [f.Compare("==", f.Apply("length", (subject.required().term,)), f.Const(0))]
        )
    if (
        word in ("positive", "negative", "zero")
        and subject.sort is not f.Sort.TEXT
        and subject.unbound is None
    ):
        return quantities.compared(
            {"positive": ">", "negative": "<", "zero": "=="}[word], subject.term, f.Const(0)
        )
    if (
        _is_record(subject, word)
        and all(token.kind == "WORD" for token in tokens)
        and phrase.word != "the"
        and terms.named(tokens, context).unbound
    ):
        return field_is_true(subject, tokens, context)
    return None


def _is_record(subject: Value, word: str) -> bool:
    """Whether "is WORD" names a field of the subject, as opposed to the text that the subject is."""
    if subject.unbound is not None or subject.sort is not f.Sort.ANY or isinstance(subject.term, f.Fact):
        return False
    if lexicon.STATUS_ARGUMENTS.intersection(subject.names[-1:]) or subject.term == f.Var(f.RESULT):
        return False
    return not isinstance(subject.term, f.Field) or lexicon.is_judgement(word)


def field_is_true(subject: Value, tokens: nouns.Tokens, context: Context) -> f.Formula:
    word = "_".join(token.word for token in tokens).replace("-", "_")
    if word.startswith("non_") or (
        word.startswith("un") and lexicon.is_participle(word[2:]) and word not in lexicon.STATES
    ):
        return f.negate(
            field_is_true(
                subject, (replace(tokens[0], word=word.removeprefix("non_").removeprefix("un")),), context
            )
        )
    if subject.parameter is not None and subject.parameter.fields:
        return f.Holds(terms.member(subject, [replace(tokens[0], text=word, word=word)], context).term)
    return qualities.of_record(subject.term, word)


def is_given(value: Value) -> f.Formula:
    if value.group:
        return f.any_of(map(is_given, value.group))
    if value.sort is f.Sort.LIST:
        return f.Compare(">", f.Apply("length", (value.term,)), f.Const(0))
    if value.sort is f.Sort.TEXT and isinstance(value.term, f.Arg):
        return f.Known(f.Compare(">", f.Apply("length", (value.term,)), f.Const(0)))
    return f.Present(value.term)


def _has(subject: Value, phrase: Phrase, context: Context) -> f.Formula:
    if phrase.kind == "quantity":
        return quantities.within(subject, quantities.bounds_of(phrase), context)
    if phrase.kind == "having":
        field = terms.member(subject, phrase.parts[0].one("noun").tokens, context)
        said = phrase.parts[1]
        if phrase.word == "no":
            raise Misparse(phrase.tokens)
        return (
            predicate(field, said, context) if said.kind == "predicate" else _complement(field, said, context)
        )
    if phrase.kind != "thing":
        raise Misparse(phrase.tokens)
    tokens, none = phrase.one("noun").tokens, phrase.word == "no"
    context = context.flipped(none)
    if (found := qualities.quality(tokens, context, subject)) is not None:
        return negated(found, none)
    if subject.kind == "words" or (
        subject.unbound is not None
        and not names.some_peer_has(tokens, context)
        and names.is_the_call(subject, context)
    ):
        return negated(
            _contains(
                subject, wrapped("values", wrapped("thing", phrase.one("noun"))), context, mentions=True
            ),
            none,
        )
    if (
        lexicon.is_participle(tokens[0].word)
        and len(phrase.tokens) == len(tokens)
        and subject.unbound is None
        and len(tokens) == 1
    ):
        return field_is_true(subject, tokens, context)
    field = terms.member(subject, tokens, context)
    if isinstance(field.term, f.Arg):
        return negated(is_given(field), none)
    listed = lexicon.is_plural(tokens[-1].word)
    return negated(is_given(replace(field, sort=f.Sort.LIST)) if listed else f.Holds(field.term), none)


def _is_value(subject: Value, phrase: Phrase, context: Context) -> bool:
    return phrase.kind in terms.TERMS and _adjective(subject, phrase, context) is None


def _literal(subject: Value, phrase: Phrase, context: Context) -> Named | None:
    """The text that a phrase spells, unless it names a value."""
    if phrase.kind != "thing" or phrase.find("QUANTIFIER", "OTHER", "SAME"):
        return None
    tokens = phrase.one("noun").tokens
    if any(token.kind in ("CODE", "QUOTE", "RAW") for token in tokens) and len(tokens) > 1:
        return nouns.analyse(phrase, context, as_content=True).things[0]
    if tokens[0].kind == "QUOTE" or tokens[0].text in matching.choices_of(subject):
        return Named.of(tokens)
    reference = terms.named(tokens, context)
    if reference.unbound is None and reference.term != subject.term:
        return None
    if isinstance(reference.unbound, matching.Absent) and phrase.word == "the":
        raise reference.unbound
    if (
        phrase.word == "the"
        and not any(token.text[:1].isupper() for token in tokens)
        and stems_of(tokens)[-1:] != subject.names[-1:]
    ):
        raise reference.unbound or Misparse(tokens)
    if (
        "_" in tokens[0].text
        and tokens[0].kind == "WORD"
        and reference.unbound
        and reference.unbound.replacements
    ):
        raise reference.unbound
    if (
        len(tokens) > 1
        and stems_of(tokens)[-1:] == subject.names[-1:]
        and stems_of(tokens) not in context.vocabulary.known_phrases
    ):
        return Named.of(tokens[:-1])  # "the branch is the main branch"
    return Named.of(tokens)


def _is_one_of(
    subject: Value, phrases: Sequence[Phrase], context: Context, preposition: str = ""
) -> f.Formula:
    literals = [_literal(subject, phrase, context) for phrase in phrases]
    formulas = [
        quantified(
            terms.subject(phrase, context).required(),
            context,
            lambda other, inner, phrase=phrase: equal(subject, other, inner, phrase),
        )  # type: ignore[misc]
        for phrase, literal in zip(phrases, literals, strict=True)
        if literal is None
    ]
    if things := [each for each in literals if each]:
        formulas.append(_is_text(subject, things, context, preposition))
    return f.any_of(formulas)


def _call_is(subject: Value, things: list[Named], context: Context, preposition: str) -> f.Formula:
    """ "The card is virtual", "the deployment is to production", "the food is rice"."""
    names.check_is_the_call(subject, context)
    if matching.is_plain(things, context, preposition):
        if preposition:
            listed = wrapped(
                "things", *(wrapped("thing", Phrase("noun", (), thing.tokens)) for thing in things)
            )
            return places.place(preposition, listed, places.objects.Reading(nouns.Noun(), context))
        # A bare word is more likely a quality that nothing records than a value to look for.
        for thing in things:
            if (
                thing.style == "WORD"
                and not lexicon.is_plural(thing.text)
                and stems_of(thing.tokens) not in context.vocabulary.known_phrases
            ):
                raise names.nameless(thing.tokens, context)
    return matching.looked_for(things, context, preposition)


def _is_text(subject: Value, things: list[Named], context: Context, preposition: str) -> f.Formula:
    things = [each for thing in things for each in nouns.expanded(thing, context)]
    if subject.unbound is not None:
        return _call_is(subject, things, context, preposition)
    if subject.sort in (f.Sort.NUMBER, f.Sort.INTEGER, f.Sort.BOOLEAN):
        raise Refusal(f"'{things[0].text}' is compared with something that is not text", things[0].tokens)
    if matching.choices_of(subject):
        return matching.exact_choices(subject, things, context)
    if subject.kind not in ("", "words") or any(thing.kind or thing.style == "SECRET" for thing in things):
        for thing in things:
            if thing.style == "WORD" and not thing.kind and subject.kind != "shell" and subject.kind != "sql":
                nouns.searchable(thing.tokens, context)
        return matching.looked_for(things, context, preposition, subject.group or [subject])
    exact = [
        thing
        for thing in things
        if thing.style != "WORD"
        or subject.parameter is None
        and stems_of(thing.tokens) not in context.vocabulary.known_phrases
    ]
    wordy = [thing for thing in things if thing not in exact]
    if not lexicon.STATUS_ARGUMENTS.intersection(subject.names):
        if (
            subject.parameter is not None
            and subject.names[-1:] == ("id",)
            or isinstance(subject.term, f.Arg)
            and stems_of(things[0].tokens)
            and subject.parameter is not None
            and nouns.stems(subject.parameter.name)[-1] == "id"
        ):
            for thing in (each for each in wordy if each.text.isalpha() and each.text.islower()):
                name = " ".join(subject.names)
                raise Refusal(
                    f"nothing says whether the {name} is '{thing.text}'",
                    thing.tokens,
                    f"declare a fact, or define 'The {name} is the latest result of ...'",
                )
        wordy = [nouns.searchable(thing.tokens, context) for thing in wordy]
    spellings = [
        spelling
        for thing in exact
        for spelling in dict.fromkeys(
            [thing.text] + [thing.text.replace(" ", mark) for mark in "_-" if thing.style == "WORD"]
        )
    ]
    formulas = [matching.one_of(subject, spellings, context)]
    return f.any_of([*formulas, matching.matched([subject], wordy, "words", context)] if wordy else formulas)


def equal(subject: Value, other: Value, context: Context, phrase: Phrase) -> f.Formula:
    if (
        other.sort is f.Sort.BOOLEAN
        and isinstance(other.term, f.Const)
        and subject.required().sort in (f.Sort.BOOLEAN, f.Sort.ANY)
    ):
        return negated(f.Holds(subject.term), not other.term.value)
    numeric = other.sort in (f.Sort.NUMBER, f.Sort.INTEGER)
    if (
        numeric
        and isinstance(other.term, f.Const)
        and subject.sort is f.Sort.TEXT
        and subject.unbound is None
        and not other.unit
    ):
        return f.Compare("==", subject.term, f.Const(phrase.text))
    if numeric and not other.binders and not isinstance(other.term, f.Var):
        return quantities.within(subject, [quantities.Bound("==", phrase)], context)
    sorts = {subject.required().sort, other.sort} - {f.Sort.ANY}
    if len(sorts) > 1 and sorts != {f.Sort.NUMBER, f.Sort.INTEGER}:
        raise Refusal(f"'{phrase.text}' is compared with a value of another type", phrase.tokens)
    kind = subject.kind if subject.kind in ("path", "email", "url") else other.kind
    left, right = (
        history.key_term(replace(each, kind=kind), context, fold=False) for each in (subject, other)
    )
    return f.Compare("==", left, right)


def _among(subject: Value, phrase: Phrase, parts: Sequence[Phrase], context: Context) -> f.Formula:
    word = (
        "in" if phrase.kind == "outside" or phrase.word in ("one", "among", "part", "listed") else phrase.word
    )
    if len(parts) == 1 and parts[0].kind == "thing":
        tokens = parts[0].one("noun").tokens
        for words in ([replace(phrase.tokens[0], text=word, word=word), *tokens], tokens):
            if tokens[0].kind == "WORD" and (found := qualities.quality(words, context, subject)) is not None:
                return found
        if (
            _is_record(subject, "")
            and not isinstance(subject.term, f.Field)
            and tokens[0].kind == "WORD"
            and len(phrase.tokens) == 2
            and terms.named(tokens, context).unbound
        ):
            return field_is_true(subject, phrase.tokens, context)  # "is in stock", "is on hold"
    if word not in _PLACES:
        raise Misparse(phrase.tokens)
    if (
        len(parts) == 1
        and parts[0].kind not in ("NUMBER", "measure")
        and _literal(subject, parts[0], context) is None
    ):
        return quantified(
            terms.subject(parts[0], context).required(),
            context,
            lambda whole, _: _includes(whole, subject.required(), phrase),
        )
    if word in ("under", "below", "within", "at") and any(
        part.kind in ("NUMBER", "measure") for part in parts
    ):
        raise Misparse(phrase.tokens)
    return _is_one_of(subject, parts, context, word)


def _includes(whole: Value, part: Value, phrase: Phrase) -> f.Formula:
    if whole.sort not in (f.Sort.LIST, f.Sort.ANY, f.Sort.TEXT) or phrase.word in (
        "under",
        "below",
        "at",
        "to",
        "for",
    ):
        raise Misparse(phrase.tokens)
    if part.sort is f.Sort.LIST:
        return f.for_all("each", part.term, f.Compare("contains", whole.term, f.Var("each")))
    return f.Compare("contains", whole.term, part.term)


def _contains(subject: Value, values: Phrase, context: Context, mentions: bool) -> f.Formula:
    parts = values.all(*terms.TERMS)
    none = values.word in ("neither", "no")
    if values.word == "no":
        parts[0] = wrapped("thing", parts[0].one("noun"))
    context = context.flipped(none)
    word = (
        "and" if values.word == "both" or (conjunction_of(values) == "and" and not context.positive) else "or"
    )
    names.check_is_the_call(subject, context)
    focus = (
        []
        if subject.unbound is not None
        or (subject.kind == "path" and subject.names[-1:] == ("file",) and not mentions)
        else list(subject.group or (subject,))
    )
    textual = [
        part for part in parts if part.kind == "thing" and _is_text_to_find(subject, part, context, mentions)
    ]
    formulas = [
        quantified(
            terms.subject(part, context).required(),
            context,
            lambda each, _: _includes(subject.required(), each, values),
        )
        for part in parts
        if part not in textual
    ]
    if textual:
        things = places.things_in(wrapped("things", *textual), context)
        groups = [[thing] for thing in things] if word == "and" else [things]
        formulas += [
            matching.contained(group, replace(context, topic=subject.names), focus) for group in groups
        ]
    return negated(f.all_of(formulas) if word == "and" else f.any_of(formulas), none)


def _is_text_to_find(subject: Value, thing: Phrase, context: Context, mentions: bool) -> bool:
    tokens = thing.one("noun").tokens
    if tokens[0].kind == "QUOTE" and len(tokens) == 1:
        return mentions or subject.parameter is not None or subject.unbound is not None
    if thing.word != "the" and tokens[0].kind == "WORD" and "_" not in tokens[0].text:
        return True
    return terms.named(tokens, context).unbound is not None or (mentions and len(tokens) > 1)


def affixed(subject: Value, relation: f.Relation, things: Sequence[Named], context: Context) -> f.Formula:
    """ "Starts with" and "ends with", by the argument's kind where plain text would be easy to get around."""
    kind, subjects = subject.required().kind, subject.group or (subject,)
    if kind == "path":
        globs = [
            f"*{each.text}" if relation == "ends" else each.text + "*" * (not each.text.endswith("/"))
            for each in things
        ]
        return matching.matched(
            subjects,
            [replace(each, text=glob) for each, glob in zip(things, globs, strict=True)],
            "path",
            context,
        )
    whole_parts = all(
        "://" in each.text if relation == "starts" else "." in each.text and "/" not in each.text
        for each in things
    )
    if (kind, relation) == ("shell", "starts") or (
        (kind, relation) in (("url", "starts"), ("email", "ends")) and whole_parts
    ):
        return matching.matched(
            subjects,
            [
                replace(each, text="*" * each.text.startswith(".") * (kind == "email") + each.text)
                for each in things
            ],
            kind,
            context,
        )
    formulas = []
    for one in subjects:
        term = f.Var("each") if one.sort is f.Sort.LIST else one.term
        test = f.any_of(f.Compare(relation, term, f.Const(each.text)) for each in things)
        formulas.append(
            test
            if one.sort is not f.Sort.LIST
            else (f.Exists if context.positive else f.for_all)("each", one.term, test)
        )
    return f.any_of(formulas) if context.positive else f.all_of(formulas)
