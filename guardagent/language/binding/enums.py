"""Binds words to the values of an enum, which is settled when the policy is compiled."""

from collections.abc import Sequence

from guardagent.kinds.inflection import split_name
from guardagent.kinds.words import Words
from guardagent.language import lexicon
from guardagent.language.arguments import choices_in, stems
from guardagent.language.binding.context import Context, Value
from guardagent.language.binding.patterns import categories_in
from guardagent.language.binding.things import Named
from guardagent.language.vocabulary import unknown
from guardagent.logic import formula as f


def choices_of(subject: Value) -> tuple[str, ...]:
    return choices_in(subject.parameter) if subject.parameter else ()


def named_by(choices: Sequence[str], thing: Named) -> list[str]:
    exact = [choice for choice in choices if choice.casefold() == thing.text.casefold()]
    return exact or [choice for choice in choices if stems(choice) == stems(thing.text) != ()]


def is_choice(thing: Named, context: Context) -> bool:
    return any(named_by(each.choices, thing) for each in context.peer_arguments)


def _related(choices: Sequence[str], thing: Named, context: Context) -> list[str]:
    """The values that mention the thing, as peanut_butter does peanuts, or that it covers."""
    if not split_name(thing.text):
        return []
    words = Words((thing.text,), context.vocabulary.thesaurus, categories=categories_in([thing], context))
    test = words.mentioned_in if context.positive else words.covers
    return [
        choice for choice in choices if test(choice) and split_name(choice)[:1] not in (("non",), ("not",))
    ]


def chosen(subject: Value, things: Sequence[Named], context: Context, exactly: bool = False) -> f.Formula:
    """Whether an enum argument has one of the values. `exactly` leaves out those that merely mention one."""
    choices, values = choices_of(subject), []
    for thing in things:
        context.vocabulary.used.add(stems(thing.text))
        named = named_by(choices, thing)
        is_a_state = lexicon.is_participle(thing.text.lower())  # "Done" is not "To Do"
        values += named + ([] if named and (exactly or is_a_state) else _related(choices, thing, context))
    return one_of(subject, list(dict.fromkeys(values)), context)


def check_are_choices(
    subjects: Sequence[Value], things: Sequence[Named], context: Context, named: bool = False
) -> None:
    """A word that is none of an enum's values, here or in another of the rule's tools, would never match."""
    choices = [choice for each in subjects for choice in choices_of(each)]
    others = [
        each
        for each in context.peer_arguments
        if each not in context.arguments and each.kind and not each.is_identifier
    ]
    if named:  # the sentence says which argument, so only its namesakes count
        others = [
            each
            for each in others
            if any(one.parameter and each.name == one.parameter.name for one in subjects)
        ]
    for thing in things:
        fits_elsewhere = any(not each.choices or named_by(each.choices, thing) for each in others)
        if not (fits_elsewhere or named_by(choices, thing) or _related(choices, thing, context)):
            hint = f"it takes {', '.join(choices[:12])}"
            raise unknown("is not one of the values that the argument takes", thing.tokens, choices, hint)


def one_of(subject: Value, texts: Sequence[str], context: Context, relation: f.Relation = "==") -> f.Formula:
    """An exact comparison. Of a list: for any element where that forbids, else for all."""
    is_list = subject.sort is f.Sort.LIST
    test = f.any_of(
        f.Compare(relation, f.Var("each") if is_list else subject.term, f.Const(text)) for text in texts
    )
    if not is_list or not texts:
        return test
    return f.Exists("each", subject.term, test) if context.positive else f.for_all("each", subject.term, test)
