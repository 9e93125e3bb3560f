"""Binds what follows a noun and narrows it: "that is frozen", "except cashews", "without a memo"."""

from dataclasses import replace

from guardagent.language import lexicon
from guardagent.language.binding import (
    conditions,
    contents,
    history,
    names,
    objects,
    places,
    predicates,
    qualities,
    terms,
    texts,
    times,
)
from guardagent.language.binding.acts import SPREADS
from guardagent.language.binding.context import (
    Context,
    Value,
    conjunction_of,
    junction,
    unbound,
    value_of,
    value_of_all,
)
from guardagent.language.binding.reading import Reading
from guardagent.language.binding.things import Named
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse, Refusal, respelled, written
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

_ABSTRACT_ENDINGS = ("tion", "sion", "ment", "val", "ance", "ence", "consent")


def restriction(phrase: Phrase, reading: Reading) -> f.Formula:
    match phrase.kind:
        case "place":
            return places.place(phrase.parts[0].word, phrase.one("things"), reading)
        case "outside":
            word = phrase.words[1] if phrase.find("NOT") else "outside"
            return f.negate(places.place(word, phrase.one("things"), reading.flipped()))
        case "content":
            return _content(phrase, reading)
        case "lacking":
            return f.negate(_having(phrase.one("things"), reading.flipped()))
        case "exception":
            return f.negate(_excepted(phrase.one("objects"), reading.flipped()))
        case "relative":
            return _relative(phrase.parts[0], reading)
        case "setting_of":
            return _setting(phrase, reading.context)
        case "own_doing":
            return history.done_by_the_agent(phrase, reading.context)
        case "dated":
            return _dated(phrase, reading.context)
        case "manner":
            return manner(phrase, reading.context)
    raise Refusal(
        f"'{phrase.text}' cannot stand here", phrase.tokens, "write 'only' once, and not after 'never'"
    )


def manner(phrase: Phrase, context: Context) -> f.Formula:
    """An adverb is a boolean argument or a word of the tool's name: "recursively" for `recursive`."""
    token, tool_words = phrase.tokens[0], context.vocabulary.tool_words
    if phrase.find("STAGE", "PARTICLE"):
        orders = phrase.find("STAGE") and token.word not in ("successfully", "yet")
        if (orders and context.prohibits) or (
            phrase.find("PARTICLE")
            and not any(name.endswith(token.word) for name in tool_words[context.tool])
        ):
            raise Misparse(phrase.tokens)
        return f.TRUE  # these are read together with the verb
    root = token.word.removesuffix("ly")
    for base in (token.word, root, root.removesuffix("ful"), root.removesuffix("al"), root + "le"):
        if (found := qualities.quality(respelled(token, base), context)) is not None:
            return found
        if any(base in tool_words[peer] for peer in context.peers):
            return f.Truth(base in tool_words[context.tool])
    if token.word in ("directly", "manually") and context.prohibits:
        return f.TRUE  # as opposed to through another tool, which is true of every call of this one
    hint = "leave the word out, or name an argument"
    raise Refusal(f"no argument or fact says whether a call is made '{token.text}'", [token], hint)


def _excepted(listed: Phrase, reading: Reading) -> f.Formula:
    links = listed.all("conjunction")
    if len(links) == 1 and len(links[0].words) == 2:
        raise Misparse(listed.tokens)  # in "nuts except cashews, or milk" the comma ends the exception
    for each in listed.descendants():
        if each.kind in (*SPREADS, "SAME"):
            raise Refusal(
                f"'{each.text}' cannot be part of an exception", each.tokens, "write a limit of its own"
            )
    return f.any_of(each.whole for each in objects.picked(listed, reading.context, reading))


def _setting(phrase: Phrase, context: Context) -> f.Formula:
    """ "With `force` set to true" is "if `force` == true"."""
    symbol = phrase.find("SYMBOL") or Phrase("SYMBOL", (), tuple(respelled(phrase.tokens[0], "==")))
    said = wrapped("predicates", wrapped("predicate", symbol, phrase.parts[-1]))
    return conditions.clause(wrapped("comparison", phrase.parts[0], said), context)


