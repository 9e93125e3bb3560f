"""Finds the argument or fact that some words name."""

from collections.abc import Sequence
from dataclasses import replace

from guardagent.language import lexicon
from guardagent.language.arguments import Argument, stems
from guardagent.language.binding.context import Absent, Context, Value, value_of, value_of_all
from guardagent.language.tokens import Refusal, Token, written
from guardagent.language.vocabulary import Stems, stems_of, unknown
from guardagent.logic import formula as f

# An argument may be named without these: "the dose" for dose_mg, "the order" for order_id.
_SILENT = frozenset(("id", "name", "number", "num", "count", "code", "of", "in", "total", *lexicon.UNITS))
_SHORT_FOR = {"minimum": "min", "maximum": "max"}
_SENDER = frozenset(("from", "sender", "reply"))


def arguments_named(tokens: Sequence[Token], context: Context) -> list[Argument]:
    """The arguments of this tool that the words name best. Several only for a kind: "the recipients"."""
    arguments, words = context.arguments, stems_of(tokens)
    name = "_".join(token.text for token in tokens)
    exact = [each for each in arguments if each.name == name]
    exact.sort(key=lambda each: each.nested)
    if not words or tokens[0].kind in ("CODE", "QUOTE", "RAW"):
        return exact[:1] if tokens[0].kind == "CODE" else []
    if words[-1] in ("recipient", "address") and len(words) <= 2 and (found := recipients(context)):
        return found if len(words) == 1 or words[0] in ("email", "recipient", "destination") else []
    if exact:
        return exact[:1]
    tool_words = context.vocabulary.tool_words.get(context.tool, frozenset())
    while True:
        for spelling in dict.fromkeys((words, shortened(words))):
            if found := _by_stems(spelling, arguments, tokens):
                return found
        if len(words) == 1 or not (words[0] in tool_words or is_action(words[0], context)):
            break
        words = words[1:]
    kind = lexicon.KIND_NOUNS.get(words[-1], "")
    if kind in ("path", "shell", "sql", "url") and all(
        lexicon.KIND_NOUNS.get(word) == kind for word in words
    ):
        return context.of_kind(kind)
    return []


def shortened(words: Stems) -> Stems:
    """ "Minimum age" for `min_age`."""
    return tuple(_SHORT_FOR.get(word, word) for word in words) if len(words) > 1 else words


def _by_stems(words: Stems, arguments: Sequence[Argument], tokens: Sequence[Token]) -> list[Argument]:
    arguments = [each for each in arguments if words[-1] in each.stems]
    if not arguments:
        return []
    tests = (
        lambda each: each.stems == words,
        lambda each: tuple(word for word in each.stems if word not in _SILENT) == words,
        lambda each: each.stems[-len(words) :] == words and each.parameter.type != "boolean",
        lambda each: each.stems == (*words, "email"),
        lambda each: words[0] in lexicon.UNITS and each.stems == (*words[1:], words[0]),  # "days' notice"
    )
    for nested in (False, True):
        for test in tests:
            found = [each for each in arguments if each.nested == nested and test(each)]
            if (
                len(found) > 1
                and len({each.kind for each in found}) == 1
                and found[0].kind in ("path", "url")
            ):
                return found
            if len(found) > 1:
                names = [each.name for each in found]
                hint = f"write {' or '.join(f'`{name}`' for name in names)}"
                raise Refusal(f"'{written(tokens)}' could be several arguments", tokens, hint, names)
            if found:
                return found
    return []


def recipients(context: Context) -> list[Argument]:
    return [each for each in context.of_kind("email") if not each.is_called(_SENDER)]


def kinds_meant_by(kind: str) -> tuple[str, ...]:
    """The kinds of argument behind a noun's kind."""
    return {"table": ("sql",), "domain": ("url", "email")}.get(kind, (kind,))


