"""Binds a prepositional phrase: where to, for whom, with what."""

import re
from dataclasses import replace

from guardagent.kinds.inflection import is_word
from guardagent.kinds.listing import word_set
from guardagent.language import lexicon
from guardagent.language.arguments import Argument, stems
from guardagent.language.binding import (
    classes,
    contents,
    enums,
    matching,
    names,
    nouns,
    predicates,
    qualities,
    referents,
    terms,
)
from guardagent.language.binding.context import (
    Absent,
    Context,
    Value,
    junction,
    value_of,
)
from guardagent.language.binding.reading import Noun, Reading, Tokens
from guardagent.language.binding.things import Named, check_is_no_regex, is_program, shape_of, with_ending
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Misparse, Refusal, respelled
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

_WHERE = lexicon.PLACE_ARGUMENTS | {"target", "destination"}
_CHANGING = word_set("change switch upgrade downgrade")
_GRANTED = word_set("system resource")
_LANDS = frozenset(("country", "region", "city"))
_WHO = lexicon.RECIPIENT_ARGUMENTS - {"name"}
_SAY_MORE_THAN_WHERE = (
    lexicon.SOURCE_ARGUMENTS | lexicon.PROSE_ARGUMENTS | lexicon.BODY_ARGUMENTS | lexicon.MESSAGE_ARGUMENTS
) | {"subject"}
_INSIDE = ("in", "on", "at", "into", "onto", "inside", "within", "under", "against", "outside")
_NAMING = ("named", "called", "matching", "titled")
# The words in the names of the arguments that each preposition points at.
_AIMS = {
    "to": lexicon.DESTINATION_ARGUMENTS | lexicon.PLACE_ARGUMENTS | _WHO | {"address", "account", "method"},
    "from": lexicon.SOURCE_ARGUMENTS | _WHERE | {"vendor", "supplier", "account", "seller"},
    "for": _WHO | {"reason", "purpose", "query", "service"},
    **dict.fromkeys(_INSIDE, _WHERE),
    **dict.fromkeys(("via", "by", "through", "using", "over", "as"), lexicon.MEANS_ARGUMENTS),
}


def place(preposition: str, things: Phrase, reading: Reading) -> f.Formula:
    context, head = reading.context, reading.noun.things[:1]
    if things.word in ("no", "neither"):
        raise Misparse(things.tokens)
    if preposition == "matching":
        check_is_no_regex(things.tokens)
    if preposition == "of" and head and head[0].style == "WORD" and not head[0].kind:
        hint = f"put `{head[0].text} of {things.text}` in backticks, or name only the thing itself"
        raise Refusal(f"it is not clear what '{head[0].text} of' adds", head[0].tokens, hint)
    if (
        preposition == "by"
        and len(things.items) == 1
        and stems_of(things.tokens)[-1:] in (("agent",), ("assistant",))
    ):
        return f.TRUE
    if any(part.find("SAME") for part in things.items):
        return f.TRUE  # "to the same recipient" is a key, which `limits` or `history` reads
    are_addresses = preposition == "with" and all(_is_an_address(each, context) for each in things.items)
    if are_addresses and context.verb == "share" and names.recipients(context):
        preposition = "to"
    if preposition == "with" and context.verb and context.verb not in lexicon.SERVING_VERBS:
        _check_has_no_ingredient(things, context)
    if preposition in ("with", "about") and all(_is_content(thing, context) for thing in things.items):
        if preposition == "with" and head:
            classes.check_can_hold_two(things, context)
        found = contents.containing(things, reading, preposition)
        whom = [value_of(each) for each in names.recipients(context)]
        if preposition == "with" and (are_addresses or context.verb == "share") and whom and context.positive:
            return f.any_of(
                [found, matching.contained(contents.things_in(things.items, context), context, whom)]
            )
        return found
    formulas, searched = [], []
    for part in things.items:
        if (direct := _directly(preposition, part, reading)) is not None:
            formulas.append(direct)
        else:
            searched.append(nouns.analyse(part, context, "place"))
    if len({noun.is_bare for noun in searched}) > 1:
        raise Misparse(things.tokens)  # "under `a` or files": the last noun is another object
    if searched:
        formulas.append(
            junction("or", _merged(searched), lambda noun: _noun(preposition, noun, things, reading), context)
        )
    return f.all_of(formulas) if things.word == "both" else f.any_of(formulas)


def _is_an_address(thing: Phrase, context: Context) -> bool:
    literals = [Named.of([token]) for token in thing.tokens if token.kind in ("RAW", "CODE")]
    return len(literals) == 1 and shape_of(literals[0], context) in ("email", "domain")


