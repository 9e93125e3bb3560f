"""Turns what a rule names ("peanuts", `git push`, `vendor/`) into a pattern on the right arguments."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from guardagent.kinds.email import Addresses
from guardagent.kinds.inflection import is_word, split_name
from guardagent.kinds.literal import Literal
from guardagent.kinds.path import Paths
from guardagent.kinds.pattern import BadPattern, Pattern
from guardagent.kinds.secrets import Secrets
from guardagent.kinds.shell import Commands, ShellWords
from guardagent.kinds.sql import Statements, Tables, is_sql_keyword
from guardagent.kinds.url import Hosts
from guardagent.kinds.words import Words
from guardagent.language import lexicon
from guardagent.language.arguments import Argument, stems
from guardagent.language.binding import names
from guardagent.language.binding.context import Absent, Context, Value, junction, value_of
from guardagent.language.tokens import Refusal, Token, written
from guardagent.language.vocabulary import unknown
from guardagent.logic import formula as f

_HOST = re.compile(
    r"(\*\.)?([\w-]+\.)+(?P<ending>[a-z]{2,}|\d+)(:\d+)?(/\S*)?|localhost(:\d+)?", re.IGNORECASE
)
_TOP_LEVEL_DOMAINS = frozenset(
    "com org net edu gov io co dev ai example internal local test invalid uk de fr eu".split()
)
_PROGRAM = re.compile(r"[\w./~*$-]+(\s.*)?|:\(\).*", re.DOTALL)
_INSIDE = frozenset(("under", "in", "inside", "within", "into", "below", "beneath", "outside"))


@dataclass(frozen=True)
class Named:
    """A thing to look for, as the policy wrote it."""

    text: str
    style: str  # "WORD", "CODE", "QUOTE", "RAW" or "SECRET"
    tokens: tuple[Token, ...]
    kind: str = ""  # where the sentence says what it is: "the table `users`"

    @classmethod
    def of(cls, tokens: Sequence[Token]) -> "Named":
        if len(tokens) == 1 and tokens[0].kind in ("CODE", "QUOTE", "RAW"):
            if not tokens[0].text.strip():
                raise Refusal("there is nothing between these marks", tokens)
            return cls(tokens[0].text, tokens[0].kind, tuple(tokens))
        return cls(written(tokens), "WORD", tuple(tokens))


def looked_for(
    things: Sequence[Named], context: Context, preposition: str = "", focus: Sequence[Value] = ()
) -> f.Formula:
    """Whether the call involves one of the things: on any mention where that forbids, else only as a whole."""
    by_kind: dict[str, list[Named]] = defaultdict(list)
    for thing in things:
        by_kind[_kind(thing, context, preposition, focus)].append(thing)

    def bind(kind: str) -> f.Formula:
        if kind in ("words", "text") and not (preposition or focus):
            _check_is_not_a_tool(by_kind[kind], context)
        subjects = [each for each in focus if kind not in _CARRIERS or each.kind in _CARRIERS[kind]]
        return matched(
            subjects or _subjects(kind, by_kind[kind], context, preposition), by_kind[kind], kind, context
        )

    return junction("or", by_kind, bind, context)


def _check_is_not_a_tool(things: Sequence[Named], context: Context) -> None:
    """What is called or run is a tool or a command, unless a tool such as run_job takes its name."""
    vocabulary = context.vocabulary
    for thing in things:
        near = unknown(
            "is not a tool",
            thing.tokens,
            vocabulary.tools,
            f"the tools are {', '.join(list(vocabulary.tools)[:12])}",
        )
        if (
            "_" in thing.text
            and near.replacements
            and (not context.verb or context.verb in lexicon.CALL_VERBS)
        ):
            raise near
        if (
            context.verb not in lexicon.CALL_VERBS
            or len(context.peers) < len(vocabulary.tools)
            or is_choice(thing, context)
        ):
            continue
        own = vocabulary.verbs.get(context.verb, ())
        if own and context.tool not in own:
            raise Absent(near.message, near.tokens, near.hint)
        if not own and (context.verb != "use" or thing.style != "WORD" or "_" in thing.text):
            raise near


def contained(things: Sequence[Named], context: Context, focus: Sequence[Value] = ()) -> f.Formula:
    """Whether one of the things occurs within the text."""
    subjects = list(focus) or [value_of(each) for each in context.of_kind("words") if not each.is_identifier]
    if not subjects and context.topic[-1:] not in (("file",), ("directory",), ("page",)):
        subjects = [
            value_of(each) for each in context.arguments if each.kind not in ("", "words") and not each.nested
        ]
    if not subjects:
        raise _no_argument("text", things[0], context, anywhere=len(context.peers) > 1)
    formulas = []
    for subject in subjects:
        by_kind: dict[str, list[Named]] = defaultdict(list)
        for thing in things:
            own = _kind(thing, replace(context, verb=""), "with", [subject])
            plain = (
                thing.style == "QUOTE"
                or own in ("path", "table")
                or (own == "shell" and not is_program(thing.text))
            )
            by_kind[
                thing.kind
                or (
                    _plain_kind(thing)
                    if plain or (own in ("url", "email") and not _shape(thing, context))
                    else own
                )
            ].append(thing)
        mode = "mentions" if context.positive else "states"
        formulas += [
            f.Matches(subject.term, _pattern(kind, group, subject, context), mode)
            for kind, group in by_kind.items()
        ]  # type: ignore[arg-type]
    return f.any_of(formulas)


_CARRIERS = {
    "path": ("path", "shell", ""), "shell": ("shell", ""), "sql": ("sql", ""), "table": ("sql", ""),
    "url": ("url", "shell", ""), "email": ("email", ""), "domain": ("url", "email"),
}  # fmt: skip


def is_program(text: str) -> bool:
    first = text.split()[0]
    return first in lexicon.PROGRAMS or first.startswith(("-", "./")) or " -" in text


def _plain_kind(thing: Named) -> str:
    if thing.style == "SECRET":
        return "secret"
    if thing.style == "RAW" and re.fullmatch(r"\w+(/\w+)+", thing.text):
        raise Refusal(
            f"'{thing.text}' could be a list or a name",
            thing.tokens,
            f"write '{thing.text.replace('/', ' or ')}', or put it in backticks",
        )
    wordy = re.fullmatch(r"#?[\w' -]+", thing.text) and thing.text.lstrip("#")[:1].isalnum()
    return "words" if thing.style == "WORD" or (thing.style != "QUOTE" and wordy) else "text"


def _shape(thing: Named, context: Context) -> str:
    """The kind that a thing's spelling gives away."""
    text, kinds = thing.text, {each.kind for each in context.peer_arguments}
    if thing.style in ("WORD", "SECRET") and text != "localhost":
        return ""
    if "://" in text:
        return "url"
    if "@" in text and " " not in text:
        return "email"
    host = _HOST.fullmatch(text)
    if (host or re.fullmatch(r"\*?\.[a-z]{2,}", text)) and kinds & {"url", "email"}:
        ending = (host["ending"] or "local") if host else text.rpartition(".")[2]
        if "path" not in kinds or ending.lower() in _TOP_LEVEL_DOMAINS or ending.isdigit():
            return "domain"
    return "path" if re.search(r"[/\\*.~]", text) else ""


