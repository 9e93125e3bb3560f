"""Reads what must, may or must not be done to something, and how."""

from dataclasses import replace

from guardagent.language import lexicon
from guardagent.language.binding import (
    prerequisites,
    tails,
    topics,
)
from guardagent.language.binding.acts import Act, objects_of
from guardagent.language.binding.command import Command
from guardagent.language.binding.context import Context, conjunction_of
from guardagent.language.binding.markers import FORBIDS, Force
from guardagent.language.binding.objects import picked
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse
from guardagent.logic import formula as f

_MEANS = ("as", "via", "through", "using", "in", "by")


def passive(command: Command) -> None:
    phrase, verbs = command.phrase, command.phrase.one("verbs")
    if not all(verb.find("PARTICIPLE") for verb in verbs.items):
        raise Misparse(verbs.tokens)
    objects, recipient = phrase.all("objects")[-1], None
    first, trailing = phrase.one("objects"), topics.trailing(phrase)
    is_a_person = len(first.tokens) <= 2 and lexicon.stem(first.words[-1]) in lexicon.PERSONS
    as_recipient = Phrase("recipient", (Phrase("PERSON", (), first.tokens[-1:]),), first.tokens)
    if objects is not first:  # "the child must not be given peanuts"
        if not is_a_person:
            raise Misparse(objects.tokens)
        recipient = as_recipient
    elif (
        is_a_person and first.word != "no" and trailing and _counts_gifts(trailing[0], verbs, command.context)
    ):
        objects, recipient, trailing = objects_of(*trailing), as_recipient, []
    if either := phrase.find("either_size"):
        if command.marker.force is not Force.FORBIDS:
            raise Misparse(either.tokens)
        command.acts = [
            Act(verb, objects).restricted([size]) for verb in verbs.items for size in either.parts
        ]
        return
    if phrase.find("LAST_ONLY"):
        trailing = [wrapped("only", *trailing)]
    command.acts = [Act(verb, objects, recipient).restricted(trailing) for verb in verbs.items]
    if not command.marker.obliges:
        return
    is_sized = any(item.find("thing") and item.find("size") for item in first.all("object"))
    if is_sized and objects is first and _asks_of_some(command, verbs, trailing):
        return
    how = list(filter(_says_how, trailing))
    if len(how) == len(trailing) == 1 and not recipient and not _speaks_of_order(command):
        # "Must be created as drafts" says how, if at all.
        command.acts = [Act(verb, objects).restricted([wrapped("only", *how)]) for verb in verbs.items]
    else:
        prerequisites.read(command, conjunction_of(verbs))


def _asks_of_some(command: Command, verbs: Phrase, trailing: list[Phrase]) -> bool:
    """In "payments over $100 must be issued by wire", the size picks the calls and sets no limit."""
    needs = [tail for tail in command.tails if tail.kind in ("after_tail", "with_tail", "time_tail")]
    is_plain = all(each.kind == "place" or _says_how(each) for each in trailing)
    if not (is_plain and (trailing or needs)) or command.has_tail("before_tail") or command.has_tail("link"):
        return False

    def falls_short(context: Context) -> f.Formula:
        inner = context.flipped()
        how = picked(objects_of(*trailing), inner)[0].whole if trailing else f.TRUE
        return f.negate(f.all_of([how, tails.holds(tails.chains_of(needs), inner)]))

    command.acts, command.marker = (
        [Act(verb, command.phrase.one("objects")) for verb in verbs.items],
        FORBIDS,
    )
    command.tails = [tail for tail in command.tails if tail not in needs]
    command.conditions.append(falls_short)
    return True


def closing_means(command: Command) -> Act | None:
    """ "Always open pull requests as drafts" says how, if at all."""
    act, marker = command.acts[0], command.phrase.find("marker")
    if (
        not (marker and marker.find("ALWAYS"))
        or len(command.acts) + len(act.items) != 2
        or _speaks_of_order(command)
    ):
        return None
    *rest, last = act.items[0].parts
    if len(rest) != 1 or not act.heads or not _says_how(last):
        return None
    return replace(act, objects=objects_of(*rest, wrapped("only", last)))


def _says_how(phrase: Phrase) -> bool:
    return phrase.find("STATE") is not None or (phrase.kind == "place" and phrase.word in _MEANS)


def _speaks_of_order(command: Command) -> bool:
    return any(tail.kind not in ("if_tail", "unless_tail") for tail in (*command.leads, *command.tails))


def _counts_gifts(size: Phrase, verbs: Phrase, context: Context) -> bool:
    """ "An employee may be awarded at most two bonuses", where bonuses are calls."""
    size = size.parts[-1] if size.kind == "only" else size
    is_given = all(context.vocabulary.verb_of(verb.words[-1]) in lexicon.DATIVE_VERBS for verb in verbs.items)
    is_a_call = lexicon.stem(size.words[-1]) in context.vocabulary.all_tool_words
    return size.kind == "size" and is_given and is_a_call and size.tokens == size.one("quantity").tokens