def _dated(phrase: Phrase, context: Context) -> f.Formula:
    """ "In the past" is said of the call's one date."""
    dates = [each for each in context.arguments if each.is_time]
    names_a_time = any(each.kind in ("DATE", "NOW") for each in phrase.descendants())
    if len(dates) != 1 or (phrase.word in ("before", "after", "within") and not names_a_time):
        raise Misparse(phrase.tokens)
    return times.timing(value_of(dates[0]), phrase.parts[0], context)


def _content(phrase: Phrase, reading: Reading) -> f.Formula:
    things, context = phrase.one("things"), reading.context
    affix = phrase.find("STARTING", "ENDING")
    if affix is None:
        return contents.containing(things, reading, phrase.word)
    subjects = reading.focus or [
        value_of(each) for each in context.arguments if each.kind and not each.nested
    ]
    if (len(subjects) != 1 and not reading.focus) or any(each.kind != "thing" for each in things.items):
        raise Refusal(f"it is not clear which argument is {phrase.text}", phrase.tokens, "name it")
    literals = [Named.of(thing.noun) for thing in things.items]
    return texts.affixed(
        value_of_all(subjects), "starts" if affix.kind == "STARTING" else "ends", literals, context
    )


def _having(things: Phrase, reading: Reading) -> f.Formula:
    """What "without" denies: a quality, an argument that is given, an earlier call, or some content."""
    context, vocabulary = reading.context, reading.context.vocabulary

    def one(thing: Phrase) -> f.Formula:
        if thing.kind != "thing":
            raise Misparse(thing.tokens)
        tokens = thing.noun
        for ending in ((), ("attached",), ("provided",)):  # "without a receipt" is not `receipt_attached`
            if (found := qualities.quality([*tokens, *respelled(tokens[-1], *ending)], context)) is not None:
                return found
        if argument := names.argument_value(tokens, context):
            return predicates.is_there(argument)
        if flags := qualities.inclusions(tokens, context):
            return f.any_of(flags)
        if names.some_peer_has(tokens, context):
            raise names.nameless(tokens, context)
        if vocabulary.action_named(tokens[-1].word) or vocabulary.tool_named(tokens[0]):
            return history.happened(wrapped("events", wrapped("things", thing)), context)
        # Food can be served "without salt", but nothing is sent "without consent" by lacking that word.
        is_an_ingredient = (
            context.verb in lexicon.SERVING_VERBS or stems_of(tokens) in vocabulary.known_phrases
        )
        is_an_ingredient &= not written(tokens).endswith(_ABSTRACT_ENDINGS) and not thing.find("DETERMINER")
        if all(token.kind == "WORD" for token in tokens) and not is_an_ingredient:
            raise names.nameless(tokens, context)
        return contents.containing(wrapped("things", thing), reading, "with")

    return junction("and" if conjunction_of(things) == "and" else "or", things.items, one, context)


def _relative(clause: Phrase, reading: Reading) -> f.Formula:
    context = reading.context
    if clause.kind == "condition":
        return conditions.condition(clause, context)
    about = _subject_of(reading, clause)
    if clause.kind == "predicates":
        return predicates.predicates(about, clause, context)
    owned = clause.parts[0]  # after "whose"
    if owned.kind != "thing" or not clause.find("predicates"):
        raise Misparse(clause.tokens)
    if about.parameter is not None:
        about = unbound(Misparse(clause.tokens), reading.noun.topic)
    return predicates.predicates(terms.member(about, owned.noun, context), clause.one("predicates"), context)


def _subject_of(reading: Reading, clause: Phrase) -> Value:
    """What a relative clause is said of: a looked-up record, an argument, or the call."""
    topic = reading.noun.topic
    if topic in reading.context.vocabulary.values:
        return terms.named(respelled(clause.tokens[0], *topic), reading.context)
    if reading.focus:
        return replace(value_of_all(reading.focus), names=topic or reading.focus[0].names)
    message = f"it is not clear which argument '{clause.text}' is about"
    return unbound(Refusal(message, clause.tokens, "name it: 'if `ARGUMENT` is ...'"), topic)