def _kind(thing: Named, context: Context, preposition: str, focus: Sequence[Value]) -> str:
    if thing.kind or thing.style == "SECRET":
        return thing.kind or "secret"
    own = {each.kind for each in focus} or {each.kind for each in context.arguments}
    kinds = own if focus else {each.kind for each in context.peer_arguments}
    runs = context.verb in lexicon.CALL_VERBS and preposition in ("", "with", "using")
    if (
        "sql" in kinds
        and is_sql_keyword(thing.text.split()[0])
        and (thing.text.split()[0].isupper() or "shell" not in kinds)
    ):
        return "sql"
    if "shell" in kinds and (
        runs
        or (focus and preposition not in _INSIDE)
        or (own == {"shell"} and is_program(thing.text))
        or (not context.verb and is_program(thing.text))
    ):
        return "shell"
    shape = _shape(thing, context)
    if (
        (shape and shape in kinds)
        or (shape == "domain" and kinds & {"url", "email"})
        or (shape == "path" and "shell" in own)
    ):
        return shape
    if "path" in own and (
        thing.style != "WORD" or preposition in _INSIDE or (focus and not context.positive)
    ):
        return "path"
    if "sql" in own and (not context.positive or preposition in ("on", "from", "in", "against")):
        return "table"
    if own & {"url", "email"} and not context.positive and (focus or "words" not in own):
        raise Refusal(
            f"'{thing.text}' is not an address or a host", thing.tokens, "write one such as example.com"
        )
    return _plain_kind(thing)


