"""Commands that a policy names, such as `git push --force` or `curl | sh`."""

import posixpath
import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from guardagent.kinds.folding import fold
from guardagent.kinds.globs import ANYTHING, name_fits, names_meet, overlap
from guardagent.kinds.pattern import BadPattern, Pattern, Unreadable
from guardagent.kinds.shell.arguments import sort_arguments
from guardagent.kinds.shell.programs import HAS_SUBCOMMANDS
from guardagent.kinds.shell.reading import read_script
from guardagent.kinds.shell.script import FOUND_FILE, Arguments, Command, Script, Word
from guardagent.kinds.shell.wrappers import SHELLS, runs_any_command
from guardagent.kinds.wording import either, require_some

_ANY_PROGRAM = "ANY_PROGRAM"
_PLACEHOLDER = re.compile(
    r"<[A-Za-z][\w ./|-]*(?<! )>|(?<!\S)\$[A-Z_]+(?<!\$HOME)(?!\S)|(?<!\S)\{[a-z_]+\}(?!\S)"
)
_ELLIPSIS = re.compile(r"(?<!\S)(?:\.\.\.|…|\[[A-Za-z][\w .-]*\])(?!\S)|(?<=\*)(?:\.\.\.|…)|(?<=\w):\*$")


def _wanted(text: str) -> list[Command]:
    """The commands of a pattern, in which `*` has taken the place of each placeholder."""
    source = _ELLIPSIS.sub(" *", _PLACEHOLDER.sub("*", text.strip().removeprefix("$ ")))
    source = re.sub(r"^\s*(?=-|\|)|^\s*\* ", _ANY_PROGRAM + " ", source)
    try:
        script = read_script(source)
    except Unreadable as error:
        raise BadPattern(f"`{text}` is not a command: {error}") from error
    commands = [command for command in script.commands if command.wrapper is None]
    is_dynamic = any(word.is_dynamic for command in commands for word in command.words)
    if not commands or is_dynamic or not script.is_plain:
        raise BadPattern(f"`{text}` is not a simple command or pipeline; write `...` for the parts that vary")
    return commands


def _as_path(text: str) -> str:
    """`./build/` is `build`, and `/*` is as good as `/`."""
    text = fold(text)
    return posixpath.normpath(re.sub(r"/+\*$|^/+", "/", text)) if "/" in text else text


def _may_be(word: Word, wanted: Word) -> bool:
    if word.is_dynamic:
        return word.splits or names_meet(
            _as_path(wanted.text), ANYTHING.join(map(fold, word.text.removeprefix("./").split(ANYTHING)))
        )
    text, pattern = _as_path(word.text), _as_path(wanted.text)
    if word.is_glob and text.count("/") == pattern.count("/") and pattern.strip("./~"):
        return names_meet(pattern, text)
    return name_fits(pattern, text) or (text, pattern) == ("*", ".")


def _has_flag(arguments: Arguments, flag: str) -> bool:
    if flag in arguments.flags or (arguments.may_have_any_flag and flag != "--"):
        return True
    # Most programs take `--forc` for `--force`, but `--force` is no `--force-with-lease`.
    return any(
        name_fits(flag, given)
        or (len(given) > 2 and given[1] == "-" and flag.startswith(given) and flag[len(given)] != "-")
        for given in arguments.flags
    )


def _has_operands(wanted: Arguments, given: Arguments, is_anchored: bool) -> bool:
    loose = [word for _, word in wanted.values] + [wanted.operands[i] for i in wanted.maybe_values]
    anywhere = given.operands + [word for _, word in given.values]
    if not all(word.text == "*" or any(_may_be(other, word) for other in anywhere) for word in loose):
        return False
    ordered = [
        word for i, word in enumerate(wanted.operands) if i not in wanted.maybe_values and word.text != "*"
    ]
    is_anchored = is_anchored and bool(ordered) and ordered[0] is wanted.operands[0]
    found = 0
    for position, word in enumerate(given.operands):
        if found == len(ordered) or word.splits:
            return True
        if _may_be(word, ordered[found]):
            found += 1
        elif is_anchored and not found and position not in given.maybe_values:
            return False
    return found == len(ordered)


def _may_match(wanted: Command, command: Command) -> bool:
    """Whether a command of the right name may be the wanted one."""
    for assignment in wanted.assignments:
        if not any(_may_be(word, assignment) for word in (*command.assignments, *command.words[1:])):
            return False
    for operator, target in wanted.redirects:
        if not any(
            (">" in operator) == (">" in other) and _may_be(word, target) for other, word in command.redirects
        ):
            return False
    if len(wanted.words) < 2:
        return True
    if wanted.words[0].text == _ANY_PROGRAM:
        # Its options are read as this program would read them, so `--no-verify` finds `git commit -n`.
        expected, given = sort_arguments(wanted, guess=False), sort_arguments(command, guess=False)
        spelled = {word.text.partition("=")[0] for word in given.operands}
        is_echo = command.family in ("echo", "printf")
        has_flags = not is_echo and all(
            flag in spelled
            or _has_flag(given, flag)
            or any(word.text == flag for word in command.words if flag[1] != "-")
            for flag in expected.flags
        )
        return has_flags and _has_operands(expected, given, is_anchored=False)
    expected, given = sort_arguments(wanted), sort_arguments(command)
    return all(_has_flag(given, flag) for flag in expected.flags) and _has_operands(
        expected, given, wanted.family in HAS_SUBCOMMANDS
    )


