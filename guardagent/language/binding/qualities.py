"""Binds words that are simply true or false: boolean arguments, facts, named conditions and fields."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from guardagent.kinds.inflection import split_name
from guardagent.kinds.listing import word_set
from guardagent.language import lexicon
from guardagent.language.binding import conditions, names, people, terms
from guardagent.language.binding.context import Absent, Context, Value, negated
from guardagent.language.tokens import Refusal, Token, respelled, written
from guardagent.language.vocabulary import Definition, Stems, content_stems, stems_of
from guardagent.logic import formula as f

_NEGATIVE_PREFIXES = ("non", "un", "in", "im", "ir", "il", "dis")
_NOT_OPPOSITES = word_set("inflammable invaluable inbound")
_INCLUDING = word_set("include with attach contain")
_ANY_SUBJECT = lexicon.GENERIC | lexicon.AGENTS


def quality(
    tokens: Sequence[Token], context: Context, subject: Value | None = None, of_target: bool = False
) -> f.Formula | None:
    """The formula for "expired" or "allergic", said of the subject or the call; None for other words.

    `of_target` says that the words describe the person whom the call is aimed at.
    """
    if len(tokens) == 1 and (exact := _by_exact_name(tokens[0], context)) is not None:
        return exact
    if any(token.kind not in ("WORD", "NUMBER") for token in tokens):
        return None
    for words, negations in _polarities(
        tuple(word for token in tokens for word in split_name(token.word or token.text))
    ):
        found = _by_words(content_stems(words), tokens, context.flipped(negations), subject)
        if found is None:
            continue
        is_defined = content_stems(words) in context.vocabulary.conditions
        if (of_target or _is_the_person(subject, context)) and not is_defined:
            found = people.of_the_target(found, tokens, context)
        return negated(found, negations)
    return None


def _is_the_person(subject: Value | None, context: Context) -> bool:
    """Whether the subject is the one that the rule's verb acts on: "a user who ...", "if they ..."."""
    is_the_object = subject is not None and subject.names[:1] == context.topic[:1] != ()
    return is_the_object and context.topic[-1] in lexicon.PERSONS and not context.expanding


def is_quality(tokens: Sequence[Token], context: Context) -> bool:
    try:
        return quality(tokens, context) is not None
    except Absent:
        return True


def _polarities(words: Stems) -> Iterator[tuple[Stems, int]]:
    yield words, 0
    if words[:1] == ("non",):
        yield words[1:], 1
    for prefix in _NEGATIVE_PREFIXES:
        if (
            words
            and words[0].startswith(prefix)
            and len(words[0]) > len(prefix) + 3
            and words[0] not in _NOT_OPPOSITES
            # The others begin verbs of their own: "dispatched", "imported".
            and (prefix in ("non", "un") or not lexicon.is_participle(words[0]))
        ):
            yield (words[0].removeprefix(prefix), *words[1:]), 1


def _by_exact_name(token: Token, context: Context) -> f.Formula | None:
    facts = context.vocabulary.facts
    flags = [
        each for each in context.arguments if each.name == token.text and each.parameter.type == "boolean"
    ]
    if token.kind == "QUOTE":
        return None
    if flags and token.text in facts:
        raise Refusal(
            f"'{token.text}' is both a fact and an argument of `{context.tool}`", [token], "rename the fact"
        )
    if flags:
        return _flag(flags[0].term)
    if facts.get(token.text) is f.Sort.BOOLEAN:
        return negated(f.Holds(f.Fact(token.text)), token.word == "not-fact")
    if token.kind == "CODE" and any(
        each.name == token.text and each.parameter.type == "boolean" for each in context.peer_arguments
    ):
        raise names.nameless([token], context)
    return None


def _flag(term: f.Term) -> f.Formula:
    return (
        f.Exists(term.variable, term.over, f.Holds(term.value)) if isinstance(term, f.Each) else f.Holds(term)
    )


def _by_words(
    words: Stems, tokens: Sequence[Token], context: Context, subject: Value | None
) -> f.Formula | None:
    if definitions := context.vocabulary.conditions.get(words):
        return _defined(definitions, tokens, context, subject)
    if words == ("exist",) and (paths := context.of_kind("path")):
        return file_exists(paths[0].term, context)
    if words == ("negative",) and subject is None and context.tool:
        return f.Compare("<", names.amount(context, tokens).term, f.Const(0))
    found = _boolean_named(words, tokens, context, subject) if words else []
    if len(found) > 1:
        raise Refusal(
            f"'{written(tokens)}' could be several facts or arguments", tokens, "write its exact name"
        )
    return next(iter(found), None)