def arguments_of_kind(kind: str, context: Context) -> list[Argument]:
    found = [each for each in context.arguments if each.kind in kinds_meant_by(kind)]
    return [each for each in found if each.kind != "email" or each in recipients(context)]


def key_term(value: Value, context: Context, fold: bool) -> f.Term:
    """A key in the form that its other spellings share. Text is folded only where that counts more calls."""
    is_parsed = value.kind in ("path", "email", "url")
    if not is_parsed and not (fold and value.sort is f.Sort.TEXT):
        return value.term
    root = context.vocabulary.root if value.kind == "path" else ""
    return f.Apply("key", (value.term, f.Const(value.kind if is_parsed else "text"), f.Const(root)))


def identifier(tokens: Sequence[Token], context: Context) -> Value | None:
    """The argument that says which one of these a call is about: `user_id` or `username` for "a user"."""
    words = stems_of(tokens)
    spellings = [(*words, ending) for ending in ("id", "name", "email", "number")]
    spellings += [("".join(each),) for each in spellings] + [words] * (words[-1] in lexicon.PERSONS)
    found = [
        each
        for each in context.arguments
        if each.stems in spellings and each.parameter.required and not (each.is_list or each.nested)
    ]
    return value_of(found[0]) if len(found) == 1 else None


def key_argument(tokens: Sequence[Token], context: Context) -> Value:
    found, text = argument_value(tokens, context) or identifier(tokens, context), written(tokens)
    if found is None:
        hint = "name an argument that all of these tools have"
        raise Absent(f"`{context.tool}` has no argument that says which '{text}'", tokens, hint, strict=True)
    if found.group or found.sort is f.Sort.LIST:
        raise Refusal(f"a call of `{context.tool}` can have several '{text}', so it cannot be a key", tokens)
    return found


def is_action(word: str, context: Context) -> bool:
    """Whether a noun stands for a call of this tool, as "the refund" does."""
    verb = context.vocabulary.action_named(word)
    return verb is not None and context.tool in context.vocabulary.verbs[verb]


def stands_for_the_call(word: str, context: Context) -> bool:
    words = context.vocabulary.tool_words[context.tool] | lexicon.GENERIC
    return word in words or word in context.topic or is_action(word, context)


def is_the_call(subject: Value, context: Context) -> bool:
    """Whether a subject with no value of its own is the call: "the refund", "the email", "it"."""
    is_money = (
        not isinstance(subject.unbound, Absent)
        and set(subject.names) <= lexicon.MONEY_NOUNS
        and not context.bare
    )
    return bool(context.tool) and (
        is_money or all(stands_for_the_call(word, context) for word in subject.names)
    )


def check_is_the_call(subject: Value, context: Context) -> None:
    if subject.unbound is None or is_the_call(subject, context):
        return
    if any(is_the_call(subject, replace(context, tool=peer)) for peer in context.peers):
        raise Absent(subject.unbound.message, subject.unbound.tokens)
    raise subject.unbound


def some_peer_has(tokens: Sequence[Token], context: Context) -> bool:
    return any(arguments_named(tokens, replace(context, tool=peer)) for peer in context.peers)


def argument_value(tokens: Sequence[Token], context: Context) -> Value | None:
    found = [value_of(each) for each in arguments_named(tokens, context)]
    return value_of_all(found) if found else None


def fact_value(tokens: Sequence[Token], context: Context) -> Value | None:
    vocabulary, name = context.vocabulary, "_".join(token.text for token in tokens)
    if vocabulary.any_name_is_a_fact and tokens[0].kind != "QUOTE":
        return Value(f.Fact(name, f.Sort.ANY), names=stems(name))
    if name not in vocabulary.facts:
        words = stems_of(tokens)
        names = [
            each
            for each in vocabulary.facts_by_words.get(words, ())
            if vocabulary.facts[each] is not f.Sort.BOOLEAN
        ]
        if len(names) != 1 or tokens[0].kind != "WORD":
            return None
        name = names[0]
    sort = vocabulary.facts[name]
    return Value(f.Fact(name, sort), sort, names=stems(name))


