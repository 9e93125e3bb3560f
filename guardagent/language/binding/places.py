"""Binds a prepositional phrase: where to, for whom, with what."""

from dataclasses import replace
from typing import TYPE_CHECKING

from guardagent.language import lexicon
from guardagent.language.arguments import Argument
from guardagent.language.binding import matching, names, nouns, objects, predicates, qualities, terms
from guardagent.language.binding.context import Absent, Context, conjunction_of, junction, negated, value_of
from guardagent.language.binding.matching import Named
from guardagent.language.binding.nouns import Noun
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse, Refusal
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

if TYPE_CHECKING:
    from guardagent.language.binding.objects import Reading

_WHERE = lexicon.PLACE_ARGUMENTS | {"target", "destination"}
_ARGUMENTS_BY_PREPOSITION = {
    "to": (
        lexicon.DESTINATION_ARGUMENTS
        | lexicon.PLACE_ARGUMENTS
        | lexicon.RECIPIENT_ARGUMENTS
        | {"address", "account", "method"}
    )
    - {"name"},
    "from": lexicon.SOURCE_ARGUMENTS | _WHERE | {"vendor", "supplier", "account", "seller"},
    "for": lexicon.RECIPIENT_ARGUMENTS - {"name"} | {"reason", "purpose", "query", "service"},
    **dict.fromkeys(
        ("in", "on", "at", "into", "onto", "inside", "within", "under", "against", "outside"), _WHERE
    ),
    **dict.fromkeys(("via", "by", "through", "using", "over", "as"), lexicon.MEANS_ARGUMENTS),
}


def place(preposition: str, things: Phrase, reading: "Reading") -> f.Formula:
    parts = things.but("conjunction", "PAIRING")
    if things.word == "no" or things.word == "neither":
        raise Misparse(things.tokens)
    if (
        preposition == "of"
        and reading.noun.things
        and reading.noun.things[0].style == "WORD"
        and not reading.noun.things[0].kind
    ):
        hint = f"put `{reading.noun.things[0].text} of {things.text}` in backticks, or name only the thing itself"
        raise Refusal(
            f"it is not clear what '{reading.noun.things[0].text} of' adds",
            reading.noun.things[0].tokens,
            hint,
        )
    if any(part.find("SAME") for part in parts):
        return f.TRUE  # "to the same recipient" is a key, which the count reads
    if preposition in ("with", "about") and (content := _as_content(things, reading)) is not None:
        return content
    context = reading.context
    formulas: list[f.Formula] = []
    found: list[Noun] = []
    for part in parts:
        direct = _directly(preposition, part, reading)
        if direct is None:
            found.append(nouns.analyse(part, context))
        else:
            formulas.append(direct)
    if len({noun.is_bare for noun in found}) > 1:
        raise Misparse(things.tokens)
    plain = [noun for noun in found if noun.things and not (noun.qualities or noun.choices)]
    if len(plain) > 1:  # one pattern, so that together they can cover a list
        framed = next((noun for noun in plain if noun.kind or noun.argument), plain[0])
        kind = framed.things[0].kind
        merged = replace(
            framed,
            things=[replace(thing, kind=thing.kind or kind) for noun in plain for thing in noun.things],
        )
        found = [merged, *(noun for noun in found if not any(noun is other for other in plain))]
    if found:
        formulas.append(
            junction("or", found, lambda noun: _noun(preposition, noun, things, reading), context)
        )
    return f.all_of(formulas) if things.word == "both" else f.any_of(formulas)


def _directly(preposition: str, part: Phrase, reading: "Reading") -> f.Formula | None:
    """The phrases that need no search: a fact, a value to equal, a person."""
    context = reading.context
    if part.kind == "PRONOUN":
        return f.TRUE if part.word in ("it", "them") else _person(part, reading)
    tokens = part.one("noun").tokens
    defined = (
        part.kind == "thing"
        and stems_of(tokens) in context.vocabulary.values
        and part.word == "the"
        and stems_of(tokens)[-1] not in context.vocabulary.all_tool_words
    )
    if part.kind == "possessed" or defined:
        targets = (
            reading.focus
            if reading.preposition
            else [value_of(each) for each in _arguments_for(preposition, context)]
        )
        named = names.argument_value(tokens, context)
        if named is None and len(targets) != 1:
            raise Refusal(
                f"it is not clear which argument must be '{part.text}'",
                part.tokens,
                "write 'unless `ARGUMENT` is ...'",
            )
        return predicates.equal(named or targets[0], terms.value(part, context), context, part)
    if other := part.find("OTHER"):
        raise Refusal(
            f"it is not clear what '{part.text}' is other than", other.tokens, "write 'other than ...'"
        )
    if part.find("QUANTIFIER") and part.word != "any" and part.word != "all":
        raise Misparse(part.tokens)
    word = replace(tokens[0], kind="WORD", text=preposition, word=preposition)
    inside = replace(word, text="in", word="in")
    for words in ([word, *tokens], [inside, *tokens]):
        if (found := qualities.quality(words, context)) is not None:
            return found
    if len(tokens) == 1 and lexicon.stem(tokens[0].word) in lexicon.PERSONS and not tokens[0].text.isupper():
        return None if _is_known(part, context) else _person(part, reading)
    if (
        len(tokens) == 2
        and lexicon.stem(tokens[1].word) in lexicon.PERSONS
        and not _is_known(wrapped("thing", wrapped("noun", part.one("noun").parts[1])), context)
    ):
        return qualities.quality(tokens, context) or qualities.quality(tokens[:1], context)
    return None


