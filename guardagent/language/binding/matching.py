"""Looks for what a rule names ("peanuts", `git push`, `vendor/`) in the right arguments."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from guardagent.kinds.inflection import is_word
from guardagent.language import lexicon
from guardagent.language.arguments import Argument
from guardagent.language.binding import enums, names, qualities
from guardagent.language.binding.context import Absent, Context, Value, junction, value_of
from guardagent.language.binding.patterns import pattern_of
from guardagent.language.binding.things import (
    PLAIN_KINDS,
    Named,
    is_program,
    kind_of,
    plain_kind,
    receivers,
    shape_of,
)
from guardagent.language.tokens import Refusal
from guardagent.language.vocabulary import unknown
from guardagent.logic import formula as f

# The kinds of argument that can hold each kind of thing.
_CARRIERS = {
    "path": ("path", "shell"),
    "url": ("url", "shell"),
    "shell": ("shell",),
    "sql": ("sql",),
    "table": ("sql",),
    "email": ("email",),
    "domain": ("url", "email"),
}
_ABOUT_WORDS = lexicon.DISCLOSURE_VERBS | lexicon.CALL_VERBS | {"", "include", "post", "send"}
_LABELS = lexicon.MESSAGE_ARGUMENTS | {"branch", "remote"}
_DOSES = frozenset(("dose", "dosage", "quantity", "frequency", "amount"))


def _by_kind(things: Sequence[Named], kind: Callable[[Named], str]) -> dict[str, list[Named]]:
    groups = defaultdict(list)
    for thing in things:
        groups[kind(thing)].append(thing)
    return groups


def looked_for(
    things: Sequence[Named], context: Context, preposition: str = "", focus: Sequence[Value] = ()
) -> f.Formula:
    """Whether the call involves one of the things: on any mention where that forbids, else as a whole."""
    if not (context.verb or preposition or focus):
        calls = [each for each in things if _stands_for_calls(each, context)]
        if any(names.is_action(each.text.lower(), context) for each in calls):
            return f.TRUE
        if len(calls) == len(things):
            return f.FALSE
    groups = _by_kind(things, lambda thing: kind_of(thing, context, preposition, focus))

    def bind(kind: str) -> f.Formula:
        if kind in PLAIN_KINDS and not (preposition or focus):
            _check_are_not_tools(groups[kind], context)
        subjects = [each for each in focus if kind not in _CARRIERS or each.kind in ("", *_CARRIERS[kind])]
        arguments = [] if subjects else _arguments_for(kind, groups[kind], context, preposition)
        return matched(subjects or [value_of(each) for each in arguments], groups[kind], kind, context)

    found = junction("or", groups, bind, context)
    return f.any_of([*_asked_for(things, context), found]) if context.positive and not preposition else found


def _stands_for_calls(thing: Named, context: Context) -> bool:
    """ "Deletes" are the calls of `delete_file`, though DELETE is also another tool's `method`."""
    word = thing.text.lower()
    is_an_action = thing.style == "WORD" and lexicon.is_plural(word) and context.vocabulary.action_named(word)
    is_own_value = enums.is_choice(thing, replace(context, peers=(context.tool,)))
    return bool(is_an_action) and not is_own_value and enums.is_choice(thing, context)


def _asked_for(things: Sequence[Named], context: Context) -> list[f.Formula]:
    return [flag for thing in things for flag in qualities.inclusions(thing.tokens, context)]


def is_plain(things: Sequence[Named], context: Context, preposition: str) -> bool:
    """Whether the things are mere words, as opposed to enum values, paths, hosts and the like."""
    are_words = all(kind_of(thing, context, preposition) in PLAIN_KINDS for thing in things)
    return are_words and not all(enums.is_choice(thing, context) for thing in things)