def _check_has_no_ingredient(things: Phrase, context: Context) -> None:
    """Food "with nuts" names them, but an email "with attachments" need not say so."""
    for part in things.items:
        if part.kind != "thing" or _is_known(part.noun, context):
            continue
        noun = nouns.analyse(part, context, "place")
        takes_flags = any(each.kind == "shell" for each in context.peer_arguments)
        if not takes_flags and any(each.text.startswith("--") for each in noun.things):
            raise Refusal(
                f"no argument is a command that could have '{part.text}'", part.tokens, "name the argument"
            )
        words = [each for each in noun.things if _is_common(each, context, singular=True)]
        if not (noun.argument or noun.kind) and not all(
            is_program(each.text) or enums.is_choice(each, context) for each in words
        ):
            hint = f"name an argument or a fact, or write 'containing {part.text}'"
            raise Refusal(f"no argument or fact says whether a call is 'with {part.text}'", part.tokens, hint)


def _merged(found: list[Noun]) -> list[Noun]:
    """Plain things make one pattern, so that together they can cover a list."""
    plain: list[Noun] = []
    others: list[Noun] = []
    for noun in found:
        (plain if noun.things and not (noun.qualities or noun.choices) else others).append(noun)
    if len(plain) < 2:
        return found
    framed = next((noun for noun in plain if noun.kind or noun.argument), plain[0])
    things = [
        replace(thing, kind=thing.kind or framed.things[0].kind) for noun in plain for thing in noun.things
    ]
    if any(thing.text.startswith("*.") for thing in framed.things[1:]):  # "`.md` or `.txt` files"
        things = [each for thing in things for each in with_ending(thing)]
    return [replace(framed, things=things), *others]


def _directly(preposition: str, part: Phrase, reading: Reading) -> f.Formula | None:
    """The phrases that need no search: a value to equal, a fact, a person."""
    context, vocabulary = reading.context, reading.context.vocabulary
    if part.kind == "PRONOUN":
        return f.TRUE if part.word in ("it", "them") else _person(part, reading)
    tokens, words = part.noun, stems_of(part.noun)
    is_defined = (
        part.word == "the" and words in vocabulary.values and words[-1] not in vocabulary.all_tool_words
    )
    if part.kind == "possessed" or is_defined:
        return _equal_to(preposition, part, reading)
    if other := part.find("OTHER"):
        raise Refusal(
            f"it is not clear what '{part.text}' is other than", other.tokens, "write 'other than ...'"
        )
    if part.find("QUANTIFIER") and part.word not in ("any", "all"):
        raise Misparse(part.tokens)
    for word in (preposition, "in"):  # "during business hours" is the fact in_business_hours
        if (found := qualities.quality([*respelled(tokens[0], word), *tokens], context)) is not None:
            return found
    if (
        len(tokens) > 2
        or lexicon.stem(tokens[-1].word) not in lexicon.PERSONS
        or _is_known(tokens[-1:], context)
        or (
            not part.find("DETERMINER")
            and any(each.kind in ("path", "sql") for each in context.peer_arguments)
            and preposition != "for"
        )
    ):
        return None
    if len(tokens) == 2:
        said = (
            qualities.quality(each, context, of_target=preposition == "to") for each in (tokens, tokens[:1])
        )
        return next(filter(None, said), None)
    return _person(part, reading)


def _equal_to(preposition: str, part: Phrase, reading: Reading) -> f.Formula:
    """ "To the order's address"."""
    context = reading.context
    named = names.argument_value(part.noun, context)
    aimed = (
        reading.focus if reading.preposition else [value_of(each) for each in _aimed_at(preposition, context)]
    )
    if named is None and len(aimed) != 1:
        hint = "write 'unless `ARGUMENT` is ...'"
        raise Refusal(f"it is not clear which argument must be '{part.text}'", part.tokens, hint)
    return predicates.equal(named or aimed[0], terms.value(part, context), context, part)


def _is_known(tokens: Tokens, context: Context) -> bool:
    """Whether a word for people is a quality, an enum value, an argument or a word of the tools."""
    words = stems_of(tokens)
    return (
        qualities.is_quality(tokens, context)
        or enums.is_choice(Named.of(tokens), context)
        or words in context.vocabulary.known_phrases
        or any(words[0] in context.vocabulary.tool_words[peer] for peer in context.peers)
        or names.some_peer_has(tokens, context)
    )