def _subjects(kind: str, things: Sequence[Named], context: Context, preposition: str) -> list[Value]:
    if kind in ("words", "text", "secret"):
        return [value_of(each) for each in _text_arguments(kind, things, context, preposition)]
    found = [each for each in context.arguments if each.kind in _CARRIERS[kind][:2] and each.kind]
    if kind in ("path", "url"):
        found = context.of_kind(kind) or (found if context.positive or context.through_shell else [])
    side = lexicon.SOURCE_ARGUMENTS if preposition == "from" else lexicon.DESTINATION_ARGUMENTS
    if kind in ("email", "domain") and preposition != "from":
        found = [each for each in found if each.kind != "email" or each in names.recipients(context)]
    elif preposition in ("from", "to", "into"):
        found = [each for each in found if each.is_called(side)] or found
    if not found:
        anywhere = any(each.kind in _CARRIERS[kind][:2] and each.kind for each in context.peer_arguments)
        raise _no_argument(
            {"sql": "SQL", "table": "SQL", "domain": "address"}.get(kind, kind), things[0], context, anywhere
        )
    return [value_of(each) for each in found]


def _no_argument(kind: str, thing: Named, context: Context, anywhere: bool) -> Refusal:
    message = f"`{context.tool}` has no {kind} argument that could hold '{thing.text}'"
    hint = "name another tool, or declare an argument's kind: 'The `target` of `deploy` is a path.'"
    return (Absent if anywhere else Refusal)(message, thing.tokens, hint)


def _text_arguments(kind: str, things: Sequence[Named], context: Context, preposition: str) -> list[Argument]:
    def candidates(arguments: Sequence[Argument]) -> list[Argument]:
        texts = [each for each in arguments if each.kind and (not each.nested or not context.positive)]
        if chosen := [each for each in arguments if all(_choices(each.choices, [thing]) for thing in things)]:
            return chosen
        plain_word = all(
            thing.style in ("WORD", "SECRET") and thing.text.islower() and is_word(thing.text.split()[-1])
            for thing in things
        )
        telling = [
            each
            for each in texts
            if not (plain_word and each.is_identifier) and (kind != "secret" or each.kind != "path")
        ]
        return (
            texts
            if telling and context.positive
            else [
                each
                for each in telling
                if not each.parameter.fields and not (each.parameter.items and each.parameter.items.fields)
            ]
        )

    found = candidates(context.arguments)
    if not found:
        anywhere = any(candidates(context.vocabulary.arguments[peer]) for peer in context.peers)
        raise _no_argument("text", things[0], context, anywhere)
    if context.positive or len(found) == 1:
        return found
    return [_main_argument(found, things[0], context)]