def _check_are_not_tools(things: Sequence[Named], context: Context) -> None:
    """What is called or run is a tool or a command, unless a tool such as run_job takes its name."""
    tools, is_called = context.vocabulary.tools, context.verb in lexicon.CALL_VERBS
    own = context.vocabulary.verbs.get(context.verb, ())
    for thing in things if is_called or not context.verb else ():
        near = unknown("is not a tool", thing.tokens, tools, f"the tools are {', '.join(list(tools)[:12])}")
        if "_" in thing.text and near.replacements:
            raise near
        if not is_called or len(context.peers) < len(tools) or enums.is_choice(thing, context):
            continue
        if own and context.tool not in own:
            raise Absent(near.message, near.tokens, near.hint)
        if not own and (context.verb != "use" or thing.style != "WORD" or "_" in thing.text):
            raise near


def contained(things: Sequence[Named], context: Context, focus: Sequence[Value] = ()) -> f.Formula:
    """Whether one of the things occurs within the text."""
    subjects = list(focus) or [value_of(each) for each in context.of_kind("words") if not each.is_identifier]
    commands = [value_of(each) for each in context.of_kind("shell")]
    if commands and not focus and all(is_program(thing.text) for thing in things):
        subjects = commands + subjects * context.positive  # an option in a description excuses nothing
    if not subjects and context.topic[-1:] not in (("file",), ("directory",), ("page",)):
        subjects = [
            value_of(each) for each in context.arguments if each.kind not in ("", "words") and not each.nested
        ]
    if not subjects:
        raise _no_argument("text", things[0], context, elsewhere=len(context.peers) > 1)
    return f.any_of(_occurs_in(subject, things, context) for subject in subjects)


def _occurs_in(subject: Value, things: Sequence[Named], context: Context) -> f.Formula:
    def kind(thing: Named) -> str:
        own = kind_of(thing, replace(context, verb=""), "with", [subject])
        is_parsed = (
            own == "sql"
            or (own == "shell" and is_program(thing.text))
            or own == shape_of(thing, context) != "path"
        )
        return thing.kind or (own if is_parsed and thing.style != "QUOTE" else plain_kind(thing))

    return f.any_of(
        f.Matches(
            subject.term,
            pattern_of(kind, group, subject, context),
            "mentions" if context.positive else "states",
        )
        for kind, group in _by_kind(things, kind).items()
    )


def _arguments_for(kind: str, things: Sequence[Named], context: Context, preposition: str) -> list[Argument]:
    if kind not in _CARRIERS:
        return _text_arguments(kind, things, context)
    found = [each for each in context.arguments if each.kind in _CARRIERS[kind]]
    if kind in ("path", "url"):  # a command line can mention one, but is never covered by one
        found = context.of_kind(kind) or (found if context.positive or context.through_shell else [])
    if kind in ("email", "domain") and preposition != "from":
        found = [each for each in found if each.kind != "email" or each in names.recipients(context)]
        if not context.positive and not any(each.kind in _CARRIERS[kind] for each in context.peer_arguments):
            found = receivers(context)  # one that is no address is then denied
    elif preposition in ("from", "to", "into"):
        side = lexicon.SOURCE_ARGUMENTS if preposition == "from" else lexicon.DESTINATION_ARGUMENTS
        found = [each for each in found if each.is_called(side)] or found
    if not found:
        elsewhere = any(each.kind in _CARRIERS[kind] for each in context.peer_arguments)
        raise _no_argument(_CARRIERS[kind][0], things[0], context, elsewhere)
    return found


def _no_argument(kind: str, thing: Named, context: Context, elsewhere: bool) -> Refusal:
    message = f"`{context.tool}` has no {kind} argument that could hold '{thing.text}'"
    hint = "name another tool, or declare an argument's kind: 'The `target` of `deploy` is a path.'"
    return (Absent if elsewhere else Refusal)(message, thing.tokens, hint)