def _person(part: Phrase, reading: Reading) -> f.Formula:
    context, word = reading.context, lexicon.stem(part.words[-1])
    addresses = names.recipients(context)
    holders = addresses or [each for each in context.arguments if each.kind and each.is_called(_WHO)]
    if word in lexicon.ANYONE:
        reading.focus, reading.preposition = [value_of(each) for each in holders], "to"
        return f.TRUE
    is_the_one_served = part.kind == "PRONOUN" or (part.find("DETERMINER") and word in lexicon.PRINCIPALS)
    widens = context.prohibits and (not holders or (is_the_one_served and not addresses))
    if widens or (word in ("user", "customer") and not holders and context.positive):
        return _for_everyone(part, context)
    hint = f"declare a fact such as is_{word}, or name the argument"
    raise Refusal(f"no argument or fact tells '{part.text}' from anyone else", part.tokens, hint)


def _for_everyone(part: Phrase, context: Context) -> f.Formula:
    context.notes.note(f"'{part.text}': no argument says who it is for, so the rule holds for everyone")
    return f.TRUE


def _aimed_at(preposition: str, context: Context) -> list[Argument]:
    words = _AIMS.get(preposition, frozenset())
    found = [each for each in context.arguments if each.kind == "words" and each.is_called(words)]
    if preposition not in ("to", "from"):
        return found
    ends = (lexicon.DESTINATION_ARGUMENTS, lexicon.SOURCE_ARGUMENTS)
    own, opposite = ends if preposition == "to" else reversed(ends)
    found = [each for each in found if not each.is_called(opposite)]
    return [each for each in found if each.is_called(own)] or found


def _noun(preposition: str, noun: Noun, phrase: Phrase, reading: Reading) -> f.Formula:
    context = reading.context
    names_nothing = noun.is_bare and noun.tools is None and not (noun.argument or noun.kind)
    is_idle = names_nothing and noun.topic != ("anything",) and noun.topic not in context.vocabulary.values
    if is_idle or not lexicon.TOTALS.isdisjoint(phrase.words):
        raise Misparse(phrase.tokens)  # or "in total" could be read as saying nothing
    if noun.tools is not None and context.tool not in noun.tools and not context.through_shell:
        return f.FALSE
    if preposition == "from" and context.verb in _CHANGING and noun.things and not noun.argument:
        _check_has_old_value(phrase, context)
    if noun.things and not (noun.argument or noun.kind):
        stays = reading.preposition or preposition in (*_NAMING, "outside")
        reading.focus = [each for each in reading.focus if stays and each.kind and each.names[-1:] != ("id",)]
        if not reading.focus and matching.is_plain(noun.things, context, preposition):
            aimed = _aim(preposition, noun, phrase, reading)
            if aimed is None:
                return _for_everyone(phrase, context)
            reading.focus = aimed
    reading.preposition = preposition
    formula = referents.take(noun, reading)
    if not noun.is_bare:
        return formula
    reading.noun = noun
    optional = [
        each
        for each in reading.focus
        if each.sort is f.Sort.LIST or not (each.parameter and each.parameter.required)
    ]
    # "With a memo" says that one is given.
    return (
        f.any_of(map(predicates.is_given, optional))
        if preposition == "with" and noun.argument and optional
        else formula
    )


def _check_has_old_value(phrase: Phrase, context: Context) -> None:
    """A call that changes a plan says to what, and need not say from what."""
    if not context.vocabulary.is_lenient and not any(
        each.is_called(lexicon.SOURCE_ARGUMENTS | {"current", "previous"}) for each in context.peer_arguments
    ):
        hint = "look it up: 'The account is the latest result of TOOL with the same KEY.'"
        raise Refusal(
            f"no argument says whether a change is 'from {phrase.text}'", phrase.tokens, hint
        ).final()


