"""Binds what a clause says of its subject."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, pairwise

from guardagent.language import lexicon
from guardagent.language.arguments import stems
from guardagent.language.binding import (
    classes,
    conditions,
    enums,
    history,
    names,
    qualities,
    quantifiers,
    quantities,
    terms,
    texts,
    times,
)
from guardagent.language.binding.context import (
    Context,
    Value,
    ambiguous,
    conjunction_of,
    junction,
    negated,
    value_of,
)
from guardagent.language.binding.things import check_is_no_regex
from guardagent.language.phrase import Phrase, thing_of, wrapped
from guardagent.language.tokens import Misparse, Refusal, respelled
from guardagent.logic import formula as f

_GIVEN = ("seen", "known", "given", "provided", "specified", "set", "supplied")
_MISSING = ("missing", "unknown", "omitted", "absent", "unset", "unspecified", "null")
_SIGNS = {"positive": ">", "negative": "<", "zero": "=="}
_PLACES = ("in", "under", "inside", "within", "on", "at", "from", "below", "to", "for")
_LINKING = ("is", "are", "was", "were", "am", "be", "been", "has", "have", "had")


def predicates(subject: Value, phrase: Phrase, context: Context) -> f.Formula:
    word, parts = conjunction_of(phrase, default="and"), phrase.all("predicate")
    first = parts[0].find("auxiliary")
    is_negated = first is not None and first.find("NOT") is not None
    if first and is_negated and first.find("MODAL") and word == "or" and all(map(_is_infinitive, parts[1:])):
        # "Must not be A or have B" forbids each.
        denial = first.all("MODAL", "NOT")
        word = "and"
        parts[1:] = [wrapped("predicate", _after(denial, each.parts[0]), each.parts[1]) for each in parts[1:]]
    # In "does not start with a or end with b" the negation may reach the second verb.
    if word == "nor" or (
        is_negated and any(not (part.find("auxiliary") or part.word.endswith("s")) for part in parts[1:])
    ):
        raise Misparse(phrase.tokens)
    if (
        first
        and is_negated
        and not first.find("MODAL")
        and any(each.quantifier == "all" for each in subject.binders)
    ):
        hint = "write 'none of ...' or 'not all of ...'"
        raise Refusal("'all ... not' can be read in two ways", phrase.tokens, hint).final()

    def all_said(one: Value, inner: Context) -> f.Formula:
        return junction(word, parts, lambda part: predicate(one, part, inner), inner)

    return quantifiers.quantified(subject, context, all_said)


def _is_infinitive(predicate: Phrase) -> bool:
    return predicate.parts[0].kind == "auxiliary" and predicate.parts[0].words in (("be",), ("have",))


def _after(words: Sequence[Phrase], auxiliary: Phrase) -> Phrase:
    tokens = (*(token for each in words for token in each.tokens), *auxiliary.tokens)
    return Phrase("auxiliary", (*words, *auxiliary.parts), tokens)


def predicate(subject: Value, phrase: Phrase, context: Context) -> f.Formula:
    auxiliary, said = phrase.find("auxiliary"), phrase.parts[-1]
    words = auxiliary.words if auxiliary else ()
    if auxiliary is not None:
        _check_modal(auxiliary, context)
    # "Is not known to be" and "is known not to be" differ.
    known = words.index("known") if "known" in words else 0
    outer, inner = (sum(word in ("not", "never") for word in part) for part in (words[:known], words[known:]))
    context = context.flipped(outer)
    if said.kind == "complements":
        linking = [word for word in words if word in _LINKING]
        if not linking:
            raise Misparse(phrase.tokens)
        formula = _complements(subject, said, context, inner, has=linking[-1].startswith("ha"))
    else:
        formula = negated(_verb(subject, phrase, context.flipped(inner), words), inner)
    return negated(f.Known(formula) if "known" in words else formula, outer)


def _check_modal(auxiliary: Phrase, context: Context) -> None:
    for modal in auxiliary.all("MODAL"):
        if not context.bare or (modal.word in ("may", "can") and not auxiliary.find("NOT", "ONLY")):
            hint = "write 'must', or a permission: 'However, you may ...'"
            raise Refusal(f"'{modal.text}' does not state a condition", modal.tokens, hint)


def _verb(subject: Value, phrase: Phrase, context: Context, auxiliary: Sequence[str]) -> f.Formula:
    said = phrase.parts[-1]
    if symbol := phrase.find("SYMBOL"):
        relation = quantities.relation_of(symbol.words)
        if relation in ("==", "!="):
            return negated(is_one_of(subject, [said], context.flipped(relation == "!=")), relation == "!=")
        return quantities.within(subject, [quantities.Bound(relation, said)], context)
    match said.kind:
        case "quantity":
            return quantities.within(subject, quantities.bounds_of(said), context)
        case "EXISTS":
            is_file = subject.required().kind == "path"
            return qualities.file_exists(subject.term, context) if is_file else f.Present(subject.term)
        case "STATE":  # "that auto-renew"
            is_a_verb = lexicon.is_verb(
                lexicon.stem(said.word.rpartition("-")[2])
            ) and not lexicon.is_participle(said.word)
            found = qualities.quality(said.tokens, context, subject) if is_a_verb else None
            if found is None:
                raise Misparse(said.tokens)
            return found
        case "done":
            return history.done_to(subject, said, auxiliary, context)
    return _relation(subject, said, context, "only" in auxiliary)


def _relation(subject: Value, said: Phrase, context: Context, only: bool) -> f.Formula:
    values = said.one("values")
    if said.find("USES"):  # "a query that uses `GRANT`"
        if (
            subject.kind not in ("shell", "sql")
            or not context.positive
            or only
            or values.find("ONLY", "PAIRING")
        ):
            raise Misparse(said.tokens)
        return is_one_of(subject, values.items, context)
    if said.find("CONTAINS", "SAYS"):
        if named := said.find("in_argument"):
            subject = terms.member(subject, named.noun, context)
        if only or values.find("ONLY"):
            return is_one_of(subject, values.items, context)
        return texts.contains(subject, values, context, mentions=said.word.startswith(("mention", "say")))
    if affix := said.find("STARTS", "ENDS"):
        relation: f.Relation = "starts" if affix.kind == "STARTS" else "ends"
        literals = [texts.literal(subject, part, context) for part in values.items]
        if all(literals):
            formula = texts.affixed(
                subject,
                relation,
                [each for each in literals if each],
                context.flipped(values.word == "neither"),
            )
        else:
            formula = f.any_of(
                f.Compare(relation, subject.required().term, terms.value(part, context).term)
                for part in values.items
            )
        return negated(formula, values.word == "neither")
    if said.word.startswith("match"):
        check_is_no_regex(values.tokens)
    return _same_as(subject, said, context, differs=said.find("DIFFERS") is not None)


def _same_as(subject: Value, said: Phrase, context: Context, differs: bool) -> f.Formula:
    values, fields = said.one("values"), said.find("by_fields")
    differs ^= values.word == "neither"
    inner = context.flipped(differs)
    if fields is None:
        return negated(is_one_of(subject, values.items, inner), differs)
    if len(values.items) > 1:
        raise Misparse(values.tokens)
    left, right = subject.required().term, terms.value(values.items[0], inner).term
    chosen = [terms.field_name(noun.tokens) for noun in fields.all("noun")]

    def alike(one: f.Term, other: f.Term) -> f.Formula:
        return f.all_of(f.Compare("==", f.Field(one, name), f.Field(other, name)) for name in chosen)

    if not terms.is_plural(subject):
        return negated(alike(left, right), differs)
    pair = alike(f.Var("one"), f.Var("other"))
    within = f.for_all("one", left, f.Exists("other", right, pair))
    return negated(f.all_of([within, f.for_all("other", right, f.Exists("one", left, pair))]), differs)


def _complements(subject: Value, phrase: Phrase, context: Context, negations: int, has: bool) -> f.Formula:
    parts, paired = phrase.items, phrase.find("PAIRING") is not None
    word = (
        conditions.paired_word(phrase) if paired else conjunction_of(phrase, default="or" * (len(parts) == 1))
    )
    negations += phrase.word == "neither"
    if not word or (word == "nor" and not negations):
        raise Misparse(phrase.tokens)
    inner = context.flipped(negations)
    for link, part in pairwise(phrase.parts):
        said = part.parts[-1] if part.kind == "denied" else part
        is_a_value = not has and said.kind in terms.TERMS and link.word == "but"
        if is_a_value and _adjective(subject, said, inner) is None:
            raise Misparse(phrase.tokens)  # "is frozen but peas" makes an exception
    # A negation plainly covers a list of values: 'is not "EU" or "UK"'.
    if not has and all(
        part.kind in terms.TERMS and _adjective(subject, part, inner) is None for part in parts
    ):
        if word == "and":
            raise Refusal(f"nothing is both of '{phrase.text}'", phrase.tokens, "write 'or'")
        return negated(is_one_of(subject, parts, inner), negations)
    if negations and len(parts) > 1 and not paired and word != "nor":
        parts = [wrapped("denied", parts[0]) if negations % 2 else parts[0], *parts[1:]]
        negations, inner = 0, context
    for first, second in pairwise(parts):
        if first.kind == "denied" and second.kind != "denied" and "but" not in phrase.words:
            one, other = first.parts[-1].text, second.text
            whole = f"neither {one} nor {other}" if word == "or" else f"not both {one} and {other}"
            raise ambiguous([*first.tokens, *second.tokens], (whole, f"{other} {word} not {one}"))
    bind = _has if has else _complement
    return negated(
        junction("and" if word == "and" else "or", parts, lambda part: bind(subject, part, inner), inner),
        negations,
    )


def _complement(subject: Value, phrase: Phrase, context: Context) -> f.Formula:
    match phrase.kind:
        case "denied":
            return f.negate(_complement(subject, phrase.parts[-1], context.flipped()))
        case "complements":
            return _complements(subject, phrase, context, 0, has=False)
        case "quantity":
            return quantities.within(subject, quantities.bounds_of(phrase), context)
        case "timing":
            return times.timing(subject, phrase, context)
        case "same_as":
            return _same_as(subject, phrase, context, differs=phrase.find("DIFFERENT") is not None)
        case "among":
            return _among(subject, phrase, phrase.one("values"), context)
        case "outside":
            return f.negate(_among(subject, phrase, phrase.one("things"), context.flipped()))
        case "having":
            raise Misparse(phrase.tokens)
    found = _adjective(subject, phrase, context)
    return is_one_of(subject, [phrase], context) if found is None else found


def _adjective(subject: Value, phrase: Phrase, context: Context) -> f.Formula | None:
    """None if the phrase is a value to compare with."""
    if phrase.kind != "thing" or phrase.find("QUANTIFIER", "OTHER", "SAME") or phrase.noun[0].kind == "QUOTE":
        return None
    tokens = phrase.noun
    word = tokens[0].word if len(tokens) == 1 else ""
    if {word, tokens[0].text} & set(enums.choices_of(subject)):
        return None
    if (found := qualities.quality(tokens, context, subject)) is not None:
        return found
    if set(subject.names) & context.vocabulary.tool_words[context.tool] and not enums.choices_of(subject):
        # "The item is legendary" is about the call's rarity, where that is one of its values.
        others = [each for each in context.arguments if word in each.choices]
        if others and isinstance(subject.term, f.Arg):
            return f.any_of(enums.one_of(value_of(each), [word], context) for each in others)
    if word == "present":
        return f.Present(subject.required().term)
    if word in _GIVEN or word in _MISSING:
        return negated(is_given(subject.required()), word in _MISSING)
    if word in ("empty", "blank"):
        if isinstance(subject.required().term, f.Arg) and subject.sort is f.Sort.TEXT:
            return f.negate(is_given(subject))
        return f.Compare("==", f.Apply("length", (subject.term,)), f.Const(0))
    if word in _SIGNS and subject.sort is not f.Sort.TEXT and subject.unbound is None:
        return quantities.compared(_SIGNS[word], subject.term, f.Const(0))
    is_plain = all(token.kind == "WORD" for token in tokens) and phrase.word != "the"
    if is_plain and _is_record(subject, word) and terms.named(tokens, context).unbound:
        return qualities.of_field(subject, tokens, context)
    return None


def _is_record(subject: Value, word: str) -> bool:
    """Whether "is WORD" names a field of the subject, as opposed to the text that the subject is."""
    if subject.unbound is not None or subject.sort is not f.Sort.ANY or isinstance(subject.term, f.Fact):
        return False
    if lexicon.STATUS_ARGUMENTS.intersection(subject.names[-1:]) or subject.term == f.Var(f.RESULT):
        return False
    return not isinstance(subject.term, f.Field) or lexicon.is_judgement(word)


def is_given(value: Value) -> f.Formula:
    """Whether a value is there, and for a list or a text argument, not empty."""
    if value.group:
        return f.any_of(map(is_given, value.group))
    has_length = f.Compare(">", f.Apply("length", (value.term,)), f.Const(0))
    if value.sort is f.Sort.LIST:
        return has_length
    return (
        f.Known(has_length)
        if value.sort is f.Sort.TEXT and isinstance(value.term, f.Arg)
        else f.Present(value.term)
    )


def is_there(value: Value) -> f.Formula:
    """ "There is a fee". One of 0 is none, as the schema may require a number or supply it."""
    is_a_number = value.sort in (f.Sort.NUMBER, f.Sort.INTEGER) and not value.group
    if not (is_a_number and value.parameter) or value.names[-1] in lexicon.ID_ARGUMENTS:
        return is_given(value)
    is_some = quantities.compared("!=", value.term, f.Const(0))
    return is_some if value.parameter.required else f.Known(is_some)


def _has(subject: Value, phrase: Phrase, context: Context) -> f.Formula:
    if phrase.kind == "quantity":
        return quantities.within(subject, quantities.bounds_of(phrase), context)
    if phrase.kind == "having" and phrase.word != "no":
        field, said = terms.member(subject, phrase.parts[0].noun, context), phrase.parts[1]
        return (
            predicate(field, said, context) if said.kind == "predicate" else _complement(field, said, context)
        )
    if phrase.kind != "thing":
        raise Misparse(phrase.tokens)
    none = phrase.word == "no"
    return negated(_has_thing(subject, phrase, context.flipped(none)), none)


def _has_thing(subject: Value, thing: Phrase, context: Context) -> f.Formula:
    tokens = thing.noun
    if (found := qualities.quality(tokens, context, subject)) is not None:
        return found
    is_call = subject.unbound is not None and names.is_the_call(subject, context)
    # "The booking" is its id, and it is the call that has a fee.
    is_an_id = subject.parameter is not None and stems(subject.parameter.name)[-1:] == ("id",)
    if is_call or is_an_id:
        if argument := names.argument_value(tokens, context):
            return is_there(argument)
        if flags := qualities.inclusions(tokens, context):
            return f.any_of(flags)
    if subject.kind == "words" or (
        is_call and not names.some_peer_has(tokens, context) and not thing.find("DETERMINER")
    ):
        return texts.contains(subject, wrapped("values", thing_of(tokens)), context, mentions=True)
    if subject.unbound is None and len(thing.tokens) == 1 and lexicon.is_participle(thing.word):
        return qualities.of_field(subject, tokens, context)  # "has shipped"
    field = terms.member(subject, tokens, context)
    if isinstance(field.term, f.Arg):
        return is_there(field)
    return (
        is_given(replace(field, sort=f.Sort.LIST))
        if lexicon.is_plural(tokens[-1].word)
        else f.Holds(field.term)
    )


def is_one_of(
    subject: Value, phrases: Sequence[Phrase], context: Context, preposition: str = ""
) -> f.Formula:
    def equal_to(phrase: Phrase) -> f.Formula:
        other = terms.subject(phrase, context).required()
        return quantifiers.quantified(other, context, lambda one, inner: equal(subject, one, inner, phrase))

    literals = [texts.literal(subject, phrase, context) for phrase in phrases]
    formulas = [
        equal_to(phrase) for phrase, literal in zip(phrases, literals, strict=True) if literal is None
    ]
    for phrase in compress(phrases, literals):
        if classes.is_a_class(phrase):
            classes.check_would_be_said(phrase, subject.members, context)
    if things := [each for each in literals if each]:
        formulas.append(texts.is_text(subject, things, context, preposition))
    return f.any_of(formulas)


def equal(subject: Value, other: Value, context: Context, phrase: Phrase) -> f.Formula:
    is_number = other.sort in (f.Sort.NUMBER, f.Sort.INTEGER)
    if isinstance(other.term, f.Const):
        if other.sort is f.Sort.BOOLEAN and subject.required().sort in (f.Sort.BOOLEAN, f.Sort.ANY):
            return negated(f.Holds(subject.term), not other.term.value)
        if is_number and subject.sort is f.Sort.TEXT and not other.unit:
            return f.Compare("==", subject.term, f.Const(phrase.text))  # an id that is all digits
    if is_number and not isinstance(other.term, f.Var):
        return quantities.within(subject, [quantities.Bound("==", phrase)], context)
    sorts = {subject.required().sort, other.sort} - {f.Sort.ANY}
    if len(sorts) > 1 and sorts != {f.Sort.NUMBER, f.Sort.INTEGER}:
        raise Refusal(f"'{phrase.text}' is compared with a value of another type", phrase.tokens)
    kind = subject.kind if subject.kind in ("path", "email", "url") else other.kind
    left, right = (names.key_term(replace(each, kind=kind), context, fold=False) for each in (subject, other))
    return f.Compare("==", left, right)


def _among(subject: Value, phrase: Phrase, listed: Phrase, context: Context) -> f.Formula:
    word, parts = phrase.word if phrase.find("PREPOSITION") else "in", listed.items
    if listed.word == "neither":
        raise Misparse(listed.tokens)
    if len(parts) == 1 and parts[0].kind == "thing" and parts[0].noun[0].kind == "WORD":
        tokens = parts[0].noun
        for words in ([*respelled(phrase.tokens[0], word), *tokens], tokens):
            if (found := qualities.quality(words, context, subject)) is not None:
                return found
        if len(phrase.tokens) == 2 and _is_record(subject, "") and terms.named(tokens, context).unbound:
            return qualities.of_field(
                subject, (*respelled(phrase.tokens[0], word), *tokens), context
            )  # "is in stock"
    is_size = word in ("under", "below", "within", "at") and any(
        part.kind in ("NUMBER", "measure") for part in parts
    )
    if word not in _PLACES or is_size:
        raise Misparse(phrase.tokens)
    if len(parts) > 1 or parts[0].kind in ("NUMBER", "measure") or texts.literal(subject, parts[0], context):
        return is_one_of(subject, parts, context, word)
    if word not in ("in", "inside", "within", "on", "from"):
        raise Misparse(phrase.tokens)
    whole = terms.subject(parts[0], context).required()
    return quantifiers.quantified(
        whole, context, lambda one, _: texts.includes(one, subject.required(), phrase)
    )
