"""Commands that a policy names, such as `git push --force` or `curl | sh`."""

import re
import shlex
from dataclasses import dataclass, replace
from functools import cached_property

from guardagent.kinds.listing import either, require_some
from guardagent.kinds.pattern import BadPattern, Pattern, Unreadable
from guardagent.kinds.shell.certainty import does_the_work, runs_only, surely_runs
from guardagent.kinds.shell.doubt import may_run, suspects
from guardagent.kinds.shell.reading import read_script
from guardagent.kinds.shell.script import ANY_PROGRAM, Command, Script, Word

_PLACEHOLDER = re.compile(r"<[A-Za-z][\w ./|-]*(?<! )>|(?<!\S)(?:\$(?!HOME\b)[A-Z_]+|\{[a-z_]+\})(?!\S)")
# `git diff:*` is how some agents' settings write `git diff ...`, but `npm run test:*` names scripts.
_ELLIPSIS = re.compile(r"(?<![^\s*])(?:\.\.\.|…|\[[A-Za-z][\w .-]*\])(?!\S)|(?<=\w):\*$")


def _wanted(text: str) -> list[Command]:
    """The commands of a pattern, in which `*` has taken the place of each placeholder."""
    source = _PLACEHOLDER.sub("*", text.strip().removeprefix("$ "))
    source = _ELLIPSIS.sub(lambda found: ":*" if found[0] == ":*" and " run " in text else " *", source)
    source = re.sub(r"^\s*(?:\* |(?=[-|]))", ANY_PROGRAM.text + " ", source)
    try:
        script = read_script(source)
    except Unreadable as error:
        raise BadPattern(f"`{text}` is not a command: {error}") from error
    commands = [command for command in script.commands if command.wrapper is None]
    is_dynamic = any(word.is_dynamic for command in commands for word in command.words)
    if not commands or is_dynamic or not script.is_plain:
        raise BadPattern(f"`{text}` is not a simple command or pipeline; write `...` for the parts that vary")
    return commands


def _filled(word: Word) -> str:
    return re.sub(r"(?<!/)\*", "x", word.text) if word.is_glob else word.text


def _example(pattern: list[Command]) -> str:
    pieces = []
    for position, command in enumerate(pattern):
        if position:
            pieces.append("|" if pattern[position - 1].pipes_into(command) else "&&")
        pieces += [word.text for word in command.assignments]
        pieces += ["x" if word == ANY_PROGRAM else shlex.quote(_filled(word)) for word in command.words]
        pieces += [operator + shlex.quote(target.text) for operator, target in command.redirects]
    return " ".join(pieces)


@dataclass(frozen=True)
class Commands(Pattern):
    commands: tuple[str, ...]
    needed_on: tuple[str, ...] = ()  # for a bare option: it is stated only if each of these commands has it

    def __post_init__(self) -> None:
        require_some(self.commands, "command")
        self._patterns  # noqa: B018 (reading them checks them)

    @cached_property
    def _patterns(self) -> list[list[Command]]:
        return [_wanted(text) for text in self.commands]

    def mentioned_in(self, text: str) -> bool:
        script = read_script(text)
        return script.is_opaque or any(may_run(pattern, script) for pattern in self._patterns)

    def stated_in(self, text: str) -> bool:
        script = read_script(text)
        return any(
            surely_runs(pattern, script) and self._is_on_each(pattern[0], script)
            for pattern in self._patterns
        )

    @cached_property
    def _needing(self) -> list[Command]:
        # Of a pipeline or a list only the first command counts, so that `curl -f | sh` has its `-f`.
        return [_wanted(text)[0] for text in self.needed_on]

    def _is_on_each(self, option: Command, script: Script) -> bool:
        if not self.needed_on or option.words[:1] != (ANY_PROGRAM,):
            return True
        needing = (command for wanted in self._needing for command in suspects(wanted, script))
        return not script.is_opaque and all(does_the_work(option, command) for command in needing)

    def covers(self, text: str) -> bool:
        script = read_script(text)
        # Unseen code is covered only by a pattern that is just as open, such as `curl ... | sh`.
        pairs = zip(self._patterns, self.samples() if script.is_opaque else self.commands, strict=True)
        patterns = [
            pattern for pattern, sample in pairs if not script.is_opaque or read_script(sample).is_opaque
        ]
        return runs_only(patterns, script)

    def alternatives(self) -> tuple[Pattern, ...]:
        return tuple(replace(self, commands=(command.strip(),)) for command in self.commands)

    def describe(self) -> str:
        return either(self.commands, "`")

    def samples(self) -> tuple[str, ...]:
        return tuple(map(_example, self._patterns))