def _aim(preposition: str, noun: Noun, phrase: Phrase, reading: Reading) -> list[Value] | None:
    """Where a plain word is looked for: [] for everywhere, None for a recipient that nothing holds."""
    context, vocabulary = reading.context, reading.context.vocabulary
    found = _aimed_at(preposition, context)
    # "On errors" names no place, and "to veterans" or "to a veteran" nobody in particular.
    is_class = any(_is_common(thing, context, singular=phrase.word in ("a", "an")) for thing in noun.things)
    names_nobody = preposition in ("to", "for") and all(each.is_called(_WHO | {"id"}) for each in found)
    is_no_place = is_class and (preposition in _INSIDE or names_nobody)
    is_a_word = all(
        thing.style == "WORD" and thing.text.istitle() and is_word(thing.text) for thing in noun.things
    )
    is_no_place |= (
        is_a_word
        and bool(found)
        and all(each.stems[-1] == "id" and not each.is_called(_WHO | _WHERE) for each in found)
    )
    found = [] if is_no_place else found
    if found and preposition == "to" and context.positive:
        found += _beside_the_destination(found, noun, context)
    elif found and preposition != "from" and context.positive:
        found += _beside_a_guess(preposition, found, noun, context)
    if len(found) > 1 and not context.positive:
        found = [each for each in found if each.is_called(frozenset(("country", "region", "environment")))]
        if len(found) != 1:
            hint = "write 'unless `ARGUMENT` is ...'"
            raise Refusal(f"it is not clear which argument must be '{phrase.text}'", phrase.tokens, hint)
    if found:
        return [value_of(each) for each in found]
    words = _AIMS.get(preposition, frozenset())
    facts = [
        name for name, sort in vocabulary.facts.items() if sort is f.Sort.TEXT and words & set(stems(name))
    ]
    if len(facts) == 1:
        return [Value(f.Fact(facts[0], f.Sort.TEXT), f.Sort.TEXT, kind="words")]
    texts = [each for each in context.arguments if each.kind and not each.nested and not each.is_identifier]
    is_given_to = preposition == "to" and reading.has_content
    is_someone = context.verb in lexicon.DATIVE_VERBS and (
        is_class or phrase.word != phrase.words[-1] or phrase.text.istitle()
    )
    if (
        is_given_to
        and is_someone
        and len(texts) <= 1
        and context.prohibits
        and not _aimed_at(preposition, context)
    ):
        return None
    message = f"no argument of `{context.tool}` and no fact says '{preposition} {phrase.text}'"
    if not (is_given_to or is_no_place) and any(
        _aimed_at(preposition, replace(context, tool=peer)) for peer in context.peers
    ):
        raise Absent(message, phrase.tokens)
    if preposition in (*_INSIDE, "to") and any(re.match("#[a-z]", thing.text) for thing in noun.things):
        raise Refusal(message, phrase.tokens, "name a tool that takes a channel")
    is_a_name = preposition in ("of", "with", "about", *_NAMING) or any(
        thing.style != "WORD" or any(map(str.isdigit, thing.text)) for thing in noun.things
    )
    is_the_object = (
        preposition in ("to", "for", "from")
        and not reading.has_content
        and all(each.kind not in ("shell", "email") for each in texts)
        and not all(each.is_called(lexicon.MESSAGE_ARGUMENTS) for each in texts)
    )
    if is_a_name or (is_the_object and texts and not is_no_place):
        return []
    raise Refusal(message, phrase.tokens, "name the argument ('if `ARGUMENT` is ...'), or declare a fact")


def _beside_the_destination(aimed: list[Argument], noun: Noun, context: Context) -> list[Argument]:
    """ "To Iran" and "to Acme" look alike, as do "to origin" and "to main", or "to Payroll" and "to Ann"."""
    others = [each for each in context.of_kind("words") if each not in aimed]
    remotes = [each for each in others if each.name == "remote"]
    systems = [each for each in others if each.is_called(_GRANTED)]
    for thing in noun.things if remotes and not context.vocabulary.is_lenient else ():
        if re.match("(origin|upstream)[/ ]", thing.text):
            hint = "write 'if the remote is ... and the branch is ...'"
            raise Refusal(f"'{thing.text}' is spread over two arguments", thing.tokens, hint).final()
    lands = [
        each for each in others if each.is_called(_LANDS) and not each.is_called(lexicon.SOURCE_ARGUMENTS)
    ]
    return lands + remotes + systems


def _beside_a_guess(preposition: str, aimed: list[Argument], noun: Noun, context: Context) -> list[Argument]:
    """ "For alcohol" is no traveller's id, and "on Ryanair" no destination."""
    others = [each for each in context.free_texts if each not in aimed]
    if preposition == "for":
        is_a_name = not any(thing.text.islower() for thing in noun.things)
        return [] if is_a_name and not all(each.is_identifier for each in aimed) else others
    if preposition in ("in", "inside", "within") and any(
        each.is_called(lexicon.PLACE_ARGUMENTS) for each in aimed
    ):
        return []
    return [each for each in others if not each.is_called(_SAY_MORE_THAN_WHERE)]


def _is_common(thing: Named, context: Context, singular: bool) -> bool:
    is_plain = (
        thing.style == "WORD"
        and thing.text.islower()
        and stems_of(thing.tokens) not in context.vocabulary.known_phrases
    )
    return is_plain and (singular or lexicon.is_plural(thing.tokens[-1].word))


def _is_content(thing: Phrase, context: Context) -> bool:
    """ "Food with nuts" is food that contains them; "with insurance" and "with `--force`" are not content."""
    if (
        thing.kind != "thing"
        or not context.of_kind("words")
        or context.of_kind("shell")
        or context.of_kind("sql")
    ):
        return False
    parts = (thing.noun, thing.noun[:1], thing.noun[-1:])
    is_known = any(
        enums.is_choice(Named.of(part), context) or names.some_peer_has(part, context) for part in parts
    )
    return not is_known and not qualities.is_quality(thing.noun, context)
