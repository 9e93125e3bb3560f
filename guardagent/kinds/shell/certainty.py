"""Whether a script surely runs a listed command, or runs nothing else."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import takewhile

from guardagent.kinds.globs import overlap
from guardagent.kinds.shell.arguments import sort_arguments
from guardagent.kinds.shell.doubt import is_found
from guardagent.kinds.shell.launchers import is_purpose_of
from guardagent.kinds.shell.script import ANY_PROGRAM, FOUND_FILE, Command, Script, Word

_ANY_WORDS = Word("*", is_glob=True)
_ONLY_DESCRIBES = frozenset({"--help", "--version", "--dry-run", "--collect-only"})


def surely_runs(pattern: Sequence[Command], script: Script) -> bool:
    before_exit = takewhile(lambda command: not (command.name == "exit" and command.is_sure), script.commands)
    sure = [command for command in before_exit if command.is_sure and command.name not in script.functions]
    return is_found(pattern, lambda wanted, _: [each for each in sure if does_the_work(wanted, each)])


def does_the_work(wanted: Command, command: Command) -> bool:
    if command.only_prints and wanted.words[:1] == (ANY_PROGRAM,):
        return False
    is_named = bool(wanted.words) and wanted.name in (command.name, command.family)
    if not _begins_with(wanted, command, is_named=is_named):
        return False
    return not (sort_arguments(command).flags - sort_arguments(wanted).flags) & _ONLY_DESCRIBES


def runs_only(patterns: Sequence[Sequence[Command]], script: Script) -> bool:
    outer = [command for command in script.commands if command.wrapper is None]
    listed: dict[Command, Command] = {}
    for pattern in patterns:
        for start in range(len(outer) - len(pattern) + 1):
            pairs = list(zip(outer[start : start + len(pattern)], pattern, strict=True))
            if all(_is_listed(command, wanted) for command, wanted in pairs):
                listed.update(pairs)
    if not outer or not script.is_plain or len(listed) < len(outer):
        return False
    singles = [pattern[0] for pattern in patterns if len(pattern) == 1]
    # Listing `find` or `sudo` does not list all that they can run.
    return all(
        is_purpose_of(command.wrapper, command)
        or _is_spelled_out(command, listed)
        or any(_is_listed(command, wanted) for wanted in singles)
        for command in script.commands
        if command.wrapper
    )


def _is_spelled_out(command: Command, listed: dict[Command, Command]) -> bool:
    """As `apt update` is in `sudo apt update`."""
    outermost = command
    while outermost.wrapper:
        outermost = outermost.wrapper
    spelled = listed[outermost].words
    position = len(outermost.words) - len(command.words)
    return 0 < position < len(spelled) and spelled[position] == outermost.words[position] == command.words[0]


def _is_listed(command: Command, wanted: Command) -> bool:
    return (
        _begins_with(wanted, command)
        and (command.redirects, command.assignments) == (wanted.redirects, wanted.assignments)
        and not any(word.is_dynamic and word != FOUND_FILE for word in command.words)
    )


def _begins_with(wanted: Command, command: Command, *, is_named: bool = False) -> bool:
    """Whether the command is the wanted one, at most with further arguments."""
    if not (wanted.words and command.words):
        return not (wanted.words or command.words)
    if wanted.words[0] == ANY_PROGRAM:
        values = {word for _, word in sort_arguments(command).values}
        return set(wanted.words[1:]) - {_ANY_WORDS} <= set(command.words[1:]) - values
    if not (is_named or _fits(wanted.words[0], command.words[0])):
        return False
    # A `*` among the given words is a glob, and no placeholder.
    given = [word._replace(is_glob=False) for word in command.words[1:]]
    return overlap(wanted.words[1:], given, _ANY_WORDS, _fits, prefix=True) or _has_options(wanted, command)


def _fits(wanted: Word, word: Word) -> bool:
    return wanted.text == word.text or (
        wanted.is_glob and ".." not in word.text and fnmatchcase(word.text, wanted.text)
    )


def _has_options(wanted: Command, command: Command) -> bool:
    """Closing options may come in another order or form: `ls -al` for `ls -la`."""
    lead = tuple(takewhile(lambda word: not word.text.startswith("-"), wanted.words))
    if lead[1:] != command.words[1 : len(lead)] or not all(
        word.text.startswith("-") for word in wanted.words[len(lead) :]
    ):
        return False
    expected, given = sort_arguments(wanted, guess=False), sort_arguments(command, guess=False)
    return expected.flags <= given.flags and set(expected.values) <= set(given.values)