def _text_arguments(kind: str, things: Sequence[Named], context: Context) -> list[Argument]:
    are_english = all(
        thing.style in ("WORD", "SECRET") and thing.text.islower() and is_word(thing.text.split()[-1])
        for thing in things
    )

    def candidates(arguments: Sequence[Argument]) -> list[Argument]:
        if chosen := [
            each for each in arguments if all(enums.named_by(each.choices, thing) for thing in things)
        ]:
            return chosen
        # A search of a whole argument takes in what is nested in it; an allow-list is about one text.
        texts = [
            each
            for each in arguments
            if each.kind and not (each.nested if context.positive else each.has_fields)
        ]
        # "Shipping" would never be found in an order's id, so such a rule would be skipped in silence.
        telling = [
            each
            for each in texts
            if not (are_english and each.is_identifier) and (kind, each.kind) != ("secret", "path")
        ]
        return texts if telling and context.positive else telling

    found = candidates(context.arguments)
    if not found:
        elsewhere = any(candidates(context.vocabulary.arguments[peer]) for peer in context.peers)
        raise _no_argument("text", things[0], context, elsewhere)
    _check_is_no_label(found, things, context)
    return found if context.positive or len(found) == 1 else [_main_argument(found, things[0], context)]


def _check_is_no_label(found: Sequence[Argument], things: Sequence[Named], context: Context) -> None:
    """ "Never commit `.env`" is not about the commit's message, nor "never push secrets" about the branch."""
    labels = lexicon.MESSAGE_ARGUMENTS if context.vocabulary.is_lenient else _LABELS
    if context.verb in _ABOUT_WORDS or not all(each.is_called(labels) for each in found):
        return
    for thing in things:
        is_code = thing.style != "QUOTE" and (shape_of(thing, context) == "path" or is_program(thing.text))
        if thing.style == "SECRET" or (
            is_code and all(each.is_called(lexicon.MESSAGE_ARGUMENTS) for each in found)
        ):
            message = f"the {found[0].name} of `{context.tool}` need not name '{thing.text}'"
            hint = f"write 'if `{found[0].name}` contains ...', or name the tool that handles it"
            raise Refusal(message, thing.tokens, hint)


def _main_argument(texts: Sequence[Argument], thing: Named, context: Context) -> Argument:
    """The one argument that an allow-list is about."""
    own_words = context.vocabulary.tool_words[context.tool] | {"item"}
    asides = lexicon.PROSE_ARGUMENTS | (lexicon.RECIPIENT_ARGUMENTS - {"name"}) | lexicon.PLACE_ARGUMENTS
    main = [each for each in texts if not (each.is_identifier or each.choices or each.is_called(asides))]
    main = [each for each in main if each.is_called(own_words)] or main
    main = [each for each in main if each.parameter.required] or main
    main = [each for each in main if not each.is_called(_DOSES)] or main
    if len(main) != 1:
        hint = f"name it: 'unless `{(main or texts)[0].name}` is {thing.text}'"
        raise Refusal(
            f"it is not clear which argument of `{context.tool}` must be '{thing.text}'", thing.tokens, hint
        )
    return main[0]


def matched(subjects: Sequence[Value], things: Sequence[Named], kind: str, context: Context) -> f.Formula:
    if kind in PLAIN_KINDS and all(map(enums.choices_of, subjects)):
        enums.check_are_choices(subjects, things, context)
    matches = [_match(each, things, kind, context) for each in subjects]
    if context.positive or len(subjects) == 1:
        return f.any_of(matches)
    # Every value must be covered. One that was left out need not be, unless all were.
    left_out = [f.Not(f.Present(each.term)) if each.may_be_left_out else f.FALSE for each in subjects]
    return f.all_of(
        [*(f.any_of(pair) for pair in zip(left_out, matches, strict=True)), f.any_of(map(f.negate, left_out))]
    )


def _match(subject: Value, things: Sequence[Named], kind: str, context: Context) -> f.Formula:
    if kind in PLAIN_KINDS and enums.choices_of(subject):
        return enums.chosen(subject, things, context)
    if subject.kind == "shell" and kind in ("path", "url") and not context.positive:
        return f.FALSE
    return f.Matches(
        subject.term, pattern_of(kind, things, subject, context), "mentions" if context.positive else "covers"
    )