def _is_known(thing: Phrase, context: Context) -> bool:
    """Whether a word for people is a quality, an enum value or a word of the tools."""
    tokens = thing.one("noun").tokens
    words = stems_of(tokens)
    return (
        qualities.is_quality(tokens, context)
        or matching.is_choice(Named.of(tokens), context)
        or words in context.vocabulary.known_phrases
        or any(words[0] in context.vocabulary.tool_words[peer] for peer in context.peers)
        or names.some_peer_has(tokens, context)
    )


def _person(part: Phrase, reading: "Reading") -> f.Formula:
    context, word = reading.context, lexicon.stem(part.tokens[-1].word)
    holders = names.recipients(context) or [
        each
        for each in context.arguments
        if each.kind and each.is_called(lexicon.RECIPIENT_ARGUMENTS - {"name"})
    ]
    if word in lexicon.ANYONE:
        reading.focus, reading.preposition = [value_of(each) for each in holders], "to"
        return f.TRUE
    the_one_served = part.kind == "PRONOUN" or (
        part.word in ("the", "a", "my", "our") and word in lexicon.PRINCIPALS
    )
    if context.prohibits and (not holders or the_one_served and not names.recipients(context)):
        return _set_aside(part, context)
    if word in ("user", "customer") and not holders and context.positive:
        return _set_aside(part, context)
    raise Refusal(
        f"no argument or fact says who '{part.text}' {'are' if lexicon.is_plural(part.tokens[-1].word) else 'is'}",
        part.tokens,
        f"declare a fact such as is_{word}, or name the argument",
    )


def _set_aside(part: Phrase, context: Context) -> f.Formula:
    note = f"'{part.text}': no argument says who it is for, so the rule holds for everyone"
    if note not in context.notes.set_aside:
        context.notes.set_aside.append(note)
    return f.TRUE


def _arguments_for(preposition: str, context: Context) -> list[Argument]:
    words = _ARGUMENTS_BY_PREPOSITION.get(preposition, frozenset())
    found = [each for each in context.arguments if each.kind == "words" and each.is_called(words)]
    if preposition == "to":
        found = [each for each in found if not each.is_called(lexicon.SOURCE_ARGUMENTS)]
        return [each for each in found if each.is_called(lexicon.DESTINATION_ARGUMENTS)] or found
    if preposition == "from":
        return [each for each in found if each.is_called(lexicon.SOURCE_ARGUMENTS)] or [
            each for each in found if not each.is_called(lexicon.DESTINATION_ARGUMENTS)
        ]
    return found


def _noun(preposition: str, noun: Noun, phrase: Phrase, reading: "Reading") -> f.Formula:
    context = reading.context
    says_nothing = noun.is_bare and noun.tools is None and not (noun.argument or noun.kind)
    if (says_nothing and noun.topic not in context.vocabulary.values and noun.topic != ("anything",)) or not lexicon.TOTALS.isdisjoint(phrase.words):
        raise Misparse(phrase.tokens)
    if noun.tools is not None and context.tool not in noun.tools and not context.through_shell:
        return f.FALSE
    if (
        noun.is_bare
        and noun.argument
        and preposition == "with"
        and (given := names.argument_value(noun.argument, context))
    ):
        reading.focus = list(given.group or (given,))
        always_given = (
            given.parameter is not None and given.parameter.required and given.sort is not f.Sort.LIST
        )
        return f.TRUE if always_given else predicates.is_given(given)
    if noun.things and not (noun.argument or noun.kind):
        kept = (
            reading.focus
            if preposition in ("named", "called", "matching", "titled", "outside") or reading.preposition
            else []
        )
        reading.focus = [
            each for each in kept if each.kind and (each.kind != "words" or not each.names[-1:] == ("id",))
        ]
        if not reading.focus and matching.is_plain(noun.things, context, preposition):
            if (widened := _aim(preposition, noun, phrase, reading)) is not None:
                return widened
    reading.preposition = preposition
    formula = objects.noun_formula(noun, reading)
    if noun.is_bare:
        reading.noun = noun
    return formula


