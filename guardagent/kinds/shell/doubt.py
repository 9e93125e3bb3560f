"""Whether a script may run a command that a policy forbids."""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence

from guardagent.kinds.folding import fold
from guardagent.kinds.globs import ANYTHING, name_fits, names_meet
from guardagent.kinds.shell.arguments import NO_VALUE, sort_arguments
from guardagent.kinds.shell.launchers import SHELLS
from guardagent.kinds.shell.programs import HAS_SUBCOMMANDS, PLAIN_UTILITIES
from guardagent.kinds.shell.script import ANY_PROGRAM, Arguments, Command, Script, Word


def may_run(pattern: Sequence[Command], script: Script) -> bool:
    def candidates(wanted: Command, is_piped: bool) -> list[Command]:
        if not all(_may_set(script, assignment) for assignment in wanted.assignments):
            return []
        return suspects(wanted, script, is_piped)

    return is_found(pattern, candidates)


def is_found(pattern: Sequence[Command], candidates: Callable[[Command, bool], list[Command]]) -> bool:
    """Whether each command of the pattern has a candidate, with the pattern's pipes between them."""
    matches: list[Command] = []
    for position, wanted in enumerate(pattern):
        is_piped = position > 0 and pattern[position - 1].pipes_into(wanted)
        found = candidates(wanted, is_piped)
        if not (matches := _downstream(matches, found) if is_piped else found):
            return False
    return True


def suspects(wanted: Command, script: Script, is_piped: bool = False) -> list[Command]:
    """Each command of the script that may be the wanted one."""
    return [command for command in _named(wanted, script, is_piped) if _may_match(wanted, command)]


def _named(wanted: Command, script: Script, is_piped: bool) -> Iterable[Command]:
    if not wanted.words or wanted.words[0] == ANY_PROGRAM:
        return script.commands
    if wanted.words[0].is_glob:
        return [command for command in script.commands if name_fits(wanted.name, command.name)]
    if is_piped and wanted.name in SHELLS:  # `curl | sh` means any shell
        return [command for name in SHELLS for command in script.by_name.get(name, ())]
    return script.by_name.get(wanted.name, ())


def _downstream(writers: list[Command], readers: list[Command]) -> list[Command]:
    earliest: dict[int, int] = {}
    for number, place in (stage for writer in writers for stage in writer.stages):
        earliest[number] = min(place, earliest.get(number, place))
    return [
        reader
        for reader in readers
        if any(earliest.get(number, place) < place for number, place in reader.stages)
    ]


def _may_set(script: Script, assignment: Word) -> bool:
    """A variable may be set on the command, on a wrapper, or by an earlier `export`."""
    words = (word for command in script.commands for word in (*command.assignments, *command.words))
    return any("=" in word.text and _may_be(word, assignment) for word in words)


def _may_match(wanted: Command, command: Command) -> bool:
    for operator, target in wanted.redirects:
        alike = (word for other, word in command.redirects if (">" in operator) == (">" in other))
        if not any(_may_be(word, target) for word in alike):
            return False
    if len(wanted.words) < 2:
        return True
    if wanted.words[0] == ANY_PROGRAM:
        return _may_have_options(sort_arguments(wanted, guess=False), command)
    expected, given = sort_arguments(wanted), sort_arguments(command)
    has_flags = all(
        _has_flag(given, flag) or (given.may_have_any_flag and flag != "--") for flag in expected.flags
    )
    return has_flags and _has_operands(expected, given, is_anchored=wanted.family in HAS_SUBCOMMANDS)


def _may_have_options(expected: Arguments, command: Command) -> bool:
    """For a pattern with no program: `--no-verify` finds `git commit -n`, but `--force` is not `tail -f`."""
    if command.only_prints:
        return False
    given = sort_arguments(command, guess=False)
    if given.may_have_any_flag and command.family not in PLAIN_UTILITIES:
        return True
    # After `--`, options may be passed on to another program.
    spelled = {word.text.partition("=")[0] for word in given.operands}
    has_flags = all(flag in spelled or _has_flag(given, flag) for flag in expected.flags)
    return has_flags and _has_operands(expected, given, is_anchored=False)


def _has_flag(arguments: Arguments, flag: str) -> bool:
    # Most programs take `--forc` for `--force`, but `--force` is no `--force-with-lease`.
    return (
        flag in arguments.flags
        or flag in arguments.spellings
        or any(
            name_fits(flag, given)
            or (given[:2] == "--" != given and flag.startswith(given) and flag[len(given)] != "-")
            for given in arguments.flags
        )
    )


def _has_operands(wanted: Arguments, given: Arguments, *, is_anchored: bool) -> bool:
    """Options' values may stand anywhere. Operands keep their order, and a subcommand comes first."""
    values = [word for _, word in wanted.values if word is not NO_VALUE]
    values += [wanted.operands[i] for i in wanted.maybe_values]
    anywhere = given.operands + [word for _, word in given.values]
    if not all(value.text == "*" or any(_may_be(word, value) for word in anywhere) for value in values):
        return False
    ordered = [
        word for i, word in enumerate(wanted.operands) if i not in wanted.maybe_values and word.text != "*"
    ]
    is_anchored = is_anchored and ordered[:1] == wanted.operands[:1]
    found = 0
    for position, word in enumerate(given.operands):
        if found == len(ordered) or word.splits:
            return True
        if _may_be(word, ordered[found]):
            found += 1
        elif is_anchored and not found and position not in given.maybe_values:
            return False
    return found == len(ordered)


def _as_path(text: str) -> str:
    text = fold(text)
    return posixpath.normpath(re.sub("^/+", "/", text)) if "/" in text else text


def _whole_directory(path: str) -> str:
    """`/*` is as good as `/`."""
    return posixpath.dirname(path) or "." if posixpath.basename(path) == "*" else path


def _may_be(word: Word, wanted: Word) -> bool:
    pattern = _as_path(wanted.text)
    if pattern in ("/*", "~/*"):
        pattern = _whole_directory(pattern)
    if word.is_dynamic:
        outline = word.text.removeprefix("./").removesuffix("/*").removesuffix("/")
        return word.splits or names_meet(pattern, ANYTHING.join(map(fold, outline.split(ANYTHING))))
    text = _as_path(word.text)
    if name_fits(pattern, text) or _whole_directory(text) == _whole_directory(pattern):
        return True
    return (
        word.is_glob
        and text.count("/") == pattern.count("/")
        and bool(pattern.strip("./~"))
        and names_meet(pattern, text)
    )
