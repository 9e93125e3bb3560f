"""Settles which words a restrictor belongs to, where the grammar lists them all after the object."""

from itertools import chain, pairwise

from guardagent.language import lexicon
from guardagent.language.binding import names
from guardagent.language.binding.acts import having, objects_of
from guardagent.language.binding.context import Context, conjunction_of
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse

_DESCRIBING = ("size", "content", "relative")
_OF_TEXT = ("content", "CONTAINS", "SAYS", "STARTS", "ENDS")
_UNIVERSALS = lexicon.ANYONE | {"any", "all", "every", "no", "anything", "everything", "nothing"}


def check(phrase: Phrase) -> None:
    _check_but(phrase)
    _check_size_is_not_cut_off(phrase)


def _check_but(phrase: Phrase) -> None:
    """ "But" excepts in "any nuts but cashews", and means "and" in "sealed but damaged"."""
    for before, part in pairwise(phrase.parts):
        is_bare_but = part.kind == "exception" and part.find("BUT") and not part.find("NOT")
        if is_bare_but and (
            before.kind == "relative" or _UNIVERSALS.isdisjoint(phrase.words[: phrase.words.index("but")])
        ):
            raise Misparse(part.tokens)


def _check_size_is_not_cut_off(phrase: Phrase) -> None:
    """In "that is exclusive or has a term of over 24 months", the size belongs to the term alone."""
    for clause, size in pairwise(phrase.parts):
        said = [each for each in clause.descendants() if each.kind == "predicate"]
        if clause.kind == "relative" and size.kind == "size" and said:
            has_something = said[-1].parts[0].find("HAVE") or "have" in said[-1].parts[0].words
            if has_something and not {"or", "not"}.isdisjoint(clause.words):
                raise Misparse(size.tokens)


def attached(objects: Phrase, context: Context) -> Phrase:
    """Ties what is said of an argument to the "with" or "without" that named it."""
    parts: list[Phrase] = []
    for part in _with_lacks_joined(objects, context).parts:
        parts += _with_list_spread(_with_lack_whole(part, context)) if part.kind == "object" else [part]
    return objects.with_parts(parts)


def _with_lacks_joined(objects: Phrase, context: Context) -> Phrase:
    """In "without a score of at least 700 and a term under 60", the term is lacking too, and is no object."""
    first, *others = objects.all("object")
    *before, lacking, said = first.parts if len(first.parts) > 1 else (first, first)
    if lacking.kind != "lacking" or not _is_said_of(lacking.one("things").items[-1], said, context):
        return objects
    if not others or not all(
        each.parts[0].kind == "thing" and names.arguments_named(each.parts[0].noun, context)
        for each in others
    ):
        return objects
    members = [[having(lacking.one("things")), said]]
    members += [[having(wrapped("things", each.parts[0])), *each.parts[1:]] for each in others]
    link = objects.all("conjunction")[-1]
    if conjunction_of(objects) == "and":
        needed = objects_of(*chain(*members))
    else:
        needed = wrapped(
            "objects", *[part for each in members for part in (link, wrapped("object", *each))][1:]
        )
    return objects.with_parts([first.with_parts([*before, wrapped("exception", needed)])])


def _with_lack_whole(phrase: Phrase, context: Context) -> Phrase:
    """What lacks "a term of at least 24 months" may well have a shorter one."""
    for at, (lacking, said) in enumerate(pairwise(phrase.parts)):
        if lacking.kind == "lacking" and _is_said_of(lacking.one("things").items[-1], said, context):
            excepted = wrapped("exception", objects_of(having(lacking.one("things")), said))
            return phrase.with_parts([*phrase.parts[:at], excepted, *phrase.parts[at + 2 :]])
    return phrase


def _is_said_of(thing: Phrase, said: Phrase, context: Context) -> bool:
    arguments = names.arguments_named(thing.noun, context) if thing.kind == "thing" else []
    if said.kind == "size":
        return any(each.is_number or (each.is_list and said.word == "of") for each in arguments)
    is_about_text = any(each.kind in _OF_TEXT for each in said.descendants())
    return bool(arguments) and said.kind in _DESCRIBING and is_about_text


def _with_list_spread(phrase: Phrase) -> list[Phrase]:
    """ "With a deposit or a term over 12" bounds the term, and "with a price or fee over 12" each of them."""
    for at, (place, said) in enumerate(pairwise(phrase.parts)):
        things = place.one("things") if (place.kind, place.word) == ("place", "with") else None
        if things is None or len(things.items) < 2 or things.find("PAIRING") or said.kind not in _DESCRIBING:
            continue
        last, before, after = things.items[-1], phrase.parts[:at], phrase.parts[at + 2 :]
        members = [
            [wrapped("place", place.parts[0], wrapped("things", thing))]
            + [said] * (thing is last or not last.find("DETERMINER"))
            for thing in things.items
        ]
        if conjunction_of(things) == "and" and last.find("DETERMINER"):
            return [phrase.with_parts([*before, *chain(*members), *after])]
        link = things.all("conjunction")[-1]
        return [part for each in members for part in (link, phrase.with_parts([*before, *each, *after]))][1:]
    return [phrase]