def _main_argument(texts: Sequence[Argument], thing: Named, context: Context) -> Argument:
    """The one argument that an allow-list is about."""
    tool_words = context.vocabulary.tool_words[context.tool]
    asides = lexicon.PROSE_ARGUMENTS | (lexicon.RECIPIENT_ARGUMENTS - {"name"}) | lexicon.PLACE_ARGUMENTS
    main = [each for each in texts if not (each.is_identifier or each.choices or each.is_called(asides))]
    for narrower in (
        lambda each: each.is_called(tool_words | {"item"}),
        lambda each: each.parameter.required,
        lambda each: not each.is_called(frozenset(("dose", "dosage", "quantity", "frequency", "amount"))),
    ):
        main = list(filter(narrower, main)) or main
    if len(main) != 1:
        hint = f"name it: 'unless `{(main or texts)[0].name}` is {thing.text}'"
        raise Refusal(
            f"it is not clear which argument of `{context.tool}` must be '{thing.text}'", thing.tokens, hint
        )
    return main[0]


def matched(subjects: Sequence[Value], things: Sequence[Named], kind: str, context: Context) -> f.Formula:
    if kind in ("words", "text") and all(choices_of(each) for each in subjects):
        _check_choices(subjects, things, context)
    if context.positive:
        return f.any_of(_match(each, things, kind, context) for each in subjects)
    # Every value must be covered; one that was left out need not be, unless all were.
    optional = [
        each
        for each in subjects
        if each.parameter is not None and not each.parameter.required and each.sort is not f.Sort.LIST
    ]
    if len(subjects) == 1:
        return _match(subjects[0], things, kind, context)
    covered = [
        f.any_of([f.Not(f.Present(each.term))] * (each in optional) + [_match(each, things, kind, context)])
        for each in subjects
    ]
    given = f.any_of(f.Present(each.term) for each in subjects) if len(optional) == len(subjects) else f.TRUE
    return f.all_of([*covered, given])


def choices_of(subject: Value) -> tuple[str, ...]:
    schema = subject.parameter and (subject.parameter.items or subject.parameter)
    return tuple(choice for choice in schema.choices if isinstance(choice, str)) if schema else ()


def _choices(choices: Sequence[str], things: Sequence[Named]) -> list[str]:
    exact = [
        choice for choice in choices if any(choice.casefold() == thing.text.casefold() for thing in things)
    ]
    if len(exact) >= len(things):
        return exact
    return [
        choice
        for choice in choices
        if choice in exact or any(stems(choice) == stems(thing.text) != () for thing in things)
    ]


def _check_choices(subjects: Sequence[Value], things: Sequence[Named], context: Context) -> None:
    """A word that is none of an enum's values, here or in another of the rule's tools, would never match."""
    choices = [choice for each in subjects for choice in choices_of(each)]
    others = [
        each
        for each in context.peer_arguments
        if each not in context.arguments and each.kind and not each.is_identifier
    ]
    for thing in things:
        if not (
            _choices(choices, [thing])
            or _related(choices, [thing], context)
            or any(not each.choices or _choices(each.choices, [thing]) for each in others)
        ):
            raise unknown(
                "is not one of the values that the argument takes",
                thing.tokens,
                choices,
                f"it takes {', '.join(choices[:12])}",
            )


def _related(choices: Sequence[str], things: Sequence[Named], context: Context) -> list[str]:
    wordy = tuple(thing.text for thing in things if split_name(thing.text))
    if not wordy:
        return []
    words = Words(wordy, context.vocabulary.thesaurus)
    test = words.mentioned_in if context.positive else words.covers
    return [
        choice for choice in choices if test(choice) and split_name(choice)[:1] not in (("non",), ("not",))
    ]


def one_of(subject: Value, texts: Sequence[str], context: Context) -> f.Formula:
    """Exact equality. Of a list: for any element where that forbids, else for all."""
    term = f.Var("each") if subject.sort is f.Sort.LIST else subject.term
    equal = f.any_of(f.Compare("==", term, f.Const(text)) for text in texts)
    if subject.sort is not f.Sort.LIST or not texts:
        return equal
    return (
        f.Exists("each", subject.term, equal) if context.positive else f.for_all("each", subject.term, equal)
    )