def _boolean_named(
    words: Stems, tokens: Sequence[Token], context: Context, subject: Value | None
) -> list[f.Formula]:
    """The facts and arguments that are named with the subject, or else by the words alone."""
    about, candidates = subject.names if subject else context.topic, _booleans(context)

    def named(*wanted: str) -> list[f.Formula]:
        return [formula for name, formula in candidates if sorted(content_stems(name)) == sorted(wanted)]

    if found := named(*about, *words):
        return found
    is_record = subject is not None and subject.unbound is None and not isinstance(subject.term, f.Arg)
    if subject is not None and (is_record or not _is_part_of_the_call(about, context)):
        return []
    found = named(*words) or named("".join(words))
    if not found and (subject is None or set(about[-1:]) <= _ANY_SUBJECT or _is_the_person(subject, context)):
        found = [formula for name, formula in candidates if people.split_fact(name)[1] == words]
    flags = [each for each in context.peer_arguments if each.parameter.type == "boolean"]
    if not found and any(content_stems(split_name(each.name)) == words for each in flags):
        message = f"`{context.tool}` has no argument '{written(tokens)}'"
        own = [each.name for each in context.arguments if each.parameter.type == "boolean"]
        if near := get_close_matches("_".join(words), own, n=1, cutoff=0.7):
            hint = f"if `{near[0]}` means the same, write a rule for each tool"
            raise Refusal(message, tokens, hint).final()
        raise Absent(message, tokens, "name the tools that the rule is for", strict=not context.positive)
    return found


def _booleans(context: Context) -> list[tuple[Stems, f.Formula]]:
    flags = [
        (split_name(each.name), _flag(each.term))
        for each in context.arguments
        if each.parameter.type == "boolean"
    ]
    return [*flags, *context.vocabulary.boolean_facts]


def inclusions(tokens: Sequence[Token], context: Context) -> list[f.Formula]:
    """The flags by which a call asks for a thing: `include_salary` for "salaries", `receipt_attached`."""
    words = stems_of(tokens)
    return [
        _flag(each.term)
        for each in context.arguments
        if each.parameter.type == "boolean"
        and each.is_called(_INCLUDING)
        and tuple(word for word in each.stems if word not in _INCLUDING) == words
    ]


def _is_part_of_the_call(words: Stems, context: Context) -> bool:
    tool_words = context.vocabulary.all_tool_words
    argument_words = {word for each in context.peer_arguments for word in each.stems}
    general = lexicon.GENERIC | lexicon.PRINCIPALS | lexicon.AGENTS | {"person", "child", "guest", "member"}
    return all(
        word in general
        or word in tool_words
        or word in argument_words
        or word in context.topic
        or names.is_action(word, context)
        for word in words
    )


def _defined(
    definitions: Sequence[Definition], tokens: Sequence[Token], context: Context, subject: Value | None
) -> f.Formula:
    about = subject.names if subject is not None else context.topic
    fitting = [each for each in definitions if each.parameter == about] or list(definitions)
    if len({each.parameter for each in fitting}) > 1:
        raise Refusal(
            f"'{written(tokens)}' is defined for several things", tokens, "say which one it is said of"
        )
    formulas = []
    for definition in fitting:  # several sentences each give a way for it to hold
        inner = replace(context.inside(definition, tokens), topic=definition.parameter, variables=())
        if (
            subject is not None
            and subject.unbound is None
            and (
                subject.parameter is None
                or not isinstance(subject.term, f.Arg)
                or about != definition.parameter
            )
        ):
            inner = inner.with_variable(replace(subject, names=definition.parameter))
        elif about and about != definition.parameter and not _is_part_of_the_call(about, context):
            raise Refusal(f"'{written(tokens)}' is defined for another thing", tokens)
        formulas.append(conditions.body(definition.phrase, inner))
    return f.any_of(formulas)


def file_exists(path: f.Term, context: Context) -> f.Formula:
    return f.Holds(f.Apply("exists", (path, f.Const(context.vocabulary.root))))


def of_field(subject: Value, tokens: Sequence[Token], context: Context) -> f.Formula:
    """ "Is shipped" or "is unshipped", said of a record."""
    word = "_".join(token.word for token in tokens).replace("-", "_")
    is_undone = word.startswith("un") and lexicon.is_participle(word[2:]) and word not in lexicon.STATES
    if is_undone or word.startswith("non_"):
        return f.negate(of_field(subject, respelled(tokens[0], word[2:] if is_undone else word[4:]), context))
    if subject.parameter is not None and subject.parameter.fields:
        return f.Holds(terms.member(subject, respelled(tokens[0], word), context).term)
    return of_record(subject.term, word)


def of_record(record: f.Term, word: str) -> f.Formula:
    """ "The order is shipped": its boolean field or, for the name of a state, its status."""
    flag = f.Field(record, word)
    if word not in lexicon.STATES:
        return f.Holds(flag)
    spellings = ("cancelled", "canceled") if word.startswith("cancel") else (word,)
    status = f.any_of(f.Compare("==", f.Field(record, "status"), f.Const(each)) for each in spellings)
    return f.Or((f.And((f.Present(flag), f.Holds(flag))), f.And((f.Not(f.Present(flag)), status))))
