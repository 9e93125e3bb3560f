"""Binds a clause that compares its subject with text: "is", "contains", "starts with"."""

from collections.abc import Sequence
from dataclasses import replace

from guardagent.language import lexicon
from guardagent.language.arguments import stems
from guardagent.language.binding import contents, enums, matching, names, nouns, places, quantifiers, terms
from guardagent.language.binding.context import Absent, Context, Value, conjunction_of, negated
from guardagent.language.binding.reading import Noun, Reading
from guardagent.language.binding.searches import searchable
from guardagent.language.binding.things import LITERALS, Named, is_program
from guardagent.language.phrase import Phrase, thing_of, wrapped
from guardagent.language.tokens import Misparse, Refusal
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f


def literal(subject: Value, phrase: Phrase, context: Context) -> Named | None:
    """The text that a phrase spells; None if it names a value."""
    if phrase.kind != "thing" or phrase.find("QUANTIFIER", "OTHER", "SAME"):
        return None
    tokens, words = phrase.noun, stems_of(phrase.noun)
    if len(tokens) > 1 and any(token.kind in LITERALS for token in tokens):
        return nouns.analyse(phrase, context, "content").things[0]
    if tokens[0].kind == "QUOTE" or tokens[0].text in enums.choices_of(subject):
        return Named.of(tokens)
    reference = terms.named(tokens, context)
    if reference.unbound is None and reference.term != subject.term:
        return None
    repeats_subject = words[-1:] == subject.names[-1:]  # "the branch is the main branch"
    is_a_name = (
        repeats_subject
        or any(token.text[:1].isupper() for token in tokens)
        or words in context.vocabulary.members
    )
    is_misspelt = (
        "_" in tokens[0].word and reference.unbound is not None and bool(reference.unbound.replacements)
    )
    if is_misspelt or (phrase.word == "the" and (not is_a_name or isinstance(reference.unbound, Absent))):
        raise reference.unbound or Misparse(tokens)
    is_known = words in context.vocabulary.known_phrases
    return Named.of(tokens[:-1] if repeats_subject and len(tokens) > 1 and not is_known else tokens)


def is_text(subject: Value, things: Sequence[Named], context: Context, preposition: str) -> f.Formula:
    things = [each for thing in things for each in nouns.expanded(thing, context)]
    if subject.unbound is not None:
        return _call_is(subject, things, context, preposition)
    if subject.sort in (f.Sort.NUMBER, f.Sort.INTEGER, f.Sort.BOOLEAN):
        raise Refusal(f"'{things[0].text}' is compared with something that is not text", things[0].tokens)
    if enums.choices_of(subject):
        enums.check_are_choices([subject], things, context, named=True)
        return enums.chosen(subject, things, context, exactly=True)
    if subject.kind in ("", "words") and not any(thing.kind or thing.style == "SECRET" for thing in things):
        return _is_words(subject, things, context)
    for thing in things:
        if (
            thing.style == "WORD"
            and not thing.kind
            and not (subject.kind == "shell" and is_program(thing.text))
        ):
            searchable(thing.tokens, context)
    return matching.looked_for(things, context, preposition, subject.members)


def _is_words(subject: Value, things: Sequence[Named], context: Context) -> f.Formula:
    """Quoted text, and a record's field, are compared exactly. An argument is searched for plain words."""
    exact, wordy = [], []
    for thing in things:
        is_known = stems_of(thing.tokens) in context.vocabulary.known_phrases
        if thing.style != "WORD":
            exact.append(thing.text)
        elif subject.parameter is None and not is_known:
            exact += dict.fromkeys(thing.text.replace(" ", mark) for mark in " _-")
        else:
            wordy.append(
                thing
                if lexicon.STATUS_ARGUMENTS & set(subject.names)
                else _searchable_in(subject, thing, context)
            )
    found = enums.one_of(subject, exact, context)
    return f.any_of([found, matching.matched([subject], wordy, "words", context)]) if wordy else found


def _searchable_in(subject: Value, thing: Named, context: Context) -> Named:
    is_id = subject.parameter is not None and stems(subject.parameter.name)[-1:] == ("id",)
    if is_id and thing.text.isalpha() and thing.text.islower():  # "the order is late" is not about its id
        name = " ".join(subject.names)
        hint = f"declare a fact, or define 'The {name} is the latest result of ...'"
        raise Refusal(f"nothing says whether the {name} is '{thing.text}'", thing.tokens, hint)
    return searchable(thing.tokens, context)