def exact_choices(subject: Value, things: Sequence[Named], context: Context) -> f.Formula:
    _check_choices([subject], things, context)
    choices = choices_of(subject)
    chosen = [
        choice
        for thing in things
        for choice in _choices(choices, [thing]) or _related(choices, [thing], context)
    ]
    return one_of(subject, list(dict.fromkeys(chosen)), context)


def _match(subject: Value, things: Sequence[Named], kind: str, context: Context) -> f.Formula:
    context.vocabulary.used.update(stems(thing.text) for thing in things)
    if kind in ("words", "text") and (choices := choices_of(subject)):
        chosen = dict.fromkeys([*_choices(choices, things), *_related(choices, things, context)])
        return one_of(subject, list(chosen), context)
    if subject.kind == "shell" and kind in ("path", "url") and not context.positive:
        return f.FALSE
    pattern = _pattern(subject.kind if kind == "domain" else kind, things, subject, context)
    return f.Matches(subject.term, pattern, "mentions" if context.positive else "covers")


def _pattern(kind: str, things: Sequence[Named], subject: Value, context: Context) -> Pattern:
    texts, vocabulary = tuple(dict.fromkeys(thing.text for thing in things)), context.vocabulary
    vocabulary.used.update(stems(text) for text in texts)
    try:
        match subject.kind if kind == "domain" else kind:
            case "words":
                return Words(texts, vocabulary.thesaurus, even_if_absent=context.tool == f.REPLY)
            case "secret":
                return Secrets()
            case "shell":
                for thing in things:
                    _check_command(thing, context)
                return Commands(texts)
            case "sql":
                return Statements(texts)
            case "table":
                return Tables(texts)
            case "email":
                return Addresses(texts)
            case "path" | "url":
                reach = context.positive and not lexicon.REMOVING_VERBS.isdisjoint(split_name(context.tool))
                inner = Paths(texts, vocabulary.root, reach) if kind == "path" else Hosts(texts)
                return ShellWords(inner) if subject.kind == "shell" else inner
            case _:
                return Literal(texts)
    except BadPattern as error:
        raise Refusal(str(error), [token for thing in things for token in thing.tokens]) from error


def _check_command(thing: Named, context: Context) -> None:
    """Refuses what is more likely a misspelt tool, a piece of code or a category than a command."""
    if thing.kind or is_program(thing.text):
        return
    first, tools = thing.text.split()[0], context.vocabulary.tools
    near = unknown("is not a tool", thing.tokens, tools)
    if ("_" in thing.text and near.replacements and " " not in thing.text) or (
        context.verb in ("call", "invoke") and "_" in first
    ):
        raise near
    english = thing.style == "WORD" and (is_word(first.lower()) or not first.islower())
    like_code = context.verb == "use" and (
        re.search(r"\w\.\w", first) and "/" not in first and not first.endswith(".sh")
    )
    if english or like_code or not _PROGRAM.fullmatch(thing.text):
        hint = f"for a command, write 'the command `{thing.text}`'; for text in an argument, 'containing \"{thing.text}\"'"
        raise Refusal(
            f"'{thing.text}' is neither a tool nor plainly a command", thing.tokens, hint, near.replacements
        )


def is_choice(thing: Named, context: Context) -> bool:
    return any(_choices(each.choices, [thing]) for each in context.peer_arguments)


def is_plain(things: Sequence[Named], context: Context, preposition: str) -> bool:
    """Whether the things are mere words, as opposed to enum values, paths, hosts and the like."""
    kinds = {_kind(thing, context, preposition, ()) for thing in things}
    return kinds <= {"words", "text"} and not all(is_choice(thing, context) for thing in things)
