"""Sorts a command's words into options, their values and operands."""

from collections.abc import Iterator, Mapping

from guardagent.kinds.globs import ANYTHING
from guardagent.kinds.shell.programs import (
    HAS_LONG_SINGLE_DASH,
    HAS_SUBCOMMANDS,
    SYNONYMS,
    Option,
    options_of,
)
from guardagent.kinds.shell.script import Arguments, Command, Word


def sort_arguments(command: Command, *, guess: bool = True) -> Arguments:
    if guess not in command.sorted:
        command.sorted[guess] = _sorted(command, guess)
    return command.sorted[guess]


def _sorted(command: Command, guess: bool) -> Arguments:
    family, arguments = command.family, Arguments()
    options, synonyms = options_of(family, "", guess=guess), SYNONYMS.get(family, {})
    words, has_ended, after_unknown = iter(command.words[1:]), False, False
    for word in words:
        text = synonyms.get(word.text, word.text)
        if not has_ended and (
            word.splits
            or text.startswith(ANYTHING)
            or (text[:1] == "-" and ANYTHING in text.partition("=")[0])
        ):
            arguments.may_have_any_flag = True
        if text == "--" and not has_ended:
            has_ended = True
            arguments.flags.add(text)
        elif len(text) > 1 and text[0] == "-" and not has_ended:
            after_unknown = _read_option(word._replace(text=text), family, options, words, arguments)
            continue
        elif not (family == "docker" and text == "container" and not arguments.operands):
            if after_unknown or (family == "cargo" and text.startswith("+")):
                arguments.maybe_values.add(len(arguments.operands))
            arguments.operands.append(word._replace(text=text))
            if (
                family in HAS_SUBCOMMANDS
                and len(arguments.operands) - len(arguments.maybe_values) <= 1
                and options is options_of(family, "", guess=guess)
            ):
                options = options_of(family, text, guess=guess)
        after_unknown = False
    if family == "git" and any(word.text == "push" for word in arguments.operands[:2]):
        _read_refspecs(arguments)
    return arguments


def _read_option(
    word: Word, family: str, options: Mapping[str, Option], rest: Iterator[Word], arguments: Arguments
) -> bool:
    """Returns whether the option is unknown, so that the next word could be its value."""
    text = word.text
    if text.startswith("--") or family in HAS_LONG_SINGLE_DASH:
        name, equals, value = text.partition("=")
        names = [("--" + name.lstrip("-"), value if equals else None)]
    elif text[1:].isdigit():
        names = [(text, None)]
    else:
        names = [("-" + letter, text[end : end + 4096] or None) for end, letter in enumerate(text[1:64], 2)]
    for name, attached in names:
        option = options.get(name) or Option(frozenset({name}), takes_value=False)
        arguments.flags |= option.meanings
        if option.takes_value or (name.startswith("--") and attached is not None):
            given = next(rest, Word("")) if attached is None else word._replace(text=attached)
            arguments.values.append((min(option.meanings), given))
            arguments.may_have_any_flag |= given.splits
            return False
    return name not in options


def _read_refspecs(arguments: Arguments) -> None:
    """`git push origin +HEAD:main` forces a push to main, and `:main` deletes it."""
    for position, word in enumerate(arguments.operands):
        arguments.flags |= {"+": {"--force"}, ":": {"--delete"}}.get(word.text[:1], set())
        if position > 1:
            branch = word.text.lstrip("+").rpartition(":")[2].removeprefix("refs/heads/")
            arguments.operands[position] = word._replace(text=branch)