def _call_is(subject: Value, things: Sequence[Named], context: Context, preposition: str) -> f.Formula:
    """ "The card is virtual", "the deployment is to production"."""
    names.check_is_the_call(subject, context)
    if matching.is_plain(things, context, preposition):
        if preposition:
            listed = wrapped("things", *(thing_of(thing.tokens) for thing in things))
            return places.place(preposition, listed, Reading(Noun(), context))
        # A bare word is more likely a quality that nothing records than a value to look for.
        for thing in things:
            is_known = stems_of(thing.tokens) in context.vocabulary.known_phrases
            if thing.style == "WORD" and not (lexicon.is_plural(thing.text) or is_known):
                raise names.nameless(thing.tokens, context)
    return matching.looked_for(things, context, preposition)


def includes(whole: Value, part: Value, phrase: Phrase) -> f.Formula:
    if whole.sort not in (f.Sort.LIST, f.Sort.ANY, f.Sort.TEXT):
        raise Misparse(phrase.tokens)
    if part.sort is f.Sort.LIST:
        return f.for_all("each", part.term, f.Compare("contains", whole.term, f.Var("each")))
    return f.Compare("contains", whole.term, part.term)


def contains(subject: Value, values: Phrase, context: Context, mentions: bool) -> f.Formula:
    parts, none = values.items, values.word in ("neither", "no")
    if values.word == "no" and parts[0].kind == "thing":
        parts[0] = thing_of(parts[0].noun)
    context = context.flipped(none)
    needs_all = values.word == "both" or (conjunction_of(values) == "and" and not context.positive)
    names.check_is_the_call(subject, context)
    textual = [
        part for part in parts if part.kind == "thing" and _is_text_to_find(subject, part, context, mentions)
    ]
    formulas = [
        quantifiers.quantified(
            terms.subject(part, context).required(),
            context,
            lambda one, _: includes(subject.required(), one, values),
        )
        for part in parts
        if part not in textual
    ]
    if textual:
        # A file contains its content, not its path.
        is_file = subject.kind == "path" and subject.names[-1:] == ("file",) and not mentions
        focus = () if subject.unbound is not None or is_file else subject.members
        verb, inner = "mention" if mentions else "contain", replace(context, topic=subject.names)
        formulas += contents.found_in(textual, inner, verb, focus, needs_all)
    return negated(f.all_of(formulas) if needs_all else f.any_of(formulas), none)


def _is_text_to_find(subject: Value, thing: Phrase, context: Context, mentions: bool) -> bool:
    tokens = thing.noun
    if tokens[0].kind == "QUOTE" and len(tokens) == 1:  # a record's list includes it, rather than mentions it
        return mentions or subject.parameter is not None or subject.unbound is not None
    if thing.word != "the" and tokens[0].kind == "WORD" and "_" not in tokens[0].text:
        return True
    return terms.named(tokens, context).unbound is not None or (mentions and len(tokens) > 1)


def affixed(subject: Value, relation: f.Relation, things: Sequence[Named], context: Context) -> f.Formula:
    """ "Starts with" and "ends with", by the argument's kind where plain text would be easy to get around."""
    kind = subject.required().kind
    patterns = [_as_pattern(kind, relation, thing.text) for thing in things]
    if all(patterns):
        rewritten = [replace(thing, text=pattern) for thing, pattern in zip(things, patterns, strict=True)]
        return matching.matched(subject.members, rewritten, kind, context)
    affixes = [thing.text for thing in things]
    formulas = [enums.one_of(member, affixes, context, relation) for member in subject.members]
    return f.any_of(formulas) if context.positive else f.all_of(formulas)


def _as_pattern(kind: str, relation: f.Relation, text: str) -> str:
    match kind, relation:
        case "path", "ends":
            return f"*{text}"
        case "path", "starts":
            return text if text.endswith("/") else f"{text}*"
        case "shell", "starts":
            return text
        case "url", "starts" if "://" in text:
            return text
        case "email", "ends" if "." in text:
            return f"*{text}" if text.startswith(".") else text
    return ""