def _named(wanted: Command, script: Script, in_pipeline: bool) -> Iterable[Command]:
    if not wanted.words or wanted.words[0].text == _ANY_PROGRAM:
        return script.commands
    if wanted.words[0].is_glob:
        return [command for command in script.commands if name_fits(wanted.name, command.name)]
    names = (*SHELLS, "source", ".", "eval") if in_pipeline and wanted.name in SHELLS else (wanted.name,)
    return [command for name in names for command in script.by_name.get(name, ())]


def _pipes_into(writer: Command, reader: Command) -> bool:
    return any(
        number == other and place < later for number, place in writer.stages for other, later in reader.stages
    )


def _may_run(pattern: Sequence[Command], script: Script) -> bool:
    matches: list[Command] = []
    for previous, wanted in zip([None, *pattern], pattern, strict=False):
        is_piped = previous is not None and _pipes_into(previous, wanted)
        earliest: dict[int, int] = {}
        for number, place in (stage for command in matches for stage in command.stages):
            earliest[number] = min(place, earliest.get(number, place))
        matches = [
            command
            for command in _named(wanted, script, is_piped)
            if _may_match(wanted, command)
            and (not is_piped or any(earliest.get(number, place) < place for number, place in command.stages))
        ]
        if not matches:
            return False
    return True


def _surely_matches(wanted: Command, command: Command) -> bool:
    """Whether the command is the wanted one, at most with further arguments."""
    if not (wanted.words and command.words):
        return False
    if wanted.words[0].text == _ANY_PROGRAM:
        return {word.text for word in wanted.words[1:]} - {"*"} <= sort_arguments(command).flags | {
            word.text for word in sort_arguments(command).operands
        }
    expected, given = ([word.text for word in each.words] for each in (wanted, command))
    if overlap(
        expected, [text.replace("*", "\\*") for text in given], "*", _word_fits, prefix=True
    ) and _word_fits(expected[0], given[0]):
        return True
    # Options may also come in another order or form: `ls -al` for `ls -la`.
    lead = next((i for i, text in enumerate(expected) if text.startswith("-")), 0)
    wanted_arguments, arguments = sort_arguments(wanted, guess=False), sort_arguments(command, guess=False)
    return (
        lead > 0
        and all(text.startswith("-") for text in expected[lead:])
        and expected[:lead] == given[:lead]
        and wanted_arguments.flags <= arguments.flags
        and set(wanted_arguments.values) <= set(arguments.values)
    )


def _word_fits(pattern: str, text: str) -> bool:
    text = text.replace("\\*", "*")
    return pattern == text or ("*" in pattern and ".." not in text and fnmatchcase(text, pattern))


@dataclass(frozen=True)
class Commands(Pattern):
    commands: tuple[str, ...]

    def __post_init__(self) -> None:
        require_some(self.commands, "command")
        self._patterns  # noqa: B018 (reading them checks them)

    @cached_property
    def _patterns(self) -> list[list[Command]]:
        return [_wanted(text) for text in self.commands]

    def mentioned_in(self, text: str) -> bool:
        script = read_script(text)
        return script.is_opaque or any(_may_run(pattern, script) for pattern in self._patterns)

    def stated_in(self, text: str) -> bool:
        sure = [command for command in read_script(text).commands if command.is_sure]
        return any(
            all(any(_surely_matches(wanted, command) for command in sure) for wanted in pattern)
            for pattern in self._patterns
        )

    def covers(self, text: str) -> bool:
        script = read_script(text)
        outer = [command for command in script.commands if command.wrapper is None]
        listed: dict[Command, Command] = {}
        for pattern in self._patterns:
            for start in range(len(outer) - len(pattern) + 1):
                pairs = list(zip(outer[start : start + len(pattern)], pattern, strict=True))
                if all(_is_listed(command, wanted) for command, wanted in pairs):
                    listed.update(pairs)
        if not outer or not script.is_plain or len(listed) < len(outer):
            return False
        if script.is_opaque and not any(read_script(source).is_opaque for source in self.samples()):
            return False
        return all(
            self._may_be_run_by_listed(command, listed) for command in script.commands if command.wrapper
        )

    def _may_be_run_by_listed(self, command: Command, listed: dict[Command, Command]) -> bool:
        """Listing `find` or `sudo` does not list all that they can run, but `sudo apt update` lists `apt update`."""
        if command.wrapper is None or not runs_any_command(command.wrapper, command):
            return True
        outermost = command.wrapper
        while outermost.wrapper:
            outermost = outermost.wrapper
        spelled = [word.text for word in listed[outermost].words]
        if command.words and command.words[0].text in spelled[1:]:
            return True
        return any(len(pattern) == 1 and _is_listed(command, pattern[0]) for pattern in self._patterns)

    def describe(self) -> str:
        return either(self.commands, "`")

    def samples(self) -> tuple[str, ...]:
        return tuple(_example(pattern) for pattern in self._patterns)


def _is_listed(command: Command, wanted: Command) -> bool:
    return (
        _surely_matches(wanted, command)
        and command.redirects == wanted.redirects
        and command.assignments == wanted.assignments
        and not any(word.is_dynamic and word is not FOUND_FILE for word in command.words)
    )


def _example(pattern: list[Command]) -> str:
    text = ""
    for previous, command in zip([None, *pattern], pattern, strict=False):
        text += "" if previous is None else " | " if _pipes_into(previous, command) else " && "
        words = (word.text.replace("*", "x").replace(_ANY_PROGRAM, "x") for word in command.words)
        redirects = (f"{operator}{shlex.quote(target.text)}" for operator, target in command.redirects)
        text += " ".join([*(word.text for word in command.assignments), *map(shlex.quote, words), *redirects])
    return text