def _aim(preposition: str, noun: Noun, phrase: Phrase, reading: "Reading") -> f.Formula | None:
    """Points the reading at the arguments that a plain word after this preposition is looked for in."""
    context = reading.context
    facts = [
        name
        for name, sort in context.vocabulary.facts.items()
        if sort is f.Sort.TEXT
        and _ARGUMENTS_BY_PREPOSITION.get(preposition, frozenset()) & set(nouns.stems(name))
    ]
    found = _arguments_for(preposition, context)
    texts = [each for each in context.arguments if each.kind and not each.nested and not each.is_identifier]
    names_it = preposition in ("of", "with", "about", "named", "called", "matching", "titled") or any(
        thing.style != "WORD" or any(map(str.isdigit, thing.text)) for thing in noun.things
    )
    if preposition in ("in", "on", "at", "under", "within") and any(
        thing.style == "WORD"
        and thing.text.islower()
        and lexicon.is_plural(thing.tokens[-1].word)
        and stems_of(thing.tokens) not in context.vocabulary.known_phrases
        for thing in noun.things
    ):
        found = []  # "on errors" names no place
    if found and (context.positive or len(found) == 1):
        reading.focus = [value_of(each) for each in found]
    elif found:
        narrower = [each for each in found if each.is_called(frozenset(("country", "region", "environment")))]
        if len(narrower) != 1:
            raise Refusal(
                f"it is not clear which argument must be '{phrase.text}'",
                phrase.tokens,
                f"write 'unless `{found[0].name}` is ...'",
            )
        reading.focus = [value_of(narrower[0])]
    elif len(facts) == 1:
        reading.focus = [terms.Value(f.Fact(facts[0], f.Sort.TEXT), f.Sort.TEXT, kind="words")]
    elif any(_arguments_for(preposition, replace(context, tool=peer)) for peer in context.peers) and not (
        preposition == "to" and reading.has_content
    ):
        raise Absent(f"`{context.tool}` has no argument for '{preposition} {phrase.text}'", phrase.tokens)
    elif preposition == "to" and reading.has_content and len(texts) <= 1 and context.prohibits:
        return _set_aside(phrase, context)
    elif not names_it and (
        preposition not in ("to", "for", "from")
        or reading.has_content
        or context.of_kind("shell")
        or context.of_kind("email")
        or not any(each.kind != "words" or not each.choices for each in texts)
        and not texts
    ):
        hint = "name the argument ('if `ARGUMENT` is ...'), or declare a fact"
        raise Refusal(
            f"no argument of `{context.tool}` and no fact says '{preposition} {phrase.text}'",
            phrase.tokens,
            hint,
        )
    return None


def _as_content(things: Phrase, reading: "Reading") -> f.Formula | None:
    """ "Food with nuts" is food that contains them; "with insurance" and "with `--force`" are not content."""
    context = reading.context
    for thing in things.but("conjunction", "PAIRING"):
        if (
            thing.kind != "thing"
            or not context.of_kind("words")
            or context.of_kind("shell")
            or context.of_kind("sql")
        ):
            return None
        tokens = thing.one("noun").tokens
        if (
            qualities.is_quality(tokens, context)
            or matching.is_choice(Named.of(tokens[:1]), context)
            or matching.is_choice(Named.of(tokens), context)
        ):
            return None
        if any(names.some_peer_has(part, context) for part in (tokens, tokens[:1], tokens[-1:])):
            return None
    return containing(things, reading)


def things_in(things: Phrase, context: Context) -> list[Named]:
    parts = things.but("conjunction", "PAIRING")
    if strange := [
        part for part in parts if part.kind != "thing" or part.find("OTHER", "SAME") or part.word == "no"
    ]:
        raise Refusal(f"'{strange[0].text}' is not something to look for in a text", strange[0].tokens)
    found = [each for part in parts for each in nouns.analyse(part, context, as_content=True).things]
    return [
        replace(each, kind=each.kind or found[0].kind) if each.style != "SECRET" else each for each in found
    ]


def containing(things: Phrase, reading: "Reading") -> f.Formula:
    context, noun = reading.context, reading.noun
    # A file contains its content, not its path.
    focus = [
        each
        for each in reading.focus
        if each.kind
        and each.names[-1:] != ("id",)
        and (each.kind != "path" or noun.topic[-1:] in (("path",), ("filename",), ("name",)))
    ]
    neither = things.word == "neither"
    context = context.flipped(neither)
    found = things_in(things, context)
    if things.word == "both" or (conjunction_of(things) == "and" and not context.positive):
        return f.all_of(matching.contained([each], context, focus) for each in found)
    return negated(matching.contained(found, context, focus), neither)