def nameless(tokens: Sequence[Token], context: Context) -> Refusal:
    """The refusal for words that name no value in this tool."""
    if some_peer_has(tokens, context):
        message = f"`{context.tool}` has no argument '{written(tokens)}'"
        hint = "name the tools that the rule is for"
        return Absent(message, tokens, hint, strict=not context.positive and not _names_a_kind(tokens))
    vocabulary = context.vocabulary
    names = [*(each.name for each in context.peer_arguments), *vocabulary.facts]
    names += [definition.name for definition in vocabulary.values.values()]
    hint = "name an argument, or declare a fact: 'Facts: is_admin, balance (number).'"
    return unknown("is no argument, fact or defined name", tokens, names, hint)


def _names_a_kind(tokens: Sequence[Token]) -> bool:
    return lexicon.stem(tokens[-1].word) in lexicon.KIND_NOUNS


def amount(context: Context, tokens: Sequence[Token], unit: str = "") -> Value:
    """The argument that a bare number, a sum of money or a number with a unit speaks of."""
    found = _amounts(context, unit)
    if len(found) == 1:
        return value_of(found[0])
    if found:
        hint = f"name it: 'if `{found[0].name}` is ...'"
        raise Refusal(
            f"'{written(tokens)}' could limit {' or '.join(f'`{each.name}`' for each in found)}", tokens, hint
        )
    message = f"`{context.tool}` has no argument that '{written(tokens)}' could limit"
    if any(_amounts(replace(context, tool=peer), unit) for peer in context.peers):
        raise Absent(message, tokens, "name the tools that the rule is for")
    raise Refusal(message, tokens, "name the argument, or count calls: 'more than 3 times'")


def _amounts(context: Context, unit: str) -> list[Argument]:
    numbers = [each for each in context.arguments if each.is_number and not each.is_list]
    numbers = [each for each in numbers if not each.is_identifier or each.stems[-1] == "number"]
    # Money that is passed as text is still the amount; text that is no number is then unknown.
    numbers += [
        each
        for each in context.of_kind("words")
        if each.stems[-1:] == ("amount",) and not (each.is_list or each.has_fields)
    ]
    money = [each for each in numbers if each.is_called(lexicon.MONEY_ARGUMENTS)]
    if not unit:
        return money if len(numbers) > 1 and len(money) == 1 and not _counts(numbers) else numbers
    if named := [each for each in numbers if each.unit == unit]:
        return named
    if unit in lexicon.SECONDS and (timed := [each for each in numbers if each.unit in lexicon.SECONDS]):
        return timed
    if unit == "year" and (months := [each for each in numbers if each.unit == "month"]):
        return months
    plain = [each for each in numbers if not each.unit]
    if unit == "money":
        sole = [each for each in plain if len(numbers) == 1 and not _counts([each])]
        # One in cents is refused for its unit, rather than leave its tool out of the rule.
        in_cents = [each for each in numbers if each.unit == "cent"]
        return [each for each in money if not each.unit] or in_cents or sole
    if unit == "cent":
        return money
    if any(each.stems[-1:] == ("unit",) for each in context.arguments):
        return []
    described = {
        each.name: {lexicon.UNITS.get(word) for word in stems(each.parameter.description)} - {None}
        for each in plain
    }
    stated = [each for each in plain if unit in described[each.name]]
    return stated or [
        each for each in plain if not described[each.name] and len(numbers) == 1 and _could_have(each, unit)
    ]


def _counts(arguments: Sequence[Argument]) -> bool:
    return any(each.is_called(lexicon.COUNT_ARGUMENTS) or lexicon.is_plural(each.name) for each in arguments)


def _could_have(argument: Argument, unit: str) -> bool:
    """Whether an argument that states no unit may be read in the rule's."""
    return not (unit == "percent" and argument.is_called(lexicon.MONEY_ARGUMENTS))
