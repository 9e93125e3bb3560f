"""Binds what a text has in it: "containing peanuts", "the body mentions a refund"."""

from collections.abc import Sequence
from dataclasses import replace

from guardagent.language.binding import classes, matching, names, nouns, predicates, qualities, terms
from guardagent.language.binding.context import Context, Value, conjunction_of, negated
from guardagent.language.binding.reading import Reading
from guardagent.language.binding.things import Named
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal
from guardagent.logic import formula as f


def things_in(parts: Sequence[Phrase], context: Context) -> list[Named]:
    for part in parts:
        if part.kind != "thing" or part.find("OTHER", "SAME") or part.word == "no":
            raise Refusal(f"'{part.text}' is not something to look for in a text", part.tokens)
    found = [each for part in parts for each in nouns.analyse(part, context, "content").things]
    return [
        each if each.style == "SECRET" else replace(each, kind=each.kind or found[0].kind) for each in found
    ]


def containing(things: Phrase, reading: Reading, verb: str) -> f.Formula:
    # A file contains its content, not its path.
    names_path = reading.noun.topic[-1:] in (("path",), ("filename",), ("name",))
    focus = [
        each
        for each in reading.focus
        if each.kind and each.names[-1:] != ("id",) and (each.kind != "path" or names_path)
    ]
    neither = things.word == "neither"
    context = reading.context.flipped(neither)
    needs_all = things.word == "both" or (conjunction_of(things) == "and" and not context.positive)
    formulas = found_in(things.items, context, verb, focus, needs_all)
    return negated(f.all_of(formulas) if needs_all else f.any_of(formulas), neither)


def found_in(
    parts: Sequence[Phrase], context: Context, verb: str, focus: Sequence[Value], apart: bool
) -> list[f.Formula]:
    """Whether the focus, or else the call, has these things in it: a formula for each if `apart`."""
    formulas, searched = [], []
    for part in parts:
        is_a_word = part.kind == "thing" and part.noun[0].kind == "WORD" and not verb.startswith("mention")
        # A ban that "includes a reason" has that argument, and not that word.
        if is_a_word and not focus and (argument := names.argument_value(part.noun, context)):
            formulas.append(predicates.is_there(argument))
        elif is_a_word and not focus and (numbered := _numbered(part, context)) is not None:
            formulas.append(numbered)
        elif is_a_word and (flags := qualities.inclusions(part.noun, context)):
            is_also_text = context.positive and context.free_texts
            text = [matching.contained([Named.of(part.noun)], context, focus)] if is_also_text else []
            formulas.append(f.any_of([*flags, *text]))
        else:
            searched.append(part)
    found = things_in(searched, context)
    as_written = {each.tokens for each in found if each.style == "WORD"}
    for part in searched:
        if part.noun in as_written:
            classes.check_content(part, verb, focus, context)
    groups = [[each] for each in found] if apart else [found] * bool(found)
    return [*formulas, *(matching.contained(group, context, focus) for group in groups)]


def _numbered(thing: Phrase, context: Context) -> f.Formula | None:
    """ "Floor 9" is a value of `floors`, and no text to look for."""
    *name, last = thing.noun
    found = names.argument_value(name, context) if name and last.number is not None else None
    if found is None or found.parameter is None or found.group:
        return None
    is_text = (found.parameter.items or found.parameter).type == "string"
    value = f.Const(last.text) if is_text else terms.constant(last.number or 0)
    return f.Compare("contains" if found.sort is f.Sort.LIST else "==", found.term, value)
