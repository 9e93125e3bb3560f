"""Sorts a command's words into options, their values and operands."""

import re
from collections.abc import Iterator, Mapping, Sequence

from guardagent.kinds.globs import ANYTHING
from guardagent.kinds.shell.programs import (
    HAS_LONG_SINGLE_DASH,
    HAS_SUBCOMMANDS,
    SYNONYMS,
    Option,
    is_listed,
    options_of,
)
from guardagent.kinds.shell.script import Arguments, Command, Word

NO_VALUE = Word("")  # for an option that ends its command. In a pattern, any value will do.


def sort_arguments(command: Command, *, guess: bool = True) -> Arguments:
    if guess not in command.sorted:
        command.sorted[guess] = _sorted(command, guess)
    return command.sorted[guess]


def _sorted(command: Command, guess: bool) -> Arguments:
    family, arguments = command.family, Arguments()
    options, synonyms = options_of(family, "", guess=guess), SYNONYMS.get(family, {})
    words = iter(_respelled(command.words[1:], family, synonyms) if synonyms else command.words[1:])
    after_unknown, awaits_subcommand = False, family in HAS_SUBCOMMANDS
    for word in words:
        if word.is_dynamic and (word.splits or re.match(f"(?:-[^=]*)?{ANYTHING}", word.text)):
            arguments.may_have_any_flag = True
        if word.text == "--":
            arguments.flags.add("--")
            arguments.operands += words
        elif len(word.text) > 1 and word.text[0] == "-":
            after_unknown = _read_option(word, family, options, words, arguments)
        else:
            if after_unknown or (family == "cargo" and word.text.startswith("+")):
                arguments.maybe_values.add(len(arguments.operands))
            if awaits_subcommand:
                options = options_of(family, word.text.lower(), guess=guess)
                awaits_subcommand = after_unknown and not is_listed(family, word.text.lower())
            arguments.operands.append(word)
            after_unknown = False
    if family == "git" and any(word.text.lower() == "push" for word in arguments.operands[:2]):
        _read_refspecs(arguments)
    return arguments


def _respelled(words: Sequence[Word], family: str, synonyms: Mapping[str, str]) -> Iterator[Word]:
    for word in words:
        is_typed_name = family == "kubectl" and re.fullmatch(r"[a-z]+/[\w.-]+", word.text)  # as in `pod/web`
        for text in word.text.split("/") if is_typed_name else [word.text]:
            if (synonym := synonyms.get(text, synonyms.get(text.lower(), text))) or not text:
                yield word if synonym == word.text else word._replace(text=synonym)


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
        arguments.spellings.add(name)
        if name not in options and (lowered := options.get(name.lower())):
            arguments.spellings |= lowered.meanings
        elif name.startswith("--"):
            arguments.spellings.add(name.lower())
        if option.takes_value or (name.startswith("--") and attached is not None):
            given = next(rest, NO_VALUE) if attached is None else word._replace(text=attached)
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
